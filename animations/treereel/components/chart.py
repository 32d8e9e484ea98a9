"""A pair of axes around a plot, with margins measured from their labels."""

import math

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart import Question
from treereel.components.axis import Axis, Tick
from treereel.components.pen import SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group, in_a_row
from treereel.graphics.paths import Floats
from treereel.story.crowding import CRAMPED

TITLE_SIZE, SMALLEST_PLOT = 26, 60
TICK_STRIP, TITLE_STRIP, TICK_GAP = 40, 40, 12


class Chart:
    def __init__(
        self,
        pen: Pen,
        box: Box,
        x: Axis,
        y: Axis | None,
        *,
        plot: Box | None = None,
        x_labels: bool = True,
        y_labels: bool = True,
    ) -> None:
        """`plot` fixes the plotting area, to line charts up; small multiples leave out shared labels."""
        self.pen, self.box, self.x, self.y = pen, box, x, y
        self._x_labels, self._y_labels = x_labels, y_labels and y is not None
        below = (TICK_STRIP + TITLE_STRIP * bool(x.title)) * x_labels
        self.plot = plot or box.trim(top=SMALL / 2 * self._y_labels, bottom=below)
        self._y_ticks = y.ticks(pen, self.plot.height, across=False) if y else []
        if y and y_labels and plot is None:
            widest = max((pen.width(tick.text) for tick in self._y_ticks), default=0)
            self.plot = self.plot.trim(left=widest + TICK_GAP + TITLE_STRIP * bool(y.title))
        self._x_ticks = x.ticks(pen, self.plot.width, across=True)

    def across(self, values: ArrayLike) -> Floats:
        return self.plot.left + self.x.scale.at(values) * self.plot.width

    def up(self, values: ArrayLike) -> Floats:
        assert self.y is not None
        return self.plot.bottom - self.y.scale.at(values) * self.plot.height

    def place(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Canvas points, with x and y in the last dimension."""
        return np.stack(np.broadcast_arrays(self.across(x), self.up(y)), axis=-1)

    def scatter(self, x: Floats, y: Floats | None) -> Floats:
        """As `place`, for rows of a table: those in a band, or without a y axis, are spread out."""
        scale = self.y.scale if self.y else Axis.of_names([""]).scale
        shares = self.x.scale.scattered(x), scale.scattered(np.zeros(len(x)) if y is None else y, seed=1)
        plot = self.plot
        return np.column_stack([plot.left + shares[0] * plot.width, plot.bottom - shares[1] * plot.height])

    @group("grid")
    def grid(self) -> Marks:
        """Faint level lines, to go under the data."""
        heights = [self.plot.bottom - tick.share * self.plot.height for tick in self._y_ticks]
        lines = paths.join(paths.line(self.plot.left, y, self.plot.right, y) for y in heights)
        return [Shape(lines, stroke=self.pen.theme.grid, width=1.5)]

    @group("axes")
    def axes(self, x_text: bool = True) -> Marks:
        """Leave out `x_text` to add it apart, as questions come and go."""
        plot = self.plot
        base = paths.line(plot.left, plot.bottom, plot.right, plot.bottom)
        name = "baseline" if min(plot.width, plot.height) >= SMALLEST_PLOT else f"{CRAMPED}/baseline"
        marks: Marks = [
            Shape(base, stroke=self.pen.theme.quiet, group=name),
            *self._breaks(),
            *self.titles(),
        ]
        marks += self.x_text() if self._x_labels and x_text else []
        return marks + (self._y_text() if self._y_labels else [])

    @group("axis-titles")
    def titles(self) -> Marks:
        pen, plot, quiet = self.pen, self.plot, self.pen.theme.quiet
        marks: Marks = []
        if self.x.title and self._x_labels:
            y = plot.bottom + TICK_STRIP + TITLE_STRIP - TITLE_SIZE / 2 - 2
            text, size = axis_title(pen, self.x, plot.width)
            marks.append(pen.text(text, plot.x, y, size, quiet))
        if self.y and self.y.title and self._y_labels:
            text, size = axis_title(pen, self.y, plot.height)
            marks.append(pen.text(text, self.box.left + TITLE_SIZE / 2, plot.y, size, quiet, upright=False))
        return marks

    @group("x-ticks")
    def x_text(self, asked: Question | None = None) -> Marks:
        pen, plot, quiet = self.pen, self.plot, self.pen.theme.quiet
        y = plot.bottom + 28
        ticks = self.x.asking([asked]).ticks(pen, plot.width, across=True) if asked else self._x_ticks
        return in_a_row(
            (pen.text(text, plot.left + at * plot.width, y, SMALL, quiet) for at, text in ticks), self.box
        )

    @group("y-ticks")
    def _y_text(self) -> Marks:
        pen, plot, quiet = self.pen, self.plot, self.pen.theme.quiet

        def height(tick: Tick) -> float:
            return plot.bottom - tick.share * plot.height

        marks: Marks = [
            pen.text(tick.text, plot.left - TICK_GAP, height(tick), SMALL, quiet, align="right")
            for tick in self._y_ticks
        ]
        return marks

    def _breaks(self) -> Marks:
        """Dotted lines where an axis stops being linear: before its outliers and its blanks."""
        plot = self.plot
        ends = [[(x, plot.top), (x, plot.bottom)] for x in plot.left + lane_edges(self.x) * plot.width]
        if self.y:
            ends += [
                [(plot.left, y), (plot.right, y)] for y in plot.bottom - lane_edges(self.y) * plot.height
            ]
        lines = paths.join(paths.dashes(pair, 3, 9) for pair in ends)
        return [Shape(lines, stroke=self.pen.theme.quiet)] if ends else []


def axis_title(pen: Pen, axis: Axis, room: float) -> tuple[str, float]:
    """The text and its size."""
    size = pen.fitting_size(axis.heading(pen, math.inf), room, TITLE_SIZE)
    return axis.heading(pen, room, size), size


def lane_edges(axis: Axis) -> Floats:
    return np.array(sorted({*axis.scale.linear, axis.scale.end} - {0, 1}))
