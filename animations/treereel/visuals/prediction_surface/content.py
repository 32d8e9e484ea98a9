"""What prediction-surface's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree


@dataclass(frozen=True)
class Surface:
    tree: Tree
    drawn: NDArray[np.intp]
    query: NDArray[np.float64] | None

    @property
    def heights(self) -> NDArray[np.float64]:
        """The leaves' predictions, from left to right."""
        return self.tree.structure.value[self.tree.leaf_ids]
