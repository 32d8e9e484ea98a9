"""Look at an animation: python scripts/contact_sheet.py SHEET.png [--mid] VISUAL [options]

Writes the end of every step to one picture or, with --mid, two moments from inside each step's motion.
"""

from pathlib import Path

import click
from PIL import Image

from treereel.backends.cairo import to_pixels
from treereel.cli.visual_command import given_options, own_options
from treereel.errors import InputError
from treereel.registry import visual_or_material

WIDTH = 1980
MID_MOTION = (0.35, 0.7)


@click.command(help=__doc__, context_settings={"ignore_unknown_options": True})
@click.argument("sheet", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("name", metavar="VISUAL")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@click.option("--mid", is_flag=True)
def main(sheet: Path, name: str, options: tuple[str, ...], mid: bool) -> None:
    try:
        visual = visual_or_material(name)
        given = click.Command(name, params=[*own_options(visual)]).make_context(name, list(options)).params
        story = visual(**given_options(given)).story()
    except InputError as error:
        raise click.UsageError(str(error)) from error
    if not story.steps:
        raise click.UsageError(f"{name} has no steps. Look at it with `render {name}`.")
    staging = story.staging()
    moments = [(step.id, progress) for step in story.steps for progress in (MID_MOTION if mid else (1,))]
    columns = 2 if len(moments) <= 8 else 3
    width = WIDTH // columns
    height = width * staging.pixels[1] // staging.pixels[0]
    page = Image.new("RGB", (WIDTH, height * -(-len(moments) // columns)), "grey")
    for index, moment in enumerate(moments):
        shot = Image.fromarray(to_pixels(story.look, staging.sheet(*moment)))
        small = shot.resize((width - 4, height - 4), Image.Resampling.LANCZOS)
        page.paste(small, (index % columns * width + 2, index // columns * height + 2))
    page.save(sheet)
    click.echo(f"{sheet}: {len(story.steps)} steps, {story.steps[-1].end / story.fps:.1f} s")


if __name__ == "__main__":
    main()
