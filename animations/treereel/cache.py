"""Clips and speech, kept by a fingerprint of all that made them. Nothing here may ever stop the work."""

import hashlib
import os
import platform
import re
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

from treereel.digests import PACKAGE, program_digest, shipped_files, value_digest
from treereel.errors import InputError
from treereel.version import IMPORTED

PLACE, SIZE = "TREEREEL_CACHE", "TREEREEL_CACHE_MB"  # in the environment
DEFAULT_MEGABYTES, SMALLEST_ON_DISK = 1000, 4096
OURS = re.compile(r"[0-9a-f]{64}(\.\w+\.part)?")  # no other file is ever deleted
SEAL = 32  # bytes

_reads = True


def ignore_what_is_kept() -> None:
    """From now on this process makes everything again, and still keeps it."""
    global _reads
    _reads = False


@dataclass(frozen=True)
class Cache:
    folder: Path
    limit: int  # bytes
    maker: str  # the program and its libraries
    reads: bool

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        with suppress(OSError):
            kept = path.read_bytes() if self.reads else b""
            if kept[:SEAL] == _seal(path, kept[SEAL:]):
                os.utime(path)
                return kept[SEAL:]
        return None

    def put(self, key: str, content: bytes) -> None:
        path, draft = self._path(key), None
        try:
            with NamedTemporaryFile(
                dir=self.folder, prefix=f"{path.name}.", suffix=".part", delete=False
            ) as file:
                draft = Path(file.name)
                file.writelines([_seal(path, content), content])
            draft.replace(path)
        except OSError:
            if draft:
                with suppress(OSError):
                    draft.unlink()

    def trim(self) -> None:
        """What was used longest ago goes first."""
        entries = []
        with suppress(OSError), os.scandir(self.folder) as found:
            for entry in found:
                with suppress(OSError):
                    if OURS.fullmatch(entry.name):
                        about = entry.stat()
                        entries.append((about.st_mtime_ns, max(about.st_size, SMALLEST_ON_DISK), entry.name))
        room = self.limit
        for _, size, name in sorted(entries, reverse=True):
            if (room := room - size) < 0:
                with suppress(OSError):
                    (self.folder / name).unlink()

    def _path(self, key: str) -> Path:
        return self.folder / hashlib.sha256(f"{self.maker} {key}".encode()).hexdigest()


def _seal(path: Path, content: bytes) -> bytes:
    """It covers the name too, so an entry that lies in another's place counts as damaged."""
    return hashlib.sha256(path.name.encode() + content).digest()


def open_cache() -> Cache | None:
    """None if it is turned off, cannot be made, or is not the user's own."""
    place, megabytes = os.environ.get(PLACE, ""), os.environ.get(SIZE) or str(DEFAULT_MEGABYTES)
    if not re.fullmatch("[0-9]{1,9}", megabytes):
        raise InputError(
            f"{SIZE}={megabytes}: give a whole number of megabytes, such as {DEFAULT_MEGABYTES}."
        )
    if place.lower() == "off":
        return None
    from platformdirs import user_cache_path

    with suppress(OSError, RuntimeError):  # the latter if there is no home folder
        folder = Path(place or user_cache_path("treereel", appauthor=False), "steps").expanduser().absolute()
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if _made_private(folder) and (maker := _maker()):
            return Cache(folder, int(megabytes) * 10**6, maker, _reads)
    return None


def _made_private(folder: Path) -> bool:
    if sys.platform == "win32":
        return True  # a new folder takes the access list of the user's profile
    if folder.lstat().st_uid != os.geteuid():
        return False
    if folder.stat().st_mode & 0o077:
        folder.chmod(0o700)
    return not folder.stat().st_mode & 0o077


def changed_while_running(path: Path) -> bool:
    """Then what this process read from it earlier may not be what it holds now."""
    return IMPORTED <= path.stat().st_mtime <= time.time()


def _maker() -> str | None:
    """Any change of treereel, Python or an installed package starts the cache afresh."""
    installed = sorted(path for folder in sys.path for path in Path(folder).glob("*.dist-info"))
    if any(map(changed_while_running, [*installed, *(path for _, path in shipped_files(PACKAGE))])):
        return None
    return value_digest([program_digest(), sys.version, platform.machine(), [one.name for one in installed]])
