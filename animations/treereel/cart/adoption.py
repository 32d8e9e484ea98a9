"""Taking over a tree that scikit-learn has fitted, without importing scikit-learn."""

from math import ceil
from numbers import Integral
from typing import Any

import numpy as np

from treereel.cart.arrays import Ints
from treereel.cart.frontier import Frontier
from treereel.cart.question import Questions
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.search import Search
from treereel.cart.stopping import Stop, stops_after_search
from treereel.cart.structure import Structure, descend, land
from treereel.cart.tally import tally
from treereel.cart.tree import Tree
from treereel.errors import InputError

_CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "squared_error",
    "friedman_mse": "squared_error",  # the same impurity, and the same ranking of a node's splits
}
_SAME_DATA = "Pass the very rows, columns and target that were given to model.fit()."


def from_sklearn(model: Any, samples: Samples) -> Tree:
    """That very DecisionTreeClassifier or DecisionTreeRegressor, with the rows it was fitted to.

    Class codes are positions in `model.classes_`.
    """
    _check_model(model)
    _check_shape(model, samples)
    rules = _rules(model, len(samples))
    theirs, parent, left = _breadth_first(model.tree_)
    questions = _questions(model.tree_, theirs, left, samples)

    layers: list[Structure] = []
    first = 0
    for depth, (rows, nodes) in enumerate(descend(samples.x, questions, left)):
        last = int(parent.searchsorted(first))  # the next level begins with the first child of this one
        groups = tally(samples, nodes - first, last - first, rows)
        layers.append(Structure.layer(parent[first:last], depth, groups, rules))
        questions.ranges["saw_missing"][nodes[np.isnan(samples.x[rows, questions.features[nodes]])]] = True
        first = last
    structure = Structure.stack(layers)
    _check_rows(model.tree_, theirs, structure, samples)
    structure.questions[:] = questions
    structure.stops[left >= 0] = Stop.NONE
    _explain_leaves(model, structure, samples, rules)
    return Tree(samples, rules, structure)


def _check_model(model: Any) -> None:
    if not all(hasattr(model, name) for name in ("criterion", "splitter", "min_samples_leaf")):
        raise InputError(
            f"A {type(model).__name__} is not a single decision tree. "
            "Pass a fitted DecisionTreeClassifier or DecisionTreeRegressor."
        )
    if not hasattr(model, "tree_"):
        raise InputError("The model has not been fitted. Call model.fit(X, y) first.")
    if model.n_outputs_ != 1:
        raise InputError(f"The model predicts {model.n_outputs_} targets. Fit it to a single one.")
    if model.criterion not in _CRITERIA:
        raise InputError(
            f"The criterion '{model.criterion}' cannot be shown. "
            "Fit the model with gini, entropy or squared_error."
        )
    if not np.array_equal(model.tree_.weighted_n_node_samples, model.tree_.n_node_samples):
        raise InputError(
            "The model weights its rows, so row counts would not explain its splits. "
            "Fit it without sample_weight, class_weight or bootstrapping."
        )
    if np.any(getattr(model, "monotonic_cst", None)):
        raise InputError("With monotonic_cst a leaf need not predict its own rows. Fit the model without it.")


def _check_shape(model: Any, samples: Samples) -> None:
    classes = len(getattr(model, "classes_", ()))
    if bool(classes) != bool(samples.n_classes):
        task = "classification" if classes else "regression"
        raise InputError(
            f"The model was fitted for {task}, but the target is not read that way. Set the task."
        )
    for what, fitted, given in (
        ("features", model.n_features_in_, samples.x.shape[1]),
        ("rows", model.tree_.n_node_samples[0], len(samples)),
        ("classes", classes, samples.n_classes),
    ):
        if fitted != given:
            raise InputError(
                f"The model was fitted to {fitted} {what}, but the data has {given}. {_SAME_DATA}"
            )


def _check_rows(fitted: Any, theirs: Ints, structure: Structure, samples: Samples) -> None:
    same = np.array_equal(structure.n, fitted.n_node_samples[theirs])
    values = fitted.value[theirs, 0]
    if same and samples.n_classes:
        same = np.allclose(structure.counts / structure.n[:, None], values, rtol=0, atol=1e-9)
    elif same:
        # Their means are plain sums, whose error grows with the size of the target, not its spread.
        slack = 1e-12 * np.abs(samples.y).max() + 1e-6 * samples.y.std()
        same = np.allclose(structure.value, values[:, 0], rtol=0, atol=slack)
    if not same:
        raise InputError(f"These are not the rows that the model was fitted to. {_SAME_DATA}")


