"""One tree that scikit-learn has fitted, read into arrays and then set on the rows it learnt from."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np

from treereel.cart import Rules, Samples, Tree
from treereel.cart.arrays import Floats, Ints
from treereel.cart.question import Questions
from treereel.cart.rules import READ_ONLY_CRITERIA
from treereel.cart.stopping import Stop
from treereel.cart.structure import Structure, descend
from treereel.cart.tally import tally
from treereel.errors import InputError
from treereel.models.features import Inputs
from treereel.models.leaf_reasons import explain_leaves
from treereel.models.questions import translate_all
from treereel.models.row_weights import forest_draws
from treereel.models.unwrapping import NOT_FITTED

_CRITERIA = {
    "log_loss": "entropy",
    "friedman_mse": "squared_error",  # the same impurity, and the same ranking of a node's splits
} | {name: name for name in ("gini", "entropy", "squared_error", *READ_ONLY_CRITERIA)}


def check_tree(estimator: Any) -> None:
    """Refuse, by its real name, whatever is not one tree that its rows explain."""
    name = type(estimator).__name__
    if not all(hasattr(estimator, setting) for setting in ("criterion", "splitter", "min_samples_leaf")):
        raise InputError(
            f"A {name} is not a single decision tree. Pass a fitted DecisionTreeClassifier or "
            "DecisionTreeRegressor, alone or at the end of a Pipeline or a search."
        )
    if not hasattr(estimator, "tree_"):
        raise InputError(NOT_FITTED)
    if estimator.n_outputs_ != 1:
        raise InputError(f"The model predicts {estimator.n_outputs_} targets. Fit it to a single one.")
    if str(estimator.criterion) not in _CRITERIA:
        raise InputError(
            f"The criterion '{estimator.criterion}' cannot be shown. Use one of scikit-learn's own."
        )
    if np.any(getattr(estimator, "monotonic_cst", None)):
        raise InputError("With monotonic_cst a leaf need not predict its own rows. Fit the model without it.")


@dataclass(frozen=True, eq=False)
class FittedTree:
    """One entry for each node, in our order."""

    rules: Rules
    parent: Ints
    left: Ints
    questions: Questions
    n: Ints
    weight: Floats
    values: Floats  # (nodes, classes): their shares. For a numeric target one column, the prediction.
    impurity: Floats
    min_weight_fraction_leaf: float
    seed: int | None

    @classmethod
    def read(cls, estimator: Any, inputs: Inputs, columns: Ints | None = None) -> "FittedTree":
        """Every row of `inputs` ends in the leaf that the estimator sends it to.

        A bagged tree may have been given only some `columns`.
        """
        columns = np.arange(inputs.seen.shape[1]) if columns is None else columns
        fitted, seen = estimator.tree_, np.ascontiguousarray(inputs.seen[:, columns], dtype=np.float32)
        asked, swapped = translate_all(fitted, inputs, columns, seen)
        children = np.column_stack([fitted.children_left, fitted.children_right])
        children[swapped] = children[swapped, ::-1]
        levels = [np.zeros(1, dtype=np.intp)]
        while len(below := children[levels[-1]][children[levels[-1], 0] >= 0].ravel()):
            levels.append(below)
        theirs = np.concatenate(levels)
        questions, splits, left = (
            asked[theirs],
            np.flatnonzero(children[theirs, 0] >= 0),
            np.full(len(theirs), -1),
        )
        left[splits], parent = 1 + 2 * np.arange(len(splits)), np.append(-1, splits.repeat(2))

        x, leaves = np.column_stack([feature.values for feature in inputs.features]), np.zeros(len(seen), int)
        for rows, nodes in descend(x, questions, left):
            questions.ranges["saw_missing"][nodes[np.isnan(x[rows, questions.features[nodes]])]] = True
            leaves[rows] = nodes
        for at in np.flatnonzero(questions.ranges["listed"] & questions.ranges["saw_missing"]).tolist():
            questions.put(at, replace(questions.get(at), saw_missing=True))
        if not np.array_equal(theirs[leaves], fitted.apply(seen)):
            raise InputError(
                "The tree's questions cannot be put in terms of your columns. "
                "Pass the tree alone, with the columns that the pipeline makes."
            )
        totals = fitted.n_node_samples, fitted.weighted_n_node_samples, fitted.value[:, 0], fitted.impurity
        seed = int(estimator.random_state) if isinstance(estimator.random_state, Integral) else None
        return cls(
            _rules(estimator),
            parent,
            left,
            questions,
            totals[0][theirs],
            totals[1][theirs],
            totals[2][theirs],
            totals[3][theirs],
            float(estimator.min_weight_fraction_leaf),
            seed,
        )

    @property
    def n_rows(self) -> int:
        return int(self.n[0])

    @property
    def is_weighted(self) -> bool:
        return not np.array_equal(self.weight, self.n)

    def on(self, samples: Samples) -> Tree | None:
        """The tree, if these are the rows that it learnt from, or that a forest drew its rows from."""
        if (tree := self.on_exactly(samples)) is not None or self.seed is None or len(samples) <= self.n[0]:
            return tree
        draws = forest_draws(samples, self.seed, float(self.weight[0]))
        trees = (self.on_exactly(replace(samples, weights=weights)) for weights in draws)
        return next((tree for tree in trees if tree is not None), None)

    def on_exactly(self, samples: Samples) -> Tree | None:
        """The tree, if these are the rows and weights that it learnt from."""
        rules = self.rules.suited_to(samples)
        if samples.weights is None and rules.class_weight is None:
            least = int(np.ceil(self.min_weight_fraction_leaf * len(samples)))
            rules = replace(rules, min_samples_leaf=max(rules.min_samples_leaf, least))
        samples = rules.learnt_from(samples)
        if len(samples) != self.n[0]:
            return None
        weighed = rules.weigh(samples)
        structure = self._structure(weighed, rules)
        if structure is None or not self._agrees(structure, samples):
            return None
        if samples.n_classes:
            structure.value[:] = self.values.argmax(axis=1)  # in a tie of weights, rounding has decided
        elif rules.criterion in READ_ONLY_CRITERIA:
            structure.value[:] = self.values[:, 0]
            structure.impurity[:] = np.where(structure.impurity > 0, np.maximum(self.impurity, 0), 0.0)
        explain_leaves(structure, weighed, rules, self.min_weight_fraction_leaf > 0)
        return Tree(samples, rules, structure)

    def on_residuals(self, samples: Samples, whole: bool, checks_values: bool) -> Tree | None:
        """A boosted tree, which has learnt from the `whole` of these rows or from an unknown part of them.

        Its leaves may have been given other values than their means, so only its root's spread is compared.
        """
        rules = self.rules.suited_to(samples)
        samples = rules.learnt_from(samples)
        structure = self._structure(samples, rules)
        if structure is None or (structure.n != self.n if whole else structure.n < self.n).any():
            return None
        if whole and not np.allclose(structure.weight, self.weight):
            return None
        slack = 1e-6 * self.impurity[0] + 1e-12
        if whole and checks_values and abs(structure.impurity[0] - self.impurity[0]) > slack:
            return None
        explain_leaves(structure, samples, rules, self.min_weight_fraction_leaf > 0)
        own = {"n": self.n, "weight": self.weight, "impurity": np.maximum(self.impurity, 0)}
        return Tree(samples, rules, replace(structure, **own))  # type: ignore[arg-type]

    def _structure(self, weighed: Samples, rules: Rules) -> Structure | None:
        """None if the rows do not reach its lowest level."""
        layers, first = [], 0
        for depth, (rows, nodes) in enumerate(descend(weighed.x, self.questions, self.left)):
            last = int(self.parent.searchsorted(first))  # the next level begins with this one's first child
            groups = tally(weighed, nodes - first, last - first, rows)
            layers.append(Structure.layer(self.parent[first:last], depth, groups, rules))
            first = last
        if first != len(self.parent):
            return None
        structure = Structure.stack(layers)
        structure.questions[:] = self.questions
        structure.stops[self.left >= 0] = Stop.NONE
        return structure

    def _agrees(self, structure: Structure, samples: Samples) -> bool:
        if not np.array_equal(structure.n, self.n):
            return False
        if not np.allclose(structure.weight, self.weight, rtol=1e-9, atol=1e-12 * self.weight[0]):
            return False
        if samples.n_classes:
            shares = structure.weighted_counts / structure.weight[:, None]
            return np.allclose(shares, self.values, rtol=0, atol=1e-9)
        # Their means are plain sums, whose error grows with the size of the target, not its spread.
        slack = 1e-12 * np.abs(samples.y).max() + 1e-6 * samples.y.std()
        if self.rules.criterion != "absolute_error":
            return np.allclose(structure.value, self.values[:, 0], rtol=0, atol=slack)
        errors = np.zeros(len(structure))
        for rows, nodes in descend(samples.x, self.questions, self.left):
            misses = np.abs(samples.y[rows] - self.values[nodes, 0]) * samples.row_weights[rows]
            errors += np.bincount(nodes, misses, len(errors))
        return np.allclose(errors / structure.weight, self.impurity, rtol=0, atol=slack)


def _rules(estimator: Any) -> Rules:
    class_weight = getattr(estimator, "class_weight", None)
    if isinstance(class_weight, dict):
        class_weight = tuple(float(class_weight.get(label, 1)) for label in estimator.classes_.tolist())
    split = estimator.min_samples_split
    return Rules(
        criterion=_CRITERIA[estimator.criterion],
        max_depth=estimator.max_depth,
        min_samples_split=np.nextafter(1, 0) if split == 1 else split,  # 1.0 is all the rows
        min_samples_leaf=estimator.min_samples_leaf,
        max_leaf_nodes=estimator.max_leaf_nodes,
        ccp_alpha=float(estimator.ccp_alpha),
        min_impurity_decrease=float(estimator.min_impurity_decrease),
        class_weight=class_weight,
    )
