"""A tree that folds, stage by stage, over the faint outline of what it was."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from treereel.cart import Node, Tree
from treereel.components.pen import Pen
from treereel.components.tree_in_box import tree_in_box
from treereel.components.tree_view import TreeView
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape

MOST_HALOS = 12


class PrunedTree:
    """`trees` go from the whole tree to its root. A position between two is a fold under way."""

    def __init__(self, pen: Pen, box: Box, trees: Sequence[Tree]) -> None:
        self.pen, self.trees = pen, trees
        self.view, self._note = tree_in_box(pen, box, trees[0])
        self._splits = [set(tree.split_ids.tolist()) for tree in trees]
        self._view_at, self._folding = cache(self._make_view), cache(self._find_folding)

    def outline(self) -> Marks:
        branches = paths.join(map(self.view.branch, self.view.tree.nodes[1:]))
        return [Shape(branches, stroke=self.pen.theme.grid, width=1.5), *self._note]

    def marks(self, position: float) -> Marks:
        """A branch folds from its tips upwards."""
        stage, share = int(position), position % 1
        folding = self._folding(stage + 1) if share else {}

        def opened(node: Node) -> float:
            if node.id in folding:
                level, levels = folding[node.id]
                return (1 - share) * levels - level
            return node.id in self._splits[stage]

        return self._view_at(round(position)).marks(opened)

    def stumps(self, stage: int) -> list[Node]:
        """The nodes that become leaves on the way to a stage."""
        tree = self.trees[stage]
        return [tree.node(key) for key in tree.leaf_ids.tolist() if key in self._splits[stage - 1]]

    def doomed(self, stage: int) -> Marks:
        """A gold glow under the branches that are lost on the way to a stage."""
        view = self.view
        lost = [child for node in map(view.tree.node, self._folding(stage)) for child in node.children]
        gold, thin = self.pen.theme.attention, view.plan.leaf_pitch <= 8
        return [Shape(paths.join(map(view.branch, lost)), stroke=gold, width=4 if thin else 9, opacity=0.6)]

    def halos(self, stage: int) -> Marks:
        stumps = self.stumps(stage)
        return [mark for node in stumps for mark in self.view.halo(node)] if len(stumps) <= MOST_HALOS else []

    def _make_view(self, stage: int) -> TreeView:
        """A stub stands for hidden leaves only until they have been pruned."""
        plan = self.view.plan
        folded = {key: count for key, count in plan.folded.items() if key in self._splits[stage]}
        return self.view if folded == plan.folded else TreeView(self.pen, replace(plan, folded=folded))

    def _find_folding(self, stage: int) -> dict[int, tuple[int, int]]:
        """For each drawn question that is lost: its level in its branch, and that branch's levels."""
        lost, folding = self._splits[stage - 1] - self._splits[stage], {}
        for stump in self.stumps(stage):
            branch = [self.view.tree.node(stump.id)] if stump.id in self.view.boxes else []
            for node in branch:
                branch += node.children if node.id in lost else []
            for node in branch:
                if node.id in lost and not node.is_leaf:
                    folding[node.id] = node.depth - stump.depth, branch[-1].depth - stump.depth
        return folding
