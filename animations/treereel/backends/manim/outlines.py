"""Strokes as filled outlines. Manim scales a mobject's points, but never the width of its stroke."""

import numpy as np
import pathops

from treereel.graphics.marks import Shape
from treereel.graphics.paths import Curves, contour_starts

MITRE_LIMIT = 4  # required by Skia, though round corners have no use for it


def as_fills(shape: Shape) -> list[Shape]:
    """The shape's inside, then its stroke, each with a fill alone."""
    inside = [shape._replace(stroke=None)] if shape.fill else []
    if not (shape.stroke and shape.width):
        return inside
    return [*inside, shape._replace(curves=_outline(shape), fill=shape.stroke, stroke=None)]


def _outline(shape: Shape) -> Curves:
    path = pathops.Path()
    for starts, (start, *rest) in zip(contour_starts(shape.curves), shape.curves.tolist(), strict=True):
        if starts:
            path.moveTo(*start)
        path.cubicTo(*np.ravel(rest))
    path.stroke(shape.width, pathops.LineCap.ROUND_CAP, pathops.LineJoin.ROUND_JOIN, MITRE_LIMIT)
    path.convertConicsToQuads()
    curves, first, here = [], np.zeros(2), np.zeros(2)
    for verb, given in path:
        points = np.array(given or [first])  # only the closing line comes without its end
        if verb == pathops.PathVerb.MOVE:
            first = points[0]
        elif len(points) == 1:
            curves.append([here, here, points[0], points[0]])
        elif len(points) == 2:
            curves.append([here, (here + 2 * points[0]) / 3, (points[1] + 2 * points[0]) / 3, points[1]])
        else:
            curves.append([here, *points])
        here = points[-1]
    return np.array(curves).reshape(-1, 4, 2)
