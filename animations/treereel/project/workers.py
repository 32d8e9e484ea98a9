"""Running jobs in parallel, in other processes, so that no job can stop another."""

import gc
import multiprocessing
import os
import secrets
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

from treereel.cache import ignore_what_is_kept
from treereel.output.cores import CORES, share_with_build
from treereel.project.drawing import Outcome, cost, draw, preload
from treereel.project.jobs import Job
from treereel.project.report import Failure

# Windows cannot fork, and macOS's own libraries are not safe to.
PROCESSES: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
MOST_WORKERS = 60  # Windows cannot wait for more pipes at once


def draw_all(
    jobs: Sequence[Job], drafts: Path, at_once: int | None, afresh: bool, progress: Callable[[float], object]
) -> Generator[tuple[Job, Path, Outcome]]:
    """Gives each job as it ends, with the folder of its files. Closing it stops the workers."""
    progress(0)
    # A fork is cheap, so each job gets a clean one. A spawned worker pays for every import, so it is kept.
    forking = PROCESSES.get_start_method() == "fork"
    if forking and jobs[1:]:  # a lone job imports some things side by side
        preload(jobs)
    waiting = sorted(jobs, key=lambda job: -cost(job))  # a long job begun last would leave other cores idle
    workers: list[_Worker] = []
    running: dict[object, _Worker] = {}
    total, done = sum(map(cost, jobs)), 0.0
    spare, lent = _SpareCores(drafts), 0
    try:
        while waiting or running:
            while waiting and len(running) < min(at_once or CORES, MOST_WORKERS):
                if len(workers) == len(running):
                    with _interruptions_held():
                        workers.append(_Worker(spare, afresh))
                worker = next(one for one in workers if one.pipe not in running)
                worker.begin(waiting.pop(0), drafts / str(len(waiting)))
                running[worker.pipe] = worker
            while lent < min(at_once or CORES, CORES) - len(running):  # no job is left for these
                spare.release()
                lent += 1
            for pipe in wait([worker.pipe for worker in running.values()]):
                if outcome := running[pipe].hear():
                    worker = running.pop(pipe)
                    if forking or not waiting or (outcome.failure and not outcome.failure.bad_input):
                        worker.stop()
                        workers.remove(worker)
                    done += cost(worker.job)
                    yield worker.job, worker.folder, outcome
            progress((done + sum(cost(worker.job) * worker.share for worker in running.values())) / total)
    finally:
        for worker in workers:
            worker.stop()


@contextmanager
def _interruptions_held() -> Iterator[None]:
    """Ctrl-C reaches every process, and the parent answers it. One started here is deaf to it from birth."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        if PROCESSES.get_start_method() == "spawn":
            resource_tracker.ensure_running()  # starting it would lift the block
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _SpareCores:
    """A semaphore made of files, which needs no shared memory and which a killed process cannot jam."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def acquire(self, block: bool) -> bool:
        for token in self.folder.glob("*.core"):
            with suppress(OSError):  # another worker was quicker
                token.unlink()
                return True
        return False

    def release(self) -> None:
        (self.folder / f"{secrets.token_hex(6)}.core").touch()


class _Worker:
    def __init__(self, spare: _SpareCores, afresh: bool) -> None:
        self.pipe, theirs = PROCESSES.Pipe()
        self._process = PROCESSES.Process(target=_work, args=(theirs, spare, afresh), daemon=True)
        self._process.start()
        theirs.close()  # so that the pipe ends if the worker dies

    def begin(self, job: Job, folder: Path) -> None:
        self.job, self.folder, self.share = job, folder, 0.0
        folder.mkdir()
        with suppress(OSError):  # it has died, as `hear` will find
            self.pipe.send((job, folder))

    def hear(self) -> Outcome | None:
        """The outcome, if that is the next message."""
        try:
            message: Outcome | float = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            code = self._process.exitcode or 0
            end = signal.strsignal(-code) if code < 0 else f"exit status {code}"
            why = f"the process drawing it died ({end}). If memory ran out, lower --jobs."
            return Outcome(failure=Failure(self.job.stem, why, bad_input=False))
        if isinstance(message, Outcome):
            return message
        self.share = max(self.share, message)
        return None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _work(pipe: Any, spare: _SpareCores, afresh: bool) -> None:
    if afresh:
        ignore_what_is_kept()
    share_with_build(spare)
    tempfile.tempdir = str(spare.folder.absolute())  # cleared by the build, even if this process is killed
    gc.freeze()  # looking for garbage among the inherited objects would copy every page that holds one
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.stdout = sys.stderr  # the former is for the paths written, and libraries print too
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            job, folder = pipe.recv()
            pipe.send(draw(job, folder, lambda done, total: pipe.send(done / total)))


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
