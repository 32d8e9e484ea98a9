"""One still of a story, or one named part of it, for drawing among the caller's own things."""

from collections.abc import Iterable
from typing import Any

from treereel.errors import InputError, suggest
from treereel.graphics import paths
from treereel.graphics.marks import Shape, Sheet, is_in, within
from treereel.story.story import Story


def still(story: Story[Any], step: int | str | None, part: str | None) -> Sheet:
    """The whole picture brings its background; a part does not."""
    if story.pages is not None:
        raise InputError(f"A {story.visual} has pages, not one picture. Save it as a PDF instead.")
    (sheet,) = story.sheets([story.step_number(step)])
    if part is None:
        ground = Shape(paths.rectangles(sheet.canvas), story.look.theme.background, group="background")
        return sheet._replace(marks=[ground, *sheet.marks])
    require_part([mark.group for mark in sheet.marks], part)
    return sheet._replace(marks=within(sheet.marks, part))


def require_part(groups: Iterable[str], part: str) -> None:
    known = dict.fromkeys(groups)
    if not part or not any(is_in(group, part) for group in known):
        levels = sorted(
            (depth, name) for group in known for depth, name in enumerate(group.split("/")) if name
        )
        names = list(dict.fromkeys(name for _, name in levels))
        raise InputError(f"This picture has no part '{part}'. {suggest(part, names, listed=20)}")
