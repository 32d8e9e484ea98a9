"""Playing a story's scene once, for all the videos that are wanted of it."""

from collections.abc import Sequence
from typing import Any

from treereel.backends.manim.ambient import own_settings
from treereel.backends.manim.renderer import BlankCamera, FastRenderer
from treereel.backends.manim.scene import StoryScene, camera_for
from treereel.graphics.frame import Film
from treereel.story.staging import Staging
from treereel.story.story import Step, Story


class Performer:
    """Films steps in any order. Their pixels do not depend on which it filmed before."""

    def __init__(self, story: Story[Any], staging: Staging) -> None:
        self._fps = story.fps
        with own_settings(story.fps):
            self._renderer = FastRenderer(camera_for(story, staging, BlankCamera), ())
            self._scene = StoryScene(story, staging, renderer=self._renderer)

    def film(self, step: Step, films: Sequence[Film]) -> None:
        with own_settings(self._fps):
            self._renderer.start_afresh(films)
            self._scene.play_step(step)
        self._renderer.films = ()  # each holds an encoder
        for film in films:
            film.end_step()


def perform(story: Story[Any], films: Sequence[Film], steps: Sequence[Step] | None = None) -> None:
    """Film some of the story's steps, or all."""
    with own_settings(story.fps):
        performer = Performer(story, story.staging())
        for step in story.steps if steps is None else steps:
            performer.film(step, films)
