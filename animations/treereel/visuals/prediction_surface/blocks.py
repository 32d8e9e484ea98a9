"""A plane's rooms as blocks, each as tall as its prediction, inside three labelled axes."""

from collections.abc import Callable, Iterable

import numpy as np

from treereel.cart import Node
from treereel.components.axis import Axis
from treereel.components.chart import TICK_GAP, TITLE_SIZE, TITLE_STRIP, axis_title
from treereel.components.pen import LEADING, SMALL, Align
from treereel.components.plane import Plane
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import luminance, mix
from treereel.graphics.marks import Label, Marks, Shape, group
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale
from treereel.graphics.scale_choice import column_scale
from treereel.visuals.prediction_surface.oblique import Room, View, floor_shares, lowest_corner

BELOW, BESIDE, TICK = 44, 44, 9  # room for the floor's labels, and the length of a tick
MOST_OUTLINED = 600  # the outlines of more blocks than this would hide their colours


class Blocks:
    def __init__(self, plane: Plane, box: Box, rooms: Callable[[tuple[int, int]], Iterable[Room]]) -> None:
        """`rooms` lists them from back to front, as seen from a corner."""
        self.plane, self.pen, self.box, self._rooms = plane, plane.pen, box, rooms
        floors, values = self._measure(list(rooms((0, 0))))
        grounded = 0 <= values.min() <= np.ptp(values)  # starting at zero costs at most half of the height
        words, scale = self.pen.words, Scale.around(values, zero=bool(grounded), margin=0.1)
        if kind := words.dataset.target.scale:
            scale = Scale.around(values, zero=bool(grounded), margin=0.1, lanes=False)
        if kind == "log" or (plane.palette.scale and plane.palette.scale.log):  # heights go with the colours
            scale = column_scale(values, kind="log", margin=0.1)
        self.up = Axis(scale, words.target_axis)
        self._levels = self.up.ticks(self.pen, min(box.height, box.width) * 0.45, across=False)
        widest = max((self.pen.width(tick.text) for tick in self._levels), default=0)
        inside = box.trim(widest + TICK_GAP + TITLE_STRIP, 0, BESIDE, BELOW)
        self.view = View(inside, lowest_corner(floors, self.up.scale.at(values)))

    def marks(self, lit: Node | None) -> Marks:
        """The top of the `lit` room is gold."""
        return self._backdrop() + self._blocks(lit) + self._axes()

    def pin(self, row: Floats, prediction: float) -> Marks:
        """A new row's token, standing on its room."""
        plot, theme = self.plane.chart.plot, self.pen.theme
        u, v = floor_shares([self.plane.place_of(row) * 2], plot)[0, :, 0]
        x, y = self.view.at(u, v, self.up.scale.at(prediction))
        top = max(y - 64, self.box.top + 23)
        stalk = Shape(
            paths.join([paths.line(x, y, x, top), paths.circle(x, y, 2)]), stroke=theme.text, width=4
        )
        return [stalk, *self.pen.token("A", x, top)]

    def _measure(self, rooms: list[Room]) -> tuple[Floats, Floats]:
        floors = floor_shares([room.floor for room in rooms], self.plane.chart.plot)
        return floors, np.array([room.height for room in rooms])

    def _backdrop(self) -> Marks:
        """The two far walls, with a line at each of the height's ticks."""
        (u, v), theme = self.view.near, self.pen.theme
        us, vs = [u, 1 - u, 1 - u], [1 - v, 1 - v, v]
        walls = paths.polygon(np.vstack([self.view.at(us, vs, 1), self.view.at(us, vs)[::-1]]))
        lines = [paths.polyline(self.view.at(us, vs, tick.share)) for tick in self._levels]
        lines.append(paths.polyline(self.view.at(1 - u, 1 - v, [0, 1])))
        return [Shape(walls, theme.panel), Shape(paths.join(lines), stroke=theme.grid, width=1.5)]

    @group("blocks")
    def _blocks(self, lit: Node | None) -> Marks:
        theme, (u, v) = self.pen.theme, self.view.near
        rooms = list(self._rooms(self.view.near))
        floors, values = self._measure(rooms)
        heights = self.up.scale.at(values)[:, None]
        # Corners from the nearest one round; a face lists five, to close its outline.
        us, vs = floors[:, 0, [u, 1 - u, 1 - u, u]], floors[:, 1, [v, v, 1 - v, 1 - v]]
        corners = np.concatenate([self.view.at(us, vs, heights), self.view.at(us, vs)], axis=1)
        rings = corners[:, [[0, 1, 5, 4, 0], [0, 3, 7, 4, 0], [0, 1, 2, 3, 0]]]
        faces = paths.segments(rings[:, :, :-1].reshape(-1, 2), rings[:, :, 1:].reshape(-1, 2))
        shadow = mix(min(theme.text, theme.background, key=luminance), theme.fit, 0.2)
        edge = mix(theme.text, theme.neutral, 0.35) if len(rooms) <= MOST_OUTLINED else None
        width = 1.5 if len(rooms) <= 64 else 0.7
        shades: dict[str, tuple[str, str]] = {}
        marks: Marks = []
        for room, (front, side, top) in zip(rooms, faces.reshape(-1, 3, 4, 4, 2), strict=True):
            colour = self.plane.palette.pale(room.height)
            if colour not in shades:
                shades[colour] = mix(colour, shadow, 0.2), mix(colour, shadow, 0.42)
            marks += [
                Shape(front, shades[colour][0], edge, width),
                Shape(side, shades[colour][1], edge, width),
                Shape(top, theme.attention if lit is not None and room.leaf == lit else colour, edge, width),
            ]
        return marks

    @group("block-axes")
    def _axes(self) -> Marks:
        written: list[Label] = []
        lines = [self._height_axis(written)]
        for feature, axis in enumerate((self.plane.chart.x, self.plane.chart.y)):
            lines += [self._floor_axis(feature, axis, written)] if axis else []
        return [Shape(paths.join(lines), stroke=self.pen.theme.quiet), *written]

    def _height_axis(self, written: list[Label]) -> paths.Curves:
        pen, quiet = self.pen, self.pen.theme.quiet
        posts = self.view.at([[0], [0], [1], [1]], [[0], [1], [0], [1]], [0, 1])
        (x, bottom), (_, top) = posts[posts[:, 0, 0].argmin()]
        for tick in self._levels:
            y = min(bottom + (top - bottom) * tick.share, bottom - SMALL / 4)  # clear of the floor's labels
            label = pen.text(tick.text, x - TICK_GAP, y, SMALL, quiet, align="right")
            written[:] = [*(lower for lower in written if not lower.box.overlaps(label.box)), label]
        left = min((label.box.left for label in written), default=x) - TITLE_STRIP + TITLE_SIZE / 2
        title, size = axis_title(pen, self.up, bottom - top)
        written.append(pen.text(title, left, (top + bottom) / 2, size, quiet, upright=False))
        return paths.line(x, bottom, x, top)

    def _floor_axis(self, feature: int, axis: Axis, written: list[Label]) -> paths.Curves:
        """Along a near edge of the floor. A label that would touch an earlier one is left out."""
        pen, quiet, edge = self.pen, self.pen.theme.quiet, self.view.near[1 - feature]
        start, end = ends = self.view.along(feature, [0, 1], edge)
        outward = start - self.view.along(feature, 0, 1 - edge)
        outward /= np.hypot(*outward)
        align: Align = "right" if outward[0] < 0 else "left"
        lines = [paths.polyline(ends)]
        for tick in axis.ticks(pen, float(np.hypot(*(end - start))) * 1.3, across=True):
            foot = start + (end - start) * tick.share
            x, y = foot + outward * (TICK + 5)
            label = pen.text(
                tick.text, x, y + SMALL / 2, SMALL, quiet, align=align, room=self._room(x, align)
            )
            whole = label.text == tick.text or axis.names  # a number cut short says nothing
            if whole and not any(label.box.inset(-6, 0).overlaps(other.box) for other in written):
                written.append(label)
                lines.append(paths.polyline([foot, foot + outward * TICK]))
        x, y = (start + end) / 2
        x += 50 if align == "right" else -50
        self._name_axis(axis.heading(pen, 1.7 * self._room(x, align)), x, y + SMALL, align, written)
        return paths.join(lines)

    def _name_axis(self, title: str, x: float, y: float, align: Align, written: list[Label]) -> None:
        """In the empty corner under a floor's edge, as high as the tick labels allow."""
        pen, room = self.pen, self._room(x, align)
        size = pen.fitting_size(title, room, TITLE_SIZE)
        lines = pen.wrap(title, room, size, most_lines=2)
        block = [
            pen.text(line, x, y + index * size * LEADING, size, pen.theme.quiet, align=align)
            for index, line in enumerate(lines)
        ]
        y += 30
        span = block[0].box._replace(
            left=min(b.box.left for b in block), right=max(b.box.right for b in block)
        )
        above = [other.box.bottom for other in written if other.box.overlaps(span.trim(-8, -999, -8, -999))]
        drop = max([y, *above]) + 12 - span.top
        written += [label._replace(y=label.y + drop) for label in block]

    def _room(self, x: float, align: Align) -> float:
        return x - self.box.left if align == "right" else self.box.right - x
