"""A grown tree as flat arrays, which its cut and pruned versions share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import pairwise

import numpy as np

from treereel.cart.arrays import Bools, Floats, Ints, Positions, run_starts
from treereel.cart.question import QUESTION, Questions, answer
from treereel.cart.rules import Rules
from treereel.cart.search import exact_zeros
from treereel.cart.stopping import Stops, stops_before_search
from treereel.cart.tally import Tally


@dataclass(frozen=True, eq=False)
class Structure:
    """One entry for each node, breadth first. A node's id is its position."""

    parent: Ints  # -1 for a root
    depth: Ints
    n: Ints
    counts: Positions
    value: Floats
    impurity: Floats
    questions: Questions
    stops: Stops

    @classmethod
    def layer(cls, parent: Ints, depth: int, groups: Tally, rules: Rules) -> "Structure":
        """New nodes at one depth, whose questions are still to be filled in."""
        depths, impurity = np.full(len(parent), depth), groups.impurity(rules.criterion)
        stops = stops_before_search(rules, groups.n, impurity, depths)
        counts, questions = groups.counts.astype(np.int32), np.zeros(len(parent), QUESTION)
        return cls(parent, depths, groups.n, counts, groups.value, impurity, questions, stops)

    @classmethod
    def stack(cls, layers: Sequence["Structure"]) -> "Structure":
        names = [field.name for field in fields(cls)]
        return cls(**{name: np.concatenate([getattr(layer, name) for layer in layers]) for name in names})

    def extract(self, ids: Ints) -> "Structure":
        """These nodes, which must be in order and form one tree, numbered afresh."""
        arrays = {field.name: getattr(self, field.name)[ids] for field in fields(self)}
        arrays["parent"] = np.concatenate([[-1], ids.searchsorted(self.parent[ids[1:]])])
        return Structure(**arrays)

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def left(self) -> Ints:
        """Each node's left child, or -1. The right child is the next node."""
        left = np.full(len(self), -1)
        children = (self.parent >= 0).nonzero()[0][::2]
        left[self.parent[children]] = children
        return left

    @cached_property
    def levels(self) -> list[slice]:
        """The ids at each depth."""
        return [slice(*bounds) for bounds in pairwise([*run_starts(self.depth).tolist(), len(self)])]

    @cached_property
    def gain(self) -> Floats:
        splits = (self.left >= 0).nonzero()[0]
        left, mix = self.left[splits], self.n * self.impurity
        whole = np.where(mix[splits] > 0, mix[splits], 1.0)
        gain = np.zeros(len(self))
        gain[splits] = exact_zeros(1.0 - (mix[left] + mix[left + 1]) / whole) * self.impurity[splits]
        return gain

    @cached_property
    def offset(self) -> Ints:
        """How many rows lie in leaves to the left of each node."""
        offset = np.zeros(len(self), dtype=np.int64)
        for level in self.levels[1:]:
            offset[level] = offset[self.parent[level]]
            offset[level][1::2] += self.n[level][::2]
        return offset

    def reachable(self, splits: Bools) -> Bools:
        """The nodes that remain if only these keep their children."""
        reached = np.ones(len(self), dtype=bool)
        for level in self.levels[1:]:
            reached[level] = reached[self.parent[level]] & splits[self.parent[level]]
        return reached


def descend(x: Floats, questions: Questions, left: Ints) -> Iterator[tuple[Ints, Ints]]:
    """For each depth from the root down, the rows of x that get that far and the nodes they are in."""
    rows, nodes = np.arange(len(x)), np.zeros(len(x), dtype=np.int64)
    while len(rows):
        yield rows, nodes
        going = (left[nodes] >= 0).nonzero()[0]
        rows, nodes = rows[going], nodes[going]
        asked = questions.take(nodes)
        nodes = left[nodes] + ~answer(asked, x[rows, asked["feature"]])


def land(x: Floats, questions: Questions, left: Ints) -> Ints:
    """The leaf that each row of x ends in."""
    leaves = np.zeros(len(x), dtype=np.int64)
    for rows, nodes in descend(x, questions, left):
        leaves[rows] = nodes
    return leaves
