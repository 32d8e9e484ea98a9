"""What a lesson consists of, as plain values that a project file can hold."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from treereel.errors import InputError
from treereel.registry import MATERIALS
from treereel.visuals import visual_named

if TYPE_CHECKING:
    from treereel.story.visual import Visual

OPENING = "opening"  # the id of the card with the lesson's own title
TEST_SIZE = 0.2  # of a lesson, and of its parts where their own defaults differ
# The lesson decides these for all its parts.
LOOK = ("lang", "theme", "size", "fps", "speed", "font", "no_captions", "words")
# These are about the lesson as a whole, and mean something else in a part.
WHOLE = ("title", "say", "hold", "skip", "narrate", "voice", "text_scale", "part", "parts")


class Entry(NamedTuple):
    name: str  # its steps are NAME.STEP
    visual: str
    options: Mapping[str, Any]


class Card(NamedTuple):
    title: str
    say: str = ""  # may hold {target}, unless it is a Sentence, which is filled in already


Outline = Sequence[Entry | Card]


def part_named(name: str) -> "type[Visual]":
    if name in MATERIALS:
        raise InputError(f"{name} is a file of its own, and cannot be a part of a lesson. Render it apart.")
    return visual_named(name)
