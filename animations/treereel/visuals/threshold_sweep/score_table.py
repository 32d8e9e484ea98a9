"""A few candidates' squared errors as a table, which tells apart numbers that a curve cannot."""

from treereel.components.pen import BODY, FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group
from treereel.visuals.threshold_sweep.content import Sweep

GAP = 22


class ScoreTable:
    @staticmethod
    def height(sweep: Sweep, most: float) -> float:
        return max(min(52 * (len(sweep.scan) + 1), most), 29 * (len(sweep.scan) + 1))

    def __init__(self, pen: Pen, box: Box, sweep: Sweep) -> None:
        self.pen, self._boxes = pen, box.rows(*[1] * (len(sweep.scan) + 1))
        self._inside = box.inset(14, 0)
        say, mse = pen.words.say, pen.words.numbers.apart(sweep.scan.sse / sweep.weight, 4)
        rows = [[pen.words.feature(0), f"{say('yes')} + {say('no')}", say("sum"), "MSE"]]
        for index, total in enumerate(sweep.scores.tolist()):
            question, write = sweep.scan.question(index), sweep.write
            sides = sweep.sides(index)[:: 1 if pen.words.yes_is_left(question) else -1]
            sign = write.equals(sum(write.printed(side.spread) for side in sides), total)
            terms = " + ".join(write(side.spread) for side in sides)
            mean_error = mse(sweep.scan.sse[index] / sweep.weight)
            rows.append([pen.words.test(question), f"{terms} {sign}", write(total), mean_error])
        # Where the sums are too large or small to read, so are their means.
        self._fit(
            [row[:3] for row in rows] if sweep.in_percent else rows, int(min(BODY, self._boxes[0].height - 7))
        )

    def header(self) -> Marks:
        box = self._boxes[0]
        rule = Shape(paths.line(box.left, box.bottom, box.right, box.bottom), stroke=self.pen.theme.grid)
        return [rule, *self._row(0, self.pen.theme.quiet)]

    def filled(self, count: float) -> Marks:
        return [mark for row in range(1, len(self._rows)) for mark in faded(self._row(row), count - row + 1)]

    def line(self, index: int) -> Marks:
        return self._row(index + 1)

    def highlight(self, index: float, colour: str) -> Marks:
        box = self._boxes[1].shift(0, index * self._boxes[1].height).inset(0, 1.5)
        return [Shape(paths.rounded(box, 10), self.pen.theme.tint(colour, 0.2))]

    def _fit(self, rows: list[list[str]], largest: int) -> None:
        """Smaller text first, then fewer columns."""
        for columns in ((0, 1, 2, 3), (0, 2, 3), (0, 2)):
            self._rows = [[row[column] for column in columns if column < len(row)] for row in rows]
            for self._size in range(largest, FLOOR - 1, -1):
                widths = [
                    max(self.pen.width(text, self._size) for text in c) for c in zip(*self._rows, strict=True)
                ]
                widths[0] = min(widths[0], self._inside.width * 0.4)
                spare = self._inside.width - sum(widths)
                gap = min(spare / (len(widths) - 1), 70)
                self._rights = [
                    self._inside.right - sum(widths[at + 1 :]) - gap * (len(widths) - at - 1)
                    for at in range(len(widths))
                ]
                self._name_room = self._rights[1] - widths[1] - self._inside.left - GAP
                if gap >= GAP:
                    return

    @group("table")
    def _row(self, row: int, colour: str | None = None) -> Marks:
        (name, *numbers), y, pen = self._rows[row], self._boxes[row].y, self.pen
        marks: Marks = [
            pen.text(name, self._inside.left, y, self._size, colour, align="left", room=self._name_room)
        ]
        return marks + [
            pen.text(text, right, y, self._size, colour, align="right")
            for text, right in zip(numbers, self._rights[1:], strict=True)
        ]
