"""A fitted tree, and its nodes as light views of it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Bools, Floats, Ints
from treereel.cart.criteria import commonest
from treereel.cart.question import Question
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.stopping import REASONS, Reason, Stop, Stops
from treereel.cart.structure import Structure, descend, land


class Tree:
    """Cutting or pruning a tree only turns nodes into leaves, so every node keeps its id."""

    def __init__(
        self, samples: Samples, rules: Rules, structure: Structure, stops: Stops | None = None
    ) -> None:
        self.samples, self.rules, self.structure = samples, rules, structure
        self.stops = structure.stops if stops is None else stops

    def __repr__(self) -> str:
        return f"<Tree of depth {self.depth} with {self.n_leaves} leaves>"

    @cached_property
    def _present(self) -> Bools:
        if self.stops is self.structure.stops:
            return np.ones(len(self.structure), dtype=bool)
        return self.structure.reachable(self.stops == Stop.NONE)

    @cached_property
    def split_ids(self) -> Ints:
        """The nodes that ask a question, breadth first."""
        return np.flatnonzero(self._present & (self.stops == Stop.NONE))

    @cached_property
    def leaf_ids(self) -> Ints:
        """The leaves, from left to right."""
        ids = np.flatnonzero(self._present & (self.stops != Stop.NONE))
        return ids[self.structure.offset[ids].argsort()]

    @cached_property
    def left_ids(self) -> Ints:
        """Each node's first child, or -1 for a leaf."""
        return np.where(self.stops == Stop.NONE, self.structure.left, -1)

    @cached_property
    def rows_by_leaf(self) -> Ints:
        """The training rows, leaf after leaf from the left, so that every node's rows lie together."""
        return self.structure.offset[self.apply(self.samples.x)].argsort(kind="stable")

    @property
    def thresholds(self) -> Floats:
        """Those of all threshold questions, whatever their features."""
        thresholds = self.structure.questions.thresholds[self.split_ids]
        return thresholds[~np.isnan(thresholds)]

    @cached_property
    def weights(self) -> Floats | None:
        """What each of its rows weighed in the fit, class weights included. None if each counted once."""
        weighed = self.rules.weigh(self.samples)
        return weighed.weights if weighed.weighted else None

    @cached_property
    def leaves_by_depth(self) -> Ints:
        """How many leaves a cut has at each depth from 0."""
        splits = self.split_ids
        added = np.bincount(self.structure.depth[splits], self.structure.n_children[splits] - 1)
        return 1 + np.cumulative_sum(added.astype(np.int64), include_initial=True)

    def leaves_below(self) -> Ints:
        """By the nodes' ids. A leaf counts itself."""
        below = np.zeros(len(self.structure), dtype=np.int64)
        below[self.leaf_ids] = 1
        for level in self.structure.levels[:0:-1]:
            np.add.at(below, self.structure.parent[level], below[level].copy())
        return below

    @property
    def root(self) -> "Node":
        return Node(self, 0)

    @property
    def nodes(self) -> list["Node"]:
        """Breadth first."""
        return [Node(self, node_id) for node_id in np.flatnonzero(self._present).tolist()]

    @property
    def leaves(self) -> list["Node"]:
        """From left to right."""
        return [Node(self, node_id) for node_id in self.leaf_ids.tolist()]

    @property
    def depth(self) -> int:
        return int(self.structure.depth[self.split_ids[-1]]) + 1 if len(self.split_ids) else 0

    @property
    def n_leaves(self) -> int:
        return int(self.leaves_by_depth[-1])

    def node(self, node_id: int) -> "Node":
        if not (0 <= node_id < len(self.structure) and self._present[node_id]):
            raise KeyError(f"this tree has no node {node_id}")
        return Node(self, int(node_id))

    def cut(self, depth: int | None) -> "Tree":
        """The top of the tree, down to this depth. `limit_depth` also accounts for pruning."""
        if depth is None or (self.rules.max_depth is not None and depth >= self.rules.max_depth):
            return self
        stops = self.stops.copy()
        stops[(self.structure.depth == depth) & (stops != Stop.PURE)] = Stop.MAX_DEPTH
        return Tree(self.samples, replace(self.rules, max_depth=depth), self.structure, stops)

    def top(self, depth: int | None) -> "Tree":
        """The levels down to this depth, to be shown. Unlike in a `cut`, true leaves keep their reasons."""
        cut = self.cut(depth)
        stops = np.where(self.stops == Stop.NONE, cut.stops, self.stops)
        return self if cut is self else Tree(self.samples, self.rules, self.structure, stops)

    def depth_within(self, most_leaves: int) -> int:
        """The greatest depth at which a cut has no more leaves than this."""
        return int(np.searchsorted(self.leaves_by_depth[1:], most_leaves, side="right"))

    def fold(self, ids: Iterable[int]) -> "Tree":
        """The tree with these nodes pruned to leaves. Those that are leaves or gone already are ignored."""
        chosen = np.fromiter(ids, dtype=np.int64)
        stops = self.stops.copy()
        stops[chosen[stops[chosen] == Stop.NONE]] = Stop.PRUNED
        return Tree(self.samples, self.rules, self.structure, stops)

    def path(self, row: ArrayLike) -> list["Node"]:
        """The nodes from the root to a leaf, for one value of each feature."""
        (leaf,) = self.apply(np.reshape(row, (1, -1)))
        return Node(self, int(leaf)).lineage

    def apply(self, x: ArrayLike) -> Ints:
        """The id of each row's leaf."""
        table = np.asarray(x, dtype=np.float64)
        if table.shape[1:] != self.samples.x.shape[1:]:
            raise ValueError(f"x must be (rows, {self.samples.x.shape[1]}), not {table.shape}")
        return land(table, self.structure.questions, self.left_ids)

    def descend(self, x: Floats) -> Iterator[tuple[Ints, Ints]]:
        """For each depth from the root down, the rows of x that get that far and the ids of their nodes."""
        return descend(x, self.structure.questions, self.left_ids)

    def predict(self, x: ArrayLike) -> Floats:
        """Each row's class code or mean."""
        return self.structure.value[self.apply(x)]


