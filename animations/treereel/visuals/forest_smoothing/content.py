"""What forest-smoothing's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Forest, Tree
from treereel.text.numbers import Format
from treereel.visuals.forest_smoothing.forest import Average


@dataclass(frozen=True)
class Smoothing:
    tree: Tree  # fitted to all the training rows
    alone: Average  # its scores
    forest: Forest
    averages: list[Average]
    piled: int  # how many of the trees are drawn
    drawn: NDArray[np.intp]
    write: Format
    write_jump: Format
