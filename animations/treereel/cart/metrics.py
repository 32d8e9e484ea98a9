"""How good predictions are."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Floats, Ints
from treereel.cart.pruning import limit_depth
from treereel.cart.samples import Samples
from treereel.cart.structure import descend
from treereel.cart.tree import Tree


class ClassReport(NamedTuple):
    """An entry for each class. A share of nothing is 0."""

    precision: Floats
    recall: Floats
    f1: Floats
    support: Ints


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
        return {"accuracy": float(np.mean(errors == 0))}
    mse = float(np.mean(errors * errors))
    variance = float(np.var(samples.y - samples.y[0]))  # shifted, so that a constant gives exactly 0
    r2 = 1.0 - mse / variance if variance > 0 else float(mse == 0)
    return {"mse": mse, "rmse": sqrt(mse), "mae": float(np.mean(np.abs(errors))), "r2": r2}


def confusion_matrix(samples: Samples, predicted: ArrayLike) -> Ints:
    """A row for each actual class and a column for each predicted one."""
    classes = samples.n_classes
    cells = samples.y.astype(np.int64) * classes + np.asarray(predicted).astype(np.int64)
    return np.bincount(cells, minlength=classes * classes).reshape(classes, classes)


def class_report(matrix: ArrayLike) -> ClassReport:
    counts = np.asarray(matrix, dtype=np.int64)
    right, support, claimed = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)
    f1 = 2 * right / np.maximum(support + claimed, 1)
    return ClassReport(right / np.maximum(claimed, 1), right / np.maximum(support, 1), f1, support)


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
    split_depths = tree.structure.depth[tree.split_ids]
    return [
        DepthScore(depth, int(split_depths.searchsorted(level)) + 1, on_train[level], on_test.get(level, {}))
        for depth, level in reached
    ]


def _scores_by_level(tree: Tree, samples: Samples, levels: set[int]) -> dict[int, dict[str, float]]:
    descent = descend(samples.x, tree.structure.questions, tree.left_ids)
    predicted, scores = np.empty(len(samples)), {}
    for level in range(max(levels, default=-1) + 1):
        if (step := next(descent, None)) is not None:  # test rows may all land above the deepest level
            rows, nodes = step
            predicted[rows] = tree.structure.value[nodes]
        if level in levels:
            scores[level] = score(samples, predicted)
    return scores
