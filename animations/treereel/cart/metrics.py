"""How good predictions are. Rows count by their own weights; class weights are no part of a score."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Amounts, Floats, share
from treereel.cart.pruning import limit_depth
from treereel.cart.samples import Samples
from treereel.cart.tree import Tree


class ClassReport(NamedTuple):
    """An entry for each class. A share of nothing is 0."""

    precision: Floats
    recall: Floats
    f1: Floats
    support: Amounts


@dataclass(frozen=True)
class DepthScore:
    depth: int | None  # None is the whole tree
    leaves: int
    train: dict[str, float]
    test: dict[str, float]  # empty without test rows


def score(samples: Samples, predicted: ArrayLike) -> dict[str, float]:
    """Accuracy for classes; mse, rmse, mae and r2 for numbers.

    A constant target has no variance to explain. Its r2 is 1 if it is hit exactly and otherwise 0, as in
    scikit-learn.
    """
    if not len(samples):
        raise ValueError("there are no rows to score")
    errors = np.asarray(predicted, dtype=np.float64) - samples.y
    if samples.n_classes:
        return {"accuracy": samples.average(errors == 0)}
    mse = samples.average(errors * errors)
    offsets = samples.y - samples.y[0]  # so that a constant gives exactly 0
    variance = samples.average((offsets - samples.average(offsets)) ** 2)
    r2 = 1.0 - mse / variance if variance > 0 else float(mse == 0)
    return {"mse": mse, "rmse": sqrt(mse), "mae": samples.average(np.abs(errors)), "r2": r2}


def confusion_matrix(samples: Samples, predicted: ArrayLike) -> Amounts:
    """A row for each actual class and a column for each predicted one. Cells hold rows, or their weight."""
    classes = samples.n_classes
    cells = samples.y.astype(np.int64) * classes + np.asarray(predicted).astype(np.int64)
    return np.bincount(cells, samples.weights, classes * classes).reshape(classes, classes)


def class_report(matrix: ArrayLike) -> ClassReport:
    counts = np.asarray(matrix)
    right, support, claimed = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    f1 = share(2 * right, support + claimed)
    return ClassReport(share(right, claimed), share(right, support), f1, support)


def depth_scores(tree: Tree, depths: Iterable[int | None], test: Samples | None = None) -> list[DepthScore]:
    """The scores of `limit_depth(tree, depth)` for each depth."""
    if not tree.rules.ccp_alpha:
        return _cut_scores(tree, depths, test)
    return [_cut_scores(limit_depth(tree, depth), [depth], test)[0] for depth in depths]


def _cut_scores(tree: Tree, depths: Iterable[int | None], test: Samples | None) -> list[DepthScore]:
    """From one descent of the tree."""
    reached = [(depth, tree.depth if depth is None else min(depth, tree.depth)) for depth in depths]
    levels = {level for _, level in reached}
    on_train = _scores_by_level(tree, tree.samples, levels)
    on_test = _scores_by_level(tree, test, levels) if test is not None and len(test) else {}
    return [
        DepthScore(depth, int(tree.leaves_by_depth[level]), on_train[level], on_test.get(level, {}))
        for depth, level in reached
    ]


def _scores_by_level(tree: Tree, samples: Samples, levels: set[int]) -> dict[int, dict[str, float]]:
    descent = tree.descend(samples.x)
    predicted, scores = np.empty(len(samples)), {}
    for level in range(max(levels, default=-1) + 1):
        if (step := next(descent, None)) is not None:  # test rows may all land above the deepest level
            rows, nodes = step
            predicted[rows] = tree.structure.value[nodes]
        if level in levels:
            scores[level] = score(samples, predicted)
    return scores
