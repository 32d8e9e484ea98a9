"""How many rows each class has, as numbers beside the classes' markers."""

import numpy as np
from numpy.typing import NDArray

from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.marks import Marks, Shape, group

MOST_WITH_ZEROS = 3  # among more classes, those with no rows are left out
MARKER, GAP = 0.85, 0.55  # in ems


class ClassCounts:
    def __init__(
        self, pen: Pen, counts: NDArray[np.float64], size: float, total: float | None = None
    ) -> None:
        """`counts` are weights, where rows have them, and add up to `total` as it is printed."""
        self.pen, self.size = pen, size
        self._texts = {
            index: pen.words.amount(count)
            for index, count in enumerate(pen.words.amount.parts(counts, total))
            if count or len(counts) <= MOST_WITH_ZEROS
        }
        self.width = max(sum(map(self._advance, self._texts.values())) - GAP * size, 0)

    @group("counts")
    def marks(self, x: float, y: float) -> Marks:
        pen, size, left = self.pen, self.size, x - self.width / 2
        marks: Marks = []
        for index, text in self._texts.items():
            marker = paths.stamps(paths.marker(index), (left + 0.32 * size, y), 0.3 * size)
            marks.append(Shape(marker, pen.theme.of_class(index)))
            marks.append(pen.text(text, left + MARKER * size, y, size, align="left"))
            left += self._advance(text)
        return marks

    def _advance(self, text: str) -> float:
        return self.pen.width(text, self.size) + (MARKER + GAP) * self.size
