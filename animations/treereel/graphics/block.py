"""Dots packed in lines, so that they can be counted."""

import math

import numpy as np

from treereel.graphics.box import Box
from treereel.graphics.paths import Floats

DOT_SHARE = 0.35  # a dot's radius, in pitches; the pointed markers then just clear each other


def block_pitch(count: int, box: Box, largest: float) -> float:
    """The widest spacing at which this many dots fit in the box."""
    count = max(count, 1)
    fits = (min(box.width / across, box.height / math.ceil(count / across)) for across in range(1, count + 1))
    return min(max(fits), largest)


def block(values: Floats, box: Box, pitch: float) -> Floats:
    """A place for each value, lowest first, in the middle of the box; in fives or tens if there is room."""
    count, room = len(values), max(int(box.width / pitch + 1e-6), 1)
    if count > room >= 5 and math.ceil(count / (fives := room // 5 * 5)) * pitch <= box.height + 1e-6:
        room = fives
    across = max(min(count, room), 1)
    line, column = np.divmod(np.argsort(np.argsort(values, kind="stable")), across)
    lines = math.ceil(count / across)
    return np.column_stack(
        [box.x + (column - (across - 1) / 2) * pitch, box.y + (line - (lines - 1) / 2) * pitch]
    )
