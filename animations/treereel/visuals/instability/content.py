"""What instability's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree


@dataclass(frozen=True)
class Variants:
    trees: list[Tree]
    drawn: list[NDArray[np.intp]]  # positions in each tree's own rows
