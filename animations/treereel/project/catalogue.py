"""What only an entry's visual can say of it. Importing one is slow, so the record remembers the answer."""

from collections.abc import Mapping
from typing import NamedTuple

from treereel.digests import program_digest, value_digest
from treereel.errors import InputError
from treereel.project.defaults import reaching
from treereel.project.file import Project, Settings, refuse_unknown
from treereel.project.lessons import FROM_DEFAULTS
from treereel.registry import LESSON, MATERIALS, visual_or_material
from treereel.visuals import NAMES


class Accepted(NamedTuple):
    """An entry whose visual takes all its keys."""

    settings: str  # the rest is true of the entry, defaults and program with this fingerprint
    kind: str
    defaults: tuple[str, ...]  # those that reach it


def still_accepted(project: Project, remembered: Mapping[str, Accepted]) -> dict[str, Accepted]:
    return {
        entry: remembered[entry]
        for entry, own in project.entries.items()
        if entry in remembered and remembered[entry].settings == _fingerprint(own, project.defaults)
    }


def accept(own: Settings, defaults: Settings) -> Accepted:
    if "visual" not in own:
        raise InputError(
            "the key 'visual' is missing. Add one of `render list`, like visual = \"staircase\"."
        )
    name = str(own["visual"])
    keys = _keys_of(name)
    refuse_unknown(own, ("visual", *keys, *["parts"] * (name == LESSON)), f"for {name}")
    keys = [key for key in keys if key in FROM_DEFAULTS or "parts" not in own]
    return Accepted(_fingerprint(own, defaults), visual_or_material(name).kind, reaching(defaults, own, keys))


def refuse_unknown_defaults(project: Project) -> None:
    """A default must suit some visual, though perhaps none of the project's."""
    used = [own.get("visual") for own in project.entries.values()]
    known: list[str] = []
    for name in sorted([*NAMES, *sorted(MATERIALS.keys() - {LESSON})], key=lambda name: name not in used):
        if project.defaults.keys() <= set(known):
            return
        known += _keys_of(name)
    refuse_unknown(project.defaults, known, "in [defaults]")


def _fingerprint(own: Settings, defaults: Settings) -> str:
    return value_digest([program_digest(), defaults, own])


def _keys_of(name: str) -> list[str]:
    visual = visual_or_material(name)
    keys = [key for key, (option, _) in visual.options().items() if not option.python_only]
    return sorted(keys + (["formats", "step"] if visual.kind == "animation" else ["formats"]))
