"""What --list-steps prints: the ids and placeholders that an author's changes can name."""

from collections.abc import Iterator, Sequence
from typing import Any

from treereel.story.rewriting import CAPTION, placeholders
from treereel.story.sentence import Sentence
from treereel.story.story import Story
from treereel.story.words import Words

NOTES_WIDTH = 80  # letters
APART = "  ·  "


def listed_steps(story: Story[Any]) -> str:
    return "\n".join(_listing(story)).lstrip()


def _listing(story: Story[Any]) -> Iterator[str]:
    """A lesson has many steps, so its list has headings, and says in each chapter only what is new."""
    rows = [(beat.id, beat.caption, beat.skipped, beat.chapter) for beat in story.beats]
    rows = rows or [(CAPTION, story.caption, False, None)]
    width = max(len(id) for id, *_ in rows) + 2
    told: dict[str, str] = {}
    for id, caption, skipped, chapter in rows:
        if chapter is not None:
            yield f"\n# {chapter}"
            told = {}
        yield f"{id:{width}}{'(skipped) ' * skipped}{caption}"
        values = _values(caption, story.words)
        notes = [f"{name} = {value}" for name, value in values.items() if told.get(name) != value]
        if again := [name for name, value in values.items() if told.get(name) == value]:
            notes.append(" ".join(again))
        if keys := Sentence.of(caption).keys:
            notes.append(f"in a words file: {', '.join(keys)}")
        if story.parts:
            notes, told = _packed(notes), told | values
        yield from (f"{'':{width}}  {note}" for note in notes)


def _values(caption: str, words: Words) -> dict[str, str]:
    offered = placeholders(caption, words).items()
    return {f"{{{name}}}": words.language.format_field(value, "") for name, value in offered}


def _packed(notes: Sequence[str]) -> list[str]:
    lines: list[str] = []
    for note in notes:
        if lines and len(lines[-1] + APART + note) <= NOTES_WIDTH:
            lines[-1] += APART + note
        else:
            lines.append(note)
    return lines
