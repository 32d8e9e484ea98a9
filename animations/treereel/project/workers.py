"""Running jobs in parallel. Each has a new process, so no job can stop another or affect its bytes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from multiprocessing.connection import Connection, wait
from pathlib import Path

from treereel.project.drawing import Outcome, cost, draw, preload
from treereel.project.jobs import Job
from treereel.project.report import Failure

if sys.platform == "linux":
    PROCESSES, CORES = multiprocessing.get_context("fork"), len(os.sched_getaffinity(0))
else:  # macOS's own libraries are not safe to fork
    PROCESSES, CORES = multiprocessing.get_context("spawn"), os.cpu_count() or 1


def draw_all(
    jobs: Sequence[Job], drafts: Path, at_once: int | None, progress: Callable[[float], object]
) -> Generator[tuple[Job, Path, Outcome]]:
    """Gives each job as it ends, with the folder of its files. Closing it stops the workers."""
    progress(0)
    preload(jobs)
    waiting = sorted(jobs, key=lambda job: -cost(job))  # a long job begun last would leave other cores idle
    running: dict[object, _Worker] = {}
    total, done = sum(map(cost, jobs)), 0.0
    try:
        while waiting or running:
            while waiting and len(running) < (at_once or CORES):
                worker = _Worker(waiting.pop(0), drafts / str(len(waiting)))
                running[worker.pipe] = worker
            for pipe in wait([worker.pipe for worker in running.values()]):
                if outcome := running[pipe].hear():
                    worker = running.pop(pipe)
                    worker.stop()
                    done += cost(worker.job)
                    yield worker.job, worker.folder, outcome
            progress((done + sum(cost(worker.job) * worker.share for worker in running.values())) / total)
    finally:
        for worker in running.values():
            worker.stop()


class _Worker:
    def __init__(self, job: Job, folder: Path) -> None:
        self.job, self.folder, self.share = job, folder, 0.0
        folder.mkdir()
        self.pipe, sender = PROCESSES.Pipe(duplex=False)
        self._process = PROCESSES.Process(target=_work, args=(job, folder, sender), daemon=True)
        self._process.start()
        sender.close()  # so that the pipe ends if the worker dies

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


def _work(job: Job, folder: Path, pipe: Connection) -> None:
    gc.freeze()  # looking for garbage among the inherited objects would copy every page that holds one
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process, and the parent answers it
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    outcome = draw(job, folder, lambda done, total: pipe.send(done / total))
    pipe.send(outcome)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
