"""Playing a story's scene once, for all the videos and stills that are wanted of it."""

from collections.abc import Collection, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from treereel.layout.frame import Film, Pixels
from treereel.layout.marks import Sheet
from treereel.parts.page import Page
from treereel.scenes.studio.ambient import own_settings
from treereel.scenes.studio.renderer import FastRenderer
from treereel.scenes.studio.story_scene import StoryScene, camera_for
from treereel.story.story import Story


class Stills(NamedTuple):
    """The ends of steps, by their numbers from 1."""

    pixels: dict[int, Pixels]
    sheets: dict[int, Sheet]


def scene_of(story: Story[Any]) -> type[StoryScene[Any]]:
    """The scene of threshold-sweep is `ThresholdSweepScene` in `scenes.threshold_sweep`."""
    module = import_module(f"treereel.scenes.{story.visual.replace('-', '_')}")
    scene: type[StoryScene[Any]] = getattr(module, story.visual.title().replace("-", "") + "Scene")
    return scene


def perform(
    story: Story[Any], films: Sequence[Film] = (), pixels: Collection[int] = (), sheets: Collection[int] = ()
) -> Stills:
    stills, page = Stills({}, {}), Page(story)

    def after_step(number: int) -> None:
        for film in films:
            film.end_step()
        if number in pixels:
            stills.pixels[number] = renderer.still(scene)
        if number in sheets:
            stills.sheets[number] = scene.sheet()

    with own_settings(story.fps):
        renderer = FastRenderer(camera_for(page), films)
        scene = scene_of(story)(story, page, after_step, renderer=renderer)
        scene.construct()
    return stills
