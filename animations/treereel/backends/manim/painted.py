"""One top-level mobject as the fast renderer last saw it."""

from collections.abc import Hashable, Mapping
from functools import reduce

import cairo
import numpy as np
from manim import Camera, Mobject, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from treereel.backends.cairo import Brush, Trace
from treereel.backends.manim.part import Part
from treereel.graphics.frame import Patch

WORTH_CACHING = 240  # curves; fewer are drawn again faster than a picture of them is copied


class Painted:
    def __init__(self) -> None:
        self.traces: dict[Hashable, Trace] = {}
        self._members: Mapping[Hashable, VMobject] = {}
        self._picture: tuple[cairo.ImageSurface, Patch] | None = None
        self._repaints = 0  # since the last change

    def follow(self, mobject: Mobject, camera: Camera, animated: bool) -> list[Patch]:
        """Catch up with the mobject, and say where it now looks different."""
        members = mobject.inks if isinstance(mobject, Part) and not animated else _members(mobject)
        if members is self._members:
            return []
        self._members, old = members, self.traces
        self.traces = new = {
            key: old.get(key) or _trace(member, camera)
            for key, member in members.items()
            if len(member.points)
        }
        gone = [trace for key, trace in old.items() if key not in new]
        come = [trace for key, trace in new.items() if key not in old]
        for before, now in zip(gone, come, strict=False):
            now.inherit_path(before)
        if len(old) == len(new) and all(
            a == b or (a not in new and b not in old) for a, b in zip(old, new, strict=True)
        ):
            stale = [
                patch for before, now in zip(gone, come, strict=True) for patch in now.differences(before)
            ]
        elif [key for key in old if key in new] == [key for key in new if key in old]:
            stale = [trace.patch for trace in (*gone, *come)]
        else:
            stale = [trace.patch for trace in (*old.values(), *new.values())]
        if stale:
            self.drop_picture()
        return stale

    def drop_picture(self) -> None:
        self._picture, self._repaints = None, 0

    def paint(self, context: "cairo.Context[cairo.ImageSurface]", patches: list[Patch]) -> None:
        touched = [trace for trace in self.traces.values() if any(map(trace.patch.touches, patches))]
        self._repaints += bool(touched)
        if self._repaints > 2 and sum(trace.cost for trace in touched) > WORTH_CACHING:
            surface, patch = self._picture = self._picture or self._take_picture()
            context.set_source_surface(surface, patch.left, patch.top)
            context.paint()
        else:
            for trace in touched:
                trace.paint(context)

    def _take_picture(self) -> tuple[cairo.ImageSurface, Patch]:
        patch = reduce(Patch.joined, (trace.patch for trace in self.traces.values()))
        surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, patch.right - patch.left, patch.bottom - patch.top)
        surface.set_device_offset(-patch.left, -patch.top)
        context = cairo.Context(surface)
        for trace in self.traces.values():
            trace.paint(context)
        surface.set_device_offset(0, 0)
        return surface, patch


def _trace(mobject: VMobject, camera: Camera) -> Trace:
    scale = camera.pixel_width / camera.frame_width
    x = (mobject.points[:, 0] - camera.frame_center[0]) * scale + camera.pixel_width / 2
    y = (camera.frame_center[1] - mobject.points[:, 1]) * scale + camera.pixel_height / 2
    brush = Brush(
        mobject.get_fill_rgbas()[0].tolist(),
        mobject.get_stroke_rgbas()[0].tolist(),
        mobject.get_stroke_width() * camera.cairo_line_width_multiple * scale,
        LINE_JOIN_MAP[mobject.joint_type],
        CAP_STYLE_MAP[mobject.cap_style],
    )
    return Trace(np.stack([x, y], axis=1).reshape(-1, 4, 2), brush, (camera.pixel_width, camera.pixel_height))


def _members(mobject: Mobject) -> dict[Hashable, VMobject]:
    """For any other mobject, or a part under one of Manim's own animations: its members by their looks."""
    return {
        (
            m.points.tobytes(),
            m.get_fill_rgbas().tobytes(),
            m.get_stroke_rgbas().tobytes(),
            m.get_stroke_width(),
        ): m
        for m in mobject.get_family()
        if isinstance(m, VMobject)
    }
