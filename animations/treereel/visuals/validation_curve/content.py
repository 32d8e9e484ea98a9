"""What validation-curve's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

from treereel.cart import DepthScore
from treereel.story.error_curve import CLEARLY_WORSE
from treereel.story.ratings import SAME, Ratings

NOTICEABLE = 0.01  # a difference of scores


class Baseline(NamedTuple):
    model: str
    train: dict[str, float]
    test: dict[str, float]


@dataclass(frozen=True)
class Validation:
    scores: list[DepthScore]
    metric: str
    baselines: list[Baseline]  # linear, then ridge; none for classes
    best: int  # the position of the shallowest tree with the highest test score
    table: str
    tabled: list[int]  # positions
    write: Ratings

    @property
    def train(self) -> list[float]:
        return [one.train[self.metric] for one in self.scores]

    @property
    def test(self) -> list[float]:
        return [one.test[self.metric] for one in self.scores]

    @property
    def learns(self) -> bool:
        return self.test[self.best] > 0

    @property
    def underfits(self) -> bool:
        return self._clearly_worse(0) and self.train[self.best] - self.train[0] > NOTICEABLE

    @property
    def overfits(self) -> bool:
        return self._clearly_worse(-1) and self.train[-1] > self.train[self.best]

    def _clearly_worse(self, position: int) -> bool:
        return round(1 - self.test[position], SAME) > CLEARLY_WORSE * round(1 - self.test[self.best], SAME)
