"""A few rows of the table, with as many of its features as fit, and the target last."""

from collections.abc import Sequence

import numpy as np

from treereel.components.dots import Palette
from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, named, phase
from treereel.visuals.table_tour.content import Tour

SIZE, PADDING, LOWEST_ROW, HIGHEST_ROW, TAG = 26, 36, 46, 70, 48
WIDEST_COLUMN, GAP = 330, 20


class ExampleRows:
    def __init__(self, pen: Pen, box: Box, tour: Tour) -> None:
        self.pen, words, dataset = pen, pen.words, pen.words.dataset
        self._tags, box = box.take_top(TAG)
        count = max(min(len(tour.rows), int(box.height // LOWEST_ROW) - 2), 1)
        self.rows = sorted(tour.rows[:count].tolist())
        self._hidden = len(dataset.y) - len(self.rows)
        lines = len(self.rows) + 1 + bool(self._hidden)
        box = box.take_top(min(box.height, HIGHEST_ROW * lines))[0]
        self._strips = box.rows(*[1] * lines)
        target = [words.target, *(words.bare_outcome(dataset.y[row]) for row in self.rows)]
        if dataset.classes is None:
            target[1:] = [words.numbers.exact(_readable(dataset.y[row])) for row in self.rows]
            target[0] = words.target_axis
        self._columns = [*self._features(tour.asked, box.width - self._width(target) - GAP), target]
        widths = [self._width(column) for column in self._columns]
        share = min(box.width - GAP, sum(widths) * 2.2)
        box = box.inset((box.width - GAP - share) / 2, 0)
        self.features, self.target = box.columns(sum(widths[:-1]), widths[-1], gap=GAP)
        self._cells = [*self.features.columns(*widths[:-1]), self.target]

    @group("table")
    def marks(self, shown: float) -> Marks:
        """The lines arrive from the top."""
        marks: Marks = []
        for at in range(len(self._strips)):
            marks += faded(self._line(at), phase(shown * (len(self._strips) + 2) - at, -1, 2))
        return marks

    def frame(self, box: Box, name: str, colour: str) -> Marks:
        """Around the features or the target, with a tag above."""
        bounds = self._tags._replace(left=self.features.left, right=self.target.right)
        tag = self.pen.pill(name, box.x, bounds.y - 4, SMALL, fill=colour, within=bounds)
        return [Shape(paths.rounded(box, 14), stroke=colour, width=4), *tag]

    def _features(self, asked: Sequence[int], room: float) -> list[list[str]]:
        """In the table's order. Those that do not fit are counted in a column of their own."""
        words, x = self.pen.words, self.pen.words.dataset.x
        more = [words.say("more", n=len(asked)), *["…"] * len(self.rows)]
        columns: dict[int, list[str]] = {}
        for feature in asked:
            column = [
                words.feature(feature),
                *(words.value(feature, _readable(x[row, feature])) for row in self.rows),
            ]
            room -= self._width(column)
            if columns and room < self._width(more) * (feature != asked[-1]):
                break
            columns[feature] = column
        more[0] = words.say("more", n=len(asked) - len(columns))
        return [columns[feature] for feature in sorted(columns)] + [more] * (len(columns) < len(asked))

    def _width(self, column: Sequence[str]) -> float:
        widest = max(self.pen.width(text, SIZE, bold=not at) for at, text in enumerate(column))
        return min(widest + PADDING, WIDEST_COLUMN)

    def _line(self, at: int) -> Marks:
        pen, theme, strip = self.pen, self.pen.theme, self._strips[at]
        if at > len(self.rows):
            text = pen.words.say("more_rows", rows=pen.words.rows(self._hidden))
            room = self.features.width - PADDING
            return [pen.text(text, self.features.x, strip.y, FLOOR, theme.quiet, room=room)]
        marks: Marks = []
        for column, across in zip(self._columns, self._cells, strict=True):
            cell, ground = across._replace(top=strip.top, bottom=strip.bottom), None
            if at and across is self.target:
                ground = Palette(pen).pale(pen.words.dataset.y[self.rows[at - 1]])
                marks.append(pen.card(cell.inset(8, 4), ground))
            colour = theme.quiet if column[at] == pen.words.say("blank") else None
            room = cell.width - PADDING + 8
            marks.append(
                pen.text(column[at], cell.x, cell.y, SIZE, colour, bold=not at, room=room, on=ground)
            )
        rule = paths.line(self.features.left, strip.bottom, self.features.right, strip.bottom)
        marks.append(Shape(rule, stroke=theme.grid if at else theme.quiet, width=1.5))
        return named(marks, f"row-{self.rows[at - 1]}" if at else "header")


def _readable(value: float) -> float:
    """As it was typed; but a computed value, such as 6.984126984, to six digits and all its whole ones."""
    typed = float(f"{value:.12g}")
    if float(f"{value:.9g}") == typed or not np.isfinite(value):
        return typed
    return float(f"{value:.{max(6, len(str(int(abs(value)))))}g}")
