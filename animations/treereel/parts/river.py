"""Dots on their way from a waiting block, down a tree's branches, to their places on a shelf."""

from collections.abc import Sequence

import numpy as np

from treereel.cart import Node
from treereel.layout import paths
from treereel.layout.block import DOT_SHARE, block, block_pitch
from treereel.layout.box import Box
from treereel.layout.journeys import Journeys
from treereel.layout.marks import Marks, Shape
from treereel.layout.paths import Floats
from treereel.parts.dots import popping, target_dots
from treereel.parts.shelf import WIDEST_PITCH, Shelf
from treereel.parts.tree_view import TreeView

ENTRANCE = 26  # the room above the root
SWAY = 14  # the stream's width
JUDGED = 0.88  # the share of its journey at which a mistake turns hollow


class River:
    def __init__(self, view: TreeView, shelf: Shelf, waiting: Box) -> None:
        self.view, self.shelf, self._turns = view, shelf, np.arange(float(len(shelf.stream.piles)))
        self._waiting_pitch = block_pitch(len(self._turns), waiting, WIDEST_PITCH)
        starts = block(self._turns, waiting, self._waiting_pitch)
        starts[:, 1] += waiting.top + self._waiting_pitch / 2 - starts[:, 1].min()
        self._first_line = float(starts[:, 1].min())
        self._journeys = Journeys(self._routes(starts, shelf.places()))

    def dots(self, shares: Floats, shown: float, spotlit: Floats | float = 0) -> Marks:
        """Each dot at its share of the way. One that is `spotlit` is larger, on a gold disc."""
        pen, stream, places = self.view.pen, self.shelf.stream, self._journeys.at(shares)
        pitch = self._waiting_pitch + (self.shelf.pitch - self._waiting_pitch) * np.minimum(5 * shares, 1)
        pitch += (1.4 * WIDEST_PITCH - pitch) * spotlit
        radii = DOT_SHARE * pitch * popping(self._turns, shown)
        halos = 1.9 * radii * spotlit
        discs = Shape(paths.stamps(paths.marker(0), places[halos > 0], halos[halos > 0]), pen.theme.attention)
        return [
            discs,
            *target_dots(
                pen, self.view.palette, places, stream.classes, radii, stream.wrong & (shares > JUDGED)
            ),
        ]

    def glow(self, dot: int, share: float, path: Sequence[Node]) -> float:
        """How far down its path the light has run, if it keeps pace with a dot."""
        x, y = self._journeys.at(share)[dot].tolist()
        root, boxes = self.view.boxes[0], [self.view.boxes[node.id] for node in path]
        if (
            share < 0.5 and y <= max(root.bottom, self._first_line) and x < root.x - SWAY
        ):  # not at the root yet
            return 0
        heights = [root.top - ENTRANCE, *(edge for box in boxes for edge in (box.top, box.bottom + 0.1))]
        return float(np.interp(y, heights, [0, *(at + part for at in range(len(path)) for part in (0.7, 1))]))

    def _routes(self, starts: Floats, ends: Floats) -> list[Floats]:
        """Dots keep apart across the width of the stream, as they would in a pipe."""
        view, root = self.view, self.view.boxes[0]
        trunks = [
            np.vstack([view.route(leaf.lineage), (view.boxes[leaf.id].x, view.boxes[leaf.id].bottom)])
            for leaf in view.tree.leaves
        ]
        sways = (self._turns * 0.618 + 0.5) % 1 * SWAY - SWAY / 2
        routes = []
        for start, end, pile, sway in zip(
            starts, ends, self.shelf.stream.piles.tolist(), sways.tolist(), strict=True
        ):
            trunk, x, top = trunks[pile] + (sway, 0), root.x + sway, root.top - 2 * ENTRANCE + sway
            entry = np.array([[start, ((start[0] + x) / 2, top), (x, top), (x, root.y)]])
            routes.append(
                np.vstack([paths.points_on(entry), trunk, paths.points_on(paths.swoop(*trunk[-1], *end))])
            )
        return routes
