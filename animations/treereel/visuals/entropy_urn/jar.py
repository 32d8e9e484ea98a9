"""A glass urn, and the places in it where balls lie."""

import math

import numpy as np

from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape

ASPECT, NECK, WALL = 0.8, 0.2, 16  # width to height; the neck's share of the height; room inside the glass
ROW_HEIGHT = 0.88  # in pitches: each line of balls rests in the hollows of the one below


class Jar:
    def __init__(self, pen: Pen, room: Box, count: int) -> None:
        height = min(room.height, room.width / ASPECT)
        self.pen, self.box = pen, Box.around(room.x, room.y, height * ASPECT, height)
        inside = self.box.trim(top=NECK * height).inset(WALL)
        across = 3
        while True:
            self.pitch = inside.width / (across + 0.25)
            lines = [
                across - line % 2 for line in range(int((inside.height / self.pitch - 1) / ROW_HEIGHT) + 1)
            ]
            if sum(lines) >= count:
                break
            across += 1
        spots = [
            (column - (size - 1) / 2, -0.55 - line * ROW_HEIGHT)
            for line, size in enumerate(lines)
            for column in range(size)
        ]
        self.places = np.array(spots[:count]) * self.pitch + (inside.x, inside.bottom)

    def glass(self) -> Marks:
        left, top, right, bottom = box = self.box
        theme, shoulder, corner = self.pen.theme, top + NECK * box.height, math.ceil(box.width / 6)
        lip, near = box.width * 0.2, corner * 0.45
        side = paths.join(
            [
                paths.line(left + lip, top, left + lip, top + 26),
                paths.swoop(left + lip, top + 26, left, shoulder + 20),
                paths.line(left, shoulder + 20, left, bottom - corner),
                np.array(
                    [
                        [
                            (left, bottom - corner),
                            (left, bottom - near),
                            (left + near, bottom),
                            (left + corner, bottom),
                        ]
                    ]
                ),
                paths.line(left + corner, bottom, box.x, bottom),
            ]
        )
        outline = paths.join([side, side[::-1, ::-1] * (-1, 1) + (left + right, 0)])
        rim = paths.rounded(Box(left + lip - 14, top - 2, right - lip + 14, top + 16), 9)
        return [Shape(outline, theme.panel, theme.neutral, 5), Shape(rim, theme.grid, theme.neutral, 4)]
