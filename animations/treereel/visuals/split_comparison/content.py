"""What split-comparison's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.story.split_ranking import CandidateSplit
from treereel.text.numbers import Precision


class Group(NamedTuple):
    """The rows that give one answer."""

    left: bool
    n: int
    impurity: float
    counts: NDArray[np.int64]
    mean: float
    dots: NDArray[np.float64]  # the targets of those that are drawn


class Trial(NamedTuple):
    candidate: CandidateSplit
    groups: list[Group]  # yes, then no
    wins: bool

    @property
    def weighted(self) -> float:
        return sum(group.n * group.impurity for group in self.groups) / sum(group.n for group in self.groups)


@dataclass(frozen=True)
class Comparison:
    criterion: str
    n: int
    impurity: float
    counts: NDArray[np.int64]
    dots: NDArray[np.float64]
    trials: list[Trial]
    write: Precision
