"""What depth means: a tree's longest path, with its questions counted."""

from treereel.components.tree_view import OVERHANG, TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, faded, labels, named, phase

RADIUS = 21


class CountedPath:
    def __init__(self, view: TreeView) -> None:
        """Only a path of cards can be counted, and only if every number has a place clear of the text."""
        path = max(view.tree.leaves, key=lambda leaf: (leaf.depth, leaf.n)).lineage[:-1]
        self._stops: list[Marks] = []
        if view.plan.folded or not all(node.id in view.plan.cards for node in path):
            return
        taken, room = [label.box for label in labels(view.marks())], view.plan.bounds.inset(-OVERHANG)
        spots = [_beside(view.boxes[node.id], taken, room) for node in path]
        for number, (node, spot) in enumerate(zip(path, spots, strict=True), 1):
            text = view.pen.words.numbers.fixed(number, 0)
            token = view.pen.token(text, spot.x, spot.y, RADIUS) if spot and all(spots) else []
            self._stops.append(named(view.halo(node) + token, "counted-path"))

    def marks(self, counted: float) -> Marks:
        """Lit from the top as `counted` goes to 1."""
        reached = counted * len(self._stops)
        return [
            mark for at, stop in enumerate(self._stops) for mark in faded(stop, phase(reached - at, 0, 1))
        ]


def _beside(card: Box, taken: list[Box], room: Box) -> Box | None:
    spots = (
        Box.around(x, y, 1.7 * RADIUS, 1.7 * RADIUS)
        for out in (8, RADIUS)
        for y in (card.top - out, card.y, card.bottom + out)
        for x in (card.left - out, card.right + out)
    )
    return next((spot for spot in spots if room.holds(spot) and not any(map(spot.overlaps, taken))), None)
