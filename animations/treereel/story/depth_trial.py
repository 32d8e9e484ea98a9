"""One tree with all its features, cut to each depth and judged."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treereel.cart import DepthScore, Tree, depth_scores, limit_depth
from treereel.cart.arrays import Floats, Ints
from treereel.story.cross_validation import FoldCount, Validator
from treereel.story.study import Study
from treereel.story.verdicts import Verdict, weighed

DEEPEST = 20


@dataclass(frozen=True)
class DepthTrial:
    tree: Tree  # the deepest
    scores: list[DepthScore]  # from depth 1, or from 0 if there would be nothing to compare
    verdict: Verdict
    held: Sequence[Ints]  # as in `Validator`
    weights: Floats  # of the training rows, as their losses are scaled

    @staticmethod
    def of(study: Study, folds: FoldCount) -> "DepthTrial":
        tree = study.tree_to([DEEPEST])
        every = depth_scores(tree, range(int(tree.depth > 1), tree.depth + 1), study.test)
        scores = study.while_growing(tree, every)
        validator, weights = Validator.of(study, folds), weighed(study.train, np.ones(len(study.train)))
        return DepthTrial(tree, scores, validator.judge_scores(tree, scores), validator.held, weights)

    @property
    def deals(self) -> int:
        """How many times the rows were dealt into folds."""
        return len(self.held) // (self.verdict.folds or 1)

    def fold_errors(self, position: int) -> list[float]:
        """The error on each hidden part, over all the deals."""
        losses, folds = self.verdict.losses[position], self.verdict.folds or 1
        sums = [
            (losses[at // folds, rows].sum(), self.weights[rows].sum()) for at, rows in enumerate(self.held)
        ]
        totals = np.reshape(sums, (-1, folds, 2)).sum(axis=0).tolist()
        return [lost / weight if weight else 0.0 for lost, weight in totals]

    @property
    def depths(self) -> list[int]:
        return [one.depth or 0 for one in self.scores]

    @property
    def best_depth(self) -> int:
        return self.depths[self.verdict.best]

    def tree_at(self, position: int) -> Tree:
        return limit_depth(self.tree, self.depths[position])
