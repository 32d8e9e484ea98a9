"""A vector mobject as cairo draws it: in pixels, with its path built once."""

import math

import cairo
import numpy as np
from manim import Camera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from treereel.layout.frame import Patch
from treereel.layout.paths import contour_starts

MITRE_LIMIT = 10  # cairo's: how far a sharp corner can reach, in half widths


class Trace:
    __slots__ = ("_cap", "_curves", "_fill", "_join", "_path", "_stroke", "_width", "cost", "patch")

    def __init__(self, mobject: VMobject, camera: Camera) -> None:
        scale = camera.pixel_width / camera.frame_width
        x = (mobject.points[:, 0] - camera.frame_center[0]) * scale + camera.pixel_width / 2
        y = (camera.frame_center[1] - mobject.points[:, 1]) * scale + camera.pixel_height / 2
        self._curves = np.stack([x, y], axis=1).reshape(-1, 4, 2)
        self._path: cairo.Path | None = None
        self._fill, self._stroke = (
            mobject.get_fill_rgbas()[0].tolist(),
            mobject.get_stroke_rgbas()[0].tolist(),
        )
        self._width = mobject.get_stroke_width() * camera.cairo_line_width_multiple * scale
        self._join, self._cap = LINE_JOIN_MAP[mobject.joint_type], CAP_STYLE_MAP[mobject.cap_style]
        self.cost = len(self._curves)
        reach = 1 + self._width / 2 * (1 if self._join == cairo.LineJoin.ROUND else MITRE_LIMIT)
        # Even edges, because a video keeps one colour for each two by two pixels.
        self.patch = Patch(
            max(2 * math.floor((x.min() - reach) / 2), 0),
            max(2 * math.floor((y.min() - reach) / 2), 0),
            min(2 * math.ceil((x.max() + reach) / 2), camera.pixel_width),
            min(2 * math.ceil((y.max() + reach) / 2), camera.pixel_height),
        )

    def paint(self, context: "cairo.Context[cairo.ImageSurface]") -> None:
        """Red and blue are swapped, as Manim's camera does, so that the bytes in memory are RGBA."""
        context.new_path()
        if self._path is None:
            self._outline(context)
            self._path = context.copy_path() if self.cost > 16 else None
        else:
            context.append_path(self._path)
        red, green, blue, alpha = self._fill
        if alpha:
            context.set_source_rgba(blue, green, red, alpha)
            context.fill_preserve()
        red, green, blue, alpha = self._stroke
        if alpha and self._width:
            context.set_source_rgba(blue, green, red, alpha)
            context.set_line_width(self._width)
            context.set_line_join(self._join)
            context.set_line_cap(self._cap)
            context.stroke()

    def _outline(self, context: "cairo.Context[cairo.ImageSurface]") -> None:
        """Straight pieces are given as lines, for which cairo has much faster code."""
        line_to, curve_to = context.line_to, context.curve_to
        first, last = None, (0.0, 0.0)
        pieces = zip(contour_starts(self._curves).tolist(), self._curves.reshape(-1, 8).tolist(), strict=True)
        for starts, (x0, y0, x1, y1, x2, y2, x3, y3) in pieces:
            if starts:
                if first == last:
                    context.close_path()
                context.move_to(x0, y0)
                first = x0, y0
            if x0 == x1 and y0 == y1 and x2 == x3 and y2 == y3:
                line_to(x3, y3)
            else:
                curve_to(x1, y1, x2, y2, x3, y3)
            last = x3, y3
        if first == last:
            context.close_path()
