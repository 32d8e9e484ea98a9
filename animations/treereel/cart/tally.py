"""What groups of rows add up to: class counts, or a mean and the squared error around it."""

from dataclasses import dataclass

import numpy as np

from treereel.cart.arrays import Floats, Ints, Positions
from treereel.cart.criteria import impurity


@dataclass(frozen=True, eq=False)
class Tally:
    """One entry for each group."""

    n: Ints
    counts: Positions  # (groups, classes); no columns for a numeric target
    mean: Floats  # zeros for classes
    sse: Floats  # zeros for classes

    @property
    def value(self) -> Floats:
        """What each group predicts: its mean, or the first of its commonest classes."""
        return self.counts.argmax(axis=1).astype(np.float64) if self.counts.shape[1] else self.mean

    def impurity(self, criterion: str) -> Floats:
        return impurity(self.counts, criterion) if self.counts.shape[1] else self.sse / np.maximum(self.n, 1)

    def __getitem__(self, groups: Ints) -> "Tally":
        return Tally(self.n[groups], self.counts[groups], self.mean[groups], self.sse[groups])

    def __add__(self, other: "Tally") -> "Tally":
        """Each group pooled with its counterpart."""
        n = self.n + other.n
        gap, weight = other.mean - self.mean, other.n / np.maximum(n, 1)
        between = gap * gap * self.n * weight
        return Tally(n, self.counts + other.counts, self.mean + gap * weight, self.sse + other.sse + between)


def tally(y: Floats, n_classes: int, labels: Ints, groups: int) -> Tally:
    """The rows with each label from 0 to `groups` - 1."""
    n = np.bincount(labels, minlength=groups)
    if n_classes:
        counts = np.bincount(labels * n_classes + y.astype(np.int64), minlength=groups * n_classes)
        return Tally(n, counts.reshape(groups, n_classes), np.zeros(groups), np.zeros(groups))
    mean, residuals = centre(y, labels, n)
    sse = np.bincount(labels, residuals * residuals, groups).astype(np.float64, copy=False)
    return Tally(n, np.zeros((groups, 0), dtype=np.int64), mean, sse)


def centre(y: Floats, labels: Ints, n: Ints) -> tuple[Floats, Floats]:
    """Each group's mean and each row's distance from it.

    Measuring from one of the group's own values keeps every digit of a target near 1e9, and gives a
    constant group exactly its value and exactly no error.
    """
    anchor = np.zeros(len(n))
    anchor[labels] = y
    offsets = y - anchor[labels]
    shift = np.bincount(labels, offsets, len(n)) / np.maximum(n, 1)
    return anchor + shift, offsets - shift[labels]


def running(groups: Tally) -> Tally:
    """Entry i pools the first i groups, none of which may be empty; entry 0 is empty."""
    n = np.concatenate([[0], groups.n.cumsum()])
    counts = np.zeros((len(n), groups.counts.shape[1]), dtype=np.int64)
    np.cumsum(groups.counts, axis=0, out=counts[1:])
    anchor = groups.mean[:1].sum()
    offsets = groups.mean - anchor
    shift = np.concatenate([[0.0], (offsets * groups.n).cumsum() / n[1:]])
    # Welford's update only ever adds, so nothing cancels however far apart the groups lie.
    added = groups.sse + (offsets - shift[:-1]) ** 2 * groups.n * (n[:-1] / n[1:])
    return Tally(n, counts, np.where(n > 0, anchor + shift, 0.0), np.concatenate([[0.0], added.cumsum()]))
