"""What cart-walkthrough's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Tree
from treereel.story.split_ranking import SplitRanking

DECIMALS = 4


@dataclass(frozen=True)
class Walk:
    tree: Tree
    depth: int  # of the part that is walked through
    visits: list[Node]  # in the order of the recursion
    rankings: dict[int, SplitRanking]  # for each visited node that splits
    drawn: NDArray[np.intp]

    @property
    def whole(self) -> bool:
        return len(self.visits) == len(self.tree.nodes)
