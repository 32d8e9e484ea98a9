"""Many groups as the columns of one strip. A column's width is its share of the rows."""

import numpy as np

from treereel.components.dots import Palette
from treereel.components.pen import FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.text.numbers import Format
from treereel.visuals.split_comparison.content import Group, Trial

LINE, SEAM = FLOOR * 1.36, 1.5


@group("groups")
def group_strip(pen: Pen, box: Box, trial: Trial, write: Format) -> Marks:
    """Each has its value above and its impurity below, where they fit."""
    names, rest = box.take_top(LINE)
    numbers, bars = rest.take_bottom(LINE)
    weights = np.array([one.weight for one in trial.groups])
    edges = box.left + np.append(0, weights.cumsum()) / weights.sum() * box.width
    marks: Marks = []
    for one, left, right in zip(trial.groups, edges[:-1].tolist(), edges[1:].tolist(), strict=True):
        column = bars._replace(left=left, right=right)
        marks += _fill(pen, column.inset(min(SEAM, column.width / 4), 0), one) if bars.height > 0 else []
        name = pen.words.answer_at(trial.candidate.question, one.branch)
        if min(pen.width(name, FLOOR, True), 3 * FLOOR) <= column.width - 6:
            marks.append(pen.text(name, column.x, names.y, FLOOR, bold=True, room=column.width - 6))
        if pen.width(write(one.impurity), FLOOR) <= column.width - 8:
            marks.append(pen.text(write(one.impurity), column.x, numbers.y, FLOOR))
    return marks


def _fill(pen: Pen, column: Box, one: Group) -> Marks:
    """Its classes stacked, or the colour of its mean."""
    if not one.counts.size:
        return [Shape(paths.rectangles(column), Palette(pen).solid(one.mean))]
    tops = column.top + np.append(0, one.weighted_counts.cumsum()) / one.weight * column.height
    return [
        Shape(paths.rectangles(column._replace(top=tops[at], bottom=tops[at + 1])), pen.theme.of_class(at))
        for at in np.flatnonzero(one.counts).tolist()
    ]
