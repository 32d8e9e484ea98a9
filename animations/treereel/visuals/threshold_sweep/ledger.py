"""The sum behind the candidate under the knife: a bar for each group, and the arithmetic in a column."""

import numpy as np

from treereel.components.mix_bar import mix_bar
from treereel.components.pen import BODY, FLOOR, LARGE, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.visuals.threshold_sweep.content import Side, Sweep

MOST_LINES, WIDEST_NAME = 5, 170


class Ledger:
    @staticmethod
    def height(sweep: Sweep) -> float:
        return 310 + 40 * (min(sweep.scan.question(0).n_branches, MOST_LINES) - 2)

    def __init__(self, pen: Pen, box: Box, sweep: Sweep) -> None:
        self.pen, self.sweep, self.words = pen, sweep, pen.words
        self._total = pen.words.amount.printed(sweep.weight)
        self._strip, rest = box.take_top(38, gap=10)
        first = self._entries(0)
        *self._lines, self._result = rest.rows(*[1] * (len(first) + 1), 1.25)
        root = sweep.stump.root
        whole = Side(1, root.n, self._total, sweep.spread, root.weighted_counts, 0)
        self._digits = len(pen.words.numbers.fixed(self._total, pen.words.amount.decimals))
        self._size = pen.fitting_size(self._term(whole), box.width * 0.45, BODY)
        names = max(pen.width(name, self._size) for name in (pen.words.say("all"), *dict(first)))
        self._margins = min(names, WIDEST_NAME) + 18, pen.width(self._term(whole), self._size) + 22
        self._whole = whole

    @group("ledger")
    def before(self) -> Marks:
        """All the rows, uncut."""
        heading = self.words.say(f"{self.sweep.heading}_groups")
        line = self._line(0, self.words.say("all"), self._whole, self.sweep.write(self.sweep.spread))
        return [self.pen.heading(heading, self._strip), *line]

    @group("ledger")
    def after(self, index: int) -> Marks:
        pen, box = self.pen, self._result
        marks: Marks = []
        entries = self._entries(index)
        for row, (name, side) in enumerate(entries, 1):
            marks += self._line(row, name, side, self._term(side))
        rule = paths.line(box.right - self._margins[1] + 16, box.top + 4, box.right, box.top + 4)
        text, y = self._outcome(index, [side for _, side in entries]), box.y + 4
        size = pen.fitting_size(text, box.width, LARGE, bold=True)
        result = pen.text(text, box.right, y, size, pen.theme.best, bold=True, align="right", room=box.width)
        marks += [Shape(rule, stroke=pen.theme.quiet), result]
        if self.sweep.numeric:
            mse = f"MSE {self.words.numbers.plain(float(self.sweep.scan.sse[index]) / self.sweep.weight)}"
            note = pen.text(mse, box.left, y, self._size, pen.theme.quiet, align="left")
            marks += [note] if note.box.right + 16 < result.box.left else []
        return marks

    def spotlight(self, branch: int) -> Marks:
        box = self._lines[1 + branch].inset(-10, 1)
        return [Shape(paths.rounded(box, 12), stroke=self.pen.theme.attention, width=4)]

    def _entries(self, index: int) -> list[tuple[str, Side]]:
        """The groups by name, with their weights as printed. Of too many, the lightest share a line."""
        question, sides = self.sweep.scan.question(index), self.sweep.sides(index)
        names = [self.words.answer_at(question, side.branch) for side in sides]
        if len(sides) > MOST_LINES:
            ranked = sorted(sides, key=lambda side: -side.weight)
            sides, rest = (
                sorted(ranked[: MOST_LINES - 1], key=lambda side: side.branch),
                ranked[MOST_LINES - 1 :],
            )
            names = [*(names[side.branch] for side in sides), self.words.say("other_groups", n=len(rest))]
            sides = [side._replace(branch=at) for at, side in enumerate([*sides, self._pooled(rest)])]
        weights = self.words.amount.parts(side.weight for side in sides)
        return [
            (name, side._replace(weight=weight))
            for name, side, weight in zip(names, sides, weights, strict=True)
        ]

    def _pooled(self, sides: list[Side]) -> Side:
        """With the spread that makes its term the sum of theirs."""
        weight = sum(side.weight for side in sides)
        spread = sum(side.spread * (1 if self.sweep.numeric else side.weight / weight) for side in sides)
        return Side(
            0, sum(side.n for side in sides), weight, spread, np.sum([s.counts for s in sides], axis=0), 0
        )

    def _line(self, row: int, name: str, side: Side, term: str) -> Marks:
        pen, box = self.pen, self._lines[row]
        bar = box.trim(left=self._margins[0], right=self._margins[1]).inset(0, max(box.height - 42, 8) / 2)
        marks: Marks = [
            pen.text(name, box.left, box.y, self._size, pen.theme.quiet, align="left", room=WIDEST_NAME),
            pen.text(term, box.right, box.y, self._size, align="right"),
        ]
        if bar.width < FLOOR:
            return marks
        if not self.sweep.numeric:
            return marks + mix_bar(
                pen, bar, self.words.amount.parts(side.counts, side.weight), total=self._total, numbered=True
            )
        filled = bar._replace(right=bar.left + bar.width * side.spread / self.sweep.spread)
        return [
            *marks,
            Shape(
                paths.rectangles(filled), pen.theme.tint(pen.theme.fit, 0.55) if row else pen.theme.neutral
            ),
        ]

    def _term(self, side: Side) -> str:
        spread = self.sweep.write(side.spread)
        if self.sweep.numeric:
            return f"+ {spread}" if side.branch else spread
        count, total = map(self.words.amount, (side.weight, self._total))
        return (
            f"− {count.rjust(self._digits, chr(0x2007))}/{total} × {spread}"  # padded with digit-wide spaces
        )

    def _outcome(self, index: int, sides: list[Side]) -> str:
        write, score = self.sweep.write, self.sweep.scores[index]
        if self.sweep.numeric:
            name, worked = "sum", sum(write.printed(side.spread) for side in sides)
        else:
            remaining = sum(side.weight / self._total * write.printed(side.spread) for side in sides)
            name, worked = "gain", write.printed(self.sweep.spread) - remaining
        return f"{self.words.say(name)} {write.equals(worked, score)} {write(score)}"
