"""The Manim scene that plays a story's timeline."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from manim import Animation, Camera, Mobject, Scene

from treereel.backends.manim.part import InkedPart, Part, Placement
from treereel.backends.manim.renderer import FastRenderer
from treereel.story.staging import Staging
from treereel.story.story import Step, Story

SLACK = 1e-3  # frames. Manim rounds a motion up to whole ones and a wait down; this absorbs float error


def moments(step: Step, fps: int) -> list[float]:
    """The progress of a step in each frame of its motion, and at rest."""
    return [frame / fps / _run_time(step, fps) for frame in range(step.still_from - step.start)] + [1]


def _run_time(step: Step, fps: int) -> float:
    return max(step.still_from - step.start - SLACK, 1) / fps


def camera_for(story: Story[Any], staging: Staging, kind: type[Camera] = Camera) -> Camera:
    canvas = staging.canvas
    return kind(
        pixel_width=staging.pixels[0],
        pixel_height=staging.pixels[1],
        frame_width=canvas.width,
        frame_height=canvas.height,
        frame_center=np.array([canvas.x, -canvas.y, 0]),
        frame_rate=story.fps,
        background_color=story.look.theme.background,
        background_opacity=1,
    )


class StoryScene(Scene):
    def __init__(self, story: Story[Any], staging: Staging, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._story, self._staging = story, staging
        self._parts: list[Part] = []
        self._playing: Staging | None = None

    def construct(self) -> None:
        for step in self._story.steps:
            self.play_step(step)

    def play_step(self, step: Step) -> None:
        """None depends on another having been played."""
        if (staging := self._staging.of_step(step.id)) is not self._playing:
            self._set_stage(staging)
        fps = self._story.fps
        self.play(Motion(self, step), run_time=_run_time(step, fps))
        self.wait((step.end - step.still_from + SLACK) / fps, frozen_frame=True)

    def _set_stage(self, staging: Staging) -> None:
        camera: Any = self.camera
        canvas = self._staging.canvas
        unit = min(camera.frame_width / canvas.width, camera.frame_height / canvas.height)
        placement = Placement(unit, camera.frame_center[:2] + np.array([-canvas.x, canvas.y]) * unit)
        self.remove(*self._parts)
        kind = Part if isinstance(self.renderer, FastRenderer) else InkedPart
        self._parts = [kind(self._story.look.typeface, layer, placement) for layer in staging.layers]
        self._playing = staging
        self.add(*self._parts)

    def show_moment(self, step: Step, progress: float) -> None:
        settings = self._staging.of_step(step.id).timeline.at(step.id, progress)
        for part in self._parts:
            part.follow(settings)

    def get_moving_and_static_mobjects(
        self, animations: Iterable[Animation]
    ) -> tuple[list[Mobject], list[Mobject]]:
        """Parts gain and lose members as they move, so none can be set aside as static."""
        return list(self.mobjects), []


class Motion(Animation):
    """One step's turns of the dials."""

    def __init__(self, scene: StoryScene, step: Step) -> None:
        super().__init__(Mobject(), introducer=True, suspend_mobject_updating=False)
        self._scene, self._step = scene, step

    def _setup_scene(self, scene: Scene) -> None:
        """It has no mobject of its own to add."""

    def begin(self) -> None:
        """Unlike other animations, it needs no copy of a mobject."""

    def update_mobjects(self, dt: float) -> None:
        """Parts have no updaters."""

    def interpolate(self, alpha: float) -> None:
        self._scene.show_moment(self._step, alpha)
