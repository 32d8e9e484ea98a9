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

    @property
    def area(self) -> int:
        return max(self[2] - self[0], 0) * max(self[3] - self[1], 0)

    def joined(self, other: tuple[int, int, int, int]) -> "Patch":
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
