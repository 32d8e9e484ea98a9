"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

WIDTH = 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the work done and the work in all. The bar is wiped at the end."""
    shown = ""

    def show(done: int, total: int) -> None:
        nonlocal shown
        line = f"{label} [{'#' * (WIDTH * done // total):-<{WIDTH}}] {100 * done // total:3}%"
        if line != shown and sys.stderr.isatty():
            shown = line
            click.echo(f"\r{line}", nl=False, err=True)

    try:
        yield show
    finally:
        if shown:
            click.echo(f"\r{' ' * len(shown)}\r", nl=False, err=True)
