"""A confusion matrix and a table of scores, with a line of each for every class."""

from collections.abc import Sequence

import numpy as np

from treereel.components.dots import dots
from treereel.components.pen import BODY, FLOOR, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.visuals.scorecard.content import MEASURES, ClassScores

HEADER, FOOTER_LINE, MARKER, GAP = 76, 38, 34, 36
LOWEST_LINE, TALLEST_LINE, NARROWEST_CELL = 30, 260, 27
NAMED_COLUMN = 110  # a narrower column of the matrix is headed by its class's marker alone


class ClassSheet:
    def __init__(self, pen: Pen, scores: ClassScores) -> None:
        self.pen, self.scores, self._classes = pen, scores, range(len(scores.matrix))
        self._names = [pen.words.class_name(index) for index in self._classes]
        parts = pen.words.amount.parts
        self._support = parts(scores.report.support)
        self._printed = np.array(list(map(parts, scores.matrix, self._support)))  # so that its lines add up
        self._widths = {
            column: max(pen.width(self._heading(column)), pen.width(self._count(scores.matrix.sum())), 56)
            + 26
            for column in (*MEASURES, "support")
        }

    def marks(self, box: Box) -> Marks:
        """The two share their lines, unless the box is tall enough for one above the other."""
        longest = max(self.pen.width(text, BODY) for text in (*self._names, self.pen.words.say("actual")))
        names = min(longest + MARKER + 20, max(box.width * 0.22, 230 if box.height > box.width else 0))
        if box.height > box.width:
            upper, lower = box.rows(1.2, 1, gap=GAP)
            matrix, table = self._lines(upper), self._lines(lower.trim(bottom=2 * FOOTER_LINE))
            named = self._line_names(matrix, names, "actual") + self._line_names(table, names, "class")
            split = lower.left + names
            return (
                named
                + self._matrix([line.trim(left=names) for line in matrix])
                + self._table([line._replace(left=split) for line in table], list(self._widths), lower)
            )
        columns, room = list(self._widths), box.width - names - GAP
        for spared in ("support", "recall", "precision"):
            if sum(map(self._widths.__getitem__, columns)) + NARROWEST_CELL * len(self._classes) > room:
                columns.remove(spared)
        needed = sum(map(self._widths.__getitem__, columns))
        split = box.right - max(needed, min(needed * 1.5, room - 200 * len(self._classes)))
        roomy = box.height - HEADER - 2 * FOOTER_LINE >= LOWEST_LINE * len(self._classes)
        lines = self._lines(box.trim(bottom=2 * FOOTER_LINE * roomy))
        return (
            self._line_names(lines, names, "actual")
            + self._matrix([line._replace(left=box.left + names, right=split - GAP) for line in lines])
            + self._table([line._replace(left=split) for line in lines], columns, box)
        )

    def _lines(self, box: Box) -> list[Box]:
        height = min(box.height - HEADER, TALLEST_LINE * len(self._classes))
        return box.trim(top=HEADER).take_top(height)[0].rows(*[1] * len(self._classes))

    @group("class-names")
    def _line_names(self, lines: Sequence[Box], width: float, heading: str) -> Marks:
        pen, first = self.pen, lines[0]
        size = BODY if first.height > 44 else FLOOR
        marks: Marks = [
            pen.heading(
                pen.words.say(heading), Box(first.left, first.top - 40, first.left + width - 8, first.top)
            )
        ]
        names = pen.shorten_apart(self._names, width - MARKER - 12, size)
        for index, name, line in zip(self._classes, names, lines, strict=True):
            marks += self._marker(index, line.left + 12, line.y)
            marks.append(pen.text(name, line.left + MARKER, line.y, size, align="left"))
        return marks

    @group("matrix")
    def _matrix(self, lines: Sequence[Box]) -> Marks:
        pen, first, count = self.pen, lines[0], len(self._classes)
        heading = pen.words.say("predicted")
        marks: Marks = [
            pen.text(heading, first.x, first.top - HEADER + 16, BODY, bold=True, room=first.width)
        ]
        width, y = first.width / count, first.top - 20
        names = pen.shorten_apart(self._names, width - MARKER - 10)
        bare = list(map(pen.words.bare_class, self._classes))  # the lines' names say which target it is
        if names != self._names and max(map(pen.width, bare)) <= width - MARKER - 10:
            names = bare
        elif width < NAMED_COLUMN * (1 if names == self._names else 1.6):
            names = [""] * count
        for index, name, column in zip(self._classes, names, first.columns(*[1] * count), strict=True):
            label = pen.text(name, column.x + MARKER / 2 - 4, y)
            marks += (
                [*self._marker(index, label.box.left - 20, y), label]
                if name
                else self._marker(index, column.x, y)
            )
        longest = max(map(self._count, self._printed.ravel()), key=len)
        size = pen.fitting_size(longest, width - 12, max(min(first.height * 0.42, 52), FLOOR), bold=True)
        for actual, line in zip(self._classes, lines, strict=True):
            for predicted, cell in zip(self._classes, line.columns(*[1] * count), strict=True):
                marks += self._cell(cell.inset(3 if count < 9 else 1), actual, predicted, size)
        return marks

    def _cell(self, cell: Box, actual: int, predicted: int, size: float) -> Marks:
        """Green on the diagonal and gold off it, the deeper the more of the class's rows it holds."""
        pen, theme, count = self.pen, self.pen.theme, self._printed[actual, predicted]
        share = count / (self.scores.report.support[actual] or 1)
        hue = theme.best if actual == predicted else theme.attention
        fill = theme.tint(hue, 0.2 + 0.4 * share) if count else theme.panel
        ink = None if count else theme.quiet
        label = pen.text(self._count(count), cell.x, cell.y, size, ink, bold=bool(count), on=fill)
        wanted = label.length <= cell.width and (count or len(self._classes) < 9)
        return [Shape(paths.rounded(cell, min(cell.height / 6, 12)), fill), *([label] if wanted else [])]

    @group("table")
    def _table(self, lines: Sequence[Box], columns: Sequence[str], within: Box) -> Marks:
        pen, report, first, last = self.pen, self.scores.report, lines[0], lines[-1]
        rights = [cell.right - 6 for cell in first.columns(*map(self._widths.__getitem__, columns))]

        def write(values: dict[str, float] | None, y: float, size: float, colour: str | None = None) -> Marks:
            texts = [self._entry(column, values[column]) if values else "—" for column in columns]
            return [
                pen.text(t, x, y, size, colour, align="right") for t, x in zip(texts, rights, strict=True)
            ]

        marks: Marks = [
            pen.text(self._heading(column), x, first.top - 20, colour=pen.theme.quiet, align="right")
            for column, x in zip(columns, rights, strict=True)
        ]
        rules = [paths.line(first.left, y, first.right, y) for y in (first.top, *(b.bottom for b in lines))]
        marks.append(Shape(paths.join(rules), stroke=pen.theme.grid, width=1.5))
        for index, line in zip(self._classes, lines, strict=True):
            values = {name: float(column[index]) for name, column in report._asdict().items()}
            values["support"] = self._support[index]
            marks += write(
                values if self.scores.occurring[index] else None, line.y, BODY if line.height > 44 else FLOOR
            )
        if within.bottom - last.bottom > 2 * FOOTER_LINE - 1:
            for at, (kind, values) in enumerate(self.scores.averages.items()):
                y, room = last.bottom + (at + 0.6) * FOOTER_LINE, first.left - within.left
                marks.append(
                    pen.text(
                        pen.words.say(kind), first.left, y, SMALL, pen.theme.quiet, align="right", room=room
                    )
                )
                marks += write(values | {"support": float(report.support.sum())}, y, SMALL, pen.theme.quiet)
        return marks

    def _heading(self, column: str) -> str:
        return self.pen.words.say(
            "support_weight" if column == "support" and self.scores.by_weight else column
        )

    def _entry(self, column: str, value: float) -> str:
        return self._count(value) if column == "support" else self.pen.words.numbers.fixed(value, 2)

    def _count(self, rows: float) -> str:
        return self.pen.words.amount(rows)

    def _marker(self, index: int, x: float, y: float) -> Marks:
        return dots(self.pen, np.array([(x, y)]), 9, self.pen.theme.of_class(index), marker=index)
