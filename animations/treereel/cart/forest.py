"""Trees fitted to resampled rows."""

import numpy as np

from treereel.cart.arrays import Ints
from treereel.cart.growth import fit_together
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.tree import Tree

_BATCH_ROWS = 20_000  # up to about here, growing trees side by side is quicker than one after another


def bootstrap_draws(rows: int, count: int, seed: int, size: int | None = None) -> Ints:
    """For each tree, `size` rows (by default as many as there are) drawn with replacement."""
    return np.random.RandomState(seed).randint(rows, size=(count, size or rows))


def bootstrap_trees(samples: Samples, rules: Rules, draws: Ints) -> list[Tree]:
    batch = max(1, _BATCH_ROWS // draws.shape[1])
    batches = (draws[start : start + batch] for start in range(0, len(draws), batch))
    return [tree for own in batches for tree in fit_together(list(map(samples.take, own)), rules)]
