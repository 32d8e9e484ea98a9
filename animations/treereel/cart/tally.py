"""What groups of rows add up to: class counts, or a mean and the squared error around it.

This is where weights enter every number that a node or a candidate question shows. Without weights, `weight`
is `n` itself and `weighted_counts` is `counts`.
"""

from dataclasses import dataclass

import numpy as np

from treereel.cart.arrays import Amounts, Floats, Ints, Positions, share
from treereel.cart.criteria import commonest, impurity
from treereel.cart.samples import Samples


@dataclass(frozen=True, eq=False)
class Tally:
    """One entry for each group."""

    n: Ints
    weight: Amounts
    counts: Positions  # (groups, classes); no columns for a numeric target
    weighted_counts: Amounts
    mean: Floats  # zeros for classes
    sse: Floats  # zeros for classes

    @property
    def value(self) -> Floats:
        """What each group predicts: its mean, or the first of its heaviest classes."""
        if not self.counts.shape[1]:
            return self.mean
        return np.asarray(commonest(self.weighted_counts).argmax(axis=1), dtype=np.float64)

    def impurity(self, criterion: str) -> Floats:
        if self.counts.shape[1]:
            return impurity(self.weighted_counts, criterion)
        return share(self.sse, self.weight)

    @classmethod
    def join(cls, parts: list["Tally"]) -> "Tally":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.n)

    def __getitem__(self, groups: Ints) -> "Tally":
        return Tally(*(values[groups] for values in vars(self).values()))

    def __add__(self, other: "Tally") -> "Tally":
        """Each group pooled with its counterpart."""
        weight = self.weight + other.weight
        gap, pull = other.mean - self.mean, share(other.weight, weight)
        return Tally(
            self.n + other.n,
            weight,
            self.counts + other.counts,
            self.weighted_counts + other.weighted_counts,
            self.mean + gap * pull,
            self.sse + other.sse + gap * gap * self.weight * pull,
        )


def tally(samples: Samples, labels: Ints, groups: int, rows: Ints | slice = slice(None)) -> Tally:
    """The rows with each label from 0 to `groups` - 1. There is a label for each of `rows`."""
    y, weights = samples.y[rows], None if samples.weights is None else samples.weights[rows]
    n = np.bincount(labels, minlength=groups)
    weight = n if weights is None else np.bincount(labels, weights, groups)
    if classes := samples.n_classes:
        cells, shape = labels * classes + y.astype(np.int64), (groups, classes)
        counts = np.bincount(cells, minlength=groups * classes).reshape(shape)
        weighted = counts if weights is None else np.bincount(cells, weights, counts.size).reshape(shape)
        return Tally(n, weight, counts, weighted, np.zeros(groups), np.zeros(groups))
    mean, residuals = centre(y, weights, labels, weight)
    squares = residuals * residuals
    sse = np.bincount(labels, squares if weights is None else squares * weights, groups)
    no_counts = np.zeros((groups, 0), dtype=np.int64)
    return Tally(n, weight, no_counts, no_counts, mean, sse.astype(np.float64, copy=False))


def centre(y: Floats, weights: Floats | None, labels: Ints, totals: Amounts) -> tuple[Floats, Floats]:
    """Each group's mean and each row's distance from it, given each group's total weight.

    Measuring from one of the group's own values keeps every digit of a target near 1e9, and gives a
    constant group exactly its value and exactly no error.
    """
    anchor = np.zeros(len(totals))
    anchor[labels] = y
    offsets = y - anchor[labels]
    shift = share(np.bincount(labels, offsets if weights is None else offsets * weights, len(totals)), totals)
    return anchor + shift, offsets - shift[labels]


def running(groups: Tally) -> Tally:
    """Entry i pools the first i groups, none of which may be empty; entry 0 is empty."""
    weight = _totals(groups.weight)
    anchor = groups.mean[:1].sum()
    offsets = groups.mean - anchor
    shift = share(_totals(offsets * groups.weight), weight)
    # Welford's update only ever adds, so nothing cancels however far apart the groups lie.
    added = groups.sse + (offsets - shift[:-1]) ** 2 * groups.weight * (weight[:-1] / weight[1:])
    return Tally(
        _totals(groups.n),
        weight,
        _totals(groups.counts),
        _totals(groups.weighted_counts),
        np.where(weight > 0, anchor + shift, 0.0),
        _totals(added),
    )


def _totals(values: Amounts) -> Amounts:
    return np.cumulative_sum(values, axis=0, include_initial=True)
