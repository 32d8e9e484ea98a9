"""How many candidates each number of questions can search: a table, with a square for each candidate."""

import numpy as np

from treereel.components.number_table import HIGHEST_ROW, PADDING, NumberTable
from treereel.components.pen import BODY, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, named, phase
from treereel.visuals.twenty_questions.content import MILLION, questions_for

LINES, MOST_SQUARES, LOWEST_ROW, TAIL = 2, 64, 40, 50


class Doubling:
    def __init__(self, pen: Pen, box: Box, items: int) -> None:
        self.pen, self.box, words = pen, box, pen.words
        wanted = dict.fromkeys([items, MILLION, 2, 4, 8, 16, 32, 64, 1024])
        self.sizes = sorted(list(wanted)[: max(int(box.height / LOWEST_ROW) - 1, 3)])
        self.rows = [[words.say("candidates"), words.say("questions")]]
        self.rows += [[words.numbers.fixed(size, 0), str(questions_for(size))] for size in self.sizes]
        self.pitch = min(box.height / len(self.rows), HIGHEST_ROW)
        self.left = box.left + pen.width(self.rows[-1][0], BODY) + 2 * PADDING
        self.right = box.right - pen.width(self.rows[-1][1], BODY) - 2 * PADDING

    def marks(self, shown: float, winner: int) -> Marks:
        """The squares arrive line by line."""
        marks = NumberTable(self.pen, self.rows, self.sizes.index(winner)).marks(self.box)
        for at, size in enumerate(self.sizes):
            squares = self._squares(size, self.box.top + (at + 1.5) * self.pitch)
            marks += faded(named(squares, f"squares-{size}"), phase(shown * len(self.sizes) - at, 0, 1))
        return marks

    def _squares(self, size: int, y: float) -> Marks:
        """More than fit trail off in dots."""
        side = min((self.right - self.left - TAIL) * LINES / MOST_SQUARES, self.pitch * 0.7 / LINES)
        column, line = np.divmod(np.arange(min(size, MOST_SQUARES)), LINES)
        corners = np.column_stack([self.left + column * side, y + (line - LINES / 2) * side])
        colour = self.pen.theme.fit
        marks: Marks = [Shape(paths.rectangles(np.hstack([corners, corners + 0.8 * side])), colour)]
        if size > MOST_SQUARES:
            end = float(corners[-1, 0]) + side + 6
            marks += [Shape(paths.circle(end + 4 + 11 * at, y, 2.5), colour) for at in range(3)]
        return marks
