"""What depth means: a tree's longest path, with its questions counted."""

from treereel.components.tree_view import TreeView
from treereel.graphics.marks import Marks, faded, group, phase

RADIUS = 23


@group("counted-path")
def counted_path(view: TreeView, counted: float) -> Marks:
    """Lit from the top as `counted` goes to 1. Only a path of cards has room for the numbers."""
    path = max(view.tree.leaves, key=lambda leaf: (leaf.depth, leaf.n)).lineage
    if view.plan.folded or not all(node.id in view.plan.cards for node in path[:-1]):
        return []
    marks: Marks = []
    for at, node in enumerate(path[:-1]):
        token = view.pen.token(view.pen.words.numbers.fixed(at + 1, 0), *view.perch(node, RADIUS), RADIUS)
        marks += faded(view.halo(node) + token, phase(counted * (len(path) - 1) - at, 0, 1))
    return marks
