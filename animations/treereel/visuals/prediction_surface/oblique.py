"""Looking down at a unit cube from one corner, and the order in which to paint the rooms on its floor."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart import Node
from treereel.graphics.box import Box
from treereel.graphics.cells import Cells
from treereel.graphics.paths import Floats

TURN = math.radians(36)  # short of 45°, so that the first feature still runs mostly across
TILT, HEIGHT = 0.44, 0.5  # how long the floor's depth and the cube's height look, against a side


class Room(NamedTuple):
    floor: Box
    height: float
    leaf: Node | None = None


class View:
    """The cube fitted into a box. Its floor has the coordinates u and v, and `near` is the closest corner."""

    def __init__(self, box: Box, near: tuple[int, int]) -> None:
        self.near = near
        away = np.array([math.sin(TURN) * (1 - 2 * near[0]), math.cos(TURN) * (1 - 2 * near[1])])
        breadth = math.sin(TURN) + math.cos(TURN)
        side = min(box.width / breadth, box.height / (breadth * TILT + HEIGHT))
        self._steps = side * np.array([(away[1], -away[0] * TILT), (-away[0], -away[1] * TILT), (0, -HEIGHT)])
        self._origin = np.array([box.x, box.y]) - self._steps.sum(axis=0) / 2

    def at(self, u: ArrayLike, v: ArrayLike, height: ArrayLike = 0.0) -> Floats:
        """Canvas points, with x and y in the last dimension."""
        points: Floats = np.stack(np.broadcast_arrays(u, v, height), axis=-1) @ self._steps + self._origin
        return points

    def along(self, feature: int, shares: ArrayLike, across: float) -> Floats:
        """Points along one of the floor's axes, with the other coordinate held at `across`."""
        return self.at(across, shares, 0.0) if feature else self.at(shares, across, 0.0)


def floor_shares(boxes: ArrayLike, plot: Box) -> Floats:
    """Boxes on a plane as (boxes, u or v, from or to)."""
    edges = np.asarray(boxes, dtype=np.float64)
    across, up = (edges[:, [0, 2]] - plot.left) / plot.width, (plot.bottom - edges[:, [3, 1]]) / plot.height
    return np.stack([across, up], axis=1)


def lowest_corner(floors: Floats, heights: Floats) -> tuple[int, int]:
    """The corner that the surface slopes down to, from which tall rooms hide the least."""
    areas = np.diff(floors, axis=2).prod(axis=1).ravel()
    leaning = (areas * heights) @ (floors.mean(axis=2) - 0.5)
    u, v = (leaning < -0.004).tolist()  # a slight slope is not worth turning away from the plane's own view
    return int(u), int(v)


def back_to_front(cells: Cells, near: tuple[int, int]) -> Iterator[Room]:
    """The rooms. Nothing behind a cut can hide what is before it, so each cut's far side comes first."""
    root = cells.tree.root
    waiting = [(root, cells.of(root)[0])]
    while waiting:
        node, box = waiting.pop()
        if node.id not in cells.cuts:
            yield Room(box, node.value, node)
            continue
        parts = [(side, part) for side in node.children for part in cells.of(side) if box.holds(part)]
        waiting += sorted(
            parts, key=lambda room: room[1].x * (1 - 2 * near[0]) - room[1].y * (1 - 2 * near[1])
        )


def lattice_rooms(xs: Floats, ys: Floats, heights: Floats, near: tuple[int, int]) -> Iterator[Room]:
    """The same for the cells of a lattice, whose heights are (down, across)."""
    for row in range(len(ys) - 1)[:: 1 - 2 * near[1]]:
        for column in range(len(xs) - 1)[:: 2 * near[0] - 1]:
            yield Room(Box(xs[column], ys[row], xs[column + 1], ys[row + 1]), float(heights[row, column]))
