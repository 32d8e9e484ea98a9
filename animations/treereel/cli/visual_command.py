"""A command for a visual, made from its options."""

import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from treereel.cli.progress import progress_bar
from treereel.cli.sectioned import SectionedCommand
from treereel.errors import InputError
from treereel.output.formats import FORMATS
from treereel.story.options import flag
from treereel.story.step_list import listed_steps
from treereel.story.visual import Animation, Visual


def command_for(visual: type[Visual]) -> click.Command:
    @click.pass_context
    def draw(
        context: click.Context,
        /,
        output: tuple[str, ...],
        list_steps: bool = False,
        step: str | None = None,
        **given: Any,
    ) -> None:
        from treereel.output.saving import check_early, save

        for stray in context.args:
            raise InputError(f"'{stray}' follows no option. {_place_for(stray, visual)}")
        paths = [Path(path) for path in output]
        chosen = visual(**given_options(given))
        if list_steps:
            silent = replace(chosen, narrate=False) if isinstance(chosen, Animation) else chosen
            click.echo(listed_steps(silent.story()))
            return
        check_early(chosen, paths)
        story = chosen.story()
        with progress_bar(visual.name) as progress, redirect_stdout(sys.stderr):  # libraries print too
            written = save(story, paths, step, progress)
        for notice in story.notices:
            click.echo(f"Note: {notice}", err=True)
        for path in written:
            click.echo(path)

    return SectionedCommand(
        visual.name,
        callback=draw,
        context_settings={"allow_extra_args": True},
        params=[*_output_options(visual), *own_options(visual)],
        help=visual.summary,
        short_help=visual.summary,
        epilog=f"\b\nExample:\n  render {visual.name} {visual.example}",
    )


def _place_for(stray: str, visual: type[Visual]) -> str:
    suffix = Path(stray).suffix.lower().removeprefix(".")
    if suffix in FORMATS[visual.kind]:
        return f"To write that file, give -o {stray}."
    if suffix in ("csv", "tsv", "xlsx") and "data" in visual.options():
        return f"To use that table, give --data {stray} --target COLUMN."
    return "Put a value with spaces in quotes, and repeat an option for each of its values."


def _output_options(visual: type[Visual]) -> list[click.Option]:
    formats = FORMATS[visual.kind]
    output = click.Option(
        ["-o", "--output"],
        multiple=True,
        metavar="PATH",
        default=[f"{visual.name}.{formats[0]}"],
        show_default=True,
        help=f"A file to write: .{', .'.join(formats)}. Repeatable.",
    )
    step = click.Option(
        ["--step"], metavar="N|ID", help="The step that a still shows: its number from 1, or its id."
    )
    listing = click.Option(
        ["--list-steps"],
        is_flag=True,
        help="Print each sentence with its id and placeholders; write no file.",
    )
    return [output, *[step] * (visual.kind == "animation"), *[listing] * ("say" in visual.options())]


def given_options(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value not in (None, (), False)}


def own_options(visual: type[Visual]) -> list[click.Option]:
    """Values stay as typed: the visual reads them, as it does those from a project file or from Python."""
    return [
        click.Option(
            [flag(name)],
            is_flag=None if option.metavar else True,
            multiple=option.repeatable,
            metavar=option.metavar or None,
            help=visual.describe(name),
        )
        for name, (option, _) in visual.options().items()
        if not option.python_only
    ]