def _rules(model: Any, n: int) -> Rules:
    def rows(setting: float) -> int:
        return int(setting) if isinstance(setting, Integral) else ceil(setting * n)

    return Rules(
        criterion=_CRITERIA[model.criterion],
        max_depth=model.max_depth,
        min_samples_split=max(2, rows(model.min_samples_split)),
        min_samples_leaf=max(rows(model.min_samples_leaf), ceil(model.min_weight_fraction_leaf * n)),
        max_leaf_nodes=model.max_leaf_nodes,
        ccp_alpha=float(model.ccp_alpha),
    )


def _breadth_first(fitted: Any) -> tuple[Ints, Ints, Ints]:
    """For each of our ids: their id, our parent and our left child."""
    lefts, rights = fitted.children_left.tolist(), fitted.children_right.tolist()
    theirs, parent, left = [0], [-1], []
    for ours, node in enumerate(theirs):  # the list grows as it is read
        left.append(len(theirs) if lefts[node] >= 0 else -1)
        if lefts[node] >= 0:
            theirs += [lefts[node], rights[node]]
            parent += [ours, ours]
    return np.array(theirs), np.array(parent), np.array(left)


def _questions(fitted: Any, theirs: Ints, left: Ints, samples: Samples) -> Questions:
    packed = Questions.blank(len(theirs))
    questions = packed.ranges
    questions["feature"] = np.maximum(fitted.feature[theirs], 0)
    questions["low"] = -np.inf
    questions["high"] = fitted.threshold[theirs]  # infinite for "is it missing?", as ours is
    questions["missing_left"] = fitted.missing_go_to_left[theirs]
    questions["single_precision"] = True
    for feature in np.flatnonzero(samples.categorical):
        asked = (left >= 0) & (questions["feature"] == feature) & (questions["high"] < np.inf)
        if asked.any() and (samples.x[:, feature] > 1).any():
            raise InputError(
                f"The model treats feature {feature + 1} as a number, but the data has categories there. "
                "Pass the encoded columns that were given to model.fit()."
            )
        questions["low"][asked] = questions["high"][asked] = 0  # between two codes, a cut picks the first
    return packed


def _explain_leaves(model: Any, structure: Structure, samples: Samples, rules: Rules) -> None:
    """Give a reason to the leaves that their size, depth and purity do not account for."""
    unexplained = (structure.left < 0) & (structure.stops == Stop.NONE)
    if not unexplained.any():
        return
    leaves = land(samples.x, structure.questions, structure.left)
    rows = np.flatnonzero(unexplained[leaves])
    rows = rows[leaves[rows].argsort(kind="stable")]
    as_seen = Samples(samples.x.astype(np.float32).astype(np.float64), samples.y, samples.n_classes)
    frontier = Frontier.sort(as_seen.x, rows, leaves[rows])
    _, merit, could_split = Search(as_seen, rules, frontier).winners()
    structure.stops[frontier.labels] = stops_after_search(frontier)
    if could_split.any():
        structure.stops[frontier.labels[could_split]] = _why_not_split(model, rules)
    if rules.max_leaf_nodes is not None:
        # Pruning spares a split that is worth more than alpha, so such a one was never made.
        worth = merit * structure.impurity[frontier.labels] * frontier.sizes / len(samples)
        spared = (worth > rules.ccp_alpha) & (structure.stops[frontier.labels] == Stop.PRUNED)
        structure.stops[frontier.labels[spared]] = Stop.MAX_LEAF_NODES


def _why_not_split(model: Any, rules: Rules) -> Stop:
    if model.tree_.n_leaves == rules.max_leaf_nodes:
        return Stop.MAX_LEAF_NODES
    if model.min_impurity_decrease > 0:
        raise InputError(
            "Leaves stopped by min_impurity_decrease cannot be explained. "
            "Limit the model with ccp_alpha, max_depth or max_leaf_nodes instead."
        )
    if rules.ccp_alpha > 0:
        return Stop.PRUNED
    # It tried only some questions, or took values within its fixed tolerances to be equal.
    return Stop.MIN_SAMPLES_LEAF if rules.min_samples_leaf > 1 else Stop.NO_QUESTION
