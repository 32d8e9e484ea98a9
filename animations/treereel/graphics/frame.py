"""What a renderer hands to the encoders."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows, columns, RGBA


class Patch(NamedTuple):
    """A rectangle of whole pixels."""

    left: int
    top: int
    right: int
    bottom: int

    def touches(self, other: "Patch") -> bool:
        return self[0] < other[2] and other[0] < self[2] and self[1] < other[3] and other[1] < self[3]

    def joined(self, other: "Patch") -> "Patch":
        return Patch(
            min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3])
        )


class Film(Protocol):
    """Takes a video frame by frame."""

    def add(self, pixels: Pixels, changed: list[Patch], count: int) -> None:
        """Show `pixels` for `count` frames. They are valid only during the call.

        Outside the `changed` patches, which do not overlap and have even edges, they are as last time.
        """

    def end_step(self) -> None: ...
