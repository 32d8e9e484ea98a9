"""Setting rows aside for a test."""

from math import ceil

import numpy as np

from treereel.cart.arrays import Ints
from treereel.errors import InputError


def train_test_rows(n: int, test_size: float, seed: int, strata: Ints | None = None) -> tuple[Ints, Ints]:
    """The rows, in order, that scikit-learn's train_test_split gives. With no test rows, none is moved.

    `strata` is its `stratify`: a code for each row, whose mix both parts keep.
    """
    if not 0 <= test_size < 1:
        raise InputError(f"The test size must be at least 0 and less than 1, not {test_size}.")
    n_test = ceil(n * test_size)
    if n_test == 0:
        return np.arange(n), np.arange(0)
    if n_test == n:
        raise InputError(
            f"A test size of {test_size} leaves none of {n} rows to learn from. Lower it or add rows."
        )
    random = np.random.RandomState(seed)
    if strata is not None:
        return _stratified(strata, n - n_test, random)
    shuffled = random.permutation(n).astype(np.int64, copy=False)
    return shuffled[n_test:], shuffled[:n_test]


def _stratified(strata: Ints, n_train: int, random: np.random.RandomState) -> tuple[Ints, Ints]:
    """Random numbers are drawn just as scikit-learn draws them, since every draw moves the later ones."""
    _, sizes = np.unique(strata, return_counts=True)
    n_test = len(strata) - n_train
    if min(n_train, n_test) < len(sizes):
        raise InputError(
            f"--stratify needs a training row and a test row for each of {len(sizes)} classes, but the split "
            f"is {n_train} to {n_test}. Change --test-size, or leave out --stratify."
        )
    taught = _apportion(sizes, n_train, random)
    _apportion(sizes - taught, n_test, random)  # the test takes the rest, but rounding may cost a draw
    members = np.split(strata.argsort(kind="stable"), sizes.cumsum()[:-1])
    parts = [np.split(random.permutation(rows), [count]) for rows, count in zip(members, taught, strict=True)]
    train, test = (random.permutation(np.concatenate(side)) for side in zip(*parts, strict=True))
    return train, test


def _apportion(sizes: Ints, seats: int, random: np.random.RandomState) -> Ints:
    """By largest remainder, with lots drawn among equal remainders."""
    quotas = sizes / sizes.sum() * seats
    given: Ints = quotas.astype(np.int64)
    remainders = quotas - given
    for remainder in np.unique(remainders)[::-1]:
        if not (unfilled := seats - given.sum()):
            break
        equal = np.flatnonzero(remainders == remainder)
        given[random.choice(equal, min(len(equal), unfilled), replace=False)] += 1
    return given
