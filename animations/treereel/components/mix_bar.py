"""A group's classes as a stacked bar."""

import numpy as np
from numpy.typing import ArrayLike

from treereel.components.pen import FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import readable
from treereel.graphics.marks import Marks, Shape, group


@group("mix-bar")
def mix_bar(
    pen: Pen, box: Box, counts: ArrayLike, *, total: float | None = None, numbered: bool = False
) -> Marks:
    """The box's width stands for `total` (by default their sum). Counts are written where they fit."""
    amounts = np.asarray(counts, dtype=np.float64)
    edges = box.left + np.append(0, amounts.cumsum()) / (total or amounts.sum() or 1) * box.width
    marks: Marks = []
    for index in np.flatnonzero(amounts).tolist():
        part, colour = box._replace(left=edges[index], right=edges[index + 1]), pen.theme.of_class(index)
        colour = readable(colour, pen.theme.background) if numbered else colour  # a shade that can carry text
        marks.append(Shape(paths.rectangles(part), colour))
        if numbered:
            number = pen.words.amount(amounts[index])
            label = pen.text(number, part.x, part.y, FLOOR, pen.theme.background, bold=True, on=colour)
            marks += [label] if label.length + 6 <= part.width else []
    return marks
