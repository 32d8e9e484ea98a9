"""A forest's scores as it takes more trees in."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from treereel.cart import Forest, Samples, Tree, bootstrap_draws, bootstrap_trees, score
from treereel.graphics.scale import just_below
from treereel.story.facts import Facts
from treereel.story.study import Study
from treereel.story.verdicts import Losses, error_of, row_losses


class Average(NamedTuple):
    trees: int
    test: dict[str, float]
    jump: float  # the largest change of a predicted number at one threshold
    losses: Losses  # on the test rows

    @property
    def error(self) -> float:
        return error_of(self.test)


def of_repeated_rows(study: Study, count: int, draws: int) -> Forest:
    """A row that is drawn twice is there twice, so that it counts twice towards a leaf's least size."""
    rows = bootstrap_draws(len(study.train), count, study.seed, draws)
    times = np.array([np.bincount(own, minlength=len(study.train)) for own in rows], dtype=np.int32)
    return Forest("bagging", study.train, bootstrap_trees(study.train, study.rules, rows), times, 1)


def as_forest(tree: Tree, like: Forest) -> Forest:
    return replace(like, trees=[tree], shares=None)


def averages(forest: Forest, test: Samples, counts: list[int]) -> list[Average]:
    """Of the first trees, for each count of them."""
    jumps = np.zeros(len(counts))
    if not test.n_classes:  # between neighbouring thresholds every tree is level
        cuts = np.unique(np.concatenate([tree.thresholds for tree in forest.trees]))
        heights = forest.staged_predictions(np.append(just_below(cuts), np.inf)[:, None], counts)
        jumps = np.abs(np.diff(heights)).max(axis=1, initial=0)
    stages = zip(counts, forest.staged_predictions(test.x, counts), jumps.tolist(), strict=True)
    return [
        Average(count, score(test, unseen), jump, row_losses(test, unseen)) for count, unseen, jump in stages
    ]


def average_facts(forest: Forest, found: list[Average]) -> list[Facts]:
    """With the training scores, which no picture needs."""
    seen = forest.staged_predictions(forest.samples.x, [one.trees for one in found])
    return [
        {"trees": one.trees, "train": score(forest.samples, predicted), "test": one.test}
        | ({} if forest.samples.n_classes else {"jump": one.jump})
        for one, predicted in zip(found, seen, strict=True)
    ]


def single_facts(forest: Forest, alone: Average) -> Facts:
    return average_facts(forest, [alone])[0]
