"""Writing files so that each is replaced whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from treereel.errors import InputError

if sys.platform == "win32":
    from treereel.output import windows

DRAFT_PATTERN = ".treereel-*.part"


@contextmanager
def staged(paths: Sequence[Path], inputs: Sequence[Path] = ()) -> Iterator[dict[Path, Path]]:
    """A draft beside each path. The drafts take the paths' places only if the block ends well."""
    made_folders: list[Path] = []
    drafts: dict[Path, Path] = {}
    try:
        for path in paths:
            with write_errors(path):
                _check(path, inputs)
        for path in paths:
            with write_errors(path):
                folder = _real(path).parent
                made_folders += reversed([one for one in (folder, *folder.parents) if not one.exists()])
                folder.mkdir(parents=True, exist_ok=True)
                drafts[path] = folder / DRAFT_PATTERN.replace("*", secrets.token_hex(6))
                drafts[path].touch(0o600 if path.exists() else 0o666)  # what it replaces may be private
        with write_errors(paths[0]):
            yield drafts
        put_in_place({_real(path): draft for path, draft in drafts.items()})
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        for folder in reversed(made_folders):
            with suppress(OSError):
                folder.rmdir()
        raise


def put_in_place(drafts: Mapping[Path, Path]) -> None:
    """Moves each draft to its path. Whatever is likely to stop one of them is found before any moves."""
    for path, draft in drafts.items():
        with write_errors(path):
            refuse_if_held(path)
            refuse_if_held(draft)
            if path.exists():
                _copy_permissions(path, draft)
    for path, draft in drafts.items():
        with write_errors(path):
            draft.replace(path)


def keep_copy(path: Path, copy: Path) -> None:
    """Whole or not at all, and no easier to read than the original."""
    with staged([copy]) as drafts:
        drafts[copy].chmod(0o600)
        shutil.copyfile(path, drafts[copy])
        _copy_permissions(path, drafts[copy])


def refuse_if_held(path: Path) -> None:
    """Only Windows lets a program that has a file open keep others from replacing or deleting it."""
    if sys.platform == "win32":
        windows.refuse_if_held(path)


@contextmanager
def write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason_for(error)}. Choose another place.") from error


def reason_for(error: OSError) -> str:
    if sys.platform == "win32" and windows.is_about_length(error):
        return "the path is longer than Windows allows"
    return (error.strerror or str(error)).rstrip(".")


def _copy_permissions(old: Path, new: Path) -> None:
    with suppress(OSError):  # a memory stick or a network share may have none to set
        if sys.platform == "win32":
            windows.copy_access_list(old, new)
        else:
            was = old.stat()
            for owner, group in ((-1, was.st_gid), (was.st_uid, -1)):
                with suppress(OSError):  # each needs a right that the user may lack
                    os.chown(new, owner, group)
            shutil.copystat(old, new)  # with the access list, on Linux
            os.utime(new)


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
    refuse_if_held(path)
