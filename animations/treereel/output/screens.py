"""The layouts of a page's picture: the author's own, and two with larger text for a phone."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from treereel.story.crowding import crowding
from treereel.story.story import CANVAS_SHORT_SIDE, Story

# The first canvas of each makes the smallest text 10 CSS pixels on a phone of 375 by 667 with the player's
# controls. The others are for pictures that need more room.
CANVASES = {
    "sideways": ((1320, 680), (1440, 780), (1640, 900), (1920, 1080)),
    "upright": ((750, 1140), (750, 1320), (750, 1600), (900, 1700), (1080, 1920)),
}


def page_layouts(story: Story[Any]) -> dict[str, Story[Any]]:
    """By the name in their files; the author's has none. A page shows the sentences itself."""
    own = without_captions(story)
    usual = cache(lambda: crowding(own))
    return {"": own} | {name: _roomy(_on_canvases(own, name), usual) for name in CANVASES}


def without_captions(story: Story[Any]) -> Story[Any]:
    return replace(story, look=replace(story.look, captions=False))


def _on_canvases(story: Story[Any], name: str) -> Iterator[Story[Any]]:
    pixels = min(min(story.look.size) / CANVAS_SHORT_SIDE, 1)  # to a unit; 1 gives a phone 2 to a CSS pixel
    for canvas in CANVASES[name]:
        width, height = (2 * round(side * pixels / 2) for side in canvas)
        text_scale = CANVAS_SHORT_SIDE / min(canvas)
        yield replace(story, look=replace(story.look, chosen_size=(width, height), text_scale=text_scale))


def _roomy(stories: Iterator[Story[Any]], usual: Callable[[], float]) -> Story[Any]:
    """The first that is no more crowded than the author's own, or else the least crowded."""
    tried = []
    for story in stories:
        if not (crowded := crowding(story)) or crowded <= usual():
            return story
        tried.append((crowded, story))
    return min(tried, key=lambda one: one[0])[1]
