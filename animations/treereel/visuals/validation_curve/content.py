"""What validation-curve's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

from treereel.cart import DepthScore
from treereel.story.ratings import Ratings
from treereel.story.verdicts import Verdict


class Model(NamedTuple):
    """A line of the table. `unseen` has the scores by folds if there are any, or else on the test rows."""

    name: str
    train: dict[str, float]
    unseen: dict[str, float]


@dataclass(frozen=True)
class Validation:
    scores: list[DepthScore]
    metric: str
    verdict: Verdict
    trees: list[Model]
    noise: list[float]  # the standard errors of the trees' unseen scores
    baselines: list[Model]  # linear, then ridge; none for classes
    beaten: list[Model]  # the baselines that the chosen tree clearly beats
    winner: Model | None  # of the chosen tree and the baselines, if one clearly is
    table: str
    tabled: list[int]  # positions
    write: Ratings

    @property
    def best(self) -> int:
        return self.verdict.best

    @property
    def train(self) -> list[float]:
        return [one.train[self.metric] for one in self.trees]

    @property
    def unseen(self) -> list[float]:
        return [one.unseen[self.metric] for one in self.trees]
