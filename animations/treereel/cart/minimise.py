"""Finding the minimum of a smooth convex function, by limited-memory BFGS."""

from collections import deque
from collections.abc import Callable

import numpy as np

from treereel.cart.arrays import Floats

_MEMORY = 12
_MOST_STEPS = 300
_FLAT = 1e-7  # a slope that counts as none
_SHORTEST = 1e-10


def minimise(objective: Callable[[Floats], tuple[float, Floats]], start: Floats) -> Floats:
    """`objective` gives the value and the gradient at a point."""
    point = start
    value, gradient = objective(point)
    history: deque[tuple[Floats, Floats]] = deque(maxlen=_MEMORY)
    for _ in range(_MOST_STEPS):
        if np.abs(gradient).max() < _FLAT:
            break
        direction, length = _direction(gradient, history), 1.0
        while True:
            new_value, new_gradient = objective(point + length * direction)
            if new_value <= value + 1e-4 * length * np.vdot(gradient, direction):
                break
            length /= 2
            if length < _SHORTEST:
                return point
        move, change = length * direction, new_gradient - gradient
        if np.vdot(move, change) > 0:
            history.append((move, change))
        point, value, gradient = point + move, new_value, new_gradient
    return point


def _direction(gradient: Floats, history: deque[tuple[Floats, Floats]]) -> Floats:
    """Downhill, bent by the curvature that the latest moves revealed."""
    direction, weights = -gradient, []
    for move, change in reversed(history):
        weights.append(np.vdot(move, direction) / np.vdot(move, change))
        direction -= weights[-1] * change
    if history:
        move, change = history[-1]
        direction *= np.vdot(move, change) / np.vdot(change, change)
    for (move, change), weight in zip(history, reversed(weights), strict=True):
        direction += (weight - np.vdot(change, direction) / np.vdot(move, change)) * move
    return direction
