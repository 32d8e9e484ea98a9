"""What prediction-surface's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree
from treereel.cart.ensemble import Model


@dataclass(frozen=True)
class Surface:
    model: Model
    drawn: NDArray[np.intp]
    query: NDArray[np.float64] | None

    @property
    def heights(self) -> NDArray[np.float64]:
        """A tree's predictions, from its left leaf to its right."""
        assert isinstance(self.model, Tree)
        return self.model.structure.value[self.model.leaf_ids]

    @property
    def prediction(self) -> float:
        assert self.query is not None
        return float(self.model.predict(self.query[None])[0])
