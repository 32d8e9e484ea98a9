"""A tree of any size in a given box."""

from treereel.cart import Tree
from treereel.components.pen import FLOOR, Pen
from treereel.components.tree_plan import BARE, BRIEF, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks

NOTE, GAP = FLOOR + 8, 8
MOST_LEAVES = 160  # more cannot be told apart in a third of the frame
MOST_FOLLOWED, MOST_CARD_LEVELS = 24, 5  # the leaves of a skeleton that can be read; the depth of cards


def tree_in_box(pen: Pen, box: Box, tree: Tree) -> tuple[TreeView, Marks]:
    """As many levels as can be followed, and a note if there are more."""
    return _to_depth(pen, box, tree, tree.depth_within(MOST_LEAVES))


def readable_tree(pen: Pen, box: Box, tree: Tree) -> tuple[TreeView, Marks]:
    """For a tree that is to be read, not sized up: of a large one, the levels that fit as cards."""
    if tree.n_leaves > MOST_FOLLOWED:
        deepest = min(tree.depth_within(MOST_FOLLOWED // 2), MOST_CARD_LEVELS)
        for depth in range(deepest, 0, -1):
            needs = TreePlanner(pen, tree, depth).needs((BRIEF[-1], BARE[-1]))
            if any(width <= box.width and height <= box.height - NOTE - GAP for _, width, height in needs):
                return _to_depth(pen, box, tree, depth)
    return tree_in_box(pen, box, tree)


def _to_depth(pen: Pen, box: Box, tree: Tree, depth: int) -> tuple[TreeView, Marks]:
    note: Marks = []
    if depth < tree.depth:
        strip, box = box.take_bottom(NOTE, gap=GAP)
        text = pen.words.say("top_only", shown=depth, depth=tree.depth)
        note = [pen.text(text, strip.x, strip.y, FLOOR, pen.theme.quiet, room=strip.width)]
    return TreeView(pen, TreePlanner(pen, tree, depth).plan(box)), note
