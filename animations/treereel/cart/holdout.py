"""Setting rows aside for a test."""

from math import ceil

import numpy as np

from treereel.cart.arrays import Ints
from treereel.errors import InputError


def train_test_rows(n: int, test_size: float, seed: int) -> tuple[Ints, Ints]:
    """The rows, in order, that scikit-learn's train_test_split gives. With no test rows, none is moved."""
    if not 0 <= test_size < 1:
        raise InputError(f"The test size must be at least 0 and less than 1, not {test_size}.")
    n_test = ceil(n * test_size)
    if n_test == 0:
        return np.arange(n), np.arange(0)
    if n_test == n:
        raise InputError(
            f"A test size of {test_size} leaves none of {n} rows to learn from. Lower it or add rows."
        )
    shuffled = np.random.RandomState(seed).permutation(n).astype(np.int64, copy=False)
    return shuffled[n_test:], shuffled[:n_test]
