"""How mixed a group of classes is."""

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Bools, Floats

TIE = 1e-9  # numbers that differ by no more than this share are equal
BARRED = -1.0  # in place of a merit, where there is no candidate


def commonest(counts: ArrayLike) -> Bools:
    """The classes that tie for the most rows, or the most weight, on the last axis."""
    amounts = np.asarray(counts)
    return np.asarray(amounts >= amounts.max(axis=-1, keepdims=True) * (1 - TIE))


def impurity(counts: ArrayLike, criterion: str) -> Floats:
    """Gini impurity, or entropy in bits, of the counts or shares on the last axis. An empty group has 0."""
    mixed: Floats = impurity_terms(counts, criterion).sum(axis=-1)
    return mixed


def impurity_terms(counts: ArrayLike, criterion: str) -> Floats:
    """What each class adds to the impurity."""
    amounts = np.asarray(counts, dtype=np.float64)
    total = amounts.sum(axis=-1, keepdims=True)
    shares = amounts / np.where(total > 0, total, 1.0)
    if criterion == "gini":
        terms = shares * (1.0 - shares)
    elif criterion == "entropy":
        terms = -shares * np.log2(np.where(shares > 0, shares, 1.0))
    else:
        raise ValueError(f"class counts are measured by gini or entropy, not {criterion}")
    unsigned: Floats = terms + 0.0  # adding zero turns -0 into 0
    return unsigned
