"""From an entry to its jobs: one for each language and theme, with the files that it makes."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from treereel.digests import value_digest
from treereel.errors import InputError
from treereel.lesson.outline import Card, Entry
from treereel.output.formats import FORMATS, plan
from treereel.project.catalogue import Accepted
from treereel.project.defaults import inherited, read_formats
from treereel.project.file import Project, Settings
from treereel.project.inputs import Inputs
from treereel.project.lessons import flattened, look_of, names_in_lessons, parts_of
from treereel.project.names import name_fault

LISTED = ("lang", "theme")  # a list of either makes files for each value
SHOWING_A_STEP = set(FORMATS["figure"]) - {"json", "pptx"}  # the stills, and the page with its poster


class Target(NamedTuple):
    name: str  # under the output folder, with forward slashes
    asked_as: str  # the format that brings it about: html for the files beside a page
    sources: dict[str, str]  # a fingerprint of each thing that it depends on


class Job(NamedTuple):
    entry: str
    stem: str  # the entry's name and suffixes
    visual: str
    kind: str
    options: Settings
    step: object
    targets: tuple[Target, ...]


def jobs_of(entry: str, project: Project, accepted: Mapping[str, Accepted], inputs: Inputs) -> list[Job]:
    """`accepted` has this entry, and those before it that are sound."""
    own, kind = project.entries[entry], accepted[entry].kind
    if own.get("formats") == [] and entry in names_in_lessons(project):
        return []
    reaching = {name: one.defaults for name, one in accepted.items()}
    parts = parts_of(own, project, reaching) if "parts" in own else []
    settings = _in_order(look_of(parts) | inherited(project.defaults, reaching[entry], kind) | own)
    parts = [_located(part, inputs) for part in parts]
    visual, step = str(settings.pop("visual")), settings.pop("step", None)
    formats = read_formats(settings.pop("formats"))
    if not formats or not set(formats) <= set(FORMATS[kind]):
        raise InputError(f"formats must be one or more of {', '.join(FORMATS[kind])} for {visual}.")
    if "step" in own and not SHOWING_A_STEP.intersection(formats):
        raise InputError('step picks the step that a still shows. Add one to formats, such as "png".')
    jobs = []
    for stem, variant in _variants(entry, settings):
        options = inputs.located(variant)
        sources = inputs.sources(options) | {"visual": value_digest(visual)}
        if parts:
            options["parts"] = parts
            entries = (part for part in parts if isinstance(part, Entry))
            sources |= {f"part {one.name}": _part_digest(one, inputs) for one in entries}
        targets = tuple(_targets(stem, kind, formats, step, sources))
        jobs.append(Job(entry, stem, visual, kind, options, step, targets))
    return jobs


def _located(part: Entry | Card, inputs: Inputs) -> Entry | Card:
    """A list of languages or themes is the entry's own affair: the lesson chooses one."""
    if isinstance(part, Card):
        return part
    options = {k: one for k, one in part.options.items() if not (k in LISTED and isinstance(one, list))}
    return part._replace(options=inputs.located(_in_order(options)))


def _part_digest(part: Entry, inputs: Inputs) -> str:
    return value_digest([part.visual, inputs.sources(dict(part.options))])


def _in_order(settings: Settings) -> Settings:
    """The order of a table's keys is no part of its fingerprint, so it must not reach the picture."""
    return {
        key: dict(sorted(one.items())) if isinstance(one, dict) else one
        for key, one in flattened(settings).items()
    }


def _variants(entry: str, settings: Settings) -> Iterator[tuple[str, Settings]]:
    lists = {key: settings[key] for key in LISTED if isinstance(settings.get(key), list)}
    for key, values in lists.items():
        if not values:
            raise InputError(f"{key} is an empty list. Put something in it, or leave it out.")
        if len(set(map(_suffix, values))) < len(values):
            raise InputError(f"{key} lists two values that give files the same name. Drop or rename one.")
    for values in product(*lists.values()):
        stem = ".".join([entry, *map(_suffix, values)])
        if fault := name_fault(stem):
            raise InputError(f"the file name {stem!r} {fault}. Correct lang or theme.")
        yield stem, settings | dict(zip(lists, values, strict=True))


def _suffix(value: object) -> str:
    return PureWindowsPath(str(value)).stem.lower()  # which takes either slash


def _targets(
    stem: str, kind: str, formats: list[str], step: object, sources: dict[str, str]
) -> Iterator[Target]:
    for output in plan(kind, [Path(f"{stem}.{format}") for format in formats]):
        own = {"page": value_digest(True)} if output.for_page else {}
        own |= {"step": value_digest(step)} if step is not None and output.format in SHOWING_A_STEP else {}
        yield Target(output.path.as_posix(), "html" if output.for_page else output.format, sources | own)
