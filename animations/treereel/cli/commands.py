"""The group of commands, and how its errors reach the user."""

from collections.abc import Sequence
from importlib import import_module
from textwrap import TextWrapper

import click

from treereel.errors import InputError
from treereel.registry import MATERIALS, visual_or_material
from treereel.version import VERSION
from treereel.visuals import NAMES, TOPICS

# Each is imported only when it is used, so that `render build --check` starts quickly.
OWN_COMMANDS = {"list": "listing", "init": "init_command", "build": "build_command", "words": "words_command"}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*OWN_COMMANDS, *MATERIALS, *NAMES]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Only names for the visuals: `render list` explains them, at the price of importing them all."""
        with formatter.section("Commands"):
            commands = {name: self.get_command(ctx, name) for name in (*MATERIALS, *OWN_COMMANDS)}
            formatter.write_dl([(name, one.get_short_help_str(200)) for name, one in commands.items()])
        with formatter.section("Visuals (`render list` explains each)"):
            # click would break a name at its hyphen; after \b it leaves the lines as they are.
            wrapper = TextWrapper(max(formatter.width - 34, 20), break_on_hyphens=False)
            rows = [(topic, "\b\n" + wrapper.fill(", ".join(names))) for topic, names in TOPICS.items()]
            formatter.write_dl(rows)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name in OWN_COMMANDS:
            command: click.Command = import_module(f"treereel.cli.{OWN_COMMANDS[cmd_name]}").command
            return command
        from treereel.cli.visual_command import command_for

        return command_for(visual_or_material(cmd_name))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="treereel")
def render() -> None:
    """Turn a table into a teaching video or figure about decision trees.

    \b
      render threshold-sweep
      render threshold-sweep --data flats.csv --target price -o first-split.mp4
      render lesson --data flats.csv --target price --narrate
      render threshold-sweep --help
    """


def run(arguments: Sequence[str]) -> int:
    """The exit status."""
    try:
        return int(render.main(list(arguments) or ["--help"], "render", standalone_mode=False) or 0)
    except InputError as error:
        message = str(error)
    except click.UsageError as error:
        message = (
            f"{error.format_message()} See `{error.ctx.command_path if error.ctx else 'render'} --help`."
        )
    except click.Abort:
        click.echo("Stopped. Earlier files are as they were.", err=True)
        return 130
    click.echo(f"Error: {message}", err=True)
    return 2
