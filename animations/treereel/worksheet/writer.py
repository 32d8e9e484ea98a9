"""The pieces of a printed page: paragraphs, ruled tables, lines for answers and room to work."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from treereel.cart.arrays import Floats
from treereel.components.pen import LEADING, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.flow import Block
from treereel.graphics.marks import Marks, Shape, named
from treereel.story.words import Words
from treereel.worksheet.arithmetic import tidy

TEXT, HEADING = 26, 31  # 11 and 13 points
GAP, PADDING = 16, 14
PRINTED_ROW, WRITTEN_ROW = 42, 56  # handwriting needs 8 mm
MOST_CELL_LINES = 4
Table = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Writer:
    """Its blocks start at x = 0, and stay on one page with the block after them unless they say otherwise."""

    pen: Pen
    width: float
    answers: bool

    @property
    def words(self) -> Words:
        return self.pen.words

    def text(
        self, text: str, size: float = TEXT, *, bold: bool = False, indent: float = 0, after: float = GAP / 2
    ) -> Block:
        lines, line = self.pen.wrap(text, self.width - indent, size, bold), size * 1.4
        marks: Marks = [
            self.pen.text(one, indent, (at + 0.5) * line, size, bold=bold, align="left")
            for at, one in enumerate(lines)
        ]
        return Block(named(marks, "text"), len(lines) * line + after, True)

    def working(self, heading: str, lines: Sequence[str]) -> list[Block]:
        """A passage of the key, after which a page may end."""
        blocks = [self.text(heading, SMALL, bold=True, after=0)] if heading else []
        blocks += [self.text(line, SMALL, indent=2 * GAP * bool(heading), after=0) for line in lines]
        return [
            *(block._replace(marks=named(block.marks, "working")) for block in blocks),
            Block([], GAP / 2),
        ]

    def answer(self, name: str, answer: str) -> Block:
        """A line to write on, or the answer in its place."""
        if self.answers:
            block = self.text(f"{name} {answer}", bold=True)
            return block._replace(marks=named(block.marks, "answer"))
        label = self.pen.text(
            name, 0, WRITTEN_ROW - TEXT / 2, TEXT, bold=True, align="left", room=self.width * 0.6
        )
        start = label.box.right + GAP
        rule = paths.line(start, WRITTEN_ROW, min(start + 520, self.width), WRITTEN_ROW)
        return Block([label, Shape(rule, stroke=self.pen.theme.text, width=1.5)], WRITTEN_ROW + GAP, True)

    def room(self, lines: int) -> list[Block]:
        """At least so many ruled lines to work on. The key needs none."""
        ruled = partial(_ruled, self.width, self.pen.theme.grid)
        return [] if self.answers else [Block([], lines * WRITTEN_ROW + GAP, True, ruled)]

    def picture(self, marks: Marks, height: float) -> Block:
        return Block(marks, height + GAP, True)

    def form(self, header: Sequence[str], rows: Table, given: int = 1, stressed: int | None = None) -> Block:
        """A table to fill in. The student's has only the first `given` cells of each row."""
        if self.answers:
            return self._ruled_table([header, *rows], "form", PRINTED_ROW, fill=True, stressed=stressed)
        blanked = [[*row[:given], *[""] * (len(row) - given)] for row in rows]
        return self._ruled_table([header, *blanked], "form", WRITTEN_ROW, fill=True)

    def data(self, columns: Table) -> list[Block]:
        """Each column starts with its name. To save height they lie on their sides, in one strip or two."""
        middle = 1 + len(columns[0]) // 2
        halves: list[Table] = [
            [one[:middle] for one in columns],
            [[one[0], *one[middle:]] for one in columns],
        ]
        for strips in ([columns], halves):
            if all(sum(self._widths(strip, sideways=True)) <= self.width for strip in strips):
                return [
                    self._ruled_table(strip, f"data/sideways/strip-{at}", PRINTED_ROW, sideways=True)
                    for at, strip in enumerate(strips)
                ]
        return [self.upright(list(zip(*columns, strict=True)))]

    def upright(self, rows: Table) -> Block:
        return self._ruled_table(rows, "data", PRINTED_ROW)

    def columns(self, x: Floats, features: Sequence[int], y: Floats | None = None) -> list[list[str]]:
        words, columns = self.words, []
        for at in features:
            named_values = words.dataset.features[at].categories is not None
            cells = (words.category(at, value) if named_values else self.number(value) for value in x[:, at])
            columns.append([words.feature_axis(at), *cells])
        if y is not None:
            columns.append(
                [words.target_axis, *map(words.bare_class if words.dataset.classes else self.number, y)]
            )
        return columns

    def number(self, value: float) -> str:
        return self.words.numbers.exact(tidy(value))

    def _widths(self, rows: Table, sideways: bool = False) -> list[float]:
        return [
            max(
                self.pen.width(text, SMALL, not (at if sideways else line))
                for line, text in enumerate(column)
            )
            + 2 * PADDING
            for at, column in enumerate(zip(*rows, strict=True))
        ]

    def _longer_half(self, heading: str) -> str:
        lines = self.pen.wrap_name(
            heading, 0.6 * self.pen.width(heading, SMALL, True), SMALL, MOST_CELL_LINES
        )
        return max(lines, key=self.pen.width, default="")

    def _fitted(self, wanted: Sequence[float], fill: bool) -> Floats:
        """The widest columns give way first. To `fill` the page, the narrowest grow first."""
        widths: Floats = np.array(wanted)
        if sum(wanted) <= self.width and not fill:
            return widths + min((self.width - sum(wanted)) / len(widths), 2 * GAP)
        levels = np.linspace(0, self.width, 500)[:, None]
        options: Floats = (
            np.minimum(widths, levels) if widths.sum() > self.width else np.maximum(widths, levels)
        )
        widths = np.array(options[options.sum(axis=1) <= self.width][-1], dtype=np.float64)
        widths *= self.width / widths.sum()
        return widths

    def _ruled_table(
        self,
        rows: Table,
        name: str,
        least: float,
        *,
        sideways: bool = False,
        fill: bool = False,
        stressed: int | None = None,
    ) -> Block:
        pen, theme = self.pen, self.pen.theme
        wanted = self._widths(rows, sideways)
        if sum(wanted) > self.width:  # the headings wrap before any value does
            wanted = self._widths([[self._longer_half(text) for text in rows[0]], *rows[1:]])
        edges = np.append(0, self._fitted(wanted, fill).cumsum()).tolist()
        marks: Marks = []
        tops = [0.0]
        for line, row in enumerate(rows):
            bold = [not (at if sideways else line) or line - 1 == stressed for at in range(len(row))]
            cells = [
                pen.wrap(text, right - left - PADDING, SMALL, heavy, MOST_CELL_LINES) if text else []
                for text, heavy, left, right in zip(row, bold, edges, edges[1:], strict=False)
            ]
            height = max(least if line else PRINTED_ROW, max(map(len, cells)) * SMALL * LEADING + 10)
            for at, texts in enumerate(cells):
                x, y = (
                    (edges[at] + edges[at + 1]) / 2,
                    tops[-1] + (height - (len(texts) - 1) * SMALL * LEADING) / 2,
                )
                labels = (
                    pen.text(text, x, y + n * SMALL * LEADING, bold=bold[at]) for n, text in enumerate(texts)
                )
                marks += named(labels, f"cell-{line}-{at}")
            tops.append(tops[-1] + height)
        whole = Box(0, 0, edges[-1], tops[-1])
        shaded = [whole._replace(right=edges[1]) if sideways else whole._replace(bottom=tops[1])]
        shaded += (
            [] if stressed is None else [whole._replace(top=tops[stressed + 1], bottom=tops[stressed + 2])]
        )
        rules = [paths.line(x, 0, x, whole.bottom) for x in edges] + [
            paths.line(0, y, whole.right, y) for y in tops
        ]
        under: Marks = [
            Shape(paths.rectangles(shaded), theme.panel),
            Shape(paths.join(rules), stroke=theme.quiet, width=1.2),
        ]
        return Block(named(under + marks, name), whole.bottom + GAP, True)


def _ruled(width: float, colour: str, height: float) -> Marks:
    heights = np.arange(WRITTEN_ROW, height, WRITTEN_ROW).tolist()
    lines = paths.join(paths.line(0, y, width, y) for y in heights)
    return [Shape(lines, stroke=colour, width=1.2, group="room")]
