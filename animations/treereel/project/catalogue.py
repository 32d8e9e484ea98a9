"""Which keys each visual takes. Importing the visuals is slow, so the record remembers their answers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from treereel.project.digests import program_digest
from treereel.project.file import Project, refuse_unknown
from treereel.visuals import NAMES, visual_named


class Offer(NamedTuple):
    kind: str
    keys: tuple[str, ...]


@dataclass(frozen=True)
class Catalogue:
    program: str = ""  # the rest is true of this program only
    visuals: dict[str, Offer] = field(default_factory=dict)
    defaults: tuple[str, ...] = ()  # keys that some visual takes, though perhaps none of the project's


def catalogue_for(project: Project, remembered: Catalogue) -> Catalogue:
    known = remembered if remembered.program == program_digest() else Catalogue()
    used = [own.get("visual") for own in project.entries.values()]
    visuals = {name: known.visuals.get(name) or _offer(name) for name in NAMES if name in used}
    if set(project.defaults).difference(known.defaults, *(offer.keys for offer in visuals.values())):
        every_key = [key for name in NAMES for key in _offer(name).keys]
        refuse_unknown(project.defaults, every_key, "in [defaults]")
    return Catalogue(program_digest(), visuals, tuple(sorted(project.defaults)))


def _offer(name: str) -> Offer:
    visual = visual_named(name)
    keys = [key for key, (option, _) in visual.options().items() if not option.python_only]
    keys += ["formats", "step"] if visual.kind == "animation" else ["formats"]
    return Offer(visual.kind, tuple(sorted(keys)))
