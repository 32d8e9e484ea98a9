"""Horizontal places for the nodes of a tree."""

from collections.abc import Mapping, Sequence

from treereel.cart import Node, Tree


def tidy(tree: Tree, widths: Mapping[int, float], gap: float) -> tuple[dict[int, float], float]:
    """Each node's centre and the total width, with subtrees as close as their outlines allow.

    This is Reingold and Tilford's layout, for nodes of different widths.
    """
    outlines: dict[int, list[tuple[float, float]]] = {}  # per level below a node: its left and right reach
    offsets: dict[int, float] = {}  # of a node's centre from its parent's
    for node in reversed(tree.nodes):
        below: list[
            tuple[float, float]
        ] = []  # the outline of the children so far, from the first one's centre
        places = []
        for child in node.children:
            outline = outlines.pop(child.id)
            place = max((a[1] - b[0] + gap for a, b in zip(below, outline, strict=False)), default=0.0)
            places.append(place)
            moved = [(first + place, last + place) for first, last in outline]
            joined = [(a[0], b[1]) for a, b in zip(below, moved, strict=False)]
            below = joined + max(below, moved, key=len)[len(joined) :]
        middle = places[-1] / 2 if places else 0.0
        offsets |= {child.id: place - middle for child, place in zip(node.children, places, strict=True)}
        own = -widths[node.id] / 2, widths[node.id] / 2
        outlines[node.id] = [own, *((first - middle, last - middle) for first, last in below)]
    whole = outlines[tree.root.id]
    centres = {tree.root.id: -min(reach[0] for reach in whole)}
    for node in tree.nodes:
        centres |= {child.id: centres[node.id] + offsets[child.id] for child in node.children}
    return centres, centres[tree.root.id] + max(reach[1] for reach in whole)


def evenly(tree: Tree, width: float) -> dict[int, float]:
    """Leaves at equal distances, and each parent midway between its children."""
    centres = {leaf.id: (index + 0.5) * width / tree.n_leaves for index, leaf in enumerate(tree.leaves)}
    for node in reversed(tree.nodes):
        if children := node.children:
            centres[node.id] = (centres[children[0].id] + centres[children[-1].id]) / 2
    return centres


def levels(tree: Tree) -> list[list[Node]]:
    """The nodes at each depth, from left to right."""
    rows = [[tree.root]]
    while below := [child for node in rows[-1] for child in node.children]:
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
