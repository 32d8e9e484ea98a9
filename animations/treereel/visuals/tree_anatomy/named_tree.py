"""A small tree with one of each of its parts named in the margin."""

from treereel.cart import Node, Tree
from treereel.components.pen import Pen
from treereel.components.tree_plan import TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape
from treereel.graphics.tidy import levels
from treereel.visuals.tree_anatomy.callouts import Callout, callouts

MARGIN_SHARE, LEAST_MARGIN = 0.3, 210
BRANCH_POINT = 0.74  # of the way down, clear of the yes or no
FAN_POINT = 0.55  # above the value that names the branch


def named_tree(pen: Pen, box: Box, tree: Tree, show_depth: int) -> Marks:
    """The margin is on the side of a decision node, so that no line has to cross a card."""
    on_left = tree.depth < 2 or not tree.root.children[0].is_leaf
    width = max(box.width * MARGIN_SHARE, LEAST_MARGIN)
    widths = (width, box.width - width)[:: 1 if on_left else -1]
    margin, rest = box.columns(*widths)[:: 1 if on_left else -1]
    view = TreeView(pen, TreePlanner(pen, tree, show_depth).plan(rest.inset(10)))
    outermost = [row[0 if on_left else -1] for row in levels(view.tree)]
    say = pen.words.say

    def beside(node: Node, part: str, meaning: str = "") -> Callout:
        card = view.boxes[node.id]
        return Callout(
            say(part), say(f"{meaning or part}_means"), card.left if on_left else card.right, card.y
        )

    if tree.root.is_leaf:
        return view.marks() + callouts(pen, margin, [beside(tree.root, "root", "lone_root")])
    branch = view.branch(outermost[1])
    x, y = paths.start_of(branch, FAN_POINT if tree.root.question.kind == "each" else BRANCH_POINT)[0, 3]
    notes = [beside(tree.root, "root"), Callout(say("branch"), say("branch_means"), x, y)]
    notes += [] if tree.node(outermost[1].id).is_leaf else [beside(outermost[1], "decision")]
    notes += [beside(node, "leaf") for node in outermost if tree.node(node.id).is_leaf][-1:]
    glow = Shape(branch, stroke=pen.theme.attention, width=view.branch_width(outermost[1]) + 7)
    return [glow, *view.marks(), *callouts(pen, margin, notes)]
