"""A spoken sentence, as a value."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 48_000  # samples a second, the one rate that Opus takes
Sound = NDArray[np.float32]  # mono, with full scale at 1


class Line(NamedTuple):
    """A sentence to speak. The id and the visual's name find an author's recording of it."""

    text: str
    id: str = ""
    visual: str = ""


@dataclass(frozen=True)
class Speech:
    spoken: str  # the words as they are read aloud
    pcm: bytes = field(repr=False)  # 16-bit little-endian mono samples at RATE
    credit: str = ""

    @property
    def samples(self) -> NDArray[np.int16]:
        return np.frombuffer(self.pcm, "<i2")

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE
