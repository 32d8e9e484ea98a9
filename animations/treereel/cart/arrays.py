"""Names for the array types that the engine passes around, and the runs within an array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Positions = NDArray[np.signedinteger[Any]]  # 32 bits where there is one for each cell of the table
Bools = NDArray[np.bool_]


def run_starts(values: Positions) -> Ints:
    """Where each run of equal values begins."""
    begins = np.ones(len(values), dtype=bool)
    begins[1:] = values[1:] != values[:-1]
    return begins.nonzero()[0]
