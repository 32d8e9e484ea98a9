"""Sharing tasks among the cores. This process works too, and helpers join it while cores are spare.

They meet in a private folder: a task is claimed by creating a file, and its result is left in another.
A task that a helper fails at is done again here, so an error is raised as if there were no helpers.
`multiprocessing` is of no use: it runs a caller's script again, and a build's worker may not use it.
"""

import gc
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn, Protocol

from treereel.backends import COMMAND_PROCESS

Task = Callable[[], bytes]
CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
MOST_HELPERS = 7  # each takes about 200 MB
POLL = 0.005  # seconds
START = (
    "import sys; folder = sys.argv[1]; sys.path[:] = sys.argv[2:]; "
    "from treereel.output.cores import help_afresh; help_afresh(folder)"
)


class Spare(Protocol):
    """A semaphore that counts idle cores."""

    def acquire(self, block: bool, /) -> bool: ...

    def release(self) -> None: ...


_of_the_build: Spare | None = None


def share_with_build(spare: Spare) -> None:
    """For a build's worker, which may use only the cores that the others leave idle."""
    global _of_the_build
    _of_the_build = spare


def share_out(tasks: Sequence[Task]) -> Generator[tuple[int, bytes]]:
    """Each task's number and result, as it ends. They are begun in order. Closing it stops the helpers."""
    spare = _spare_cores()
    with _new_desk() as desk, ExitStack() as stack:
        helpers: list[Callable[[], bool]] = []
        theirs: list[int] = []
        for number, task in enumerate(tasks):
            while len(helpers) < min(len(tasks) - number - 1, MOST_HELPERS) and spare.acquire(False):
                stack.callback(spare.release)
                helpers.append(stack.enter_context(_helper(desk, tasks)))
            if desk.claim(number):
                yield number, task()
            else:
                theirs.append(number)
            yield from desk.collect(theirs)
        yield from _awaited(desk, tasks, theirs, helpers)


@contextmanager
def meanwhile(errand: Callable[[], object]) -> Iterator[None]:
    """Has it done by the end of the block. It is brief, so it keeps no core from the work in the block."""
    spare, tasks = _spare_cores(), [partial(_run, errand)]
    with _new_desk() as desk, ExitStack() as stack:
        helpers = []
        if spare.acquire(False):
            spare.release()
            helpers.append(stack.enter_context(_helper(desk, tasks)))
        yield
        if desk.claim(0):
            errand()
        else:
            list(_awaited(desk, tasks, [0], helpers))


def _run(errand: Callable[[], object]) -> bytes:
    errand()
    return b""


def _spare_cores() -> Spare:
    return _of_the_build or threading.Semaphore(CORES - 1)


def _awaited(
    desk: "_Desk", tasks: Sequence[Task], theirs: list[int], helpers: Sequence[Callable[[], bool]]
) -> Iterator[tuple[int, bytes]]:
    while theirs and any(is_running() for is_running in helpers):
        time.sleep(POLL)
        yield from desk.collect(theirs)
    yield from desk.collect(theirs)
    yield from ((number, tasks[number]()) for number in theirs)


@contextmanager
def _new_desk() -> Iterator["_Desk"]:
    with TemporaryDirectory(prefix="treereel-", ignore_cleanup_errors=True) as folder:
        yield _Desk(Path(folder))


class _Desk:
    def __init__(self, folder: Path) -> None:
        self.folder, self.tasks = folder, folder / "tasks"

    def claim(self, number: int) -> bool:
        try:
            (self.folder / f"{number}.claim").touch(exist_ok=False)
        except FileExistsError:
            return False
        return True

    def work(self, tasks: Sequence[Task]) -> None:
        for number, task in enumerate(tasks):
            if self.claim(number):
                draft = self.folder / f"{number}.draft"
                draft.write_bytes(task())
                draft.rename(draft.with_suffix(".done"))

    def collect(self, awaited: list[int]) -> Iterator[tuple[int, bytes]]:
        """The results that have come are taken off the list."""
        for number in list(awaited):
            with suppress(OSError):
                result = (self.folder / f"{number}.done").read_bytes()
                awaited.remove(number)
                yield number, result


@contextmanager
def _helper(desk: _Desk, tasks: Sequence[Task]) -> Iterator[Callable[[], bool]]:
    """Gives a function that says whether it is still running. One that cannot be started is not."""
    # A fork saves the imports, but is safe only on Linux, and where no other thread may hold a lock.
    forks = sys.platform == "linux" and (threading.active_count() == 1 or _of_the_build is not None)
    with ExitStack() as stack:
        try:
            is_running = stack.enter_context((_forked if forks else _spawned)(desk, tasks))
        except (OSError, pickle.PicklingError, AttributeError, TypeError):
            is_running = bool
        yield is_running


@contextmanager
def _forked(desk: _Desk, tasks: Sequence[Task]) -> Iterator[Callable[[], bool]]:
    assert sys.platform == "linux"
    import socket

    ours, theirs = socket.socketpair()  # each end sees the other close, however its process ends
    with ours:
        with theirs, warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of BLAS threads
            if (child := os.fork()) == 0:
                try:
                    ours.close()
                    _help(desk, lambda: tasks, lambda: theirs.recv(1))
                finally:
                    os._exit(1)

        def is_running() -> bool:
            with suppress(BlockingIOError):
                return bool(ours.recv(1, socket.MSG_DONTWAIT))
            return True

        try:
            yield is_running
        finally:
            with suppress(OSError):  # a caller that ignores SIGCHLD has no child left to wait for
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


@contextmanager
def _spawned(desk: _Desk, tasks: Sequence[Task]) -> Iterator[Callable[[], bool]]:
    if getattr(sys, "frozen", False):
        raise OSError("The executable is an application, not Python.")
    if not desk.tasks.exists():
        desk.tasks.write_bytes(pickle.dumps(tasks))
    # -P keeps the working folder off the path, as it is for the command.
    command = [sys.executable, "-P", "-c", START, str(desk.folder), *map(str, sys.path)]
    variables = os.environ | {COMMAND_PROCESS: "1", "OPENBLAS_NUM_THREADS": "1"}
    quiet, no_window = subprocess.DEVNULL, getattr(subprocess, "CREATE_NO_WINDOW", 0)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, env=variables, creationflags=no_window
    ) as process:
        try:
            yield lambda: process.poll() is None
        finally:
            process.kill()


def help_afresh(folder: str) -> NoReturn:
    """The whole life of a spawned helper."""
    gc.set_threshold(200_000, 50)  # as in the command: imports make no garbage
    # On Windows, loading a library that looks at standard input would wait behind the read of it.
    desk, lifeline = _Desk(Path(folder)), os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    _help(desk, lambda: pickle.loads(desk.tasks.read_bytes()), lambda: os.read(lifeline, 1))


def _help(desk: _Desk, tasks: Callable[[], Sequence[Task]], parent_ends: Callable[[], object]) -> NoReturn:
    def end_with_parent() -> None:
        parent_ends()
        shutil.rmtree(desk.folder, ignore_errors=True)
        os._exit(1)

    try:
        gc.freeze()  # looking for garbage among inherited objects would copy every page that holds one
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers it
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        threading.Thread(target=end_with_parent, daemon=True).start()
        desk.work(tasks())
    finally:
        os._exit(0)
