"""Several visuals as one story, with title cards and chapters."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from treereel.errors import InputError
from treereel.visuals import visual_named

if TYPE_CHECKING:
    from treereel.story.visual import Visual

LESSON = "lesson"
# What `render` makes besides single pictures. Each is imported only when it is asked for.
OTHERS = {
    LESSON: "lesson.lesson:Lesson",
    "build-a-tree": "build_a_tree:BuildATree",
    "worksheet": "worksheet.worksheet:Worksheet",
}


def part_named(name: str) -> "type[Visual]":
    if name in OTHERS:
        raise InputError(f"{name} is a file of its own, and cannot be a part of a lesson. Render it apart.")
    return visual_named(name)


def visual_or_lesson(name: str) -> "type[Visual]":
    if name not in OTHERS:
        return visual_named(name)
    other: type[Visual] = resolve_name(f"treereel.{OTHERS[name]}")
    return other
