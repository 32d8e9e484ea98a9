"""What staircase-grid's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import DepthScore, Tree
from treereel.story.verdicts import Verdict
from treereel.text.numbers import Format


@dataclass(frozen=True)
class Grid:
    trees: list[Tree]
    scores: list[DepthScore]
    drawn: NDArray[np.intp]
    query: NDArray[np.float64] | None
    write: Format
    verdict: Verdict | None  # with test rows or folds
