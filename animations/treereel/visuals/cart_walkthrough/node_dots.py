"""Rows as countable dots in the cards of a tree, and on their way from a card to its children."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node
from treereel.components.dots import popping, target_dots
from treereel.components.node_card import Inset
from treereel.components.pen import Pen
from treereel.components.tree_view import TreeView
from treereel.graphics import paths
from treereel.graphics.block import DOT_SHARE, block, block_pitch
from treereel.graphics.box import Box
from treereel.graphics.journeys import Journeys, in_turn
from treereel.graphics.marks import Marks, Shape, faded
from treereel.graphics.paths import Floats

WIDEST_PITCH, LEFT_BEHIND = 32, 0.28  # the latter is the opacity of the dots that stay in a parent


def tray(pen: Pen, width: float, height: float) -> Inset:
    return Inset(width, height, lambda _, box: [Shape(paths.rounded(box, 8), pen.theme.background)])


class NodeDots:
    def __init__(self, view: TreeView, drawn: NDArray[np.intp]) -> None:
        """Where the cards had no room for trays, the dots show only while they travel."""
        self.view, self._targets = view, view.tree.samples.y
        self._rows = cache(lambda node: np.intersect1d(node.rows, drawn, assume_unique=True))
        self._departures, self.resting = cache(self._plan_departures), lru_cache(16)(self._draw_resting)
        cards, nodes = view.plan.cards, view.tree.nodes
        self._roomy = all(node.id in cards and cards[node.id].detail.inset for node in nodes)
        self._pitch = WIDEST_PITCH / 2
        if self._roomy:
            self._pitch = min(
                block_pitch(len(self._rows(node)), self._tray(node), WIDEST_PITCH) for node in nodes
            )

    def _draw_resting(self, node: Node, shown: float = 1) -> Marks:
        rows = self._rows(node)
        return self._dots(rows, self._places(node), popping(self._targets[rows], shown) * self._roomy)

    def leaving(self, node: Node, progress: float) -> Marks:
        """The rows of a node go down to its children one by one, and pale copies stay behind."""
        rows, journeys = self._departures(node)
        shares = in_turn(len(rows), progress, 0.55)
        sizes = np.ones(len(rows)) if self._roomy else np.clip(8 * np.minimum(shares, 1 - shares), 0, 1)
        return self.left_behind(node) + self._dots(rows, journeys.at(shares), sizes)

    def left_behind(self, node: Node) -> Marks:
        return faded(self.resting(node), LEFT_BEHIND)

    def _plan_departures(self, node: Node) -> tuple[NDArray[np.intp], Journeys]:
        """The rows in the order in which they leave, and their ways."""
        rows, starts, routes = self._rows(node), self._places(node), {}
        for child in node.children:
            branch = self.view.route([child])
            for row, end in zip(self._rows(child).tolist(), self._places(child), strict=True):
                routes[row] = np.vstack([starts[np.searchsorted(rows, row)], branch, end])
        ordered = rows[np.lexsort((starts[:, 0], starts[:, 1]))]
        return ordered, Journeys(routes[row] for row in ordered.tolist())

    def _tray(self, node: Node) -> Box:
        box = self.view.boxes[node.id]
        return self.view.plan.cards[node.id].body(box).inset(3, 2) if self._roomy else box

    def _places(self, node: Node) -> Floats:
        return block(self._targets[self._rows(node)], self._tray(node), self._pitch if self._roomy else 0.01)

    def _dots(self, rows: NDArray[np.intp], places: Floats, sizes: Floats) -> Marks:
        view = self.view
        return target_dots(
            view.pen, view.palette, places, self._targets[rows], sizes * self._pitch * DOT_SHARE
        )
