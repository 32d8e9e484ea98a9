"""A pruning path of any length as a few stages that include its first fold, its best tree and its root."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import PruningStep, Samples, Tree, score

MOST_STAGES = 7


@dataclass(frozen=True)
class Stage:
    step: int  # its position in the path
    alpha: float  # a short one that, as --ccp-alpha, gives this tree
    tree: Tree
    train: dict[str, float]
    test: dict[str, float]


def path_errors(tree: Tree, path: list[PruningStep], samples: Samples) -> NDArray[np.float64]:
    """The error after every step of the path, from one descent of the tree."""
    structure, weights = tree.structure, samples.row_weights
    loss = np.zeros(len(structure))  # if the node were a leaf
    for rows, nodes in tree.descend(samples.x):
        miss = structure.value[nodes] - samples.y[rows]
        losses = weights[rows] * (miss != 0 if samples.n_classes else miss**2)
        loss += np.bincount(nodes, losses, len(structure))
    below, changes = loss.copy(), np.zeros(len(path))  # below: in the node's leaves, as they stand
    folded_at = {node: at for at, step in enumerate(path) for node in step.folded}
    for node in tree.split_ids[::-1].tolist():
        # A node's own fold comes after all those below it, and replaces what they leave.
        below[node] = sum(below[child] for child in structure.children(node))
        if node in folded_at:
            changes[folded_at[node]] += loss[node] - below[node]
            below[node] = loss[node]
    changes[0] = loss[tree.leaf_ids].sum()
    return np.asarray(changes.cumsum() / weights.sum())


def stages_of(
    tree: Tree, path: list[PruningStep], judged: Sequence[int], best: int, test: Samples
) -> list[Stage]:
    stages = []
    for at in spread_steps(path, {0, 1, best, len(path) - 1}, MOST_STAGES, judged):
        pruned = tree.fold(node for step in path[: at + 1] for node in step.folded)
        alpha = _short_alpha(path, at) if at else tree.rules.ccp_alpha
        on_train, on_test = (score(rows, pruned.predict(rows.x)) for rows in (tree.samples, test))
        stages.append(Stage(at, alpha, pruned, on_train, on_test))
    return stages


def spread_steps(
    path: list[PruningStep], needed: set[int], most: int, among: Sequence[int] = ()
) -> list[int]:
    """Further steps go where the most leaves would vanish at once, as a share of those left."""
    offered = np.array(sorted(among or range(len(path))))
    size, chosen = np.log([step.leaves + 1 for step in path]), set(needed)
    distance = np.abs(size[offered, None] - size[list(chosen)]).min(axis=1)
    while len(chosen) < min(most, len(offered)):
        chosen.add(step := int(offered[distance.argmax()]))
        distance = np.minimum(distance, np.abs(size[offered] - size[step]))
    return sorted(chosen)


def _short_alpha(path: list[PruningStep], at: int) -> float:
    """The step's own alpha, rounded up to two digits, or more if that would reach the next step."""
    limit = path[at + 1].alpha if at + 1 < len(path) else math.inf
    least = path[at].alpha or min(limit / 10, 0.001)  # an alpha of 0 would fold nothing
    for digits in range(2, 12):
        unit = 10.0 ** (math.floor(math.log10(least)) - digits + 1)
        alpha = float(f"{math.ceil(least / unit * (1 - 1e-12)) * unit:.{digits}g}")
        if alpha < limit * (1 - 1e-8):
            return alpha
    return least
