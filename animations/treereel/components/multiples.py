"""Small multiples: a grid of charts on shared axes, each under its own heading."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from treereel.cart import Question
from treereel.components.axis import Axis
from treereel.components.chart import TICK_STRIP, Chart
from treereel.components.pen import BODY, FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group

GAP, ROW_GAP, LINE = 40, 14, 30


class Heading(NamedTuple):
    name: str
    note: str = ""  # beside the name if there is room, or else below it
    question: Question | None = None  # in place of a note; its threshold is never cut short

    def note_in(self, pen: Pen, room: float = math.inf) -> str:
        return pen.question(self.question, room, FLOOR, bold=False) if self.question else self.note


def multiples(
    pen: Pen,
    box: Box,
    x: Axis,
    y: Axis | None,
    headings: Sequence[Heading],
    aspect: float = 2.0,
    *,
    bare: bool = False,
) -> tuple[Marks, list[Chart]]:
    """The headings, grounds and axes, and the charts to draw in. `aspect` is the shape that suits a panel.

    `bare` leaves out grounds and axes, for panels that are filled first and get `chart.axes()` on top.
    """
    count = len(headings)

    def awkwardness(columns: int) -> float:
        rows = math.ceil(count / columns)
        shape, gaps = box.width / columns / (box.height / rows), rows * columns - count
        return abs(math.log(shape / aspect)) + 4 * gaps / count

    columns = min(range(1, count + 1), key=awkwardness)
    whole = Chart(pen, box, x, y)
    bare_x, bare_y = replace(x, title=""), y and replace(y, title="")
    rows = whole.plot._replace(top=box.top + 6).rows(*[1] * math.ceil(count / columns), gap=ROW_GAP)
    cells = [cell for row in rows for cell in row.columns(*[1] * columns, gap=GAP)][:count]
    size, lines = _heading_style(pen, headings, cells[0].width)
    marks, charts = whole.titles(), []
    for index, (cell, heading) in enumerate(zip(cells, headings, strict=True)):
        strip, plot = cell.take_top(lines * LINE, gap=6)
        lowest, leftmost = index + columns >= count, index % columns == 0
        # A panel above a gap in the last row has room for its own ticks there.
        around = plot.trim(left=-GAP / 2 + 4, right=-GAP / 2 + 4, bottom=-TICK_STRIP)
        chart = Chart(pen, around, bare_x, bare_y, plot=plot, x_labels=lowest, y_labels=leftmost)
        if not bare:
            marks += [Shape(paths.rectangles(plot), pen.theme.panel), *chart.grid(), *chart.axes()]
        marks += _heading(pen, strip, heading, size, lines)
        charts.append(chart)
    return marks, charts


def _heading_style(pen: Pen, headings: Sequence[Heading], room: float) -> tuple[int, int]:
    """The text's size, and its number of lines."""
    texts = [(heading.name, heading.note_in(pen)) for heading in headings]
    for size in range(BODY if len(headings) <= 4 else 24, FLOOR - 1, -1):
        if all(pen.width(name, size, True) + pen.width(note, size) + 16 <= room for name, note in texts):
            return size, 1
    return 24, 1 + any(note for _, note in texts)


@group("heading")
def _heading(pen: Pen, strip: Box, heading: Heading, size: int, lines: int) -> Marks:
    y, quiet, room = strip.top + LINE / 2, pen.theme.quiet, strip.width
    marks: Marks = [
        pen.text(
            heading.name,
            strip.left,
            y,
            pen.fitting_size(heading.name, room, size, True),
            bold=True,
            align="left",
            room=room,
        )
    ]
    note = heading.note_in(pen, room)
    if note and lines == 1:
        marks.append(pen.text(note, strip.right, y, size, quiet, align="right"))
    elif note:
        marks.append(pen.text(note, strip.left, y + LINE, FLOOR, quiet, align="left", room=room))
    return marks
