"""What prediction-path's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Tree


class Beyond(NamedTuple):
    """A value outside the range of the training rows."""

    feature: int
    edge: float  # the nearest value that the tree has seen


@dataclass(frozen=True)
class Descent:
    tree: Tree
    row: NDArray[np.float64]
    path: list[Node]
    beyond: Beyond | None
    drawn: list[NDArray[np.intp]]  # for each node that asks, or for a lone root
