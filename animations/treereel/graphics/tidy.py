"""Horizontal places for the nodes of a tree."""

from collections.abc import Mapping, Sequence

from treereel.cart import Node, Tree


def tidy(tree: Tree, widths: Mapping[int, float], gap: float) -> tuple[dict[int, float], float]:
    """Each node's centre and the total width, with subtrees as close as their outlines allow.

    This is Reingold and Tilford's layout, for nodes of different widths.
    """
    outlines: dict[int, list[tuple[float, float]]] = {}  # per level below a node: its left and right reach
    half_spans: dict[int, float] = {}
    for node in reversed(tree.nodes):
        outline = outlines[node.id] = [(-widths[node.id] / 2, widths[node.id] / 2)]
        if node.is_leaf:
            continue
        left, right = outlines.pop(node.left.id), outlines.pop(node.right.id)
        half = half_spans[node.id] = (max(a[1] - b[0] for a, b in zip(left, right, strict=False)) + gap) / 2
        for level in range(max(len(left), len(right))):
            first = left[level][0] - half if level < len(left) else right[level][0] + half
            last = right[level][1] + half if level < len(right) else left[level][1] - half
            outline.append((first, last))
    whole = outlines[tree.root.id]
    centres = {tree.root.id: -min(reach[0] for reach in whole)}
    for node in tree.nodes:
        if not node.is_leaf:
            centres[node.left.id] = centres[node.id] - half_spans[node.id]
            centres[node.right.id] = centres[node.id] + half_spans[node.id]
    return centres, centres[tree.root.id] + max(reach[1] for reach in whole)


def evenly(tree: Tree, width: float) -> dict[int, float]:
    """Leaves at equal distances, and each parent midway between its children."""
    centres = {leaf.id: (index + 0.5) * width / tree.n_leaves for index, leaf in enumerate(tree.leaves)}
    for node in reversed(tree.nodes):
        if not node.is_leaf:
            centres[node.id] = (centres[node.left.id] + centres[node.right.id]) / 2
    return centres


def levels(tree: Tree) -> list[list[Node]]:
    """The nodes at each depth, from left to right."""
    rows = [[tree.root]]
    while below := [child for node in rows[-1] if not node.is_leaf for child in (node.left, node.right)]:
        rows.append(below)
    return rows


def spaced(wanted: Sequence[float], sizes: Sequence[float], start: float, end: float) -> list[float]:
    """Centres near the wanted ones (in increasing order), pushed apart so that nothing overlaps."""
    centres: list[float] = []
    for centre, size in zip(wanted, sizes, strict=True):
        centres.append(max(centre, start + size / 2))
        start = centres[-1] + size / 2
    for index in reversed(range(len(centres))):
        centres[index] = min(centres[index], end - sizes[index] / 2)
        end = centres[index] - sizes[index] / 2
    return centres
