"""scikit-learn's trees for the engine's own samples."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from treereel.visuals.tree_diagram import TreeDiagram


def their_fit(samples, **settings):
    kind = DecisionTreeClassifier if samples.n_classes else DecisionTreeRegressor
    return kind(random_state=0, **settings).fit(samples.x, samples.y, samples.weights)


def groups(leaf_of_row):
    return {tuple(np.flatnonzero(leaf_of_row == leaf)) for leaf in set(leaf_of_row)}


def read_tree(model, samples):
    """The model as our tree. A class's code is its position among the model's classes."""
    y = (
        model.classes_[samples.y.astype(int)]
        if samples.n_classes and hasattr(model, "classes_")
        else samples.y
    )
    return TreeDiagram(model=model, data=samples.x, target=y, weight=samples.weights).study().tree
