"""The sum behind the candidate under the knife: a bar for each group, and the arithmetic in a column."""

from treereel.components.mix_bar import mix_bar
from treereel.components.pen import BODY, FLOOR, LARGE, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.visuals.threshold_sweep.content import Side, Sweep


class Ledger:
    HEIGHT = 310

    def __init__(self, pen: Pen, box: Box, sweep: Sweep) -> None:
        self.pen, self.sweep, self.words, self._total = pen, sweep, pen.words, len(sweep.samples)
        self._strip, rest = box.take_top(38, gap=10)
        *self._lines, self._result = rest.rows(1, 1, 1, 1.25)
        whole = Side(False, self._total, sweep.spread, sweep.stump.root.counts, 0)
        self._size = pen.fitting_size(self._term(whole), box.width * 0.45, BODY)
        names = max(pen.width(pen.words.say(key), self._size) for key in ("all", "yes", "no"))
        self._margins = names + 18, pen.width(self._term(whole), self._size) + 22
        self._whole = whole

    @group("ledger")
    def before(self) -> Marks:
        """All the rows, uncut."""
        heading = self.words.say(f"{self.sweep.heading}_groups")
        line = self._line(0, self.words.say("all"), self._whole, self.sweep.write(self.sweep.spread))
        return [self.pen.heading(heading, self._strip), *line]

    @group("ledger")
    def after(self, index: int) -> Marks:
        question, pen, box = self.sweep.scan.question(index), self.pen, self._result
        marks: Marks = []
        for row, side in enumerate(self.sweep.sides(index), 1):
            marks += self._line(row, self.words.answer(question, side.left), side, self._term(side))
        rule = paths.line(box.right - self._margins[1] + 16, box.top + 4, box.right, box.top + 4)
        text, y = self._outcome(index), box.y + 4
        size = pen.fitting_size(text, box.width, LARGE, bold=True)
        result = pen.text(text, box.right, y, size, pen.theme.best, bold=True, align="right", room=box.width)
        marks += [Shape(rule, stroke=pen.theme.quiet), result]
        if self.sweep.numeric:
            mse = f"MSE {self.words.numbers.plain(float(self.sweep.scan.sse[index]) / self._total)}"
            note = pen.text(mse, box.left, y, self._size, pen.theme.quiet, align="left")
            marks += [note] if note.box.right + 16 < result.box.left else []
        return marks

    def spotlight(self, left: bool) -> Marks:
        box = self._lines[1 if left else 2].inset(-10, 1)
        return [Shape(paths.rounded(box, 12), stroke=self.pen.theme.attention, width=4)]

    def _line(self, row: int, name: str, side: Side, term: str) -> Marks:
        pen, box = self.pen, self._lines[row]
        bar = box.trim(left=self._margins[0], right=self._margins[1]).inset(0, max(box.height - 42, 8) / 2)
        marks: Marks = [
            pen.text(name, box.left, box.y, self._size, pen.theme.quiet, align="left"),
            pen.text(term, box.right, box.y, self._size, align="right"),
        ]
        if bar.width < FLOOR:
            return marks
        if not self.sweep.numeric:
            return marks + mix_bar(pen, bar, side.counts, total=self._total, numbered=True)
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
            return spread if side.left else f"+ {spread}"
        count, total = (self.words.numbers.fixed(n, 0) for n in (side.n, self._total))
        return f"− {count.rjust(len(total), chr(0x2007))}/{total} × {spread}"  # padded with digit-wide spaces

    def _outcome(self, index: int) -> str:
        write, sides, score = self.sweep.write, self.sweep.sides(index), self.sweep.scores[index]
        if self.sweep.numeric:
            name, worked = "sum", sum(write.printed(side.spread) for side in sides)
        else:
            remaining = sum(side.n / self._total * write.printed(side.spread) for side in sides)
            name, worked = "gain", write.printed(self.sweep.spread) - remaining
        return f"{self.words.say(name)} {write.equals(worked, score)} {write(score)}"
