"""What tree-vs-line's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Logistic, Polynomial, Tree

Scores = dict[str, dict[str, float]]  # under "train", and "test" if rows are kept back


@dataclass(frozen=True)
class Rivals:
    tree: Tree
    line: Polynomial | Logistic
    tree_scores: Scores
    line_scores: Scores
    drawn: NDArray[np.intp]
    query: NDArray[np.float64] | None

    @property
    def seen(self) -> tuple[float, float]:
        """The first feature's least and greatest training value."""
        values = self.tree.samples.x[:, 0]
        return float(np.nanmin(values)), float(np.nanmax(values))

    def answers(self, row: NDArray[np.float64]) -> tuple[float, float]:
        """The line's prediction and the tree's."""
        return float(self.line.predict(row[None])[0]), float(self.tree.predict(row[None])[0])
