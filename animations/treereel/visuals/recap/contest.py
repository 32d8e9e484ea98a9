"""The tree's score as a bar, above that of always giving one answer."""

from treereel.components.pen import BODY, FLOOR, SMALL, Pen
from treereel.components.tile import tile
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group, named
from treereel.visuals.recap.content import Point

LEAST_HEIGHT, SHORTEST_TRACK, GAP = 116, 80, 14


@group("contest")
def contest(pen: Pen, box: Box, point: Point, grown: float) -> Marks:
    """A box with no room for bars gives the same two numbers as a plain tile."""
    assert point.contest is not None
    title, scores, longest = point.contest
    inside, theme = box.inset(22, 10), pen.theme
    left = inside.left + max(pen.width(score.name, FLOOR) for score in scores) + GAP
    right = inside.right - max(pen.width(score.text, BODY, True) for score in scores) - GAP
    if box.height < LEAST_HEIGHT or right - left < SHORTEST_TRACK or pen.width(title, FLOOR) > inside.width:
        return tile(pen, box, point.name, point.value)
    heading, *strips = inside.rows(1, 1, 1)
    size = pen.fitting_size(title, inside.width, SMALL)
    marks: Marks = [pen.card(box), pen.text(title, inside.left, heading.y, size, theme.quiet, align="left")]
    for score, strip, colour in zip(scores, strips, (theme.best, theme.quiet), strict=True):
        end = left + (right - left) * grown * score.value / (longest or 1)
        line: Marks = [
            pen.text(score.name, inside.left, strip.y, FLOOR, align="left"),
            Shape(paths.rectangles(Box(left, strip.y - 11, end, strip.y + 11)), colour),
            pen.text(score.text, inside.right, strip.y, BODY, colour, bold=True, align="right"),
        ]
        marks += named(line, "score")
    return marks
