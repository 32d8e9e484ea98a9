"""`render init`."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import click

from treereel.cli.lesson_project import lesson_project
from treereel.cli.visual_command import given_options, own_options
from treereel.errors import InputError
from treereel.lesson.lesson import Lesson
from treereel.project.file import DEFAULT_FILE
from treereel.project.survey import file_errors

EXISTS = f"{DEFAULT_FILE} exists already. Edit it, or move it away first."


@click.command(
    "init",
    params=[*own_options(Lesson)],
    epilog="\b\nExample:\n  render init --data flats.csv --target price",
)
def command(**options: Any) -> None:
    """Write a commented render.toml to start a course from.

    With --data and --target, or any other option of `render lesson`, it holds that lesson, ready to edit.
    """
    if Path(DEFAULT_FILE).exists():
        raise InputError(EXISTS)
    if given := given_options(options):
        text, notices = lesson_project(Lesson(**given))
    else:
        text, notices = files("treereel.project").joinpath("starter.toml").read_text("utf-8"), ()
    with file_errors():
        try:
            with Path(DEFAULT_FILE).open("xb") as file:
                file.write(text.encode())
        except FileExistsError:
            raise InputError(EXISTS) from None
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)
    click.echo(DEFAULT_FILE)
    click.echo("Edit it, then run `render build`.", err=True)
