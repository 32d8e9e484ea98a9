"""Playing a story's scene once, for all the videos that are wanted of it."""

from collections.abc import Sequence
from typing import Any

from treereel.backends.manim.ambient import own_settings
from treereel.backends.manim.renderer import FastRenderer
from treereel.backends.manim.scene import StoryScene, camera_for
from treereel.graphics.frame import Film
from treereel.story.staging import Staging
from treereel.story.story import Step, Story


def perform(
    story: Story[Any],
    films: Sequence[Film],
    steps: Sequence[Step] | None = None,
    staging: Staging | None = None,
) -> None:
    """Film some of the story's steps, or all. Giving its `staging` saves laying it out again."""

    def end_step() -> None:
        for film in films:
            film.end_step()

    staging = staging or story.staging()
    with own_settings(story.fps):
        renderer = FastRenderer(camera_for(story, staging), films)
        StoryScene(story, staging, steps, end_step, renderer=renderer).construct()
