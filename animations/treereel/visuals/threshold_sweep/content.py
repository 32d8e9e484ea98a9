"""What threshold-sweep's story hands to its drawing."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Samples, Scan, Tree
from treereel.story.split_ranking import winner_precision
from treereel.story.words import Words
from treereel.text.numbers import Numbers, Precision

MOST_TABLED = 12  # up to this many cuts of a numeric target are visited one by one
READABLE = (0.01, 10_000_000)  # sums of squared errors outside this range are written as percentages


class Side(NamedTuple):
    """One of the groups that a candidate makes."""

    branch: int
    n: int
    weight: float  # n, where rows have no weights
    spread: float  # the impurity of classes, or the sum of squared errors of numbers
    counts: NDArray[np.float64]  # weighted
    mean: float


class Rival(NamedTuple):
    """The root that another feature would win, with words that know all the features."""

    stump: Tree
    words: Words


@dataclass(frozen=True)
class Sweep:
    samples: Samples
    drawn: NDArray[np.intp]
    scan: Scan
    stump: Tree
    numbers: Numbers
    rival: Rival | None = None

    @property
    def numeric(self) -> bool:
        return not self.samples.n_classes

    @property
    def tabled(self) -> bool:
        return self.numeric and len(self.scan) <= MOST_TABLED and not self.many_way

    @property
    def many_way(self) -> bool:
        """Whether its one candidate has a branch for each value."""
        return self.scan.question(0).kind == "each"

    @property
    def weight(self) -> float:
        return self.stump.root.weight

    @property
    def total_error(self) -> float:
        return self.scan.impurity * self.weight

    @property
    def in_percent(self) -> bool:
        """Whether squared errors are shown as shares of their total before the cut."""
        return self.numeric and not READABLE[0] <= self.total_error < READABLE[1]

    @property
    def unit(self) -> float:
        """The squared error that is shown as 1."""
        return self.total_error / 100 if self.in_percent else 1

    @cached_property
    def scores(self) -> NDArray[np.float64]:
        return self.scan.sse / self.unit if self.numeric else self.scan.gain

    @property
    def spread(self) -> float:
        """Of all the rows, before any cut."""
        return self.total_error / self.unit if self.numeric else self.scan.impurity

    @cached_property
    def write(self) -> Precision:
        """For scores and spreads."""
        others = np.delete(self.scores, self.scan.ties)
        runner_up = [others.min() if self.numeric else others.max()] if len(others) else []
        scores = [self.scores[self.scan.best], *runner_up]
        if self.in_percent:
            return replace(winner_precision(self.numbers, scores, 4, self.spread), sign="%")
        if self.numeric:
            return winner_precision(self.numbers, scores, 4, self.spread)
        return winner_precision(self.numbers, scores, 3)

    def score_of(self, gain: float) -> float:
        """What a cut with this gain scores, on whichever feature."""
        return max(self.spread - gain * self.weight / self.unit, 0) if self.numeric else gain

    @property
    def heading(self) -> str:
        """How the keys of the headings over the curve and the groups begin."""
        return "percent" if self.in_percent else self.stump.rules.criterion

    def sides(self, index: int) -> list[Side]:
        groups = self.scan.branches(index)
        spreads = groups.sse / self.unit if self.numeric else groups.impurity(self.stump.rules.criterion)
        counts = groups.weighted_counts.astype(np.float64)
        return [
            Side(
                at,
                int(groups.n[at]),
                float(groups.weight[at]),
                float(spreads[at]),
                counts[at],
                float(groups.mean[at]),
            )
            for at in range(len(groups))
        ]
