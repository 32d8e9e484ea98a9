"""The rows that a tree learns from or is tested on."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Samples:
    x: Floats  # (rows, features); NaN is a blank; a category feature holds codes from 0
    y: Floats  # numbers, or class codes from 0
    n_classes: int = 0  # 0 for a numeric target
    categorical: tuple[bool, ...] = ()  # one for each feature; left out, all are numeric

    def __post_init__(self) -> None:
        x, y = np.asarray(self.x, dtype=np.float64), np.asarray(self.y, dtype=np.float64)
        if x.ndim != 2 or y.shape != (len(x),):
            raise ValueError(f"x must be (rows, features) and y (rows,), not {x.shape} and {y.shape}")
        categorical = tuple(map(bool, self.categorical)) or (False,) * x.shape[1]
        if len(categorical) != x.shape[1]:
            raise ValueError(f"categorical has {len(categorical)} entries for {x.shape[1]} features")
        object.__setattr__(self, "x", x)
        object.__setattr__(self, "y", y)
        object.__setattr__(self, "categorical", categorical)

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: ArrayLike) -> "Samples":
        """These rows, given as indices (in that order, repeats included) or as a mask."""
        indices = _indices(rows)
        return replace(self, x=self.x[indices], y=self.y[indices])

    def select(self, features: ArrayLike) -> "Samples":
        """These features, in that order."""
        indices = _indices(features)
        return replace(self, x=self.x[:, indices], categorical=tuple(self.categorical[i] for i in indices))


def _indices(chosen: ArrayLike) -> Ints:
    array = np.asarray(chosen)
    return np.flatnonzero(array) if array.dtype == bool else array.astype(np.int64, copy=False)
