"""Everything that `render` makes, by name. Each is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from treereel.visuals import visual_named

if TYPE_CHECKING:
    from treereel.story.visual import Visual

LESSON = "lesson"
# What a whole class works through. The single visuals are listed in visuals/__init__.py.
MATERIALS = {
    LESSON: "treereel.lesson.lesson:Lesson",
    "build-a-tree": "treereel.build_a_tree:BuildATree",
    "worksheet": "treereel.worksheet.worksheet:Worksheet",
}


def visual_or_material(name: str) -> "type[Visual]":
    visual: type[Visual] = resolve_name(MATERIALS[name]) if name in MATERIALS else visual_named(name)
    return visual
