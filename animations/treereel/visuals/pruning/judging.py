"""Which step of a pruning path to keep."""

import numpy as np
from numpy.typing import NDArray

from treereel.cart import PruningStep, Samples, Tree, pruning_path
from treereel.cart.criteria import TIE
from treereel.story.cross_validation import Validator, shrinking_predictions
from treereel.story.verdicts import Verdict
from treereel.visuals.pruning.stages import path_errors, spread_steps

MOST_JUDGED = 40


def judge_path(validator: Validator, tree: Tree, path: list[PruningStep]) -> tuple[list[int], Verdict]:
    """The steps that are judged, from the root back to the whole tree, and the verdict on them."""
    needed = {0, 1, len(path) - 1}
    if not validator.folds:
        on_test = path_errors(tree, path, validator.scored_rows)
        needed.add(int(np.flatnonzero(on_test <= on_test.min() + TIE * abs(on_test.min()))[-1]))
    steps = spread_steps(path, needed, MOST_JUDGED)
    # A fold's tree has a path of its own. It is pruned at the geometric middle of each step's alphas.
    starts = np.array([step.alpha for step in path])
    middles = np.append(np.sqrt(starts[:-1]) * np.sqrt(starts[1:]), np.inf)
    middles[0] = -1  # even a branch that gains nothing stays

    def predictions(one: Tree, rows: Samples) -> NDArray[np.float64]:
        if one is tree:
            return shrinking_predictions(one, rows, _lost_at(one, path, list(range(len(path)))), steps)[::-1]
        own = pruning_path(one)
        lost_at = _lost_at(one, own, [step.alpha for step in own])
        return shrinking_predictions(one, rows, lost_at, middles[steps].tolist())[::-1]

    losses = validator.losses(map(predictions, validator.trees_like(tree), validator.unseen_rows()))
    train = np.maximum(path_errors(tree, path, tree.samples)[steps[::-1]], 0)
    return steps[::-1], validator.judge(losses, train.tolist())


def _lost_at(tree: Tree, path: list[PruningStep], times: list[float]) -> NDArray[np.float64]:
    """For each node, the time of the step that folds its parent, or any node above that."""
    structure = tree.structure
    folded_at, lost_at = np.full((2, len(structure)), np.inf)
    folded_at[[node for step in path for node in step.folded]] = np.repeat(
        times, [len(step.folded) for step in path]
    )
    for level in structure.levels[1:]:
        parents = structure.parent[level]
        lost_at[level] = np.minimum(lost_at[parents], folded_at[parents])
    return np.asarray(lost_at)
