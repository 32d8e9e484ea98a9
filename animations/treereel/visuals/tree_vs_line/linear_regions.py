"""The regions of a plane in which each class of a linear model wins, as exact polygons."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from treereel.cart import Logistic
from treereel.graphics.box import Box
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale

LOG_PIECES = 32  # along a log axis a boundary is a curve, which this many straight pieces follow
_SQUARE = np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])


class Stretch(NamedTuple):
    """Part of an axis along which the value changes evenly, or not at all."""

    start: float
    end: float
    first: float
    last: float


class Regions(NamedTuple):
    polygons: dict[int, list[Floats]]  # by class
    borders: Floats  # (lines, 2 ends, 2)


def linear_regions(model: Logistic, scales: Sequence[Scale], plot: Box) -> Regions:
    """Feature 0 runs across `plot` and feature 1, if there is one, up it."""
    polygons: dict[int, list[Floats]] = defaultdict(list)
    borders = [np.empty((0, 2, 2))]
    upward = _stretches(scales[1]) if len(scales) > 1 else [Stretch(0, 1, 0, 0)]
    for x, y in product(_stretches(scales[0]), upward):
        rows = np.array([(x.first, y.first), (x.last, y.first), (x.first, y.last)])
        scores = model.encoding.standardise(rows) @ model.coefficients.T + model.constants
        origin = np.array([plot.left + x.start * plot.width, plot.bottom - y.start * plot.height])
        size = np.array([(x.end - x.start) * plot.width, (y.start - y.end) * plot.height])
        for winner, corners in _winning_parts(scores).items():
            polygons[winner].append(origin + corners * size)
            sides = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
            on_rim = ((sides == 0).all(axis=1) | (sides == 1).all(axis=1)).any(axis=1)
            borders.append(origin + sides[~on_rim] * size)
    if all(scale.slots for scale in scales):
        borders.append(_between_cells(polygons))
    return Regions(polygons, np.concatenate(borders))


def _between_cells(polygons: dict[int, list[Floats]]) -> Floats:
    """Among categories each cell has one winner, so the boundary is the sides that two winners share."""
    winners = defaultdict(set)
    for winner, cells in polygons.items():
        for corners in cells:
            for side in pairwise(map(tuple, np.round([*corners, corners[0]], 3).tolist())):
                winners[min(side), max(side)].add(winner)
    return np.reshape([side for side, own in winners.items() if len(own) > 1], (-1, 2, 2))


def _stretches(scale: Scale) -> list[Stretch]:
    if scale.slots:
        edges = np.linspace(0, scale.end, scale.slots + 1).tolist()
        found = [Stretch(start, end, slot, slot) for slot, (start, end) in enumerate(pairwise(edges))]
    else:
        inner = scale.value_within(np.linspace(0, 1, LOG_PIECES + 1 if scale.log else 2)).tolist()
        values = [value for value in (scale.least, *inner, scale.greatest) if value is not None]
        knots = zip([0, *scale.at(values).tolist(), scale.end], [values[0], *values, values[-1]], strict=True)
        found = [Stretch(a, b, first, last) for (a, first), (b, last) in pairwise(knots) if b > a]
        if scale.zero_lane:  # its dots are spread out, but all are zero
            found[:2] = [Stretch(0, scale.linear[0], 0, 0)]
    return found + [Stretch(scale.end, 1, np.nan, np.nan)] * scale.blanks


def _winning_parts(scores: Floats) -> dict[int, Floats]:
    """Divide the unit square, given each class's score at (0, 0), (1, 0) and (0, 1)."""
    slopes = scores[1:] - scores[0]
    at_corners = (scores[0] + _SQUARE @ slopes).argmax(axis=1)
    if len(set(at_corners.tolist())) == 1:  # regions are convex, so no other class wins inside
        return {int(at_corners[0]): _SQUARE}
    parts = {}
    for winner in range(scores.shape[1]):
        corners = _SQUARE
        for rival in range(scores.shape[1]):
            lead = scores[0, winner] - scores[0, rival] + corners @ (slopes[:, winner] - slopes[:, rival])
            corners = _where_ahead(corners, lead)
        if len(corners) > 2:
            parts[winner] = corners
    return parts


def _where_ahead(corners: Floats, lead: Floats) -> Floats:
    """The part of a convex polygon where a linear function, given at its corners, is not negative."""
    kept = []
    for index in range(len(corners)):
        before, here = lead[index - 1], lead[index]
        if (before < 0) != (here < 0):
            kept.append(corners[index - 1] + (corners[index] - corners[index - 1]) * before / (before - here))
        if here >= 0:
            kept.append(corners[index])
    return np.reshape(kept, (-1, 2))
