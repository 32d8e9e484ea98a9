"""Two ways to say how much a tree or an ensemble relies on each feature."""

from itertools import islice, product

import numpy as np

from treereel.cart.arrays import Floats, Ints, share
from treereel.cart.ensemble import Ensemble, Model, trees_of
from treereel.cart.metrics import score
from treereel.cart.samples import Samples
from treereel.cart.tree import Tree

_BATCH_ROWS = 50_000  # shuffled copies of a small table are predicted together


def impurity_importance(model: Model) -> Floats:
    """Each feature's share of the impurity that the model removes; all 0 if it removes none.

    As in scikit-learn, a forest's trees count equally, and boosted trees by how much they remove.
    """
    removed = np.array([_removed(tree) for tree in trees_of(model)])
    if isinstance(model, Ensemble) and model.method != "boosting":
        removed = share(removed, removed.sum(axis=1, keepdims=True))
    return share(removed.sum(axis=0), removed.sum())


def permutation_importance(model: Model, samples: Samples, seed: int, repeats: int = 10) -> Floats:
    """(repeats, features): how far accuracy or R² drops when one feature's values are shuffled."""
    metric = "accuracy" if samples.n_classes else "r2"
    baseline = score(samples, model.predict(samples.x))[metric]
    random = np.random.RandomState(seed)
    shuffles = [random.permutation(len(samples)) for _ in range(repeats)]
    trials = product(range(repeats), questions_asked(model).nonzero()[0].tolist())  # the others cannot matter
    drops = np.zeros((repeats, samples.x.shape[1]))
    while batch := list(islice(trials, max(_BATCH_ROWS // len(samples), 1))):
        x = np.tile(samples.x, (len(batch), 1, 1))
        for copy, (repeat, feature) in zip(x, batch, strict=True):
            copy[:, feature] = samples.x[shuffles[repeat], feature]
        predictions = model.predict(x.reshape(-1, x.shape[2])).reshape(len(batch), -1)
        for trial, predicted in zip(batch, predictions, strict=True):
            drops[trial] = baseline - score(samples, predicted)[metric]
    return drops


def questions_asked(model: Model) -> Ints:
    """How many of its questions are about each feature."""
    asked = [tree.structure.questions.features[tree.split_ids] for tree in trees_of(model)]
    return np.bincount(np.concatenate(asked), minlength=model.samples.x.shape[1])


def _removed(tree: Tree) -> Floats:
    nodes, splits = tree.structure, tree.split_ids
    amounts = nodes.gain[splits] * nodes.weight[splits] / nodes.weight[0]
    return np.bincount(nodes.questions.features[splits], amounts, tree.samples.x.shape[1]).astype(np.float64)
