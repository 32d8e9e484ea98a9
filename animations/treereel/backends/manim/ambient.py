"""Keeping Manim's global state and ours apart, in both directions."""

import configparser
import logging
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib import import_module

import numpy as np

from treereel.backends import COMMAND_PROCESS
from treereel.backends.manim.command_start import import_lean_manim
from treereel.errors import InputError

_RATE = ContextVar("frame rate of our settings, while they hold", default=0)
_PLAIN_SESSION = {
    "renderer": "cairo",
    "format": "auto",
    "dry_run": True,
    "log_to_file": False,
    "preview": False,
    "live_preview": False,
    "show_in_file_browser": False,
}


def import_manim() -> None:
    """Importing Manim reads manim.cfg, and takes over the root logger."""
    if "manim" in sys.modules:
        return
    loggers = [logging.getLogger(name) for name in ("", "PIL", "matplotlib")]
    before = [(logger.level, logger.handlers[:]) for logger in loggers]
    try:
        with _unlogged():
            if COMMAND_PROCESS in os.environ:
                import_lean_manim()
            else:
                import_module("manim")
    except (configparser.Error, ValueError) as error:
        raise InputError(f"Manim cannot read your manim.cfg: {error}. Mend the file.") from error
    finally:
        for logger, (level, handlers) in zip(loggers, before, strict=True):
            logger.setLevel(level)
            logger.handlers = handlers


@contextmanager
def _unlogged() -> Iterator[None]:
    """Manim logs to standard output, and what it says of our scenes is of no use to the caller."""
    logger = logging.getLogger("manim")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


@contextmanager
def own_settings(fps: int) -> Iterator[None]:
    """A new Scene reads the global configuration and reseeds both global random generators.

    Changing that configuration is slow, so it is left alone inside another such block.
    """
    from manim import tempconfig

    if _RATE.get() == fps:
        yield
        return
    outside = _RATE.set(fps)
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        with _unlogged(), tempconfig({**_PLAIN_SESSION, "frame_rate": fps}):
            yield
    finally:
        _RATE.reset(outside)
        random.setstate(python_state)
        np.random.set_state(numpy_state)
