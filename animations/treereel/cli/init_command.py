"""`render init`."""

from importlib.resources import files
from pathlib import Path

import click

from treereel.errors import InputError
from treereel.project.file import DEFAULT_FILE
from treereel.project.survey import file_errors


@click.command("init")
def command() -> None:
    """Write a commented render.toml to start a course from."""
    starter = files("treereel.project").joinpath("starter.toml").read_bytes()
    with file_errors():
        try:
            with Path(DEFAULT_FILE).open("xb") as file:
                file.write(starter)
        except FileExistsError:
            raise InputError(f"{DEFAULT_FILE} exists already. Edit it, or move it away first.") from None
    click.echo(DEFAULT_FILE)
    click.echo("Edit it, then run `render build`.", err=True)
