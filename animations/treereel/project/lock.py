"""One build at a time in a folder."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from treereel.project.report import Listener

LOCK_FILE = ".treereel-build"


@contextmanager
def sole_build(file: Path, listener: Listener) -> Iterator[None]:
    """The system lifts the lock however a build ends. Only a killed build leaves its file, for the next."""
    from filelock import FileLock, Timeout  # a check takes no lock, and need not pay for this

    path = file.parent / LOCK_FILE
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        listener.notice(str(file), "Waiting for another build in this folder to end.")
        lock.acquire()
    try:
        yield
    finally:
        # On Windows filelock removes it. Elsewhere it starts again if it finds that it locked a removed file.
        if sys.platform != "win32":
            path.unlink(missing_ok=True)
        lock.release()
