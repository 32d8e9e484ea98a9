"""A new row to predict, where --query gives none or only a part of one."""

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Samples, Tree
from treereel.graphics.scale_choice import has_few_values

MOST_NEIGHBOURS = 600  # of a leaf's rows, from which the new one keeps clear


def typical_row(train: Samples, rows: NDArray[np.intp] | None = None) -> NDArray[np.float64]:
    """Each feature's median value or commonest category, among some training rows or all."""
    x = train.x if rows is None else train.x[rows]
    row = np.full(x.shape[1], np.nan)
    for index, categorical in enumerate(train.categorical):
        values = np.sort(x[~np.isnan(x[:, index]), index])
        if len(values):
            row[index] = np.bincount(values.astype(int)).argmax() if categorical else values[len(values) // 2]
    return row


def telling_row(train: Samples, tree: Tree, seed: int) -> NDArray[np.float64]:
    """A made-up row with round values, in an empty spot of a deep, well-filled leaf."""
    ids, structure = tree.leaf_ids, tree.structure
    leaf = tree.node(int(ids[np.argmax((structure.depth[ids] + 1) ** 2 * np.sqrt(structure.n[ids]))]))
    typical, x = typical_row(train, leaf.rows), train.x[leaf.rows[:MOST_NEIGHBOURS]]
    numeric = np.flatnonzero(~np.isnan(typical) & ~np.array(train.categorical))
    known = np.where(np.isnan(x), typical, x)[:, numeric]
    known = np.clip(known, *np.quantile(known, (0.05, 0.95), axis=0, method="nearest"))  # no freaks
    spread = np.ptp(known, axis=0)
    spread[spread == 0] = 1
    trios = np.random.RandomState(seed).randint(len(known), size=(60, 3))
    tries = np.tile(typical, (len(trios), 1))
    for index, column, width in zip(numeric, known.T, spread, strict=True):
        means = column[trios].mean(axis=1)
        typed = next((places for places in range(4) if np.all(column.round(places) == column)), 99)
        decimals = min(1 - int(np.floor(np.log10(width / 2))), typed)
        tries[:, index] = [round(mean, decimals) for mean in means.tolist()]
        if has_few_values(train.x[:, index]):  # nobody travels in class 1.7
            tries[:, index] = column[trios[:, 0]]
    clearance = np.abs((tries[:, None, numeric] - known) / spread).sum(axis=2).min(axis=1)
    inside = tree.apply(tries) == leaf.id
    return tries[np.argmax(clearance * inside + inside)] if inside.any() else typical
