"""The `render` command."""

import ctypes
import gc
import os
import signal
import sys
from typing import NoReturn

from treereel.backends import COMMAND_PROCESS
from treereel.cli import streams

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


def _reuse_memory() -> None:
    """glibc gives each thread a heap of its own, and hands each step's frames back to the system."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, 16 << 20)
        mallopt(M_TRIM_THRESHOLD, 64 << 20)


def main() -> NoReturn:
    os.environ[COMMAND_PROCESS] = "1"
    # The matrices here are tiny, and idle BLAS threads would spin on another process's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects that live for good, and looking for garbage among them is wasted time.
    gc.set_threshold(200_000, 50)
    _reuse_memory()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are cleared away
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    output = streams.take_over()
    try:
        from treereel.cli.commands import run

        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    if loss := output.loss():
        print(f"Error: Cannot write to standard output: {loss}. Any files were written.", file=sys.stderr)
        status = max(status, 2)
    gc.freeze()  # nor is there any point in collecting on the way out
    sys.exit(status)
