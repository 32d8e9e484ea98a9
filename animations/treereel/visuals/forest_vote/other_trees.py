"""The trees that are not lined up, as small outlines of their own first levels."""

from collections.abc import Sequence

import numpy as np

from treereel.cart import Tree
from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group

CELL, LEVELS = 88, 3  # the least width and height of a tree's place; how deep it is drawn


@group("other-trees")
def other_trees(pen: Pen, heading: Box, box: Box, trees: Sequence[Tree], lined_up: int) -> Marks:
    rows, columns = max(int(box.height / CELL), 1), max(int(box.width / CELL), 1)
    shown = trees[lined_up : lined_up + rows * columns]
    cells = box.trim(top=6).grid(rows, columns, gap=14)
    ends = np.reshape(
        [branch for tree, cell in zip(shown, cells, strict=False) for branch in _branches(tree, cell)],
        (-1, 2, 2),
    )
    key = "others" if lined_up + len(shown) == len(trees) else "some_others"
    text = pen.words.say(key, n=len(trees) - lined_up, shown=len(shown))
    outlines = Shape(paths.segments(ends[:, 0], ends[:, 1]), stroke=pen.theme.neutral, width=2)
    return [pen.heading(text, heading), outlines]


def _branches(tree: Tree, cell: Box) -> list[tuple[float, float, float, float]]:
    """Each node stands over the middle of its rows' share of the width."""
    drop, branches = cell.height / LEVELS, []
    spans = [(tree.root, cell.left, cell.width)]
    for node, left, width in spans:
        start, top = left, cell.top + node.depth * drop
        for child in node.children if node.depth < LEVELS else ():
            # Half of the room is shared equally, so that a branch with few rows can still be seen.
            own = width * (child.n / node.n + 1 / len(node.children)) / 2
            branches.append((left + width / 2, top, start + own / 2, top + drop))
            spans.append((child, start, own))
            start += own
    return branches
