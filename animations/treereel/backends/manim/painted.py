"""One top-level mobject as the fast renderer last saw it."""

from functools import reduce

import cairo
import numpy as np
from manim import Camera, Mobject, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from treereel.backends.cairo.coats import Coat, Coater
from treereel.backends.cairo.outlines import Fill, Nib, Stroke
from treereel.backends.cairo.stencil import MASKED, Context, rectangle, surface_over
from treereel.backends.manim.part import Part
from treereel.graphics.frame import Patch
from treereel.graphics.marks import Marks


class Painted:
    def __init__(self) -> None:
        self.coats: list[Coat] = []
        self._picture: tuple[cairo.ImageSurface, cairo.RectangleInt] | None = None
        self._repaints = 0  # since the last change

    def follow(self) -> list[Patch]:
        """Catch up with the mobject, and say where it now looks different."""
        old, new = self.coats, self._present_coats()
        if new is old:
            return []
        self.coats = new
        if stale := _differences(old, new):
            self._picture, self._repaints = None, 0
        return stale

    def _present_coats(self) -> list[Coat]:
        raise NotImplementedError

    def paint(self, context: Context, stale: cairo.Region, area: int) -> None:
        """Within the stale region, which has this `area`."""
        overlap, outside = stale.contains_rectangle, cairo.RegionOverlap.OUT
        if self._picture:
            if overlap(self._picture[1]) != outside:
                context.set_source_surface(self._picture[0])
                context.paint()
            return
        touched = [coat for coat in self.coats if overlap(coat[0].bounds) != outside]
        for stencil, colour, opacity in touched:
            stencil.paint(context, colour, opacity)
        self._repaints += bool(touched)
        if touched and self._repaints > 2:
            self._consider_a_picture(sum(stencil.cost for stencil, _, _ in touched), area)

    def _consider_a_picture(self, cost: float, area: int) -> None:
        """It holds still, so its picture is kept if that is quicker to copy than the coats were to paint."""
        if cost + len(self.coats) / 5 < 30 + area / MASKED:
            return
        whole = reduce(Patch.joined, (stencil.patch for stencil, _, _ in self.coats if stencil.patch.area))
        blank = surface_over(whole, cairo.FORMAT_ARGB32)
        for stencil, colour, opacity in self.coats:
            stencil.paint(blank, colour, opacity)
        self._picture = blank.get_target(), rectangle(whole)


def _differences(old: list[Coat], new: list[Coat]) -> list[Patch]:
    if len(old) == len(new):
        stale: list[Patch] = []
        for was, now in zip(old, new, strict=True):
            if was != now:
                stale += now[0].differences(was[0]) if was[1:] == now[1:] else {was[0].patch, now[0].patch}
        return stale
    lasting = set(old) & set(new)
    if [coat for coat in old if coat in lasting] != [coat for coat in new if coat in lasting]:
        lasting.clear()  # they have changed places
    return [coat[0].patch for coat in (*old, *new) if coat not in lasting]


class PaintedPart(Painted):
    """Painted straight from its marks, on a canvas that fills the frame."""

    def __init__(self, part: Part, camera: Camera) -> None:
        super().__init__()
        scale = part.placement.unit * camera.pixel_width / camera.frame_width
        self._part = part
        self._coater = Coater(part.typeface, scale, (camera.pixel_width, camera.pixel_height))
        self._marks: Marks | None = None
        self._solid: list[Coat] = []
        self._opacity = 0.0

    def _present_coats(self) -> list[Coat]:
        marks, opacity = self._part.marks, self._part.opacity
        if opacity > 0 and marks is not self._marks:
            self._marks, self._solid = marks, self._coater.coats(marks)
        elif opacity == self._opacity:
            return self.coats
        self._opacity = opacity
        if opacity >= 1:
            return self._solid
        return [(stencil, colour, own * opacity) for stencil, colour, own in self._solid if opacity > 0]


class PaintedMobject(Painted):
    """Any other vector mobject. Nothing says what has changed in it, so it is cut anew for each frame."""

    def __init__(self, mobject: Mobject, camera: Camera) -> None:
        super().__init__()
        self._mobject, self._camera = mobject, camera

    def _present_coats(self) -> list[Coat]:
        members = (one for one in self._mobject.get_family() if isinstance(one, VMobject) and len(one.points))
        return [coat for member in members for coat in self._coats_of(member) if coat[2]]

    def _coats_of(self, mobject: VMobject) -> list[Coat]:
        camera = self._camera
        frame, scale = (camera.pixel_width, camera.pixel_height), camera.pixel_width / camera.frame_width
        points = (mobject.points[:, :2] - camera.frame_center[:2]) * (scale, -scale) + np.divide(frame, 2)
        curves, width = (
            points.reshape(-1, 4, 2),
            mobject.get_stroke_width() * camera.cairo_line_width_multiple,
        )
        nib = Nib(
            width * scale,
            LINE_JOIN_MAP[mobject.joint_type] or cairo.LineJoin.MITER,
            CAP_STYLE_MAP[mobject.cap_style] or cairo.LineCap.BUTT,
        )
        fill, stroke = mobject.get_fill_rgbas()[0].tolist(), mobject.get_stroke_rgbas()[0].tolist()
        return [
            (Fill(curves, frame), tuple(fill[:3]), fill[3]),
            (Stroke(curves, nib, frame), tuple(stroke[:3]), stroke[3]),
        ]
