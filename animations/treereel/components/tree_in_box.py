"""A tree of any size in a given box."""

from treereel.cart import Tree
from treereel.components.pen import FLOOR, Pen
from treereel.components.tree_plan import TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks

MOST_LEAVES = 160  # more cannot be told apart in a third of the frame


def tree_in_box(pen: Pen, box: Box, tree: Tree) -> tuple[TreeView, Marks]:
    """As many levels as can be followed, and a note if there are more."""
    depth = tree.depth_within(MOST_LEAVES)
    note: Marks = []
    if depth < tree.depth:
        strip, box = box.take_bottom(FLOOR + 8)
        text = pen.words.say("top_only", shown=depth, depth=tree.depth)
        note = [pen.text(text, strip.x, strip.y, FLOOR, pen.theme.quiet, room=strip.width)]
    return TreeView(pen, TreePlanner(pen, tree, depth).plan(box)), note
