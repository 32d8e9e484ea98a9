"""Names for the array types that the engine passes around, and the runs within an array."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Positions = NDArray[np.signedinteger[Any]]  # 32 bits where there is one for each cell of the table
Bools = NDArray[np.bool_]
Amounts = NDArray[Any]  # weights, or whole counts where rows have none


def share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """part / whole. An empty whole counts as 1, so nothing of nothing is 0."""
    return np.asarray(np.divide(part, np.add(whole, np.equal(whole, 0))))


def run_starts(values: Positions) -> Ints:
    """Where each run of equal values begins."""
    begins = np.ones(len(values), dtype=bool)
    begins[1:] = values[1:] != values[:-1]
    return begins.nonzero()[0]
