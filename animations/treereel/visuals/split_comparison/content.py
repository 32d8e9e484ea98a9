"""What split-comparison's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.story.split_ranking import CandidateSplit
from treereel.text.numbers import Precision


class Group(NamedTuple):
    """The rows that give one answer."""

    branch: int
    n: int
    weight: float  # n, where rows have no weights
    impurity: float
    counts: NDArray[np.int64]
    weighted_counts: NDArray[np.float64]
    mean: float
    dots: NDArray[np.float64]  # the targets of those that are drawn


class Trial(NamedTuple):
    candidate: CandidateSplit
    groups: list[Group]  # yes, then no; or one for each value
    wins: bool

    @property
    def weighted(self) -> float:
        return float(np.average([g.impurity for g in self.groups], weights=[g.weight for g in self.groups]))


@dataclass(frozen=True)
class Comparison:
    criterion: str
    n: int
    weight: float
    impurity: float
    counts: NDArray[np.float64]  # weighted
    dots: NDArray[np.float64]
    trials: list[Trial]
    write: Precision
