"""Keeping outputs inside the output folder and off each other, on any file system."""

import unicodedata
from collections.abc import Iterable
from pathlib import PurePosixPath

from treereel.errors import InputError
from treereel.output.formats import FORMATS
from treereel.output.names import portability_fault

LONGEST_PART = 200  # bytes; the usual limit of 255, less room for suffixes


def name_fault(name: str) -> str | None:
    """Why this cannot name a file under the output folder, if it cannot. A slash makes a subfolder."""
    parts = name.split("/")
    if name.startswith("/") or ".." in parts:
        return "leads outside the output folder"
    for part in parts:
        if not part or part != part.strip(". "):
            return "has a part that is empty, or starts or ends with a dot or a space"
        if fault := portability_fault(part):
            return fault
        if len(part.encode()) > LONGEST_PART:
            return "is too long for a file name"
    return None


def could_be_output(name: str, entry: str) -> bool:
    """Whether an entry so named could make a file so named: its own name, any suffixes, and a format."""
    stem, _, format = name.rpartition(".")
    return (
        any(format in formats for formats in FORMATS.values())
        and not name_fault(stem)
        and (stem == entry or (stem.startswith(f"{entry}.") and "/" not in stem.removeprefix(entry)))
    )


def refuse_collisions(claims: Iterable[tuple[str, str]]) -> None:
    """Takes pairs of an entry and an output. macOS and Windows ignore letter case, so it is ignored here."""
    taken: dict[PurePosixPath, tuple[str, str]] = {}
    for entry, output in sorted(claims, key=lambda claim: claim[1].count("/")):
        place = PurePosixPath(unicodedata.normalize("NFC", output).casefold())
        for other, its_output in (taken[step] for step in (place, *place.parents) if step in taken):
            raise InputError(
                f"{its_output} of the entry '{other}' and {output} of '{entry}' would be written in "
                "the same place. Rename one of them."
            )
        taken[place] = entry, output
