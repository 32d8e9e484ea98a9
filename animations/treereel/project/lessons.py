"""[lessons.NAME]: entries and title cards in order. To a build, a lesson is one more entry."""

from collections.abc import Iterator, Mapping
from typing import Any

from treereel.errors import InputError, suggest
from treereel.lesson.outline import LOOK, Card, Entry, part_named
from treereel.project.defaults import inherited
from treereel.project.file import Project, Settings, refuse_unknown
from treereel.registry import LESSON

FROM_DEFAULTS = (*LOOK, "narrate", "voice", "formats")  # the others reach its parts
NOT_IN_A_PART = ("visual", "formats", "step", "narrate", "voice")
EXAMPLE = 'parts = ["first-split", { title = "How deep?", say = "Now we let it grow." }, "depth"]'


def parts_of(own: Settings, project: Project, reaching: Mapping[str, tuple[str, ...]]) -> list[Entry | Card]:
    """With each entry's settings as written. `reaching` has the defaults that reach each sound entry."""
    written = own["parts"]
    if not isinstance(written, list) or not all(isinstance(part, str | dict) for part in written):
        raise InputError(f"parts must be a list of entries' names and title cards, as in {EXAMPLE}.")
    names = [part for part in written if isinstance(part, str)]
    if not names:
        raise InputError(f"parts must name at least one entry, as in {EXAMPLE}.")
    return [
        _card(part) if isinstance(part, dict) else _entry(part, written[:at].count(part), project, reaching)
        for at, part in enumerate(written)
    ]


def look_of(parts: list[Entry | Card]) -> Settings:
    """What the first entry to say so says, except a theme file, which stays that entry's own."""
    look: Settings = {}
    for entry in reversed([part for part in parts if isinstance(part, Entry)]):
        look |= {key: entry.options[key] for key in LOOK if key in entry.options}
        if str(look.get("theme")).endswith(".toml"):
            del look["theme"]
    return look


def names_in_lessons(project: Project) -> set[str]:
    listed = (own.get("parts") for own in project.entries.values())
    return {part for parts in listed if isinstance(parts, list) for part in parts if isinstance(part, str)}


def flattened(settings: Settings) -> Settings:
    """TOML reads say.tree.finish as tables within tables, but tree.finish is one id."""
    nested = (key for key in ("say", "hold") if isinstance(settings.get(key), dict))
    return settings | {key: dict(_dotted(settings[key])) for key in nested}


def _dotted(table: Settings, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from _dotted(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def _card(written: Settings) -> Card:
    refuse_unknown(written, Card._fields, "in a title card")
    if not written.get("title") or not all(isinstance(text, str) for text in written.values()):
        raise InputError(f"a title card needs a title, and may have a say, both in quotes, as in {EXAMPLE}.")
    return Card(**written)


def _entry(name: str, before: int, project: Project, reaching: Mapping[str, tuple[str, ...]]) -> Entry:
    """`before` counts its earlier turns in this lesson."""
    visuals = [entry for entry, own in project.entries.items() if own.get("visual") != LESSON]
    if name not in visuals:
        raise InputError(f"parts names '{name}', but there is no [visuals.{name}]. {suggest(name, visuals)}")
    if name not in reaching:
        raise InputError(f"its part '{name}' has a fault. `render build --check {name}` names it.")
    own = project.entries[name]
    part_named(str(own["visual"]))
    settings = inherited(project.defaults, reaching[name], "animation") | own
    options = {key: value for key, value in settings.items() if key not in NOT_IN_A_PART}
    return Entry(f"{name}-{before + 1}" if before else name, str(own["visual"]), options)
