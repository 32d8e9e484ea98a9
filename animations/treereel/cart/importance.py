"""Two ways to say how much a tree relies on each feature."""

import numpy as np

from treereel.cart.arrays import Floats
from treereel.cart.metrics import score
from treereel.cart.samples import Samples
from treereel.cart.tree import Tree


def impurity_importance(tree: Tree) -> Floats:
    """Each feature's share of the impurity that the tree removes; all 0 if it removes none."""
    structure, splits = tree.structure, tree.split_ids
    removed = np.zeros(tree.samples.x.shape[1])
    np.add.at(
        removed, structure.questions.features[splits], structure.gain[splits] * structure.weight[splits]
    )
    return removed / removed.sum() if removed.any() else removed


def permutation_importance(tree: Tree, samples: Samples, seed: int, repeats: int = 10) -> Floats:
    """(repeats, features): how far accuracy or R² drops when one feature's values are shuffled."""
    metric = "accuracy" if samples.n_classes else "r2"
    baseline = score(samples, tree.predict(samples.x))[metric]
    asked = np.unique(tree.structure.questions.features[tree.split_ids])  # the others cannot matter
    random = np.random.RandomState(seed)
    drops, x = np.zeros((repeats, samples.x.shape[1])), samples.x.copy()
    for repeat in range(repeats):
        shuffled = random.permutation(len(samples))
        for feature in asked:
            x[:, feature] = samples.x[shuffled, feature]
            drops[repeat, feature] = baseline - score(samples, tree.predict(x))[metric]
            x[:, feature] = samples.x[:, feature]
    return drops
