"""A small table: a name and some numbers in each row, with the winner picked out."""

from collections.abc import Sequence

from treereel.components.pen import BODY, FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group

GAP, PADDING = 26, 14
LOWEST_ROW, HIGHEST_ROW = 34, 96


class NumberTable:
    def __init__(self, pen: Pen, rows: Sequence[Sequence[str]], winner: int | None) -> None:
        """The first row is the header. `winner` counts the others from 0."""
        self.pen, self.rows, self.winner = pen, rows, None if pen.hides_answers else winner

    def width(self, size: float) -> float:
        return sum(self._widths(size)) + GAP * (len(self.rows[0]) - 1) + 2 * PADDING

    @property
    def least_height(self) -> float:
        return LOWEST_ROW * len(self.rows)

    @group("table")
    def marks(self, box: Box) -> Marks:
        """From the top of the box. Where it is narrow the text gets smaller, and then the names shorter."""
        pen, theme = self.pen, self.pen.theme
        box = box.take_top(min(box.height, HIGHEST_ROW * len(self.rows)))[0]
        strips, inside = box.rows(*[1] * len(self.rows)), box.inset(PADDING, 0)
        sizes = range(int(min(BODY, strips[0].height - 10)), FLOOR, -1)
        size = next((size for size in sizes if self.width(size) <= box.width), FLOOR)
        widths = self._widths(size)[1:]
        gap = GAP + max(box.width - self.width(size), 0) / len(widths)
        rights = [inside.right - sum(widths[at:]) - gap * (len(widths) - at) for at in range(len(widths) + 1)]
        rules = paths.join(paths.line(box.left, strip.bottom, box.right, strip.bottom) for strip in strips)
        marks: Marks = [Shape(rules, stroke=theme.grid, width=1.5)]
        for index, ((name, *numbers), strip) in enumerate(zip(self.rows, strips, strict=True), -1):
            won, colour = index == self.winner, theme.quiet if index < 0 else None
            ground = theme.tint(theme.best, 0.2) if won else None
            marks += [pen.card(strip.inset(0, 2), ground)] if won else []
            room = rights[0] - inside.left
            marks.append(
                pen.text(name, inside.left, strip.y, size, colour, align="left", room=room, on=ground)
            )
            marks += [
                pen.text(number, right, strip.y, size, colour, align="right", on=ground)
                for number, right in zip(numbers, rights[1:], strict=True)
            ]
        return marks

    def _widths(self, size: float) -> list[float]:
        columns = zip(*self.rows, strict=True)
        return [max(self.pen.width(text, size) for text in column) for column in columns]
