"""Some rows to draw as dots, which tell the same story as all of them in every node of a tree."""

import numpy as np

from treereel.cart import Node, Samples, Tree
from treereel.cart.arrays import Bools, Ints

DOTS_A_LEAF = 3  # the fewest that show a majority and that it is not alone
MOST_LEAVES = 48  # no picture lets more be counted


def dot_sample(samples: Samples, most: int, seed: int, tree: Tree | None = None) -> Ints:
    """Increasing row numbers: `most` of them, or a few less where more would break a tie.

    Every node gets a dot, the classes that lead or tie in it do so among its dots, and a mixed leaf looks
    mixed. In a tree with too many leaves for that, this holds for the upper levels.
    """
    classes = samples.y.astype(np.int64) if samples.n_classes else np.zeros(len(samples), dtype=np.int64)
    top = tree and tree.cut(tree.depth_within(min(max(most // (DOTS_A_LEAF + 1), 1), MOST_LEAVES)))
    leaves = top.apply(samples.x) if top else np.zeros(len(samples), dtype=np.int64)
    ids, groups = np.unique(leaves, return_inverse=True)
    width = max(samples.n_classes, 1)
    cells = groups * width + classes
    counts = np.bincount(cells, minlength=len(ids) * width).reshape(-1, width)
    quotas = _Quotas(counts, _families(top.root, ids) if top else [np.arange(1)]).within(most)
    # Evenly spaced picks from rows in order keep the mix of deeper nodes, and the spread of a numeric target.
    random = np.random.RandomState(seed)
    deeper = tree.structure.offset[tree.apply(samples.x)] if tree else leaves
    order = np.lexsort((random.rand(len(samples)), samples.y, deeper, cells))
    sizes = counts.ravel()
    picks = [
        start + ((np.arange(quota) + 0.5) * size / quota).astype(np.int64)
        for start, size, quota in zip(sizes.cumsum() - sizes, sizes, quotas.ravel(), strict=True)
        if quota
    ]
    return np.sort(order[np.concatenate(picks)])


def _families(root: Node, ids: Ints) -> list[Ints]:
    """For each node that has rows, children before parents, the positions of its leaves in `ids`."""
    under: dict[Node, list[int]] = {}
    waiting = [root]
    for node in waiting:
        waiting += [] if node.is_leaf else node.children
    for node in reversed(waiting):
        own = np.flatnonzero(ids == node.id).tolist()
        under[node] = own if node.is_leaf else [leaf for child in node.children for leaf in under[child]]
    return [np.array(leaves) for leaves in under.values() if leaves]


def _leading(counts: Ints) -> Bools:
    leading: Bools = counts == counts.max(axis=-1, keepdims=True)
    return leading


class _Quotas:
    """How many dots each class gets in each leaf."""

    def __init__(self, counts: Ints, families: list[Ints]) -> None:
        self._counts, self._families = counts, families
        self._members = np.array([np.isin(np.arange(len(counts)), leaves) for leaves in families], dtype=int)
        self._leaders = _leading(self._members @ counts)

    def within(self, most: int) -> Ints:
        low, high = 0.0, min(1.5 * most / self._counts.sum(), 1)
        for _ in range(9):
            middle = (low + high) / 2
            low, high = (middle, high) if self._at(middle).sum() <= most else (low, middle)
        quotas = self._at(low)
        due = self._counts * most / self._counts.sum()
        while quotas.sum() < most and self._add_one(
            quotas, np.argsort(quotas - due, axis=None, kind="stable")
        ):
            pass
        return quotas

    def _at(self, share: float) -> Ints:
        counts, leads = self._counts, _leading(self._counts)
        quotas = np.round(counts * share).astype(np.int64)
        others = np.where(leads, 0, counts)
        quotas = np.maximum(quotas, _leading(others) & (others > 0) & (_leading(others).cumsum(axis=1) == 1))
        ahead = np.where(leads, 0, quotas).max(axis=1, keepdims=True) + 1
        quotas = np.where(leads, np.maximum(quotas, ahead), quotas)
        for leaves, leaders in zip(self._families, self._leaders, strict=True):
            self._restore_lead(quotas, leaves, leaders, share)
        return np.asarray(quotas)

    def _restore_lead(self, quotas: Ints, leaves: Ints, leaders: Bools, share: float) -> None:
        """Rounding in the leaves can upset a close parent. Its leaders get more dots where that is safe."""
        dots = quotas[leaves].sum(axis=0)
        goal = max(dots[leaders].max(), dots[~leaders].max(initial=0) + 1)
        for kind in np.flatnonzero(leaders & (dots < goal)).tolist():
            for _ in range(goal - dots[kind]):
                neediest = leaves[np.argsort(quotas[leaves, kind] - share * self._counts[leaves, kind])]
                below = self._members.sum(axis=1) < len(leaves)
                self._add_one(quotas, neediest * quotas.shape[1] + kind, below)

    def _add_one(self, quotas: Ints, cells: Ints, guarded: Bools | bool = True) -> bool:
        """To the first of these cells where it spoils none of the guarded nodes."""
        right = self._agreeing(quotas) & guarded
        for cell in cells[quotas.flat[cells] < self._counts.flat[cells]].tolist():
            quotas.flat[cell] += 1
            if self._agreeing(quotas)[right].all():
                return True
            quotas.flat[cell] -= 1
        return False

    def _agreeing(self, quotas: Ints) -> Bools:
        return np.asarray((_leading(self._members @ quotas) == self._leaders).all(axis=1))
