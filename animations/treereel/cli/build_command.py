"""`render build`."""

import time
from collections.abc import Callable, Sized
from contextlib import ExitStack
from pathlib import Path

import click

from treereel.cli.progress import progress_bar
from treereel.errors import InputError
from treereel.project import Failure, Listener, build, check
from treereel.project.file import DEFAULT_FILE


@click.command("build", epilog="\b\nExample:\n  render build first-split --file course/render.toml")
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--file", default=DEFAULT_FILE, show_default=True, metavar="FILE", help="The project file.")
@click.option("--check", "only_check", is_flag=True, help="Draw nothing; name what is stale, and exit 1.")
@click.option("--force", is_flag=True, help="Draw everything again, and set aside files that no build made.")
@click.option("--jobs", type=int, metavar="N", help="How many to draw at once.  [default: one for each core]")
def command(names: tuple[str, ...], file: str, only_check: bool, force: bool, jobs: int | None) -> int:
    """Draw what is out of date in a project file.

    With names, only those entries. `render init` writes a project file to start from.
    """
    if only_check and force:
        raise InputError("--check writes nothing, so there is nothing to --force. Keep one of them.")
    return _check(file, names) if only_check else _build(file, names, force, jobs)


def _check(file: str, names: tuple[str, ...]) -> int:
    stale, fresh, failures = check(file, names)
    for failure in failures:
        _Display().failed(failure)
    for path, why in stale:
        click.echo(f"{path}: {why}")
    advice = " Run `render build`." if stale else ""
    click.echo(_tally({"stale": stale, "up to date": fresh}, failures) + "." + advice, err=True)
    return 2 if failures else 1 if stale else 0


def _build(file: str, names: tuple[str, ...], force: bool, jobs: int | None) -> int:
    start = time.monotonic()
    try:
        with _Display() as display:
            summary = build(file, names, force=force, jobs=jobs, listener=display)
    except KeyboardInterrupt:
        click.echo("Stopped. What was finished is kept, and the next build goes on from there.", err=True)
        return 130
    files: dict[str, Sized] = {"written": summary.written, "up to date": summary.fresh}
    files |= {"removed": summary.removed} if summary.removed else {}
    click.echo(f"{_tally(files, summary.failures)} ({time.monotonic() - start:.1f} s).", err=True)
    return max((2 if failure.bad_input else 1 for failure in summary.failures), default=0)


def _tally(files: dict[str, Sized], failures: list[Failure]) -> str:
    counts = ", ".join(f"{len(paths)} {state}" for state, paths in files.items())
    failed = f". Failed: {', '.join(failure.entry for failure in failures)}" if failures else ""
    return f"Files: {counts}{failed}"


class _Display(Listener, ExitStack):
    """One bar for the whole build, wiped before each line is printed and drawn again below it."""

    def __init__(self) -> None:
        super().__init__()
        self._bar: Callable[[int, int], None] | None = None
        self._said: set[str] = set()

    def progress(self, share: float) -> None:
        self._bar = self._bar or self.enter_context(progress_bar("build"))
        self._bar(round(1000 * share), 1000)

    def wrote(self, path: Path) -> None:
        self._say(str(path), err=False)

    def notice(self, subject: str, text: str) -> None:
        self._say(f"Note: {subject}: {text}")

    def failed(self, failure: Failure) -> None:
        self._say(f"Error: {failure.entry}: {failure.message}")

    def _say(self, line: str, err: bool = True) -> None:
        if line not in self._said:  # an entry's languages and themes have the same notices
            self._said.add(line)
            self.close()
            self._bar = None
            click.echo(line, err=err)
