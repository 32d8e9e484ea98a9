"""What tree-diagram's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree


@dataclass(frozen=True)
class Diagram:
    tree: Tree
    show_depth: int | None
    query: NDArray[np.float64] | None
    drawn: NDArray[np.intp] | None  # the rows that are dots, if the nodes show data
