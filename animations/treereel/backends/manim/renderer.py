"""A Manim renderer that repaints only what has changed and hands frames straight to the encoders.

It draws vector mobjects in flat colours, in the order in which they were added.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import cairo
import numpy as np
from manim import Camera, Mobject, Scene
from manim.renderer.cairo_renderer import CairoRenderer

from treereel.backends.cairo import context_on
from treereel.backends.cairo.stencil import rectangle
from treereel.backends.manim.painted import Painted, PaintedMobject, PaintedPart
from treereel.backends.manim.part import Part
from treereel.graphics.frame import Film, Patch, Pixels


class BlankCamera(Camera):
    """For the fast renderer, which paints the ground itself. Manim's takes four frames' time to fill it."""

    def init_background(self) -> None:
        self.background = np.zeros((self.pixel_height, self.pixel_width, 4), dtype=np.uint8)

    def reset(self) -> Self:
        assert self.background is not None
        self.pixel_array = self.background
        return self


class FastRenderer(CairoRenderer):
    def __init__(self, camera: Camera, films: Sequence[Film]) -> None:
        super().__init__(camera_class=lambda: camera)  # type: ignore[arg-type]
        self.films = films
        self._pixels = camera.pixel_array.view(np.uint8)
        self._canvas = Canvas(camera, self._pixels)

    def start_afresh(self, films: Sequence[Film]) -> None:
        """The next frame is painted whole, as if it were the first."""
        self.films = films
        self._canvas.start_afresh()

    def init_scene(self, *_: Any) -> None:
        """There is no file writer: no partial movie files, and no media folder."""

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        scene.begin_animations()
        animations, rate = scene.animations or [], self.camera.frame_rate
        frames = round(scene.duration * rate)
        if frames and scene.is_current_animation_frozen_frame():
            scene.update_mobjects(0)
            self._shoot(scene, frames)
        else:
            for frame in range(frames):
                scene.update_to_time(frame / rate)
                self._shoot(scene, 1)
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(scene)
        self.time += scene.duration

    def _shoot(self, scene: Scene, count: int) -> None:
        changed = self._canvas.repaint(scene.mobjects)
        for film in self.films:
            film.add(self._pixels, changed, count)


class Canvas:
    def __init__(self, camera: Camera, pixels: Pixels) -> None:
        self._whole = Patch(0, 0, pixels.shape[1], pixels.shape[0])
        self._camera = camera
        self._context = context_on(pixels)
        self._ground = camera.background_color.to_rgb()[::-1].tolist()
        self._layers: dict[Mobject, Painted] = {}
        self._stale = [self._whole]

    def start_afresh(self) -> None:
        self._layers, self._stale = {}, [self._whole]

    def repaint(self, mobjects: Sequence[Mobject]) -> list[Patch]:
        stale, self._stale = self._stale + self._restack(mobjects), []
        for layer in self._layers.values():
            stale += layer.follow()
        patches = _merged(stale)
        if patches:
            context = self._context
            context.reset_clip()
            for left, top, right, bottom in patches:
                context.rectangle(left, top, right - left, bottom - top)
            context.clip()
            context.set_source_rgb(*self._ground)
            context.paint()
            region, area = cairo.Region([*map(rectangle, patches)]), sum(patch.area for patch in patches)
            for layer in self._layers.values():
                if layer.coats:
                    layer.paint(context, region, area)
            context.get_target().flush()
        return patches

    def _restack(self, mobjects: Sequence[Mobject]) -> list[Patch]:
        """Follow mobjects that came, went or changed places."""
        old = self._layers
        if list(old) == mobjects:
            return []
        self._layers = {mobject: old.get(mobject) or self._painted(mobject) for mobject in mobjects}
        places = {mobject: place for place, mobject in enumerate(mobjects)}
        moved = (layer for place, (mobject, layer) in enumerate(old.items()) if places.get(mobject) != place)
        return [stencil.patch for layer in moved for stencil, _, _ in layer.coats]

    def _painted(self, mobject: Mobject) -> Painted:
        if isinstance(mobject, Part):
            return PaintedPart(mobject, self._camera)
        return PaintedMobject(mobject, self._camera)


def _merged(patches: Iterable[Patch]) -> list[Patch]:
    merged: list[Patch] = []
    for left, top, right, bottom in set(patches):
        if left >= right or top >= bottom:
            continue
        while others := [o for o in merged if o[0] < right and left < o[2] and o[1] < bottom and top < o[3]]:
            for other in others:
                merged.remove(other)
                left, top, right, bottom = other.joined((left, top, right, bottom))
        merged.append(Patch(left, top, right, bottom))
    return merged
