"""A short fingerprint of a file, the same on every machine."""

import hashlib
from pathlib import Path

DIGITS, BLOCK = 16, 1 << 20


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
