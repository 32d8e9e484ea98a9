"""The rows that a tree learns from or is tested on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Samples:
    x: Floats  # (rows, features); NaN is a blank; a category feature holds codes from 0
    y: Floats  # numbers, or class codes from 0
    n_classes: int = 0  # 0 for a numeric target
    categorical: tuple[bool, ...] = ()  # False for ordered categories too; left out, all are numeric
    weights: Floats | None = None  # how much each row counts; left out, each counts once

    def __post_init__(self) -> None:
        x, y = np.asarray(self.x, dtype=np.float64, order="C"), np.asarray(self.y, dtype=np.float64)
        if x.ndim != 2 or y.shape != (len(x),):
            raise ValueError(f"x must be (rows, features) and y (rows,), not {x.shape} and {y.shape}")
        categorical = tuple(map(bool, self.categorical)) or (False,) * x.shape[1]
        if len(categorical) != x.shape[1]:
            raise ValueError(f"categorical has {len(categorical)} entries for {x.shape[1]} features")
        if self.weights is not None:
            weights = np.asarray(self.weights, dtype=np.float64)
            if weights.shape != y.shape or not (np.isfinite(weights) & (weights >= 0)).all():
                raise ValueError("weights must be one finite number for each row, and none below 0")
            object.__setattr__(self, "weights", weights)
        object.__setattr__(self, "x", x)
        object.__setattr__(self, "y", y)
        object.__setattr__(self, "categorical", categorical)

    @classmethod
    def join(cls, tables: Sequence["Samples"]) -> "Samples":
        """The rows of tables with the same columns, end to end."""
        if len(tables) == 1:
            return tables[0]
        x, y = np.concatenate([table.x for table in tables]), np.concatenate([table.y for table in tables])
        weighted = any(table.weights is not None for table in tables)
        weights = np.concatenate([table.row_weights for table in tables]) if weighted else None
        return replace(tables[0], x=x, y=y, weights=weights)

    def __len__(self) -> int:
        return len(self.y)

    @property
    def weighted(self) -> bool:
        """Whether any row counts other than once."""
        return self.weights is not None and bool((self.weights != 1).any())

    @property
    def row_weights(self) -> Floats:
        """The weights, or 1 for every row."""
        return np.ones(len(self)) if self.weights is None else self.weights

    def average(self, values: ArrayLike) -> float:
        """The mean of a value for each row, by the rows' weights."""
        return float(np.average(np.asarray(values), weights=self.weights))

    @property
    def best_guess(self) -> float:
        """The commonest class, or the mean."""
        if self.n_classes:
            return float(np.bincount(self.y.astype(np.intp), self.weights).argmax())
        return self.average(self.y)

    def take(self, rows: ArrayLike) -> "Samples":
        """These rows, given as indices (in that order, repeats included) or as a mask."""
        indices = _indices(rows)
        weights = None if self.weights is None else self.weights[indices]
        return replace(self, x=self.x.take(indices, axis=0), y=self.y[indices], weights=weights)

    def select(self, features: ArrayLike) -> "Samples":
        """These features, in that order."""
        indices = _indices(features)
        return replace(self, x=self.x[:, indices], categorical=tuple(self.categorical[i] for i in indices))


def _indices(chosen: ArrayLike) -> Ints:
    array = np.asarray(chosen)
    return np.flatnonzero(array) if array.dtype == bool else array.astype(np.int64, copy=False)
