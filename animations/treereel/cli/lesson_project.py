"""A lesson written out as a project file, with every sentence in view."""

from collections.abc import Iterator
from typing import Any

from treereel.cli.toml_text import assignments, written
from treereel.lesson.lesson import Lesson
from treereel.lesson.outline import LOOK, OPENING, WHOLE, Card, Entry
from treereel.registry import LESSON
from treereel.story.messages import literal
from treereel.story.rewriting import CAPTION
from treereel.story.sentence import Sentence
from treereel.story.story import Story

HEADER = """\
# A lesson. `render build` draws it, and `render build --check` says whether it is out of date.
# Paths are relative to this file. To change a sentence, edit its say line, and remove any # before it.
# A {placeholder} is filled in from the table. `along` and the depths were chosen for the table as it is now.

out = "figures"

# These reach every part, so that all of them show one tree.
# Name things with: rows = "passenger|passengers", and label = { Pclass = "Ticket class" }
[defaults]"""
PARTS = '# The parts. With formats = [], one appears only in the lesson; try formats = ["mp4", "png"].'
FORMATS = 'formats = ["mp4", "vtt", "pdf"]  # also webm, pptx, json, and html for a player with chapters'


def lesson_project(lesson: Lesson) -> tuple[str, tuple[str, ...]]:
    """The file's text, and the notices from reading the table."""
    opening, outline, stories, _, notices = lesson.worked_out()
    entries = [item for item in outline if isinstance(item, Entry)]
    common = Lesson.options().keys() - {*WHOLE, "max_depth", "max_features"}
    defaults = {key: value for entry in entries for key, value in entry.options.items() if key in common}
    given = {
        key: value for key in (*LOOK, *WHOLE) if (value := getattr(lesson, key)) is not getattr(Lesson, key)
    }
    defaults |= {key: given[key] for key in LOOK if key in given}
    whole: dict[str, Any] = {"title": opening.title} if opening else {}
    whole |= {key: given[key] for key in ("narrate", "voice", "skip", "hold") if key in given}
    say = {OPENING: literal(opening.say)} if opening and opening.say else {}
    say |= dict(pair.partition("=")[::2] for pair in lesson.say)
    lines = [HEADER, *assignments(defaults), "", f"[lessons.{LESSON}]", *assignments(whole | {"say": say})]
    lines += [FORMATS, *["# narrate = true"] * ("narrate" not in whole)]
    lines += ["parts = [", *(f"  {_part(item)}," for item in outline), "]", "", PARTS]
    for entry in entries:
        own = {key: value for key, value in entry.options.items() if key not in defaults}
        lines += [*_entry(entry, own, stories[entry.name]), ""]
    return "\n".join(lines), notices


def _part(item: Entry | Card) -> str:
    if isinstance(item, Entry):
        return written(item.name)
    card = {"title": item.title} | ({"say": literal(item.say)} if item.say else {})
    return "{ " + ", ".join(assignments(card)) + " }"


def _entry(entry: Entry, own: dict[str, Any], story: Story[Any]) -> Iterator[str]:
    said = own.pop("say", {})
    yield f"[visuals.{entry.name}]"
    yield from assignments({"visual": entry.visual, "formats": []} | own)
    for id, caption in [(step.id, step.caption) for step in story.steps] or [(CAPTION, story.caption)]:
        keys = Sentence.of(caption).keys
        usual = story.words.messages[keys[0]] if len(keys) == 1 else literal(caption)
        yield "# " * (id not in said) + next(assignments({"say": {id: said.get(id, usual)}}))
