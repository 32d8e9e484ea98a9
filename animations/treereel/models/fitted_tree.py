"""One tree that scikit-learn has fitted, read into arrays and then set on the rows it learnt from."""

from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
from treereel.models.questions import Cut, Translator
from treereel.models.row_weights import forest_draws
from treereel.models.unwrapping import NOT_FITTED

_CRITERIA = {
    "log_loss": "entropy",
    "friedman_mse": "squared_error",  # the same impurity, and the same ranking of a node's splits
} | {name: name for name in ("gini", "entropy", "squared_error", *READ_ONLY_CRITERIA)}


def check_tree(estimator: Any) -> None:
    """Refuse, by its real name, whatever is not one tree that its rows explain."""
    name = type(estimator).__name__
    if hasattr(estimator, "n_estimators"):
        is_forest = hasattr(estimator, "bootstrap") and hasattr(estimator, "criterion")
        fix = "one of its trees, such as forest.estimators_[0]" if is_forest else "a single tree"
        raise InputError(f"A {name} is many trees, not a single decision tree. Pass {fix}.")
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
    def read(cls, estimator: Any, inputs: Inputs) -> "FittedTree":
        """Every row of `inputs` ends in the leaf that the estimator sends it to."""
        fitted, seen = estimator.tree_, np.ascontiguousarray(inputs.seen, dtype=np.float32)
        lefts, rights = fitted.children_left.tolist(), fitted.children_right.tolist()
        translators: dict[int, Translator] = {}
        theirs, parent, left = [0], [-1], np.full(fitted.node_count, -1)
        questions = Questions.blank(fitted.node_count)
        cuts = fitted.feature.tolist(), fitted.threshold.tolist(), fitted.missing_go_to_left.tolist()
        for ours, node in enumerate(theirs):  # the list grows as it is read
            if lefts[node] < 0:
                continue
            at, threshold, missing_left = (values[node] for values in cuts)
            if at not in translators:
                source, own = inputs.sources[at], fitted.threshold[fitted.feature == at]
                translators[at] = Translator(source, inputs.features[source], inputs.seen[:, at], at, own)
            cut = Cut(threshold, bool(missing_left), partial(_reaches, fitted, seen, node))
            question, swapped = translators[at].translate(cut)
            questions.put(ours, question)
            left[ours] = len(theirs)
            theirs += [rights[node], lefts[node]] if swapped else [lefts[node], rights[node]]
            parent += [ours, ours]

        x, leaves = np.column_stack([feature.values for feature in inputs.features]), np.zeros(len(seen), int)
        for rows, nodes in descend(x, questions, left):
            questions.ranges["saw_missing"][nodes[np.isnan(x[rows, questions.features[nodes]])]] = True
            leaves[rows] = nodes
        for at in np.flatnonzero(questions.ranges["listed"] & questions.ranges["saw_missing"]).tolist():
            questions.put(at, replace(questions.get(at), saw_missing=True))
        if not np.array_equal(np.array(theirs)[leaves], fitted.apply(seen)):
            raise InputError(
                "The tree's questions cannot be put in terms of your columns. "
                "Pass the tree alone, with the columns that the pipeline makes."
            )
        totals = fitted.n_node_samples, fitted.weighted_n_node_samples, fitted.value[:, 0], fitted.impurity
        seed = int(estimator.random_state) if isinstance(estimator.random_state, Integral) else None
        return cls(
            _rules(estimator),
            np.array(parent),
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
    def is_weighted(self) -> bool:
        return not np.array_equal(self.weight, self.n)

    def on(self, samples: Samples) -> Tree | None:
        """The tree, if these are the rows that it learnt from, or that a forest drew its rows from."""
        if (tree := self._on(samples)) is not None or self.seed is None or len(samples) <= self.n[0]:
            return tree
        draws = forest_draws(samples, self.seed, float(self.weight[0]))
        trees = (self._on(replace(samples, weights=weights)) for weights in draws)
        return next((tree for tree in trees if tree is not None), None)

    def _on(self, samples: Samples) -> Tree | None:
        rules = self.rules.suited_to(samples)
        if samples.weights is None and rules.class_weight is None:
            least = int(np.ceil(self.min_weight_fraction_leaf * len(samples)))
            rules = replace(rules, min_samples_leaf=max(rules.min_samples_leaf, least))
        samples = rules.learnt_from(samples)
        if len(samples) != self.n[0]:
            return None
        weighed, layers, first = rules.weigh(samples), [], 0
        for depth, (rows, nodes) in enumerate(descend(samples.x, self.questions, self.left)):
            last = int(self.parent.searchsorted(first))  # the next level begins with this one's first child
            groups = tally(weighed, nodes - first, last - first, rows)
            layers.append(Structure.layer(self.parent[first:last], depth, groups, rules))
            first = last
        structure = Structure.stack(layers)
        if not self._agrees(structure, samples):
            return None
        structure.questions[:] = self.questions
        structure.stops[self.left >= 0] = Stop.NONE
        if samples.n_classes:
            structure.value[:] = self.values.argmax(axis=1)  # in a tie of weights, rounding has decided
        elif rules.criterion in READ_ONLY_CRITERIA:
            structure.value[:] = self.values[:, 0]
            structure.impurity[:] = np.where(structure.impurity > 0, np.maximum(self.impurity, 0), 0.0)
        explain_leaves(structure, weighed, rules, self.min_weight_fraction_leaf > 0)
        return Tree(samples, rules, structure)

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


def _reaches(fitted: Any, seen: NDArray[np.float32], node: int, rows: Ints) -> bool:
    return bool(fitted.decision_path(seen[rows]).tocsc()[:, [node]].nnz)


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
