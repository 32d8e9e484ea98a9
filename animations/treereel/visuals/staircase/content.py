"""What staircase's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import DepthScore, Samples, Tree
from treereel.story.error_curve import ErrorCurve
from treereel.text.numbers import Format


@dataclass(frozen=True)
class Climb:
    trees: list[Tree]  # one for each depth shown
    scores: list[DepthScore]
    errors: ErrorCurve | None  # with several depths, and test rows or folds
    test: Samples | None  # the test rows that are drawn
    drawn: NDArray[np.intp]
    chased: NDArray[np.intp]  # drawn rows that have a step of the deepest tree to themselves
    query: NDArray[np.float64] | None
    write: Format

    @property
    def best(self) -> int:
        return self.errors.best if self.errors else 0

    @property
    def folds(self) -> int | None:
        return self.errors.verdict.folds if self.errors else None