class Node:
    """Equal to the node with the same id, so a node can be looked up across cuts of one tree."""

    __slots__ = ("_tree", "id")

    def __init__(self, tree: Tree, node_id: int) -> None:
        self._tree, self.id = tree, node_id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Node {self.id} with {self.n} rows: {self.stopped or self.question}>"

    @property
    def depth(self) -> int:
        return int(self._tree.structure.depth[self.id])

    @property
    def parent(self) -> "Node | None":
        return Node(self._tree, int(self._tree.structure.parent[self.id])) if self.id else None

    @property
    def lineage(self) -> list["Node"]:
        """From the root down to this node."""
        path = [self]
        while (parent := path[-1].parent) is not None:
            path.append(parent)
        return path[::-1]

    @property
    def is_leaf(self) -> bool:
        return bool(self._tree.stops[self.id])

    @property
    def stopped(self) -> Reason | None:
        return REASONS[int(self._tree.stops[self.id])]

    @property
    def children(self) -> list["Node"]:
        """From left to right, one for each branch of the question. A leaf has none."""
        ids = () if self.is_leaf else self._tree.structure.children(self.id)
        return [Node(self._tree, child) for child in ids]

    @property
    def branch(self) -> int:
        """Its position among its parent's children; 0 for the root."""
        structure = self._tree.structure
        return self.id - int(structure.left[structure.parent[self.id]]) if self.id else 0

    @property
    def left(self) -> "Node":
        """Of two children. Code that may meet a many-way question uses `children`."""
        self._require_split("children")
        if self._tree.structure.n_children[self.id] > 2:
            raise ValueError(f"node {self.id} has more than two children")
        return Node(self._tree, int(self._tree.structure.left[self.id]))

    @property
    def right(self) -> "Node":
        return Node(self._tree, self.left.id + 1)

    @property
    def question(self) -> Question:
        self._require_split("question")
        return self._tree.structure.questions.get(self.id)

    @property
    def rows(self) -> Ints:
        """Indices in the tree's samples, increasing."""
        if not self.id:
            return np.arange(self.n)
        first = self._tree.structure.offset[self.id]
        return np.sort(self._tree.rows_by_leaf[first : first + self.n])

    @property
    def n(self) -> int:
        return int(self._tree.structure.n[self.id])

    @property
    def counts(self) -> Ints:
        """Rows of each class; empty for a numeric target."""
        counts: Ints = self._tree.structure.counts[self.id].astype(np.int64)
        return counts

    @property
    def weighted(self) -> bool:
        """Whether the tree's rows count unequally, so that `weight` and not `n` explains its numbers."""
        return self._tree.weights is not None

    @property
    def weight(self) -> float:
        """What its rows weigh together; `n` if they have no weights."""
        return float(self._tree.structure.weight[self.id])

    @property
    def weighted_counts(self) -> Floats:
        """The weight of each class; `counts` if rows have no weights."""
        amounts: Floats = self._tree.structure.weighted_counts[self.id].astype(np.float64)
        return amounts

    @property
    def tied(self) -> bool:
        """Whether another class weighs as much as the one that it predicts."""
        return bool(self._tree.samples.n_classes and commonest(self.weighted_counts).sum() > 1)

    @property
    def value(self) -> float:
        """The mean, or the code of the heaviest class (the first, in a tie)."""
        return float(self._tree.structure.value[self.id])

    @property
    def impurity(self) -> float:
        """Gini impurity, entropy in bits, or variance."""
        return float(self._tree.structure.impurity[self.id])

    @property
    def gain(self) -> float:
        """Impurity minus the children's, each by its share of the weight; 0 for a leaf."""
        return 0.0 if self.is_leaf else float(self._tree.structure.gain[self.id])

    def _require_split(self, wanted: str) -> None:
        if self.is_leaf:
            raise ValueError(f"node {self.id} is a leaf and has no {wanted}")
