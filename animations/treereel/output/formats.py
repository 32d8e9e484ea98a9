"""Which files a set of output paths stands for. Nothing here draws or imports anything heavy."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from treereel.errors import InputError

FORMATS = {
    "animation": ("mp4", "webm", "gif", "png", "svg", "pdf", "vtt", "html", "json"),
    "figure": ("png", "svg", "pdf", "html", "json"),
}
BESIDE_A_PAGE = {"animation": ("mp4", "png", "vtt"), "figure": ("png",)}


class Output(NamedTuple):
    path: Path
    format: str
    for_page: bool = False  # a page shows the sentences itself, so its files have none drawn in


def plan(kind: str, paths: Iterable[Path]) -> list[Output]:
    """Each file once, with those that a page needs beside it."""
    outputs: dict[Path, Output] = {}
    for path in paths:
        format = path.suffix.lower().removeprefix(".")
        if format not in FORMATS[kind]:
            why = (
                "a figure does not move"
                if format in FORMATS["animation"]
                else "the extension picks the format"
            )
            raise InputError(f"-o {path}: {why}. End the name with one of .{', .'.join(FORMATS[kind])}.")
        outputs.setdefault(path.absolute(), Output(path, format))
        for other in BESIDE_A_PAGE[kind] if format == "html" else ():
            beside = path.with_suffix(f".{other}")
            outputs[beside.absolute()] = Output(beside, other, for_page=True)
    return list(outputs.values())
