"""Trees fitted to resampled rows."""

import numpy as np

from treereel.cart.growth import fit_together
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.tree import Tree

_BATCH_ROWS = 20_000  # up to about here, growing trees side by side is quicker than one after another


def bootstrap_trees(samples: Samples, rules: Rules, count: int, seed: int) -> list[Tree]:
    """Each tree's `samples` are as many rows, drawn with replacement. A larger count only adds trees."""
    random, n = np.random.RandomState(seed), len(samples)
    batch = max(1, _BATCH_ROWS // max(n, 1))
    trees: list[Tree] = []
    while len(trees) < count:
        tables = [samples.take(random.randint(n, size=n)) for _ in range(min(batch, count - len(trees)))]
        trees += fit_together(tables, rules)
    return trees
