"""The *merit* of a split: the share of its node's impurity that it removes, from 0 to 1.

Running sums are kept in integers. They are then exact, so one sum can run through all the nodes of a
frontier without a large node blurring a small one, and the same two groups always get the same merit,
whichever feature separates them and in whatever order their rows come.
"""

from functools import lru_cache
from typing import Protocol

import numpy as np

from treereel.cart.arrays import Floats, Ints, Positions, run_starts, share
from treereel.cart.frontier import Frontier
from treereel.cart.samples import Samples
from treereel.cart.tally import centre

_ROOM = 2.0**61  # sums are scaled to about this, a quarter of what an int64 holds


class Judge(Protocol):
    def cuts(self, order: Positions) -> Floats:
        """The merit of cutting after each slot, for each line of `order`. A node's last is meaningless."""

    def runs(self, order: Positions, starts: Ints, sizes: Ints) -> Floats:
        """The merit of setting each run of one order against the rest of its node."""


def judge_for(samples: Samples, criterion: str, frontier: Frontier) -> Judge:
    y = samples.y[frontier.rows]
    if samples.weights is not None:
        return _Weighted(y, samples.weights[frontier.rows], samples.n_classes, criterion, frontier)
    return _Classes(y, samples.n_classes, criterion, frontier) if samples.n_classes else _Numbers(y, frontier)


class _Numbers:
    """If the residuals on one side add up to s, the squared error falls by s² n / (n_left n_right)."""

    def __init__(self, y: Floats, frontier: Frontier) -> None:
        self.frontier = frontier
        starts, sizes = frontier.starts, frontier.sizes
        _, residuals = centre(y, None, frontier.node_of, sizes)
        spread = np.add.reduceat(np.abs(residuals), starts)
        scaled = residuals / np.where(spread > 0, spread, 1.0).repeat(sizes) * _ROOM
        self.residuals = scaled.astype(np.int64)
        # With the rounding error taken out, a running sum is back at zero where the next node begins.
        self.residuals[starts] -= np.add.reduceat(self.residuals, starts)
        self.scale = sizes / np.maximum(np.add.reduceat(scaled * scaled, starts), 1.0)
        self.weights = self.scale.repeat(sizes) / np.maximum(frontier.n_left * frontier.n_right, 1)

    def cuts(self, order: Positions) -> Floats:
        merit = self.residuals.take(order).cumsum(axis=1).astype(np.float64)
        merit *= merit
        merit *= self.weights
        return merit

    def runs(self, order: Positions, starts: Ints, sizes: Ints) -> Floats:
        nodes = self.frontier.node_of[starts]
        sums = np.add.reduceat(self.residuals.take(order), starts).astype(np.float64)
        pairs = np.maximum(sizes * (self.frontier.sizes[nodes] - sizes), 1)
        merit: Floats = sums * sums * self.scale[nodes] / pairs
        return merit


class _Classes:
    """Both criteria need only a sum over the classes of one *term*: count² for Gini, count × log(count)
    for entropy. Moving a row across the cut changes one term on each side, by an amount that depends on
    how many of its class went before it, so the work does not grow with the number of classes.
    """

    def __init__(self, y: Floats, n_classes: int, criterion: str, frontier: Frontier) -> None:
        self.frontier, self.n_classes, self.gini = frontier, n_classes, criterion == "gini"
        self.classes = y.astype(np.min_scalar_type(n_classes))  # numpy sorts small integers in linear time
        self.term = term = _terms(self.gini, len(y).bit_length())

        # Sorted stably by class, every feature's order falls into the same groups: one class of one node.
        by_class = self.classes.argsort(kind="stable")
        nodes = frontier.node_of[by_class]
        starts = run_starts(nodes * n_classes + self.classes[by_class])
        counts = np.concatenate([starts[1:], [len(y)]]) - starts
        classmates = counts.repeat(counts)
        before = np.arange(len(y)) - starts.repeat(counts)
        after = classmates - before
        self.left_steps = term[before + 1] - term[before]
        self.right_steps = term[after - 1] - term[after]
        self.classmates = np.empty_like(classmates)
        self.classmates[by_class] = classmates

        self.totals = np.zeros(len(frontier.sizes), dtype=np.int64)
        np.add.at(self.totals, nodes[starts], term[counts])
        whole = self._mix(self.totals, frontier.sizes)
        self.whole = np.where(whole > 0, whole, 1.0)
        self.whole_by_slot = self.whole.repeat(frontier.sizes)
        self.n_right = np.maximum(frontier.n_right, 1)

    def cuts(self, order: Positions) -> Floats:
        by_class = self.classes.take(order).argsort(axis=1, kind="stable")
        left, right = np.empty_like(by_class), np.empty_like(by_class)
        for line, places in enumerate(by_class):
            left[line][places] = self.left_steps
            right[line][places] = self.right_steps
        # At each node's start the left sum returns to nothing and the right sum takes the whole node.
        left[:, self.frontier.starts[1:]] -= self.totals[:-1]
        right[:, self.frontier.starts] += self.totals
        remaining = self._mix(left.cumsum(axis=1, out=left), self.frontier.n_left)
        remaining += self._mix(right.cumsum(axis=1, out=right), self.n_right)
        remaining /= self.whole_by_slot
        return np.subtract(1.0, remaining, out=remaining)

    def runs(self, order: Positions, starts: Ints, sizes: Ints) -> Floats:
        nodes = self.frontier.node_of[starts]
        classes = self.classes.take(order)
        by_class = classes.argsort(kind="stable")
        run_of = np.arange(len(starts)).repeat(sizes)[by_class]
        firsts = run_starts(run_of * self.n_classes + classes[by_class])
        in_run = np.concatenate([firsts[1:], [len(order)]]) - firsts
        in_node = self.classmates[order[by_class[firsts]]]
        inside, outside = np.zeros(len(starts), dtype=np.int64), self.totals[nodes]
        np.add.at(inside, run_of[firsts], self.term[in_run])
        np.add.at(outside, run_of[firsts], self.term[in_node - in_run] - self.term[in_node])
        rest = np.maximum(self.frontier.sizes[nodes] - sizes, 1)
        return 1.0 - (self._mix(inside, sizes) + self._mix(outside, rest)) / self.whole[nodes]

    def _mix(self, terms: Ints, n: Ints) -> Floats:
        """Rows × impurity of groups whose terms have these sums, in the terms' own scale."""
        excess = (self.term[n] - terms).astype(np.float64)
        if self.gini:
            excess /= n
        return excess


