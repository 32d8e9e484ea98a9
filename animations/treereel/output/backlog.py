"""A thread that works through jobs in order, so that encoding runs beside drawing."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any


class Backlog:
    def __init__(self, most: int) -> None:
        """At most `most` jobs wait, which bounds the memory that their frames take."""
        self._most = most
        self._worker = ThreadPoolExecutor(1)
        self._waiting: deque[Future[object]] = deque()

    def add(self, job: Callable[..., object], *args: Any) -> None:
        self._waiting.append(self._worker.submit(job, *args))
        while len(self._waiting) > self._most:
            self._waiting.popleft().result()

    def finish(self) -> None:
        """Wait for every job, and raise what any of them raised."""
        while self._waiting:
            self._waiting.popleft().result()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
