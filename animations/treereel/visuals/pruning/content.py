"""What pruning's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Samples
from treereel.story.error_curve import ErrorCurve
from treereel.visuals.pruning.stages import Stage


@dataclass(frozen=True)
class Trimming:
    stages: list[Stage]  # from the whole tree to its root
    errors: ErrorCurve
    drawn: NDArray[np.intp] | None  # None if there is no plane
    test: Samples
    drawn_test: NDArray[np.intp] | None  # on the plane, after a choice by folds
