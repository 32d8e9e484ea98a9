"""A field of numbered candidates, some of which have been ruled out."""

import math
from functools import cache

import numpy as np

from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group
from treereel.graphics.paths import Floats

SPECK = 0.22  # the size of a candidate that is out


class Candidates:
    def __init__(self, pen: Pen, room: Box, count: int) -> None:
        across = 10 if 64 < count <= 100 else math.ceil(math.sqrt(count))
        self.pen, self._pitch = pen, min(room.width, room.height) / across
        self.box = Box.around(room.x, room.y, across * self._pitch, across * self._pitch)
        line, column = np.divmod(np.arange(count), across)
        self._places = (np.column_stack([column, line]) + 0.5) * self._pitch + self.box[:2]
        self._tile = paths.rounded(Box.around(0, 0, 0.9, 0.9), 0.16)
        self._size = min(SMALL + 4, int(self._pitch * 0.42))
        self._size = max(self._size, FLOOR) if pen.width(str(count), FLOOR) + 2 <= 0.9 * self._pitch else 0
        self._numbers = cache(self._write_numbers)

    @group("candidates")
    def marks(self, sizes: Floats, colour: str) -> Marks:
        """A size is 1 for a candidate that is still in, and SPECK for one that is out."""
        theme, out = self.pen.theme, sizes <= SPECK
        marks: Marks = [
            Shape(paths.stamps(self._tile, self._places[chosen], sizes[chosen] * self._pitch), fill)
            for chosen, fill in ((out & (sizes > 0), theme.grid), (~out, colour))
        ]
        numbers = self._numbers(colour)
        for label, size in zip(numbers, sizes.tolist(), strict=False):
            marks += faded([label], 4 * size - 3)
        return marks

    def _write_numbers(self, colour: str) -> Marks:
        places = enumerate(self._places.tolist() if self._size else [], 1)
        return [self.pen.text(str(number), x, y, self._size, on=colour) for number, (x, y) in places]

    def ring(self, index: int) -> Marks:
        outline = paths.stamps(self._tile, self._places[index], self._pitch)
        return [Shape(outline, stroke=self.pen.theme.attention, width=5)]

    def pinholes(self, count: int, colour: str) -> Marks:
        """Too many to draw one by one: an area, with a ring around each speck that is ruled out."""
        box, theme = self.box.inset(20), self.pen.theme
        places = np.arange(1, count + 1)[:, None] * (0.7549, 0.5698) % 1 * (box.width, box.height) + box[:2]
        return [
            Shape(paths.rectangles(self.box), colour),
            Shape(paths.stamps(paths.marker(0), places, 1.5), theme.background),
            Shape(paths.stamps(paths.marker(0), places, 10), stroke=theme.attention, width=3),
        ]

    def halved(self, halvings: float, colour: str) -> Marks:
        """The same area, of which half is kept so many times."""
        theme, box, whole = self.pen.theme, self.box, int(halvings)
        cuts = []
        for turn in range(math.ceil(halvings)):
            halves = box.columns(1, 1) if turn % 2 == 0 else box.rows(1, 1)
            kept = halves[turn % 4 // 2]
            cuts.append(paths.rectangles(box))
            box = kept if turn < whole else box.towards(kept, halvings - whole)
        ring = Shape(paths.circle(box.x, box.y, 16), stroke=theme.attention, width=4)
        return [
            Shape(paths.rectangles(self.box), theme.panel),
            Shape(paths.join(cuts), stroke=theme.neutral, width=1.5),
            Shape(paths.rectangles(box.inset(-1)), colour),
            *faded([ring], 1 - box.width / 16),
        ]
