"""Outlines as cairo draws them: for the frames of a video, and for stills that equal them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cairo
import numpy as np

from treereel.graphics.box import Box
from treereel.graphics.colours import rgb
from treereel.graphics.frame import Patch, Pixels
from treereel.graphics.marks import Sheet
from treereel.graphics.paths import Curves, contour_starts, rectangles
from treereel.story.story import Look

VERSION = cairo.cairo_version_string()
LARGE = 20_000  # pixels
MITRE_LIMIT = 10  # cairo's: how far a sharp corner can reach, in half widths


class Brush(NamedTuple):
    fill: Sequence[float]  # RGBA
    stroke: Sequence[float]
    width: float
    join: cairo.LineJoin = cairo.LineJoin.ROUND
    cap: cairo.LineCap = cairo.LineCap.ROUND


def context_on(pixels: Pixels) -> "cairo.Context[cairo.ImageSurface]":
    height, width = pixels.shape[:2]
    return cairo.Context(cairo.ImageSurface.create_for_data(pixels.data, cairo.FORMAT_ARGB32, width, height))


def to_pixels(look: Look, sheet: Sheet) -> Pixels:
    pixels = np.empty((*sheet.pixels[::-1], 4), dtype=np.uint8)
    context, scale = context_on(pixels), sheet.pixels[0] / sheet.canvas.width
    context.set_source_rgb(*rgb(look.theme.background)[::-1])
    context.paint()
    for shape in map(look.typeface.shape, sheet.marks):
        if len(shape.curves):
            brush = Brush(shape.fill_rgba, shape.stroke_rgba, shape.width * scale)
            Trace(shape.curves * scale, brush, sheet.pixels).paint(context)
    context.get_target().flush()
    return pixels


class Trace:
    """One outline in pixels, with its path built once."""

    __slots__ = ("_brush", "_curves", "_path", "cost", "patch")

    def __init__(self, curves: Curves, brush: Brush, frame: tuple[int, int]) -> None:
        self._curves, self._brush, self.cost = curves, brush, len(curves)
        self._path: cairo.Path | None = None
        x, y = curves[..., 0], curves[..., 1]
        reach = 1 + brush.width / 2 * (1 if brush.join == cairo.LineJoin.ROUND else MITRE_LIMIT)
        # Even edges, because a video keeps one colour for each two by two pixels.
        self.patch = Patch(
            max(2 * math.floor((x.min() - reach) / 2), 0),
            max(2 * math.floor((y.min() - reach) / 2), 0),
            min(2 * math.ceil((x.max() + reach) / 2), frame[0]),
            min(2 * math.ceil((y.max() + reach) / 2), frame[1]),
        )

    def inherit_path(self, before: "Trace") -> None:
        """While an outline only fades or changes colour, its path need not be built again."""
        if before._path is not None and before.cost == self.cost and (before._curves == self._curves).all():
            self._path = before._path

    def differences(self, before: "Trace") -> list[Patch]:
        """Where it may look unlike the trace that it replaces: for a large rectangle, only at its edges."""
        old, new = before.patch, self.patch
        large = (new.right - new.left) * (new.bottom - new.top) > LARGE
        if not (large and self._brush == before._brush and (now := self._box()) and (was := before._box())):
            return [old, new]
        whole, strips = old.joined(new), []
        for side in range(4):
            if now[side] != was[side]:
                low, high = sorted((old[side], new[side]))
                # An edge lies less than four pixels inside its patch.
                low, high = (low, high + 4) if side < 2 else (low - 4, high)
                strip = list(whole)
                strip[side % 2], strip[side % 2 + 2] = (
                    max(low, whole[side % 2]),
                    min(high, whole[side % 2 + 2]),
                )
                strips.append(Patch(*strip))
        return strips

    def _box(self) -> tuple[float, ...] | None:
        """The edges, if this is one upright rectangle with no stroke."""
        if self.cost != 4 or self._brush.width:
            return None
        corners = self._curves[:, 0]
        (left, top), (right, bottom) = corners.min(axis=0).tolist(), corners.max(axis=0).tolist()
        same = np.array_equal(self._curves, rectangles(Box(left, top, right, bottom)))
        return (left, top, right, bottom) if same else None

    def paint(self, context: "cairo.Context[cairo.ImageSurface]") -> None:
        """Red and blue are swapped, as Manim's camera does, so that the bytes in memory are RGBA."""
        context.new_path()
        if self._path is None:
            self._outline(context)
            self._path = context.copy_path() if self.cost > 16 else None
        else:
            context.append_path(self._path)
        (red, green, blue, alpha), stroke, width, join, cap = self._brush
        if alpha:
            context.set_source_rgba(blue, green, red, alpha)
            context.fill_preserve()
        red, green, blue, alpha = stroke
        if alpha and width:
            context.set_source_rgba(blue, green, red, alpha)
            context.set_line_width(width)
            context.set_line_join(join)
            context.set_line_cap(cap)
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
