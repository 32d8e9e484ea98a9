"""Why a leaf is a leaf. Where several reasons hold, the first in `Stop` is given."""

from enum import IntEnum
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from treereel.cart.arrays import Floats, Ints
from treereel.cart.frontier import Frontier
from treereel.cart.rules import Rules

Reason = Literal[
    "pure",
    "max_depth",
    "min_samples_split",
    "min_samples_leaf",
    "no_question",
    "max_leaf_nodes",
    "pruned",
    "min_impurity_decrease",
]
Stops = NDArray[np.int8]


class Stop(IntEnum):
    NONE = 0
    PURE = 1
    MAX_DEPTH = 2
    MIN_SAMPLES_SPLIT = 3
    MIN_SAMPLES_LEAF = 4
    NO_QUESTION = 5
    MAX_LEAF_NODES = 6
    PRUNED = 7
    MIN_IMPURITY_DECREASE = 8


REASONS: dict[int, Reason | None] = {
    Stop.NONE: None,
    Stop.PURE: "pure",
    Stop.MAX_DEPTH: "max_depth",
    Stop.MIN_SAMPLES_SPLIT: "min_samples_split",
    Stop.MIN_SAMPLES_LEAF: "min_samples_leaf",
    Stop.NO_QUESTION: "no_question",
    Stop.MAX_LEAF_NODES: "max_leaf_nodes",
    Stop.PRUNED: "pruned",
    Stop.MIN_IMPURITY_DECREASE: "min_impurity_decrease",
}


def stops_before_search(rules: Rules, n: Ints, impurity: Floats, depth: Ints) -> Stops:
    stops = np.zeros(len(n), dtype=np.int8)
    stops[n < 2 * rules.min_samples_leaf] = Stop.MIN_SAMPLES_LEAF
    stops[n < rules.min_samples_split] = Stop.MIN_SAMPLES_SPLIT
    if rules.max_depth is not None:
        stops[depth >= rules.max_depth] = Stop.MAX_DEPTH
    stops[impurity == 0] = Stop.PURE
    return stops


def stops_after_search(frontier: Frontier) -> Stops:
    """For nodes that found no question: either their rows all look alike, or every split was too uneven."""
    varied = frontier.varied.any(axis=0)
    return np.where(varied, Stop.MIN_SAMPLES_LEAF, Stop.NO_QUESTION).astype(np.int8)
