"""`render list`."""

import json

import click

from treereel.data import DATASETS
from treereel.visuals import NAMES, visual_named


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the visuals as JSON.")
def command(as_json: bool) -> None:
    """List the visuals and the built-in data sets."""
    visuals = [visual_named(name) for name in NAMES]
    if as_json:
        entries = [
            {"name": visual.name, "kind": visual.kind, "summary": visual.summary} for visual in visuals
        ]
        click.echo(json.dumps(entries, indent=2))
        return
    sections = {
        "Animations": [(visual.name, visual.summary) for visual in visuals if visual.kind == "animation"],
        "Figures": [(visual.name, visual.summary) for visual in visuals if visual.kind == "figure"],
        "Data sets (--dataset)": list(DATASETS.items()),
    }
    formatter = click.HelpFormatter(max_width=110)
    for heading, rows in sections.items():
        with formatter.section(heading):
            formatter.write_dl([(name.ljust(18), summary) for name, summary in rows])
    click.echo(formatter.getvalue(), nl=False)
