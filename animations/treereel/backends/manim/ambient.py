"""Keeping Manim's global state and ours apart, in both directions."""

import logging
import random
import sys
from collections.abc import Iterator
from configparser import ConfigParser
from contextlib import contextmanager, suppress

import numpy as np

from treereel.backends.manim.deferred import unused_libraries_deferred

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
    """Importing Manim reads manim.cfg, fails on a malformed one, and takes over the root logger."""
    if "manim" in sys.modules:
        return
    loggers = [logging.getLogger(name) for name in ("", "PIL", "matplotlib")]
    before = [(logger.level, logger.handlers[:]) for logger in loggers]
    read, ConfigParser.read = ConfigParser.read, lambda *_: []  # type: ignore[method-assign]
    try:
        with unused_libraries_deferred():
            from manim._config import config
            from manim._config.utils import config_file_paths, make_config_parser
    finally:
        ConfigParser.read = read  # type: ignore[method-assign]
    if any(path.is_file() for path in config_file_paths()[1:]):
        with (
            suppress(Exception),
            _unlogged(),
        ):  # for the caller's own scenes; a broken file is theirs to notice
            config.update(config.copy().digest_parser(make_config_parser()))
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
    """A new Scene reads the global configuration and reseeds both global random generators."""
    from manim import tempconfig

    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        with _unlogged(), tempconfig({**_PLAIN_SESSION, "frame_rate": fps}):
            yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
