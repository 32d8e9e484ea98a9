"""Writing files so that each is replaced whole or not at all."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from treereel.errors import InputError

DRAFT_PATTERN = ".treereel-*.part"


@contextmanager
def staged(paths: Sequence[Path], inputs: Sequence[Path] = ()) -> Iterator[dict[Path, Path]]:
    """A draft beside each path. The drafts take the paths' places only if the block ends well."""
    made_folders: list[Path] = []
    drafts: dict[Path, Path] = {}
    path = paths[0]
    try:
        for path in paths:
            _check(path, inputs)
        for path in paths:
            folder = _real(path).parent
            made_folders += reversed([place for place in (folder, *folder.parents) if not place.exists()])
            folder.mkdir(parents=True, exist_ok=True)
            drafts[path] = folder / DRAFT_PATTERN.replace("*", secrets.token_hex(6))
            drafts[path].touch()
        yield drafts
        for path, draft in drafts.items():
            draft.replace(_real(path))
    except BaseException as error:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        for folder in reversed(made_folders):
            with suppress(OSError):
                folder.rmdir()
        if isinstance(error, OSError):
            raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
        raise


def _real(path: Path) -> Path:
    """A link stays a link, and the file behind it is replaced."""
    return Path(os.path.realpath(path))


def _check(path: Path, inputs: Sequence[Path]) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise InputError(f"{path} is a folder or a device, not a file. Choose another name.")
    if any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path} is an input of this picture and will not be replaced. Choose another name.")
