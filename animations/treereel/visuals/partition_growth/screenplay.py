"""Each cut is drawn in its cell as its node opens; then a new row finds its leaf."""

import math
from collections import defaultdict
from dataclasses import replace

from treereel.cart import Node
from treereel.components.chart import Chart
from treereel.components.legend import target_legend
from treereel.components.plane import Plane, plane_axes
from treereel.components.row_controls import RowControls
from treereel.components.screenplay import Screenplay
from treereel.components.tree_plan import TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.marks import Marks, faded, moved, phase
from treereel.graphics.paths import Floats
from treereel.story.staging import Layer
from treereel.story.timeline import Dial, Moves, eased, steady
from treereel.story.try_it import Grip, TryIt
from treereel.visuals.partition_growth.content import Partition

MOST_LIT = 8  # more nodes than this are not haloed at once
MOST_OVER_CUTS = 200  # more dots than this would hide the cuts, so they go under them


class PartitionGrowthScreenplay(Screenplay[Partition]):
    def set_stage(self) -> None:
        content, pen = self.content, self.pen
        left, right = self.stage.panels(1, 1.12, gap=48)
        legend, left = target_legend(pen, left, pale=True)
        self.plane = plane = Plane(
            Chart(pen, left, *plane_axes(pen, content.query, content.tree)), content.tree
        )
        self.view = TreeView(pen, TreePlanner(pen, content.tree).plan(right.inset(8)))
        self.path = content.tree.path(content.query)
        self.splits: dict[int, list[Node]] = defaultdict(list)  # by turn
        for node in plane.cells.nodes:
            self.splits[content.turn(node)] += [node] if node.id in plane.cells.cuts else []
        self.rows_in, self.grown, self.cutting, self.coloured = Dial(0), Dial(0), Dial(1), Dial(0)
        self.landed, self.glow = Dial(0), Dial(0)

        def rows(shown: float) -> Marks:
            return plane.rows(content.tree.samples, content.drawn, shown=shown)

        crowded = len(content.drawn) > MOST_OVER_CUTS
        self.show(legend + plane.ground())
        self.show(plane.regions(plane.cells.tiles()), fade=self.coloured)
        self.show(self._lit_cells, self.grown, fade=self.cutting)
        self.show(plane.chart.axes())
        if crowded:
            self.show(rows, self.rows_in)
        self.show(self._cuts, self.grown)
        self.show(self._fresh_cuts, self.grown, fade=self.cutting)
        self.show(self._narrowing, self.glow)
        if not crowded:
            self.show(rows, self.rows_in)
        self.show(self._tree, self.grown, self.coloured, self.glow, fade=self.rows_in)
        self.show(self._halos, self.grown, fade=self.cutting)
        self.show(self._new_row, self.landed)

    def lay_out_rows(self) -> Moves:
        return [self.rows_in.to(1)]

    def cut(self, turn: int) -> Moves:
        return [self.grown.to(turn + 1, easing=steady)]

    def colour_cells(self) -> Moves:
        return [self.cutting.to(0, (0, 0.3)), self.coloured.to(1, (0.2, 1))]

    def follow_new_row(self) -> Moves:
        return [self.landed.to(1, (0, 0.25)), self.glow.to(len(self.path), (0.28, 1), steady)]

    def try_it(self) -> TryIt | None:
        """The new row can be dragged over the plane."""
        chart, token = self.plane.chart, self.pen.token("A", 0, 0)

        def grip(feature: int, values: Floats) -> Grip:
            return Grip(chart.plot, (chart.up if feature else chart.across)(values).tolist(), bool(feature))

        axes = {feature: axis for feature, axis in enumerate((chart.x, chart.y)) if axis}
        row = RowControls(self.words, self.content.tree, self.content.query, axes, grip)
        places, home = (
            [slider.grips[0].places for slider in row.sliders],
            self.plane.place_of(self.content.query),
        )

        def lit(leaf: float) -> Marks:
            path = row.path(leaf)
            return self.plane.outline(path[-1]) + self.view.marks(path=path)

        def new_row(*positions: float) -> Marks:
            x, y, *_ = (*(one[int(at)] for one, at in zip(places, positions, strict=True)), home[1])
            return moved(token, x, y)

        offer = self.offer(row.sliders, row.sentence, row.leaf, held={self.landed: 0}, lookup=row.lookup)
        layers = [layer for layer in offer.layers if self.glow not in layer.dials]
        layers += [Layer(lit, [row.leaf], None, ""), Layer(new_row, list(row.dials.values()), None, "")]
        return replace(offer, layers=layers)

    def _progress(self, grown: float, turn: int) -> float:
        """A step first points at its cell, then cuts."""
        return eased(phase(grown - turn, 0.18, 1))

    def _cuts(self, grown: float) -> Marks:
        return self.plane.cuts(node for turn in range(int(grown)) for node in self.splits[turn])

    def _lit_cells(self, grown: float) -> Marks:
        light = self.theme.tint(self.theme.attention, 0.13)
        marks: Marks = []
        for turn, strength in self._in_focus(grown):
            marks += faded(self.plane.regions(self._few(turn), lambda _: light), strength)
        return marks

    def _fresh_cuts(self, grown: float) -> Marks:
        """A cut is gold until the next step takes over."""
        marks: Marks = []
        for turn, strength in self._in_focus(grown):
            drawn, width = phase(self._progress(grown, turn), 0, 0.75), 7 if self._few(turn) else 3
            marks += faded(self.plane.cuts(self.splits[turn], drawn, self.theme.attention, width), strength)
        return marks

    def _halos(self, grown: float) -> Marks:
        lit = [(node, strength) for turn, strength in self._in_focus(grown) for node in self._few(turn)]
        return [mark for node, strength in lit for mark in self.view.halo(node, strength)]

    def _few(self, turn: int) -> list[Node]:
        return self.splits[turn] if len(self.splits[turn]) <= MOST_LIT else []

    def _in_focus(self, grown: float) -> list[tuple[int, float]]:
        turn = math.ceil(grown) - 1
        arrived = phase(grown - turn, 0, 0.18)
        return [
            (at, strength)
            for at, strength in ((turn - 1, 1 - arrived), (turn, arrived))
            if at >= 0 and strength
        ]

    def _tree(self, grown: float, coloured: float, glow: float) -> Marks:
        return self.view.marks(
            lambda node: self._progress(grown, self.content.turn(node)), lambda _: coloured, self.path, glow
        )

    def _narrowing(self, glow: float) -> Marks:
        """With each answer, the frame closes in on the cell that holds the new row."""
        index = min(int(glow), len(self.path) - 1)
        return faded(
            self.plane.closing_in(self.path[index], phase(glow - index, 0, 0.8)), phase(glow, 0, 0.8)
        )

    def _new_row(self, landed: float) -> Marks:
        x, y = self.plane.place_of(self.content.query)
        start = self.plane.chart.plot.top + 23
        return faded(
            self.pen.token("A", x, min(start, y) + max(y - start, 0) * landed), phase(landed, 0, 0.3)
        )
