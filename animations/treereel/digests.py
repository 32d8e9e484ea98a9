"""Short fingerprints of values, of files and of treereel itself: the same on every machine."""

import hashlib
import json
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

DIGITS, BLOCK = 16, 1 << 20
PACKAGE = Path(__file__).parent
LITTER = ("__pycache__", ".pyc", "~", ".orig", ".rej", ".bak", "Thumbs.db", "desktop.ini")


def file_digest(path: Path) -> str:
    """Git may change a text file's line endings, so they do not count. As in git, text is what has no NUL."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        block = file.read(BLOCK)
        is_text = b"\0" not in block
        while block:
            digest.update((block + file.readline()).replace(b"\r\n", b"\n") if is_text else block)
            block = file.read(BLOCK)
    return digest.hexdigest()[:DIGITS]


def value_digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:DIGITS]


def package_digest(package: Path) -> str:
    return value_digest({name: file_digest(path) for name, path in shipped_files(package)})


def shipped_files(package: Path) -> Iterator[tuple[str, Path]]:
    for folder, folders, names in os.walk(package):
        folders[:] = filter(_is_shipped, folders)
        inside = Path(folder).relative_to(package).as_posix()
        yield from ((f"{inside}/{name}", Path(folder, name)) for name in filter(_is_shipped, names))


@cache
def program_digest() -> str:
    return package_digest(PACKAGE)


def _is_shipped(name: str) -> bool:
    return not name.startswith((".", "#")) and not name.endswith(LITTER)
