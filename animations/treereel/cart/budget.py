"""Spending max_leaf_nodes on the most useful splits first, while still growing a level at a time."""

from heapq import heappop, heappush

import numpy as np

from treereel.cart.arrays import Bools, Floats, Ints


class LeafBudget:
    """Replays best-first growth over the splits found so far.

    Deeper splits can push a known one out of the budget but never bring one back, so a split that misses
    the budget now need not be grown. That holds only if all splits cost one leaf: a many-way split that does
    not fit is passed over, which leaves room for others. Of two equally useful splits, the one with the
    lower id goes first.
    """

    def __init__(self, max_leaves: int, roots: int) -> None:
        self._spare, self._roots = max_leaves - 1, roots
        self._decrease: dict[int, float] = {}
        self._ways: dict[int, int] = {}
        self._left: dict[int, int] = {}

    def offer(self, ids: Ints, decrease: Floats, ways: Ints) -> None:
        fraction, exponent = np.frexp(decrease)
        rounded = np.ldexp(fraction.round(9), exponent)  # so that rounding noise does not settle a tie
        self._decrease.update(zip(ids.tolist(), rounded.tolist(), strict=True))
        self._ways.update(zip(ids.tolist(), ways.tolist(), strict=True))

    def link(self, ids: Ints, left: Ints) -> None:
        self._left.update(zip(ids.tolist(), left.tolist(), strict=True))

    def affords(self, ids: Ints) -> Bools:
        if sum(self._ways[node] - 1 for node in self._decrease) > self._spare:
            chosen = [node for root in range(self._roots) for node in self._best_first(root)]
            self._decrease = {node: self._decrease[node] for node in chosen}
        return np.array([node in self._decrease for node in ids.tolist()], dtype=bool)

    def _best_first(self, root: int) -> list[int]:
        chosen: list[int] = []
        waiting, spare = [(0.0, root)] if root in self._decrease else [], self._spare
        while waiting and spare:
            _, node = heappop(waiting)
            if self._ways[node] - 1 > spare:
                continue
            spare -= self._ways[node] - 1
            chosen.append(node)
            if node in self._left:
                for child in range(self._left[node], self._left[node] + self._ways[node]):
                    if child in self._decrease:
                        heappush(waiting, (-self._decrease[child], child))
        return chosen
