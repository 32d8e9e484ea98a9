"""A node's own rows, drawn inside its card: a stacked histogram for classes, a scatter for numbers."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Question, Tree
from treereel.components.axis import Axis, scale_heading
from treereel.components.chart import lane_edges
from treereel.components.dots import Palette, dot_radius, dots
from treereel.components.node_card import Inset
from treereel.components.pen import FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Label, Marks, Shape, in_a_row
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale

BINS, NAME_STRIP, EDGE = 20, 28, 5


class NodeData:
    """A leaf asks nothing, so it shows the feature that its parent asked about."""

    def __init__(self, pen: Pen, tree: Tree, drawn: NDArray[np.intp]) -> None:
        self.pen, self.samples, self._drawn = pen, tree.samples, drawn
        self._palette, self._weights = Palette(pen), tree.weights
        self._axis = cache(lambda feature: Axis.of_feature(pen.words, feature).untitled())
        self._target = None if self.samples.n_classes else Axis.of_target(pen.words).scale

    def inset(self, width: float, height: float) -> Inset:
        return Inset(width, height + NAME_STRIP, self._draw)

    def _draw(self, node: Node, box: Box) -> Marks:
        asker = node.parent if node.is_leaf else node
        question = asker.question if asker else Question(0, "missing")
        axis, theme = self._axis(question.feature), self.pen.theme
        strip, plot = box.take_bottom(NAME_STRIP)
        marks: Marks = []
        if axis.scale.log and not node.is_leaf:  # under its ticks, where a leaf has the feature's name
            marks.append(self._note(node, self.pen.words.say("log_scale"), strip.x, strip))
            strip, plot = plot.take_bottom(NAME_STRIP)
        stretches = axis.scale.stretches(question)
        marks.append(Shape(paths.rectangles(plot), theme.background))
        if self._target is None:
            marks += self._histogram(node, plot.trim(top=EDGE), question, stretches[0][1])
        else:
            marks += self._scatter(node, plot, question, self._target)
        marks.append(Shape(paths.line(plot.left, plot.bottom, plot.right, plot.bottom), stroke=theme.neutral))
        breaks = [plot.left + share * plot.width for share in lane_edges(axis).tolist()]
        dotted = paths.join(paths.dashes([(x, plot.top), (x, plot.bottom)], 2, 7) for x in breaks)
        marks += [Shape(dotted, stroke=theme.quiet, width=1.5)] if breaks else []
        if node.is_leaf:
            name = self.pen.words.feature(question.feature)
            name = scale_heading(self.pen, name, axis.scale, strip.width, FLOOR)
            return [*marks, self._note(node, name, strip.x, strip)]
        cuts = [plot.left + end * plot.width for _, end, _ in stretches[:-1]]
        lines = paths.join(paths.line(x, plot.top, x, plot.bottom + 4) for x in cuts)
        return [
            *marks,
            Shape(lines, stroke=theme.text, width=3),
            *self._ticks(node, axis.asking([question]), strip),
        ]

    def _histogram(self, node: Node, plot: Box, question: Question, cut: float) -> Marks:
        """One bin's edge lies on the cut, so that no bar holds rows from both sides."""
        scale, rows, classes = self._axis(question.feature).scale, node.rows, self.samples.n_classes
        if not scale.blanks:
            rows = rows[~np.isnan(self.samples.x[rows, question.feature])]
        if scale.band:
            centres = scale.at(scale.levels or range(scale.slots))
            sides = [*(centres - scale.band / 2), *(centres + scale.band / 2)]
            edges = np.unique(np.round([0, *sides, scale.end, 1], 9))
        else:
            inner = (cut + np.arange(BINS) / BINS) % 1
            edges = np.unique([0, *inner[inner < scale.end], scale.end, 1])
        bins = np.searchsorted(edges, scale.at(self.samples.x[rows, question.feature]) - 1e-9) - 1
        cells = np.maximum(bins, 0) * classes + self.samples.y[rows].astype(int)
        weights = None if self._weights is None else self._weights[rows]
        counts = np.bincount(cells, weights, (len(edges) - 1) * classes).reshape(-1, classes)
        tops = plot.bottom - counts.cumsum(axis=1) / (counts.sum(axis=1).max() or 1) * plot.height
        bottoms = np.column_stack([np.full(len(tops), plot.bottom), tops[:, :-1]])
        xs = plot.left + edges * plot.width
        gaps = np.diff(xs) * 0.07
        return [
            Shape(
                paths.rectangles(
                    np.column_stack([xs[:-1] + gaps, tops[:, kind], xs[1:] - gaps, bottoms[:, kind]])[
                        counts[:, kind] > 0
                    ]
                ),
                self.pen.theme.of_class(kind),
            )
            for kind in np.flatnonzero(node.counts).tolist()
        ]

    def _scatter(self, node: Node, plot: Box, question: Question, target: Scale) -> Marks:
        """With a level line at the mean of each side, or of the whole leaf."""
        scale, inside = self._axis(question.feature).scale, plot.inset(0, EDGE)

        def up(values: Floats | float) -> Floats:
            return inside.bottom - target.at(values) * inside.height

        rows = self.samples.take(np.intersect1d(node.rows, self._drawn, assume_unique=True))
        places = np.column_stack(
            [plot.left + scale.scattered(rows.x[:, question.feature]) * plot.width, up(rows.y)]
        )
        levels = [(0.0, 1.0, node.value)]
        if not node.is_leaf:
            levels = [(a, b, node.children[branch].value) for a, b, branch in scale.stretches(question)]
        means = paths.join(
            paths.line(
                plot.left + a * plot.width, float(up(mean)), plot.left + b * plot.width, float(up(mean))
            )
            for a, b, mean in levels
        )
        radius = 0.7 * dot_radius(len(rows), plot, 7)
        return [
            *dots(self.pen, places, radius),
            *self.pen.answer([Shape(means, stroke=self.pen.theme.fit, width=4)]),
        ]

    def _ticks(self, node: Node, axis: Axis, strip: Box) -> Marks:
        ticks = axis.ticks(self.pen, strip.width, across=True)
        return in_a_row(
            (self._note(node, text, strip.left + at * strip.width, strip) for at, text in ticks), strip
        )

    def _note(self, node: Node, text: str, x: float, strip: Box) -> Label:
        ground = self._palette.pale(node.value) if node.is_leaf and not self.pen.hides_answers else None
        return self.pen.text(text, x, strip.y + 3, FLOOR, self.pen.theme.quiet, room=strip.width, on=ground)
