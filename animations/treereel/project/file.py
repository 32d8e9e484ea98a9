"""Reading a project file, as far as its outline."""

import re
import tomllib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from treereel.errors import InputError, suggest
from treereel.project.names import name_fault
from treereel.registry import LESSON

DEFAULT_FILE, DEFAULT_OUT = "render.toml", "figures"
SLASHES = 'In double quotes a backslash is an escape, so write a path with forward slashes: "data/flats.csv".'
Settings = dict[str, Any]


@dataclass(frozen=True)
class Project:
    file: Path
    out_as_written: str
    defaults: Settings
    entries: dict[str, Settings]  # the visuals, then the lessons

    @property
    def out(self) -> Path:
        return self.path(self.out_as_written)

    @property
    def record(self) -> Path:
        return self.file.with_suffix(".lock")

    def path(self, written: str) -> Path:
        return self.file.parent / written


def read_project(file: Path) -> Project:
    try:
        settings = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        raise InputError(f"There is no {file}. Run `render init`, or name yours with --file.") from None
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}. Name a project with --file.") from error
    except ValueError as error:
        escape = re.search("hex value|escaped", str(error), re.IGNORECASE)
        fix = SLASHES if escape else "Correct it and save as UTF-8."
        raise InputError(f"{file} is not valid TOML: {error}. {fix}") from error
    try:
        return _outline(file, settings)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def refuse_unknown(keys: Iterable[str], known: Collection[str], where: str) -> None:
    for key in keys:
        if key not in known:
            raise InputError(f"unknown key {key!r} {where}. {suggest(key, known)}")


def path_text(key: str, value: object) -> str:
    if not isinstance(value, str) or not value or "\0" in value:
        raise InputError(
            f"{key} = {value!r} is not a path. Write one in quotes, relative to the project file."
        )
    if re.search("[\b\t\n\f\r]", value):
        raise InputError(f"{key} = {value!r} holds a control character. {SLASHES}")
    return value.replace("\\", "/")  # so that a project written on Windows builds anywhere


def _outline(file: Path, settings: Settings) -> Project:
    refuse_unknown(
        settings, ("out", "defaults", "visuals", "lessons"), "at the top (options go under [defaults])"
    )
    out = path_text("out", settings.get("out", DEFAULT_OUT))
    defaults, entries = settings.get("defaults", {}), settings.get("visuals", {})
    lessons = settings.get("lessons", {})
    if not isinstance(defaults, dict):
        raise InputError("defaults must be a table. Write [defaults], then an option on each line.")
    if not _are_tables(lessons):
        raise InputError('write each lesson as [lessons.NAME], with a line like parts = ["first-split"].')
    if not (entries or lessons) or not _are_tables(entries):
        raise InputError('write each entry as [visuals.NAME], followed by a line like visual = "staircase".')
    for name, own in lessons.items():
        if name in entries:
            raise InputError(f"[visuals.{name}] and [lessons.{name}] would name the same files. Rename one.")
        if "visual" in own:
            raise InputError(f"[lessons.{name}] has the key 'visual'. List its entries under parts instead.")
        entries[name] = own | {"visual": LESSON}
    for name in entries:
        if fault := name_fault(name):
            raise InputError(f"the entry name {name!r} {fault}. Rename it.")
    return Project(file, out, defaults, entries)


def _are_tables(section: object) -> bool:
    return isinstance(section, dict) and all(isinstance(own, dict) for own in section.values())
