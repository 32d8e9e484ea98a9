"""Regression trees on one feature, each fitted to resampled rows, and their average as it takes more in."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from treereel.cart import Tree, bootstrap_draws, bootstrap_trees, score
from treereel.cart.arrays import Ints
from treereel.story.facts import Facts
from treereel.story.study import Study
from treereel.story.verdicts import Losses, row_losses

MOST_DRAWS = 300_000  # for all the trees together; past this each draws fewer rows than there are


class Average(NamedTuple):
    trees: int
    train: dict[str, float]
    test: dict[str, float]
    jump: float  # the largest change of the prediction at one threshold
    losses: Losses  # on the test rows

    def facts(self) -> Facts:
        return {"trees": self.trees, "train": self.train, "test": self.test, "jump": self.jump}


@dataclass(frozen=True)
class Forest:
    trees: list[Tree]
    draws: Ints  # for each tree, the training rows that it was given

    @staticmethod
    def grow(study: Study, count: int) -> "Forest":
        """Every tree draws from all the training rows, as with scikit-learn's max_samples."""
        rows = len(study.train)
        draws = bootstrap_draws(rows, count, study.seed, min(rows, MOST_DRAWS // count))
        return Forest(bootstrap_trees(study.train, study.rules, draws), draws)


def averages(study: Study, trees: list[Tree], counts: list[int]) -> list[Average]:
    """The average of the first trees, for each count of them."""
    parts = study.train, study.held_out
    # Between neighbouring thresholds every tree is level, so one value stands for all the rows there.
    cuts = np.unique(np.concatenate([tree.thresholds for tree in trees]))
    values = np.append(cuts, [np.inf, np.nan])
    if study.train.categorical[0]:
        values = np.unique(study.dataset.x)
    total, found = np.zeros(len(values)), []
    for count, tree in enumerate(trees, 1):
        total += tree.predict(values[:, None])
        if count in counts:
            mean = total / count
            seen, unseen = (mean[values.searchsorted(rows.x[:, 0])] for rows in parts)
            train, test = score(study.train, seen), score(study.held_out, unseen)
            jump = np.abs(np.diff(mean[: len(cuts) + 1])).max(initial=0)
            found.append(Average(count, train, test, float(jump), row_losses(study.held_out, unseen)))
    return found
