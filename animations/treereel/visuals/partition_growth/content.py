"""What partition-growth's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Tree

MOST_SINGLE_CUTS, MOST_LEVELS = 7, 7  # past these, a step adds a level, and the last step all that remain


@dataclass(frozen=True)
class Partition:
    tree: Tree
    drawn: NDArray[np.intp]
    query: NDArray[np.float64]

    @property
    def one_by_one(self) -> bool:
        return len(self.tree.split_ids) <= MOST_SINGLE_CUTS

    def turn(self, node: Node) -> int:
        """The cutting step, from 0, in which a node splits."""
        if self.one_by_one:
            return int(np.searchsorted(self.tree.split_ids, node.id))
        return min(node.depth, MOST_LEVELS - 1)
