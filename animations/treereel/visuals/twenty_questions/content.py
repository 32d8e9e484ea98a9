"""What twenty-questions's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Tree

MILLION = 1_000_000


def questions_for(items: int) -> int:
    """log2, rounded up."""
    return (items - 1).bit_length()


@dataclass(frozen=True)
class Game:
    tree: Tree
    path: list[Node]  # to the secret; each node's rows are the candidates left
    guesses: NDArray[np.intp]  # a wrong one for each question, counted from 0

    @property
    def items(self) -> int:
        return self.tree.root.n

    @property
    def turns(self) -> int:
        return len(self.path) - 1
