"""Some rows along one feature, and the question that parts them."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart import Question, Samples
from treereel.components.axis import Axis
from treereel.components.chart import TICK_STRIP, Chart
from treereel.components.dots import Palette, dot_radius, target_dots
from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group, named
from treereel.graphics.swarm import swarm

LARGEST_DOT = 12


class CutStrip:
    def __init__(
        self, pen: Pen, box: Box, rows: Samples, feature: int, also: ArrayLike = (), *, close: bool = False
    ) -> None:
        """The axis spans the whole table and `also`. With a numeric target, a dot's height is its value.

        `close` lets the axes close in on these rows.
        """
        if pen.words.dataset.features[feature].hides_blanks:
            rows = rows.take(~np.isnan(rows.x[:, feature]))
        self.pen, self._targets = pen, rows.y
        x = Axis.of_feature(pen.words, feature, also).untitled()
        y = None if rows.n_classes else Axis.of_target(pen.words)
        if close:
            x, y = x.closer(rows.x[:, feature], also), y and y.closer(rows.y)
        self.plot = plot = box.trim(bottom=TICK_STRIP)
        self.chart = Chart(pen, box, x, y, plot=plot, y_labels=False)
        self._places = self.chart.scatter(rows.x[:, feature], rows.y if y else None)
        self._radius = dot_radius(len(rows), plot, LARGEST_DOT)
        if not y:
            offsets, self._radius = swarm(self._places[:, 0], plot.height - 8, LARGEST_DOT)
            self._places[:, 1] = plot.y - offsets

    def ground(self, asked: Question | None = None) -> Marks:
        """The category that is `asked` about is sure of its label."""
        paper = Shape(paths.rectangles(self.plot), self.pen.theme.background)
        return [paper, *self.chart.axes(x_text=False), *named(self.chart.x_text(asked), "axes")]

    def rows(self) -> Marks:
        return target_dots(self.pen, Palette(self.pen), self._places, self._targets, self._radius)

    def stretch(self, start: float, end: float) -> Box:
        """Between two shares of the axis."""
        plot = self.plot
        return plot._replace(left=plot.left + start * plot.width, right=plot.left + end * plot.width)

    @group("cut")
    def cut(self, question: Question, colour: str, width: float = 5, arrived: float = 1) -> Marks:
        """A line wherever the answer changes. It comes in from the left as `arrived` goes to 1."""
        edges = [before[1] * arrived for before, _ in pairwise(self.chart.x.scale.stretches(question))]
        lines = paths.join(paths.line(*self.stretch(edge, edge)) for edge in edges)
        return [Shape(lines, stroke=colour, width=width)]
