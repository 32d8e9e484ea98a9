"""The weights that a tree may have been fitted with. A model does not keep them, but they can be tried."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from treereel.cart import Rules, Samples
from treereel.cart.arrays import Floats


def forest_draws(samples: Samples, seed: int, total: float) -> Iterator[Floats]:
    """How often a forest drew each row for its tree with this seed, whose root weighs `total`.

    A forest's own weights are the odds of a draw in newer scikit-learn, and multiply it in older.
    """
    n, balanced = len(samples), Rules(class_weight="balanced")
    given = [samples.weights, *([balanced.weigh(samples).weights] if samples.n_classes else [])]
    for size in dict.fromkeys((n, round(total))):
        if not 0 < size <= 100 * n:
            continue
        drawn = np.random.RandomState(seed).randint(0, n, size)
        times = np.bincount(drawn, minlength=n).astype(np.float64)
        yield times
        for weights in (weights for weights in given if weights is not None):
            yield times * weights
            by_odds = np.random.RandomState(seed).choice(n, size, p=weights / weights.sum())
            yield np.bincount(by_odds, minlength=n).astype(np.float64)
        if samples.n_classes:  # balanced_subsample
            yield balanced.suited_to(samples.take(drawn)).weigh(replace(samples, weights=times)).row_weights