class _Weighted:
    """Rows that count unequally. Each has a few *amounts*, whose sums on the two sides give the merit: its
    weight in each class, or else its weight and its weighted residual.
    """

    def __init__(
        self, y: Floats, weights: Floats, n_classes: int, criterion: str, frontier: Frontier
    ) -> None:
        self.frontier, self.criterion = frontier, criterion if n_classes else None
        starts, sizes = frontier.starts, frontier.sizes
        shares = weights / np.add.reduceat(weights, starts).repeat(sizes)
        units = np.maximum((shares * _ROOM).astype(np.int64), 1)
        if n_classes:
            self.amounts = np.where(y == np.arange(n_classes)[:, None], units, 0)
        else:
            _, residuals = centre(y, shares, frontier.node_of, np.add.reduceat(shares, starts))
            residuals = share(residuals, np.add.reduceat(shares * np.abs(residuals), starts).repeat(sizes))
            self.amounts = np.stack([units, (residuals * units).astype(np.int64)])
        self.totals = np.add.reduceat(self.amounts, starts, axis=1)
        self.before = self._mix(self.totals)
        self.whole = self.before if n_classes else np.add.reduceat(residuals * residuals * units, starts)
        self.totals_by_slot = self.totals.repeat(sizes, axis=1)[:, None]

    def cuts(self, order: Positions) -> Floats:
        frontier = self.frontier
        left = self.amounts.take(order, axis=1)
        left[:, :, frontier.starts[1:]] -= self.totals[:, None, :-1]  # so each node's sums begin at zero
        left.cumsum(axis=2, out=left)
        return self._merit(left, self.totals_by_slot - left, frontier.node_of)

    def runs(self, order: Positions, starts: Ints, sizes: Ints) -> Floats:
        nodes = self.frontier.node_of[starts]
        inside = np.add.reduceat(self.amounts.take(order, axis=1), starts, axis=1)
        return self._merit(inside, self.totals[:, nodes] - inside, nodes)

    def _merit(self, left: Ints, right: Ints, nodes: Ints) -> Floats:
        return share(self.before[nodes] - (self._mix(left) + self._mix(right)), self.whole[nodes])

    def _mix(self, sums: Ints) -> Floats:
        """Weight × impurity of groups with these sums. For numbers, less a constant that no split changes."""
        amounts = sums.astype(np.float64)
        if self.criterion is None:
            return np.asarray(-amounts[1] * amounts[1] / np.maximum(amounts[0], 1.0))
        others = (sums.sum(axis=0) - sums).astype(np.float64)  # exact, however far one class outweighs them
        if self.criterion == "gini":
            return np.asarray((amounts * others).sum(axis=0) / np.maximum(amounts[0] + others[0], 1.0))
        return np.asarray((amounts * np.log1p(others / np.maximum(amounts, 1.0))).sum(axis=0))


@lru_cache(maxsize=2)
def _terms(gini: bool, bits: int) -> Ints:
    """The term for every count of up to this many bits."""
    counts = np.arange(1 << bits)
    if gini:
        return counts * counts
    terms: Ints = np.rint(counts * np.log2(np.maximum(counts, 1)) * (_ROOM / (bits << bits))).astype(np.int64)
    return terms
