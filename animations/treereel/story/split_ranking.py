"""Questions that compete for the same rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Question, Rules, Samples, Scan, scan
from treereel.cart.criteria import TIE
from treereel.data import Dataset
from treereel.story.facts import Facts, candidate_facts
from treereel.text.numbers import Numbers, Precision


class CandidateSplit(NamedTuple):
    """One candidate of a scan."""

    scan: Scan
    at: int

    @property
    def question(self) -> Question:
        return self.scan.question(self.at)

    @property
    def gain(self) -> float:
        return float(self.scan.gain[self.at])


@dataclass(frozen=True)
class SplitRanking:
    candidates: Sequence[CandidateSplit]

    @property
    def impurity(self) -> float:
        """Of the rows, before any question."""
        return self.candidates[0].scan.impurity

    @property
    def winners(self) -> list[CandidateSplit]:
        """More than one in a tie. A fit takes the first."""
        peak = max(candidate.gain for candidate in self.candidates)
        return [candidate for candidate in self.candidates if candidate.gain >= peak - TIE * self.impurity]

    @property
    def ranked(self) -> list[CandidateSplit]:
        winners = self.winners
        others = (candidate for candidate in self.candidates if candidate not in winners)
        return winners + sorted(others, key=lambda candidate: -candidate.gain)

    def top(self, count: int) -> "SplitRanking":
        """The best few, in their present order."""
        best = self.ranked[:count]
        return SplitRanking([candidate for candidate in self.candidates if candidate in best])

    def precision(self, numbers: Numbers, decimals: int) -> Precision:
        ranked = self.ranked
        scores = [candidate.gain for candidate in (ranked[0], *ranked[len(self.winners) :][:1])]
        is_numeric = not ranked[0].scan.counts_left.size
        return winner_precision(numbers, scores, decimals, self.impurity if is_numeric else None)

    def facts(self, dataset: Dataset) -> list[Facts]:
        winners = self.winners
        return [
            candidate_facts(dataset, candidate.scan, [candidate.at])[0] | {"best": candidate in winners}
            for candidate in self.candidates
        ]


def winner_precision(
    numbers: Numbers, scores: Sequence[float], decimals: int, error: float | None = None
) -> Precision:
    """`decimals` places, or more if it takes more to tell the winner's score from the runner-up's.

    A numeric target's `error` before the question may be of any size, so there digits count, not places.
    """
    if error is not None:
        return numbers.apart([error, *scores], digits=decimals + 1)
    return Precision(numbers, max(numbers.apart(scores, digits=2).decimals, decimals))


def feature_scans(samples: Samples, rules: Rules, rows: NDArray[np.int64] | None = None) -> list[Scan]:
    """A scan of every feature that can part these rows."""
    scans = (scan(samples, rules, feature, rows) for feature in range(samples.x.shape[1]))
    return [found for found in scans if len(found)]


def best_of_each(scans: Iterable[Scan]) -> SplitRanking:
    return SplitRanking([CandidateSplit(found, found.best) for found in scans])
