"""Several visuals as one story, with title cards and chapters."""

from typing import TYPE_CHECKING

from treereel.visuals import visual_named

if TYPE_CHECKING:
    from treereel.story.visual import Visual

LESSON = "lesson"


def visual_or_lesson(name: str) -> "type[Visual]":
    if name != LESSON:
        return visual_named(name)
    from treereel.lesson.lesson import Lesson

    return Lesson
