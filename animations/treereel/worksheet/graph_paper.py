"""Lines to draw by, on any chart."""

import math

import numpy as np

from treereel.cart.arrays import Floats
from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.graphics import paths
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, group


@group("graph-paper")
def graph_paper(chart: Chart) -> Marks:
    plot, theme = chart.plot, chart.pen.theme
    marks: Marks = []
    across = _lines(chart, chart.x, plot.width, True)
    up = _lines(chart, chart.y, plot.height, False) if chart.y else (np.zeros(0), np.zeros(0))
    for xs, ys, colour in zip(across, up, (theme.grid, mix(theme.grid, theme.quiet, 0.35)), strict=True):
        lines = [paths.line(x, plot.top, x, plot.bottom) for x in (plot.left + xs * plot.width).tolist()]
        lines += [paths.line(plot.left, y, plot.right, y) for y in (plot.bottom - ys * plot.height).tolist()]
        marks.append(Shape(paths.join(lines), stroke=colour, width=1.1))
    return [*marks, Shape(paths.rectangles(plot), stroke=theme.quiet, width=1.5)]


def _lines(chart: Chart, axis: Axis, length: float, across: bool) -> tuple[Floats, Floats]:
    """As shares of the axis: fine ones at round values, and stronger ones at ticks or between categories."""
    if axis.names:
        return np.zeros(0), np.arange(1, len(axis.names)) / len(axis.names)
    ticks = np.array([tick.share for tick in axis.ticks(chart.pen, length, across)])
    if len(ticks) < 2:
        return np.zeros(0), ticks
    step = (ticks[1] - ticks[0]) * (axis.scale.high - axis.scale.low)
    parts = 4 if round(step / 10 ** math.floor(math.log10(step * 1.001))) == 2 else 5
    fine = np.arange(-parts, parts * len(ticks) + 1) * (ticks[1] - ticks[0]) / parts + ticks[0]
    return fine[(fine > 0) & (fine < 1)], ticks
