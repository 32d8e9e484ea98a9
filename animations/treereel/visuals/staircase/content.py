"""What staircase's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import DepthScore, Tree
from treereel.text.numbers import Format


@dataclass(frozen=True)
class Climb:
    trees: list[Tree]  # one for each depth shown
    scores: list[DepthScore]
    best: int | None  # the position of the least test error
    drawn: NDArray[np.intp]
    chased: NDArray[np.intp]  # drawn rows that have a step of the deepest tree to themselves
    query: NDArray[np.float64] | None
    write: Format
