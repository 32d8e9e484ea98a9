"""Heights for dots along one axis, so that none hides another."""

import numpy as np

from treereel.graphics.paths import Floats

SMALLEST, LOOSEST = 3.5, 1.7  # the least radius; how far a thin swarm is stretched to fill its strip


def swarm(across: Floats, height: float, largest: float) -> tuple[Floats, float]:
    """Each dot's offset from the strip's middle, and the largest radius that lets them all fit."""
    if not len(across):
        return across, largest
    ordered, radius = np.sort(across), largest
    while True:
        pitch = 2.9 * radius
        tallest = int((np.searchsorted(ordered, ordered + 0.9 * pitch) - np.arange(len(ordered))).max())
        if tallest * pitch <= height or radius <= SMALLEST:
            break
        radius *= 0.93
    last_in_lane = np.full(tallest + 1, -np.inf)  # lanes 0, 1, 2 ... lie at 0, +1, -1 ...
    lanes = np.zeros(len(across))
    for index in np.argsort(across, kind="stable").tolist():
        lane = int(np.argmax(last_in_lane <= across[index] - 0.9 * pitch))
        last_in_lane[lane], lanes[index] = across[index], (lane + 1) // 2 * (1 if lane % 2 else -1)
    lanes -= (lanes.max() + lanes.min()) / 2
    # Only a stack that is too tall is pressed together.
    beside = np.abs(across[:, None] - across) < 0.9 * pitch
    stacks = 2 * (beside * np.abs(lanes)).max(axis=1)
    evenly = min(LOOSEST * pitch, (height - pitch) / max(np.ptp(lanes), 1))
    return lanes * np.minimum(max(evenly, 0.85 * pitch), (height - pitch) / np.maximum(stacks, 1)), radius
