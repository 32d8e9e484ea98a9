"""What feature-importance's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.story.ratings import Ratings
from treereel.story.words import Words

MOST_BARS = 12


@dataclass(frozen=True)
class Importances:
    criterion: str
    metric: str  # "accuracy" or "r2"
    baseline: float  # on the test rows as they are
    shares: NDArray[np.float64]
    shuffles: NDArray[np.float64]  # (repeats, features): the drops in the metric
    questions: NDArray[np.intp]  # how many ask about each feature

    @property
    def drops(self) -> NDArray[np.float64]:
        return np.asarray(self.shuffles.mean(axis=0))

    @property
    def shown(self) -> list[int]:
        """The features that get a bar, largest share first. A high place by either measure earns one."""
        by_share = np.lexsort((-self.questions, -self.drops, -self.shares))
        by_drop = [feature for feature in np.argsort(-self.drops, kind="stable") if self.drops[feature] > 0]
        room = MOST_BARS - (len(by_share) > MOST_BARS)  # the last line then stands for the rest
        chosen = list(dict.fromkeys([*by_drop[: room // 2], *by_share]))[:room]
        return [feature for feature in by_share.tolist() if feature in chosen]


def write_score(words: Words, metric: str, value: float) -> str:
    if metric == "accuracy":
        return words.numbers.percent(value, 1)
    return Ratings.apart(words.numbers, (), 3)(value)
