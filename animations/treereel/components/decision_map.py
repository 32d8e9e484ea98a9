"""A plane's decision regions, as they break up from one version of a tree to the next, or merge again."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Samples, Tree
from treereel.components.pen import Pen
from treereel.components.plane import Plane
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, group, named, phase
from treereel.graphics.paths import Curves, Floats
from treereel.graphics.shared_grid import SharedGrid

CROWD = 250  # more tiles than this cannot be followed, so they change in a few strides, under a fine border
STRIDES = 3
SMALLEST_CUT_CELL = 900  # square units; lines through smaller cells would turn the plane grey


def border(pen: Pen, lines: Curves, width: float) -> Shape:
    """Where the predicted class changes."""
    return Shape(lines, stroke=mix(pen.theme.text, pen.theme.quiet, 0.4), width=width)


class _Change(NamedTuple):
    """From a stage to the next."""

    splits: list[Node]  # whose cuts are drawn
    starts: Floats  # this and the rest have an entry for each box that changes colour
    ends: Floats
    values: list[float]
    fills: list[str]


class DecisionMap:
    """`trees` are versions of the plane's tree, coarsest first. Between two positions, a change is afoot."""

    def __init__(self, plane: Plane, trees: Sequence[Tree]) -> None:
        self.plane, self.trees, self._cells = plane, trees, plane.cells
        self._nodes = cache(lambda stage: list(self._cells.tiles(trees[stage])))
        self._settled, self._change = cache(self._draw_settled), cache(self._find_change)
        self._changing, self._border = lru_cache(2)(self._draw_changing), lru_cache(2)(self._draw_border)
        self._rows = lru_cache(2)(self._draw_rows)

    def regions(self, position: float) -> Marks:
        """The tree at or before the position. It changes seldom, so give it a part of its own."""
        return self._settled(int(position))

    def changes(self, position: float) -> Marks:
        """New cuts are drawn, and the cells that they give a new prediction spread out from them."""
        return self._changing(*self._split(position))

    def boundary(self, position: float) -> Marks:
        return self._border(*self._split(position)) if self.plane.tree.samples.n_classes else []

    def rows(self, samples: Samples, drawn: NDArray[np.intp], position: float, shown: float = 1) -> Marks:
        """Rows of the wrong class are hollow."""
        return self._rows(samples, tuple(drawn.tolist()), round(position), shown) if shown else []

    def _split(self, position: float) -> tuple[int, float]:
        stage, share = int(position), position % 1
        if share and len(self._nodes(stage + 1)) > CROWD:
            share = int(share * STRIDES) / STRIDES
        return stage, share

    def _draw_settled(self, stage: int) -> Marks:
        return self.plane.regions(self._nodes(stage)) + self._cuts(
            self._roomy(self.trees[stage].split_ids), 1
        )

    def _draw_changing(self, stage: int, share: float) -> Marks:
        if not share:
            return []
        by_colour, change = defaultdict(list), self._change(stage)
        for box, fill in zip(self._spreading(stage, share).tolist(), change.fills, strict=False):
            by_colour[fill].append(box)
        marks: Marks = [Shape(paths.rectangles(np.round(boxes)), fill) for fill, boxes in by_colour.items()]
        return named(marks, "plane/regions") + self._cuts(change.splits, phase(share, 0, 0.6))

    @group("plane/border")
    def _draw_border(self, stage: int, share: float) -> Marks:
        tiles = [(box, node.value) for node in self._nodes(stage) for box in self._cells.of(node)]
        width = float(np.interp(len(tiles), (CROWD / 4, CROWD * 2), (3, 1)))
        if len(spreading := self._spreading(stage, share)):
            tiles += zip(map(Box._make, spreading.tolist()), self._change(stage).values, strict=True)
        boxes, values = zip(*tiles, strict=True)
        shared_grid = SharedGrid([boxes])
        return [border(self.plane.pen, shared_grid.borders(shared_grid.paint(0, values)), width)]

    def _draw_rows(self, samples: Samples, drawn: tuple[int, ...], stage: int, shown: float) -> Marks:
        rows = np.array(drawn)
        wrong = self.trees[stage].predict(samples.x[rows]) != samples.y[rows] if samples.n_classes else None
        return self.plane.rows(samples, rows, wrong, shown)

    def _cuts(self, nodes: Sequence[Node], drawn: float) -> Marks:
        return self.plane.cuts(nodes, drawn, self.plane.pen.theme.neutral, 1.5)

    def _roomy(self, ids: NDArray[np.integer]) -> list[Node]:
        boxes, tree = self._cells.boxes, self.plane.tree
        return [
            tree.node(key)
            for key in ids.tolist()
            if key in self._cells.cuts and sum(b.width * b.height for b in boxes[key]) >= SMALLEST_CUT_CELL
        ]

    def _spreading(self, stage: int, share: float) -> Floats:
        """The boxes that change colour, as far as they have spread. There are none at first."""
        if not (spread := phase(share, 0.2, 1)):
            return np.empty((0, 4))
        change = self._change(stage)
        return change.starts + (change.ends - change.starts) * spread

    def _find_change(self, stage: int) -> _Change:
        pale, before = self.plane.palette.pale, {node.id: node.value for node in self._nodes(stage)}
        moves = []
        for node in self._nodes(stage + 1):
            old = node
            while old.id not in before and old.parent:
                old = old.parent
            if node.value != old.value and pale(node.value) != pale(old.value):
                moves += [(_edge_on_cut(node, box), box, node.value) for box in self._cells.of(node)]
        splits = np.setdiff1d(
            self.trees[stage + 1].split_ids, self.trees[stage].split_ids, assume_unique=True
        )
        starts, ends = np.reshape([move[:2] for move in moves], (-1, 2, 4)).swapaxes(0, 1)
        values = [value for _, _, value in moves]
        return _Change(self._roomy(splits), starts, ends, values, list(map(pale, values)))


def _edge_on_cut(node: Node, box: Box) -> Box:
    """The side of a node's box that faces its sibling."""
    assert node.parent is not None
    first = not node.branch
    if node.parent.question.feature == 0:
        return box._replace(left=box.right) if first else box._replace(right=box.left)
    return box._replace(bottom=box.top) if first else box._replace(top=box.bottom)
