"""Reading shapes: their outlines, the dots among them, and the colour at a point."""

import math
from itertools import groupby
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from treereel.graphics.marks import Shape, within

WHITE = "#FFFFFF"  # the default theme's background


def rgb(colour):
    return np.array(list(bytes.fromhex(colour[1:])), dtype=float)


def shapes(marks, name=None):
    chosen = marks if name is None else within(marks, name)
    return [mark for mark in chosen if isinstance(mark, Shape) and len(mark.curves)]


def outside(marks, *names):
    return [mark for mark in marks if not any(within([mark], name) for name in names)]


def runs(marks, name):
    """The marks of a group, divided wherever something else is painted in between."""
    return [list(run) for inside, run in groupby(marks, lambda mark: bool(within([mark], name))) if inside]


def contours(shape):
    """The curves of each unbroken outline."""
    curves = shape.curves
    return np.split(curves, np.flatnonzero(np.abs(curves[1:, 0] - curves[:-1, 3]).sum(axis=1) > 1e-6) + 1)


def corners(curves):
    return np.vstack([curves[:, 0], curves[-1:, 3]])


def bounds(curves):
    """Left, top, right, bottom."""
    points = curves.reshape(-1, 2)
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def middle(curves):
    return bounds(curves).reshape(2, 2).mean(axis=0)


def width(shape):
    return np.ptp(shape.curves[..., 0])


def holds(box, x, y):
    return (box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])


def level_lines(marks):
    """Left, right and height of each horizontal stroke."""
    ends = np.concatenate([shape.curves[:, [0, 3]] for shape in shapes(marks)])
    level = ends[np.abs(ends[:, 0, 1] - ends[:, 1, 1]) < 1e-6]
    return np.column_stack([np.sort(level[..., 0]), level[:, 0, 1]])


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    hollow: bool


def _stamps(shape):
    """The centre, radius and marker (its sides, and whether they bend) of each closed outline."""
    points = []
    for x, y, *handle, end_x, end_y in shape.curves[:, [0, 1, 3]].reshape(-1, 6).tolist():
        points.append((x, y))
        if math.dist((end_x, end_y), points[0]) < 1e-6:
            centre = [round(sum(axis) / len(points), 3) for axis in zip(*points, strict=True)]
            yield *centre, math.dist(centre, points[0]), (len(points), handle != [x, y])
            points = []


def dots(marks):
    """A dot is hollow if a smaller one in the background's colour is painted on it."""
    found, places = [], {}
    for shape in shapes(marks, "dots"):
        for x, y, radius, marker in _stamps(shape):
            here = places.setdefault((x, y, marker), [])
            if shape.fill != WHITE:
                here.append(len(found))
                found.append(Dot(x, y, radius, shape.fill, False))
            elif solid := [at for at in here if radius < 0.7 * found[at].radius and not found[at].hollow]:
                found[solid[-1]] = found[solid[-1]]._replace(hollow=True)
    return found


def colours_at(marks, points):
    """The fill painted last at each point, or '' where there is none."""
    colours = np.full(len(points), "", dtype="U7")
    for shape in (shape for shape in shapes(marks) if shape.fill):
        for outline in contours(shape):
            near = np.flatnonzero(holds(bounds(outline), *points.T))
            if len(near):
                colours[near[Path(corners(outline)).contains_points(points[near])]] = shape.fill
    return colours
