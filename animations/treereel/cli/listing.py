"""`render list`."""

import json

import click

from treereel.data import DATASETS
from treereel.output.formats import FORMATS
from treereel.registry import MATERIALS, visual_or_material
from treereel.story.visual import Visual
from treereel.visuals import NAMES, TOPICS, visual_named

NAME_WIDTH = 24  # with the format that it writes by default


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the visuals as JSON.")
def command(as_json: bool) -> None:
    """List the visuals and the built-in data sets."""
    if as_json:
        entries = [
            {"name": visual.name, "kind": visual.kind, "summary": visual.summary}
            for visual in map(visual_named, NAMES)
        ]
        click.echo(json.dumps(entries, indent=2))
        return
    formatter = click.HelpFormatter(max_width=110)
    write_visuals(formatter)
    with formatter.section("Data sets (--dataset)"):
        formatter.write_dl([(name.ljust(NAME_WIDTH), summary) for name, summary in DATASETS.items()])
    click.echo(formatter.getvalue(), nl=False)


def write_visuals(formatter: click.HelpFormatter) -> None:
    for topic, names in {"For a whole class": MATERIALS, **TOPICS}.items():
        with formatter.section(topic):
            formatter.write_dl([_row(visual_or_material(name)) for name in names])


def _row(visual: type[Visual]) -> tuple[str, str]:
    return f"{visual.name:{NAME_WIDTH - 5}}{FORMATS[visual.kind][0]:>5}", visual.summary
