"""Many dots, each on a route of its own."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from treereel.graphics import paths
from treereel.graphics.paths import Floats

POINTS = 160  # for each route, evenly spaced
RAMP = 0.18  # the share of a journey spent on gathering speed, and again on slowing down


class Journeys:
    def __init__(self, routes: Iterable[ArrayLike]) -> None:
        """A route is the corners of a line."""
        time = np.linspace(0, 1, POINTS)
        speed = np.minimum(np.minimum(time, 1 - time) / RAMP, 1)
        covered = np.append(0, (speed[1:] + speed[:-1]).cumsum())
        self._points = np.array([paths.along(route, covered / covered[-1]) for route in routes]).reshape(
            -1, POINTS, 2
        )

    def at(self, shares: ArrayLike) -> Floats:
        """Where each dot is, at its own share of its journey's time."""
        position = np.broadcast_to(np.clip(shares, 0, 1) * (POINTS - 1), len(self._points))
        dots, before = np.arange(len(position)), np.minimum(position.astype(int), POINTS - 2)
        start, end = self._points[dots, before], self._points[dots, before + 1]
        places: Floats = start + (end - start) * (position - before)[:, None]
        return places


def in_turn(count: int, progress: float, overlap: float) -> Floats:
    """How far each dot has come, if they leave one by one and each takes `overlap` of the time."""
    shares: Floats = np.clip((progress - np.linspace(0, 1 - overlap, count)) / overlap, 0, 1)
    return np.ones(count) if progress >= 1 else shares
