"""What sample-flow's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Tree
from treereel.cart.arrays import Ints


@dataclass(frozen=True)
class Stream:
    """The dots, in the order in which they leave."""

    classes: Ints
    piles: Ints  # each one's, counted from the left
    wrong: NDArray[np.bool_]
    # After each number of dots has landed. Where the dots are a sample, each brings other rows along.
    heights: Ints  # (dots + 1, piles): the rows in each pile
    right: Ints
    weights: NDArray[np.float64] | None  # (dots + 1, 2): of the right rows and of all, if rows have any

    @property
    def rows(self) -> int:
        return int(self.heights[-1].sum())

    @property
    def accuracy(self) -> float:
        return self.accuracy_after(-1)

    def accuracy_after(self, landed: int) -> float:
        if self.weights is None:
            return int(self.right[landed]) / int(self.heights[landed].sum())
        return float(self.weights[landed, 0] / self.weights[landed, 1])


@dataclass(frozen=True)
class Flow:
    tree: Tree
    depth: int  # of the piles
    train: Stream
    test: Stream
    soloists: list[list[Node]]  # the first training dots go alone, on these paths
