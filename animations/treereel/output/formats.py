"""Which files a set of output paths stands for. Nothing here draws or imports anything heavy."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from treereel.errors import InputError
from treereel.output.names import portability_fault

FORMATS = {
    "animation": ("mp4", "webm", "gif", "png", "svg", "pdf", "vtt", "html", "pptx", "json"),
    "figure": ("png", "svg", "pdf", "html", "pptx", "json"),
    "activity": ("html", "json"),
    "worksheet": ("pdf", "json"),
}
# What takes the place of "html" in each companion's name. Its last part is the format, as in "upright.mp4".
BESIDE_A_PAGE = {
    "animation": ("mp4", "png", "vtt", "sideways.mp4", "sideways.png", "upright.mp4", "upright.png"),
    "figure": ("png", "sideways.png", "upright.png"),
}


class Output(NamedTuple):
    path: Path
    format: str
    page: Path | None = None  # the page whose companion it is
    named: bool = True  # by the user, who thereby agrees to its being replaced
    layout: str = ""  # for a phone, as output/screens.py names them

    @property
    def for_page(self) -> bool:
        """A page shows the sentences itself, so its companions have none drawn in."""
        return self.page is not None


def plan(kind: str, paths: Iterable[Path]) -> list[Output]:
    """Each file once, with those that a page needs beside it."""
    outputs: dict[str, Output] = {}
    for path in paths:
        format = _format_of(path, kind)
        first = outputs.setdefault(_place(path), Output(path, format))
        outputs[_place(path)] = first._replace(named=True)
        for ending in BESIDE_A_PAGE.get(kind, ()) if format == "html" else ():
            beside = path.with_suffix(f".{ending}")
            known = outputs.get(_place(beside))
            if known and known.page not in (None, first.path):
                raise InputError(f"-o {path} and -o {known.page} would both write {beside}. Rename one.")
            named = known is not None and known.named
            layout = ending.rpartition(".")[0]
            outputs[_place(beside)] = Output(beside, _format_of(beside, kind), first.path, named, layout)
    return list(outputs.values())


def _place(path: Path) -> str:
    return os.path.normcase(Path(os.path.realpath(path.parent), path.name))


def _format_of(path: Path, kind: str) -> str:
    if "\0" in str(path):
        raise InputError(f"-o {str(path)!r}: a file name cannot hold a null character. Choose another name.")
    format = path.suffix.lower().removeprefix(".")
    if format not in FORMATS[kind]:
        moves = kind == "figure" and format in FORMATS["animation"]
        why = "a figure does not move" if moves else "the extension picks the format"
        raise InputError(f"-o {path}: {why}. End the name with one of .{', .'.join(FORMATS[kind])}.")
    # Windows would write such a file to a device or a hidden stream, or under another name.
    for part in path.parts[bool(path.anchor) :] if sys.platform == "win32" else ():
        if part != ".." and (fault := portability_fault(part)):
            raise InputError(f"-o {path}: '{part}' {fault}. Choose another name.")
    return format
