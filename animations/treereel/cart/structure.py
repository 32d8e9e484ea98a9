"""A grown tree as flat arrays, which its cut and pruned versions share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from treereel.cart.arrays import Amounts, Bools, Floats, Ints, Positions, run_starts, share
from treereel.cart.question import Questions
from treereel.cart.rules import Rules
from treereel.cart.search import exact_zeros
from treereel.cart.stopping import Stops, stops_before_search
from treereel.cart.tally import Tally

_ARRAYS = ("parent", "depth", "n", "weight", "counts", "weighted_counts", "value", "impurity", "stops")


@dataclass(frozen=True, eq=False)
class Structure:
    """One entry for each node, breadth first. A node's id is its position, and siblings lie together."""

    parent: Ints  # -1 for a root
    depth: Ints
    n: Ints
    weight: Amounts
    counts: Positions
    weighted_counts: Amounts
    value: Floats
    impurity: Floats
    stops: Stops
    questions: Questions

    @classmethod
    def layer(cls, parent: Ints, depth: int, groups: Tally, rules: Rules) -> "Structure":
        """New nodes at one depth, whose questions are still to be filled in."""
        depths, impurity = np.full(len(parent), depth), groups.impurity(rules.criterion)
        stops = stops_before_search(rules, groups.n, impurity, depths)
        counts = groups.counts.astype(np.int32)
        weighted = counts if groups.weighted_counts is groups.counts else groups.weighted_counts
        totals = groups.n, groups.weight, counts, weighted
        return cls(parent, depths, *totals, groups.value, impurity, stops, Questions.blank(len(parent)))

    @classmethod
    def stack(cls, layers: Sequence["Structure"]) -> "Structure":
        arrays = {name: np.concatenate([getattr(layer, name) for layer in layers]) for name in _ARRAYS}
        return cls(**arrays, questions=Questions.join([layer.questions for layer in layers]))

    def extract(self, ids: Ints) -> "Structure":
        """These nodes, which must be in order and form one tree, numbered afresh."""
        arrays = {name: getattr(self, name)[ids] for name in _ARRAYS}
        arrays["parent"] = np.concatenate([[-1], ids.searchsorted(self.parent[ids[1:]])])
        return Structure(**arrays, questions=self.questions[ids])

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def n_children(self) -> Ints:
        return np.bincount(self.parent + 1, minlength=len(self) + 1)[1:]

    @cached_property
    def left(self) -> Ints:
        """Each node's first child, or -1. Its other children are the next nodes."""
        return np.where(self.n_children > 0, self.parent.searchsorted(np.arange(len(self))), -1)

    def children(self, node: int) -> range:
        return range(self.left[node], self.left[node] + self.n_children[node])

    @cached_property
    def levels(self) -> list[slice]:
        """The ids at each depth."""
        return [slice(*bounds) for bounds in pairwise([*run_starts(self.depth).tolist(), len(self)])]

    @cached_property
    def gain(self) -> Floats:
        mix = self.weight * self.impurity
        remaining = np.bincount(self.parent + 1, mix, len(self) + 1)[1:]
        return np.where(self.n_children > 0, exact_zeros(1.0 - share(remaining, mix)) * self.impurity, 0.0)

    @cached_property
    def offset(self) -> Ints:
        """How many rows lie in leaves to the left of each node."""
        offset, before = np.zeros(len(self), dtype=np.int64), self.n.cumsum() - self.n
        for level in self.levels[1:]:
            parents = self.parent[level]
            offset[level] = offset[parents] + before[level] - before[self.left[parents]]
        return offset

    def reachable(self, splits: Bools) -> Bools:
        """The nodes that remain if only these keep their children."""
        reached = np.ones(len(self), dtype=bool)
        for level in self.levels[1:]:
            reached[level] = reached[self.parent[level]] & splits[self.parent[level]]
        return reached


def descend(x: Floats, questions: Questions, left: Ints) -> Iterator[tuple[Ints, Ints]]:
    """For each depth from the root down, the rows of x that get that far and the nodes they are in."""
    x = np.ascontiguousarray(x)
    rows, nodes = np.arange(len(x)), np.zeros(len(x), dtype=np.int64)
    while len(rows):
        yield rows, nodes
        firsts = left.take(nodes)
        if len(going := (firsts >= 0).nonzero()[0]) < len(rows):
            rows, nodes, firsts = rows.take(going), nodes.take(going), firsts.take(going)
        nodes = firsts + questions.route(nodes, x, rows)


def land(x: Floats, questions: Questions, left: Ints) -> Ints:
    """The leaf that each row of x ends in."""
    leaves = np.zeros(len(x), dtype=np.int64)
    for rows, nodes in descend(x, questions, left):
        leaves[rows] = nodes
    return leaves
