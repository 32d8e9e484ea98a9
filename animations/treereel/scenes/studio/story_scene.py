"""The scene that plays a story: the shared frame, then a method for each step."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

import numpy as np
from manim import Animation, Camera, Mobject, Scene

from treereel.layout.marks import Marks, Sheet, faded, settled
from treereel.parts.page import Page
from treereel.scenes.studio.dial import Dial, steady
from treereel.scenes.studio.part import Part
from treereel.story.story import Content, Step, Story

Moves = list[Animation]
CAPTION_FADE = 0.36  # seconds


def camera_for(page: Page) -> Camera:
    return Camera(
        pixel_width=page.pixels[0],
        pixel_height=page.pixels[1],
        frame_width=page.canvas.width,
        frame_height=page.canvas.height,
        frame_center=np.array([page.canvas.x, -page.canvas.y, 0]),
        frame_rate=page.story.fps,
        background_color=page.pen.theme.background,
        background_opacity=1,
    )


class StoryScene(Scene, Generic[Content]):
    """A subclass lays its parts out in `set_stage`, and has a method for each beat that returns its moves."""

    def __init__(
        self, story: Story[Content], page: Page, after_step: Callable[[int], object] = int, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.story, self.content, self.page, self.after_step = story, story.content, page, after_step
        self.pen, self.theme, self.words, self.stage = page.pen, page.pen.theme, story.words, page.stage

    def set_stage(self) -> None:
        raise NotImplementedError

    def show(self, draw: Marks | Callable[..., Marks], *dials: Dial, fade: Dial | None = None) -> None:
        """Put marks on the stage, over those before. A function is called with its dials' values.

        It must depend on nothing else that changes: it is called again only when they turn.
        """
        self.add(Part(self.pen.typeface, draw if callable(draw) else lambda: draw, dials, fade))

    def construct(self) -> None:
        self._step_number = Dial(1)
        self.show(self.page.frame())
        self.show(self.page.dots, self._step_number)
        self.set_stage()
        self.show(self._caption, self._step_number)
        for number, step in enumerate(self.story.steps, 1):
            self._play_step(number, step)
            self.after_step(number)

    def sheet(self) -> Sheet:
        """The picture as it stands, for drawing as vectors."""
        self.update_mobjects(0)
        marks = [mark for part in self.mobjects if isinstance(part, Part) for mark in part.marks]
        return Sheet(self.page.canvas, self.page.pixels, marks)

    def get_moving_and_static_mobjects(
        self, animations: Iterable[Animation]
    ) -> tuple[list[Mobject], list[Mobject]]:
        """Parts gain and lose members as they move, so none can be set aside as static."""
        return list(self.mobjects), []

    def _play_step(self, number: int, step: Step) -> None:
        moves = getattr(self, step.beat.name)(*step.beat.args)
        new_caption = self._step_number.to(number, (0, min(CAPTION_FADE / step.beat.motion, 1)), steady)
        # Manim rounds a motion up to whole frames and a wait down; the slack absorbs float error.
        self.play(new_caption, *moves, run_time=max(step.still_from - step.start - 1e-3, 1) / self.story.fps)
        self.wait((step.end - step.still_from + 1e-3) / self.story.fps, frozen_frame=True)

    def _caption(self, number: float) -> Marks:
        """The old sentence leaves before the new one comes, so that they never lie on each other."""
        return faded(self.page.caption(self.story.steps[round(number) - 1].caption), settled(number))
