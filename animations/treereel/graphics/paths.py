"""Outlines as arrays of cubic Bézier curves, the form that Manim and matplotlib both take.

An outline has the shape (curves, 4, 2). A new contour starts wherever a curve does not begin at the end
of the one before, so outlines are combined by concatenating them. A straight line's handles are on its ends.
"""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.graphics.box import Box

Floats = NDArray[np.float64]
Curves = Floats
EMPTY: Curves = np.empty((0, 4, 2))
_HANDLE = 0.5523  # of the radius, for the cubic nearest to a quarter circle
_STRAIGHT = np.array([0, 0, 1, 1])


def join(outlines: Iterable[Curves]) -> Curves:
    return np.concatenate([EMPTY, *outlines])


def segments(starts: ArrayLike, ends: ArrayLike) -> Curves:
    """Separate straight lines, from each start to its end."""
    return np.stack([starts, starts, ends, ends], axis=1, dtype=np.float64).reshape(-1, 4, 2)


def line(x0: float, y0: float, x1: float, y1: float) -> Curves:
    return np.array([[(x0, y0), (x0, y0), (x1, y1), (x1, y1)]], dtype=np.float64)


def polyline(points: ArrayLike) -> Curves:
    corners = np.asarray(points, dtype=np.float64).reshape(-1, 2)
    return segments(corners[:-1], corners[1:])


def polygon(points: ArrayLike) -> Curves:
    corners = np.asarray(points, dtype=np.float64)
    return polyline(np.concatenate([corners, corners[:1]]))


def rectangles(boxes: ArrayLike) -> Curves:
    """From rows of left, top, right, bottom."""
    edges = np.asarray(boxes, dtype=np.float64).reshape(-1, 4)
    corners = edges[:, [[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]]]
    return corners[:, np.arange(4)[:, None] + _STRAIGHT].reshape(-1, 4, 2)


_QUARTERS = np.array(
    [
        [(0, -1), (_HANDLE, -1), (1, -_HANDLE), (1, 0)],
        [(1, 0), (1, _HANDLE), (_HANDLE, 1), (0, 1)],
        [(0, 1), (-_HANDLE, 1), (-1, _HANDLE), (-1, 0)],
        [(-1, 0), (-1, -_HANDLE), (-_HANDLE, -1), (0, -1)],
    ]
)


def rounded(box: Box, radius: float) -> Curves:
    radius = max(min(radius, box.width / 2, box.height / 2), 0)
    left, top, right, bottom = box.inset(radius)
    centres = np.array([(right, top), (right, bottom), (left, bottom), (left, top)])
    curves = np.empty((8, 4, 2))
    curves[::2] = corners = _QUARTERS * radius + centres[:, None]
    curves[1::2, :2] = corners[:, 3:]
    curves[1::2, 2:] = corners[[1, 2, 3, 0], :1]
    return curves


def circle(x: float, y: float, radius: float) -> Curves:
    return stamps(_QUARTERS, (x, y), radius)


def _radial(radii: list[float], turn: float = 0) -> Curves:
    angles = 2 * np.pi * (np.arange(len(radii)) / len(radii) + turn)
    return polygon(np.column_stack([np.sin(angles), -np.cos(angles)]) * np.array(radii)[:, None])


def star(x: float, y: float, radius: float) -> Curves:
    return _radial([1, 0.45] * 5) * radius + (x, y)


@cache
def marker(index: int) -> Curves:
    """The outline that tells a class apart without colour, about as heavy as a unit circle."""
    radii, turn = [
        ([], 0),
        ([1.25] * 4, 0),
        ([1.4] * 3, 0),
        ([1.22] * 4, 1 / 8),
        ([1.4] * 3, 1 / 2),
        ([1.4, 0.62] * 4, 1 / 8),
        ([1.12] * 5, 0),
    ][index % 7]
    return _radial(radii, turn) if radii else _QUARTERS


def stamps(outline: Curves, centres: ArrayLike, sizes: ArrayLike) -> Curves:
    """A copy of an outline at each centre, with one size for all or one for each."""
    places = np.asarray(centres, dtype=np.float64).reshape(-1, 2)
    # In long rows, for numpy is slow along an axis of two.
    copies: Curves = places.take(np.arange(outline.size) % 2, axis=1)
    copies += np.multiply.outer(sizes, outline.ravel())
    return copies.reshape(-1, 4, 2)


def along(points: ArrayLike, shares: ArrayLike) -> Floats:
    """The places at given shares of a polyline's length."""
    corners = np.asarray(points, dtype=np.float64)
    distance = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    wanted = np.asarray(shares) * distance[-1]
    return np.stack([np.interp(wanted, distance, axis) for axis in corners.T], axis=-1)


def dashes(points: ArrayLike, dash: float = 9, gap: float = 11) -> Curves:
    length = max(float(np.hypot(*np.diff(np.asarray(points), axis=0).T).sum()), 1e-9)
    starts = np.arange(0, length, dash + gap)
    return segments(along(points, starts / length), along(points, (starts + dash) / length))


def swoop(x0: float, y0: float, x1: float, y1: float, bend: float = 0.5) -> Curves:
    """An S-shaped branch that leaves and arrives vertically, and crosses over this far down."""
    middle = y0 * (1 - bend) + y1 * bend
    return np.array([[(x0, y0), (x0, middle), (x1, middle), (x1, y1)]], dtype=np.float64)


def points_on(curves: Curves, count: int = 16) -> Floats:
    """`count` points from the start to the end of each curve."""
    t = np.linspace(0, 1, count)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    points: Floats = weights @ curves
    return points.reshape(-1, 2)


def start_of(curves: Curves, share: float) -> Curves:
    """The first part of every curve, by de Casteljau's construction."""
    if share == 1:
        return curves
    first = curves[:, :-1] + share * np.diff(curves, axis=1)
    second = first[:, :-1] + share * np.diff(first, axis=1)
    third = second[:, 0] + share * (second[:, 1] - second[:, 0])
    return np.stack([curves[:, 0], first[:, 0], second[:, 0], third], axis=1)


def arrow(x0: float, y0: float, x1: float, y1: float, head: float = 14) -> Curves:
    """A line with an open head, to be stroked."""
    angle = np.arctan2(y1 - y0, x1 - x0)
    first, second = ((x1 - head * np.cos(angle + a), y1 - head * np.sin(angle + a)) for a in (-0.5, 0.5))
    return join([line(x0, y0, x1, y1), polyline([first, (x1, y1), second])])


def contour_starts(curves: Curves) -> NDArray[np.bool_]:
    """Which curves begin a new contour."""
    starts = np.empty(len(curves), dtype=bool)
    starts[:1] = True
    gaps = np.abs(curves[1:, 0, 0] - curves[:-1, 3, 0]) + np.abs(curves[1:, 0, 1] - curves[:-1, 3, 1])
    starts[1:] = gaps > 1e-6
    return starts
