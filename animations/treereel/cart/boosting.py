"""Gradient boosting (Friedman, 2001): each small tree is fitted to what those before it still get wrong.

Numbers are boosted by squared error and classes by log loss, stage for stage as scikit-learn does it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from treereel.cart.arrays import Floats, share
from treereel.cart.ensemble import Ensemble
from treereel.cart.frontier import SortOnce
from treereel.cart.growth import fit_together
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.tree import Tree

_LEAST_SHARE = float(np.finfo(np.float64).eps)  # of a class, whose logarithm has to be finite
_FLAT = 1e-150  # a leaf whose loss curves less than this takes no step


@dataclass(frozen=True, eq=False)
class Boosted(Ensemble):
    """The total is the prediction; for two classes the second's log odds, and for more a score for each.

    A tree's `samples.y` are the residuals that it was fitted to.
    """

    first_guess: Floats
    learning_rate: float
    steps: Sequence[Floats]  # for each tree, each leaf's correction before the learning rate shrinks it
    oddity: str = ""  # a setting by which a model that was fitted elsewhere departs from this method

    @property
    def size(self) -> int:
        return len(self.trees) // len(self.start)

    @property
    def start(self) -> Floats:
        return self.first_guess

    def stage(self, at: int) -> Sequence[tuple[Tree, Floats]]:
        width = len(self.start)
        return [
            (self.trees[own], np.outer(self.learning_rate * self.steps[own], column))
            for own, column in enumerate(np.eye(width), at * width)
        ]

    def opinion_of(self, total: Floats, stages: int) -> Floats:
        classes = self.samples.n_classes
        if not classes:
            return total.copy()
        scores = np.concatenate([np.zeros_like(total), total], axis=-1) if classes == 2 else total
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=-1, keepdims=True))

    def residuals(self, rows: Samples, opinion: Floats) -> Floats:
        """(rows, len(start)): the truth less the opinion. A class's truth is 1 or 0."""
        truth = np.eye(rows.n_classes)[rows.y.astype(np.intp)] if rows.n_classes else rows.y[:, None]
        return np.asarray((truth - opinion)[:, -len(self.start) :])


def fit_boosted(samples: Samples, rules: Rules, count: int, learning_rate: float) -> Boosted:
    rules = rules.suited_to(samples)
    samples = rules.learnt_from(samples)
    weighed, rules = rules.weigh(samples), replace(rules, criterion="squared_error", class_weight=None)
    trees: list[Tree] = []
    steps: list[Floats] = []
    model = Boosted("boosting", samples, trees, _first_guess(weighed), learning_rate, steps)
    total, sort = np.tile(model.start, (len(samples), 1)), SortOnce()
    for at in range(count):
        opinion = model.opinion_of(total, at)
        tables = [replace(weighed, y=own, n_classes=0) for own in model.residuals(samples, opinion).T]
        for column, tree in enumerate(fit_together(tables, rules, sort=sort)):
            leaves, step = tree.apply(samples.x), tree.structure.value
            if samples.n_classes:  # one step of Newton's method
                chance = opinion[:, column - len(tables)]
                sums = np.bincount(leaves, weighed.row_weights * chance * (1 - chance), len(step))
                bends = sums / tree.structure.weight
                step = np.where(bends > _FLAT, share(step, np.maximum(bends, _FLAT)), 0.0)
                step *= 1 - 1 / len(tables) if len(tables) > 1 else 1
            total[:, column] += learning_rate * step[leaves]
            trees.append(tree)
            steps.append(step)
    return model


def log_losses(rows: Samples, opinion: Floats) -> Floats:
    """For each row, minus the natural logarithm of the share that its own class was given."""
    given = opinion[np.arange(len(rows)), rows.y.astype(np.intp)]
    return np.asarray(0.0 - np.log(np.maximum(given, _LEAST_SHARE)))


def _first_guess(rows: Samples) -> Floats:
    if not rows.n_classes:
        return np.array([rows.y[0] + rows.average(rows.y - rows.y[0])])  # so that a constant is hit exactly
    amounts = np.bincount(rows.y.astype(np.intp), rows.weights, rows.n_classes)
    logs = np.log(np.maximum(amounts / amounts.sum(), _LEAST_SHARE))
    return np.asarray(np.diff(logs) if rows.n_classes == 2 else logs - logs.mean())
