"""Short fingerprints of values, of files and of treereel itself: the same on every machine."""

import hashlib
import json
import os
from functools import cache
from pathlib import Path

from treereel.output.digest import DIGITS, file_digest

LITTER = ("__pycache__", ".pyc", "~", ".orig", ".rej", ".bak", "Thumbs.db", "desktop.ini")


def value_digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:DIGITS]


def package_digest(package: Path) -> str:
    files: dict[str, str] = {}
    for folder, folders, names in os.walk(package):
        folders[:] = filter(_is_shipped, folders)
        inside = Path(folder).relative_to(package).as_posix()
        files |= {f"{inside}/{name}": file_digest(Path(folder, name)) for name in filter(_is_shipped, names)}
    return value_digest(files)


@cache
def program_digest() -> str:
    return package_digest(Path(__file__).parent.parent)


def _is_shipped(name: str) -> bool:
    return not name.startswith((".", "#")) and not name.endswith(LITTER)
