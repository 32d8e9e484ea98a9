"""What overfitting's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Samples, Tree
from treereel.story.error_curve import ErrorCurve


@dataclass(frozen=True)
class Deepening:
    trees: list[Tree]  # one for each depth shown
    errors: ErrorCurve
    test: Samples
    drawn: NDArray[np.intp]
    drawn_test: NDArray[np.intp]
    pockets: int  # the deepest tree's leaves of one row that the best tree gets wrong
    ringed: NDArray[np.intp]  # the training rows in some of them
