"""Two features as a plane: its rows, the cuts of a tree, and the cells between them."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Samples, Tree
from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import Palette, dot_radius, popping, target_dots
from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.cells import Cells, Cut
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, group
from treereel.graphics.paths import Floats

CROWD = 100  # cuts
FADING = ((90, 1.0), (45, 0.6), (22, 0.3))  # the strength of a cut through a cell at least so wide


def plane_axes(
    pen: Pen, query: Floats | None = None, tree: Tree | None = None, *, straight: bool = False
) -> tuple[Axis, Axis | None]:
    """A table with one feature has no second axis, and its rows are spread over a strip.

    The categories that the tree asks about first are sure of their labels.
    """
    axes = [
        Axis.of_feature(pen.words, at, () if query is None else query[at], straight=straight).asked_by(
            tree, at
        )
        for at in range(len(pen.words.dataset.features))
    ]
    return axes[0], axes[1] if len(axes) > 1 else None


class Plane:
    def __init__(self, chart: Chart, tree: Tree) -> None:
        self.chart, self.pen, self.tree = chart, chart.pen, tree
        self.palette = Palette(chart.pen)
        self.cells = Cells(tree, [axis.scale for axis in (chart.x, chart.y) if axis], chart.plot)

    def places(self, x: Floats) -> Floats:
        return self.chart.scatter(x[:, 0], x[:, 1] if self.chart.y else None)

    def place_of(self, row: Floats) -> tuple[float, float]:
        """Where one new row lies; in the middle of any band that it falls in."""
        return float(self.chart.across(row[0])), float(
            self.chart.up(row[1])
        ) if self.chart.y else self.chart.plot.y

    @group("plane/ground")
    def ground(self) -> Marks:
        return [Shape(paths.rectangles(self.chart.plot), self.pen.theme.panel)]

    @group("plane")
    def rows(
        self,
        samples: Samples,
        drawn: NDArray[np.intp],
        hollow: NDArray[np.bool_] | None = None,
        shown: float = 1,
        places: Floats | None = None,
    ) -> Marks:
        """They pop up from left to right as `shown` goes to 1."""
        radius = dot_radius(len(drawn), self.chart.plot) * popping(samples.x[drawn, 0], shown)
        places = self.places(samples.x[drawn]) if places is None else places
        return target_dots(self.pen, self.palette, places, samples.y[drawn], radius, hollow)

    @group("plane/regions")
    def regions(self, nodes: Iterable[Node], colour: Callable[[Node], str] | None = None) -> Marks:
        """Cells, in their predictions' tints unless told otherwise. `cells.tiles()` lists a tree's."""
        by_colour: dict[str, list[Box]] = defaultdict(list)
        for node in nodes:
            by_colour[colour(node) if colour else self.palette.pale(node.value)] += self.cells.of(node)
        # On whole units, neighbouring cells meet without a hairline between them.
        return [Shape(paths.rectangles(np.round(boxes)), fill) for fill, boxes in by_colour.items() if boxes]

    @group("plane/cuts")
    def cuts(
        self, nodes: Iterable[Node], drawn: float = 1, colour: str | None = None, width: float | None = None
    ) -> Marks:
        """The cuts that these nodes make, each `drawn` so far along. Deeper cuts are finer and fainter."""
        theme = self.pen.theme
        alike: dict[tuple[int, float], list[Cut]] = defaultdict(list)
        for node in nodes:
            if node.id in self.cells.cuts and (strength := self._strength(node)):
                alike[min(node.depth, 6), strength] += self.cells.cuts[node.id]
        marks: Marks = []
        for (depth, strength), cuts in sorted(alike.items(), reverse=True):
            if cuts and drawn > 0:
                starts, ends = np.array(cuts)[:, :2], np.array(cuts)[:, 2:]
                ink = colour or mix(theme.text, theme.neutral, max(depth - 1, 0) / 7)
                lines = paths.segments(starts, starts + (ends - starts) * drawn)
                thickness = max((width or 3.5 - depth / 2) * strength, 1)
                marks.append(Shape(lines, stroke=ink, width=thickness, opacity=strength))
        return marks

    def _strength(self, node: Node) -> float:
        """In a crowd of cuts, those through narrow cells fade out, or their ink would cover the colours."""
        if len(self.cells.cuts) <= CROWD or node.depth < 3:
            return 1
        across = node.question.feature == 0
        room = max(box.width if across else box.height for box in self.cells.of(node))
        return next((strength for least, strength in FADING if room >= least), 0)

    @group("plane/highlight")
    def closing_in(self, node: Node, share: float) -> Marks:
        """A gold frame on its way from the parent's cell to the node's own."""
        inner, outer = self.cells.of(node), self.cells.of(node.parent or node)
        boxes = [
            next((around for around in outer if around.holds(box)), box).towards(box, share) for box in inner
        ]
        return [Shape(paths.rectangles(boxes), stroke=self.pen.theme.attention, width=7)]

    @group("plane/highlight")
    def outline(self, node: Node, colour: str | None = None, width: float = 7) -> Marks:
        """A frame around a node's cell, gold unless told otherwise."""
        boxes = self.cells.of(node)
        return [Shape(paths.rectangles(boxes), stroke=colour or self.pen.theme.attention, width=width)]
