"""Forests, bagged trees and gradient boosting that scikit-learn has fitted, set on their training rows."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

import numpy as np

from treereel.cart import Boosted, Ensemble, Forest, Samples, Tree
from treereel.cart.arrays import Floats, Ints, share
from treereel.cart.ensemble import Method
from treereel.errors import InputError
from treereel.models.features import Inputs
from treereel.models.fitted_tree import FittedTree, check_tree
from treereel.models.unwrapping import NOT_FITTED

_FAMILIES: dict[str, Method] = {
    "RandomForest": "forest",
    "ExtraTrees": "forest",
    "Bagging": "bagging",
    "GradientBoosting": "boosting",
}
_METHODS = {family + task: one for family, one in _FAMILIES.items() for task in ("Classifier", "Regressor")}
_PLAIN_LOSSES = ("squared_error", "log_loss")


def method_of(estimator: Any) -> Method | None:
    """None unless it is an ensemble that can be drawn. Another that is made of models is refused."""
    name = type(estimator).__name__
    known = (kind.__name__ for kind in type(estimator).__mro__ if kind.__module__.startswith("sklearn."))
    method = next((_METHODS[kind] for kind in known if kind in _METHODS), None)
    if method is None:
        if any(hasattr(estimator, part) for part in ("n_estimators", "estimators", "max_bins")):
            raise InputError(
                f"A {name} is an ensemble that cannot be drawn. Pass scikit-learn's {', '.join(_FAMILIES)} "
                "or DecisionTree, as a classifier or a regressor."
            )
        return None
    if not hasattr(estimator, "estimators_"):
        raise InputError(NOT_FITTED)
    if not hasattr(first := _members(estimator)[0], "tree_"):
        raise InputError(f"This {name} is made of {type(first).__name__} models. Give it decision trees.")
    check_tree(first)
    return method


@dataclass(frozen=True, eq=False)
class FittedForest:
    method: Method
    trees: list[FittedTree]
    draws: list[Ints]  # each tree's rows, with repeats
    n_rows: int
    max_features: int  # of the estimator's own columns

    @property
    def is_weighted(self) -> bool:
        return float(self.trees[0].weight[0]) != len(self.draws[0])

    def on(self, samples: Samples) -> Ensemble | None:
        """The forest, if these are its training rows, in their order."""
        if len(samples) != self.n_rows:
            return None
        times = np.array([np.bincount(rows, minlength=len(samples)) for rows in self.draws], dtype=np.int32)
        trees: list[Tree] = []
        for fitted, drawn in zip(self.trees, times, strict=True):
            tried = (fitted.on_exactly(rows) for rows in _weighings(fitted, samples, drawn))
            if (tree := next((one for one in tried if one is not None), None)) is None:
                return None
            trees.append(tree)
        shares = [fitted.values for fitted in self.trees] if samples.n_classes else None
        return Forest(self.method, samples, trees, times, self.max_features, shares=shares)


@dataclass(frozen=True, eq=False)
class FittedBoosting:
    trees: list[FittedTree]
    start: Floats
    learning_rate: float
    stretch: float  # from the model's scores to log odds
    subsample: float
    kept_back: float  # the share of its rows on which it watched for when to stop
    oddity: str

    @property
    def n_rows(self) -> int:
        return round(self.trees[0].n_rows / self.subsample / (1 - self.kept_back))

    @property
    def is_weighted(self) -> bool:
        return self.trees[0].is_weighted

    def on(self, samples: Samples) -> Ensemble | None:
        """The model, if these are its training rows, as far as it has kept enough to tell."""
        learning = len(samples) - ceil(self.kept_back * len(samples))
        expected, has_zeros = max(int(self.subsample * learning), 1), not samples.row_weights.all()
        if self.trees[0].n[0] > expected or (self.trees[0].n[0] < expected and not has_zeros):
            return None
        trees: list[Tree] = []
        steps = [self.stretch * fitted.values[:, 0] for fitted in self.trees]
        model = Boosted("boosting", samples, trees, self.start, self.learning_rate, steps, self.oddity)
        total, whole = np.tile(self.start, (len(samples), 1)), expected == len(samples)
        for at, fitted in enumerate(self.trees):
            if not (column := at % len(self.start)):
                residuals = model.residuals(samples, model.opinion_of(total, 0))
            rows = replace(samples, y=residuals[:, column], n_classes=0)
            if (tree := fitted.on_residuals(rows, whole, checks_values=not at and not self.oddity)) is None:
                return None
            trees.append(tree)
            total[:, column] += self.learning_rate * steps[at][tree.apply(samples.x)]
        return model


def read_ensemble(
    estimator: Any, method: Method, inputs: Inputs, member: int | None
) -> FittedForest | FittedBoosting:
    """For one `member`, just the trees that it takes: itself, or the boosted stages up to its own."""
    members = _members(estimator)
    if (member or 0) > len(members):
        raise InputError(f"--member {member}: the model has only {len(members)} trees.")
    if method == "boosting":
        width = estimator.estimators_.shape[1]
        return _read_boosting(estimator, members[: member and ceil(member / width) * width], inputs)
    chosen = slice(None) if member is None else slice(member - 1, member)
    columns = getattr(estimator, "estimators_features_", [None] * len(members))
    pairs = zip(members[chosen], columns[chosen], strict=True)
    trees = [FittedTree.read(tree, inputs, own) for tree, own in pairs]
    draws = estimator.estimators_samples_
    n_rows = getattr(estimator, "_n_samples", len(draws[0]))
    return FittedForest(method, trees, draws[chosen], n_rows, members[0].max_features_)


def _members(estimator: Any) -> list[Any]:
    members = estimator.estimators_
    return members if isinstance(members, list) else list(members.ravel())


def _weighings(tree: FittedTree, samples: Samples, drawn: Ints) -> Iterator[Samples]:
    """The author's weights either set the odds of a draw or multiply it. Class weights show in the root."""
    times = drawn.astype(np.float64)
    for weights in [times] if samples.weights is None else [times, times * samples.weights]:
        yield replace(samples, weights=weights)
        if samples.n_classes == tree.values.shape[1] > 1:
            classes = samples.y.astype(np.intp)
            factors = share(tree.values[0] * tree.weight[0], np.bincount(classes, weights, samples.n_classes))
            yield replace(samples, weights=weights * factors[classes])


def _read_boosting(estimator: Any, members: list[Any], inputs: Inputs) -> FittedBoosting:
    staged = getattr(estimator, "staged_decision_function", estimator.staged_predict)
    seen = inputs.seen.astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # the columns have lost their names
        first_stage = next(staged(seen)).reshape(len(seen), -1)
    first_steps = np.column_stack([tree.predict(seen) for tree in estimator.estimators_[0]])
    starts = first_stage - estimator.learning_rate * first_steps
    if not np.allclose(starts, starts[0], rtol=0, atol=1e-9 * np.abs(first_stage).max()):
        raise InputError(
            f"This {type(estimator).__name__} starts from a {type(estimator.init_).__name__}, which cannot "
            "be drawn. Fit it without init."
        )
    stretch = 2.0 if estimator.loss == "exponential" else 1.0
    oddities = {f"loss='{estimator.loss}'": estimator.loss not in _PLAIN_LOSSES, "init": estimator.init}
    return FittedBoosting(
        [FittedTree.read(tree, inputs) for tree in members],
        stretch * starts[0],
        float(estimator.learning_rate),
        stretch,
        float(estimator.subsample),
        0.0 if estimator.n_iter_no_change is None else float(estimator.validation_fraction),
        next((name for name, value in oddities.items() if value not in (None, False)), ""),
    )
