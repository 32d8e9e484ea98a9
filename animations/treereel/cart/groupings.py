"""Category questions that list values: a subset against the rest, or a branch for each value.

A node's blanks count as one more value. Of all subsets, the best is among those that cut the values in two
when they are ordered by their mean, or by the share of one of two classes (Breiman et al., 1984). That does
not hold for more classes or under min_samples_leaf, so there every subset of up to `MOST_TRIED` values is
tried. Beyond that, the values are ordered by each class's share in turn.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from treereel.cart.arrays import Bools, Floats, Ints, run_starts
from treereel.cart.criteria import BARRED, TIE, impurity
from treereel.cart.frontier import BLANK, Frontier
from treereel.cart.question import Question
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.tally import centre, tally

MOST_TRIED = 10
_BATCH_CELLS = 1 << 20


@dataclass(frozen=True, eq=False)
class Batch:
    """The candidates of some nodes that hold equally many values."""

    nodes: Ints
    runs: Ints  # (nodes, values): positions among all the feature's runs
    merit: Floats  # (nodes, candidates)
    sides: Bools | None  # (nodes, candidates, values): the values on one side. None for a branch for each.


class Groupings:
    """The candidates of one feature in every node of a frontier. A *run* is a node's rows with one value."""

    def __init__(self, samples: Samples, rules: Rules, frontier: Frontier, feature: int) -> None:
        self.feature, self.rules, self.n_classes = feature, rules, samples.n_classes
        starts = run_starts(frontier.node_of * (BLANK + 1) + frontier.ranks[feature])
        rows = frontier.rows[frontier.order[feature]]
        self.codes, self.n = samples.x[rows[starts], feature], np.diff(starts, append=len(rows))
        self.n_runs = np.bincount(frontier.node_of[starts])
        run_of = np.arange(len(starts)).repeat(self.n)
        nodes = tally(samples, frontier.node_of, len(self.n_runs), rows)
        self.whole = nodes.weight * nodes.impurity(rules.criterion)
        # Two sums tell the merit of a side with a numeric target: its weight and its weighted residuals.
        if samples.n_classes:
            self.sums = tally(samples, run_of, len(starts), rows).weighted_counts.astype(np.float64)
        else:
            weights = samples.row_weights[rows]
            _, residuals = centre(samples.y[rows], weights, frontier.node_of, nodes.weight)
            self.sums = np.add.reduceat(np.column_stack([weights, weights * residuals]), starts)

    def batches(self) -> Iterator[Batch]:
        first_run = self.n_runs.cumsum() - self.n_runs
        for count in np.unique(self.n_runs[self.n_runs > 1]).tolist():
            alike = np.flatnonzero(self.n_runs == count)
            candidates = 1 << count if self._tries_all(count) else count * self.sums.shape[1]
            step = max(1, _BATCH_CELLS // (candidates * (count + self.sums.shape[1])))
            for nodes in np.split(alike, range(step, len(alike), step)):
                yield self._judge(nodes, first_run[nodes, None] + np.arange(count))

    def question(self, runs: Ints, side: Bools | None) -> Question:
        """That of one candidate: a node's runs, and those on one side of it."""
        codes, n = self.codes[runs], self.n[runs]
        blank = np.isnan(codes)
        saw_missing = bool(blank[-1])
        if side is None:
            weight = self.sums[runs].sum(axis=1) if self.n_classes else self.sums[runs, 0]
            values, largest = tuple(map(int, codes[~blank])), int(weight.argmax())
            return Question(self.feature, "each", saw_missing=saw_missing, categories=values, largest=largest)
        # The question names the shorter list, or else the one that holds the first value.
        side = min(side, ~side, key=lambda named: ((named & ~blank).sum(), not named[0]))
        values = tuple(map(int, codes[side & ~blank]))
        if not values:
            return Question(self.feature, "missing", saw_missing=True)
        missing_left = bool(side[-1] if saw_missing else 2 * n[side].sum() > n.sum())
        return Question.among(self.feature, values, missing_left, saw_missing)

    def _tries_all(self, count: int) -> bool:
        return count <= MOST_TRIED and (self.n_classes > 2 or self.rules.min_samples_leaf > 1)

    def _judge(self, nodes: Ints, runs: Ints) -> Batch:
        sums, n, sides = self.sums[runs], self.n[runs], None
        if self.rules.categories == "each":
            after, smallest = self._order(sums).sum(axis=1, keepdims=True), n.min(axis=1, keepdims=True)
        else:
            sides = self._subsets(sums)
            both = sides.astype(np.float64), (~sides).astype(np.float64)
            after = self._order(both[0] @ sums) + self._order(both[1] @ sums)
            smallest = np.minimum(both[0] @ n[..., None], both[1] @ n[..., None])[..., 0]
        whole = self.whole[nodes, None]
        merit = (after - self._order(sums.sum(axis=1, keepdims=True))) / np.where(whole > 0, whole, 1.0)
        return Batch(nodes, runs, np.where(smallest >= self.rules.min_samples_leaf, merit, BARRED), sides)

    def _subsets(self, sums: Floats) -> Bools:
        nodes, count, _ = sums.shape
        if self._tries_all(count):
            return np.broadcast_to(_all_subsets(count), (nodes, *_all_subsets(count).shape))
        keys = sums / (sums.sum(axis=2, keepdims=True) if self.n_classes else sums[..., :1])
        keys = keys if self.n_classes > 2 else keys[..., -1:]
        places = keys.transpose(0, 2, 1).argsort(axis=2, kind="stable").argsort(axis=2)
        return (places[:, :, None, :] < np.arange(1, count)[:, None]).reshape(nodes, -1, count)

    def _order(self, sums: Floats) -> Floats:
        """For groups with these sums, what rises by just as much as their weight × impurity falls."""
        if self.n_classes:
            return np.asarray(-sums.sum(axis=-1) * impurity(sums, self.rules.criterion))
        return sums[..., 1] ** 2 / sums[..., 0]


class BestGroupings:
    """Each node's first best candidate."""

    def __init__(self, groupings: Groupings) -> None:
        self._groupings, nodes = groupings, len(groupings.n_runs)
        self.merit = np.full(nodes, BARRED)
        self._ends = groupings.n_runs.cumsum()
        self._on_side = np.zeros(len(groupings.n), dtype=bool)
        for batch in groupings.batches():
            self.merit[batch.nodes] = peaks = batch.merit.max(axis=1)
            if batch.sides is not None:
                first = (batch.merit >= peaks[:, None] - TIE).argmax(axis=1)
                self._on_side[batch.runs] = batch.sides[np.arange(len(first)), first]

    def question(self, node: int) -> Question:
        runs = np.arange(self._ends[node] - self._groupings.n_runs[node], self._ends[node])
        each = self._groupings.rules.categories == "each"
        return self._groupings.question(runs, None if each else self._on_side[runs])


@cache
def _all_subsets(count: int) -> Bools:
    """One side of every way to part this many values in two, the most lopsided first."""
    sides = (np.arange(1, 1 << (count - 1))[:, None] >> np.arange(count) & 1).astype(bool)
    sizes = sides.sum(axis=1)
    ordered: Bools = sides[np.minimum(sizes, count - sizes).argsort(kind="stable")]
    return ordered
