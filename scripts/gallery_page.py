"""Write docs/gallery.md from the visuals' definitions and the gallery's project file."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from treereel.story.options import flag
from treereel.story.visual import Visual
from treereel.visuals import NAMES, TOPICS, visual_named

PAGE = Path(__file__).parent.parent / "docs" / "gallery.md"
PROJECT = PAGE.parent.parent / "assets" / "gallery" / "render.toml"
SHARED_BY = 8  # an option that this many visuals describe alike is listed once


def page() -> str:
    visuals = [visual_named(name) for name in NAMES]
    uses = Counter((name, visual.describe(name)) for visual in visuals for name in visual.options())
    shared = {name: text for (name, text), count in reversed(uses.most_common()) if count >= SHARED_BY}
    owners = {
        name: visual
        for visual in visuals
        for name in visual.options()
        if visual.describe(name) == shared.get(name)
    }
    lines = [
        "# Gallery",
        "",
        "<!-- Written by `make gallery`. -->",
        "",
        "Each picture is what `render NAME` draws with no options; for an animation, it is the poster step.",
        "[A real table](#a-real-table) shows some on other data. [Lessons](lessons.md),",
        "[worksheets](worksheets.md) and [build-a-tree](build-a-tree.md) have pages of their own.",
    ]
    lines += ["", "| Topic | Visuals |", "|---|---|"]
    for topic, names in TOPICS.items():
        lines.append(f"| {topic} | {', '.join(f'[{name}](#{name})' for name in names)} |")
    for visual in visuals:
        lines += _section(
            visual, {name: text for name, text in shared.items() if not _hidden(owners[name], name)}
        )
    lines += _real_table()
    lines += ["", "## Shared options", "", "`-o` and `--step` are described in [Outputs](outputs.md)."]
    return "\n".join([*lines, *_table((visual, name) for name, visual in owners.items())]) + "\n"


def _section(visual: type[Visual], shared: dict[str, str]) -> list[str]:
    own = [name for name in visual.options() if visual.describe(name) != shared.get(name)]
    common = ", ".join(f"`{flag(name)}`" for name in visual.options() if name not in own)
    return [
        *("", f"## {visual.name}", "", f"{visual.kind.title()}. {visual.summary}", ""),
        f"![{visual().story().alt}](../assets/gallery/pictures/{visual.name}.png)",
        *(
            ["", "![The same, with --nodes data](../assets/gallery/pictures/nodes-data.png)"]
            * ("nodes" in own)
        ),
        *("", "```sh", f"render {visual.name} {visual.example}", "```"),
        *_table((visual, name) for name in own),
        *("", f"It also takes the [shared options](#shared-options) {common}."),
    ]


def _real_table() -> list[str]:
    lines = [
        *("", "## A real table", ""),
        "These are 178 Italian wines of three cultivars, with 13 chemical measurements: the Wine data of",
        "M. Forina and others (PARVUS, Genoa), from the UCI Machine Learning Repository, as scikit-learn",
        "ships it. `python scripts/gallery_table.py` writes `assets/gallery/wine.csv`.",
    ]
    for name, entry in tomllib.loads(PROJECT.read_text("utf-8"))["visuals"].items():
        if "data" in entry:
            lines += [
                *("", f"`render {entry['visual']} --data {entry['data']} --target {entry['target']}`", ""),
                f"![{entry['visual']} on the wines](../assets/gallery/pictures/{name}.png)",
            ]
    return lines


def _table(options: Iterable[tuple[type[Visual], str]]) -> list[str]:
    rows = [
        f"`{flag(name)} {visual.options()[name].option.metavar}`".replace(" `", "`").replace("|", "\\|")
        + f" | {' '.join(visual.describe(name).split())}"
        for visual, name in options
        if not _hidden(visual, name)
    ]
    return ["", "| Option | Meaning |", "|---|---|", *(f"| {row} |" for row in rows)] if rows else []


def _hidden(visual: type[Visual], name: str) -> bool:
    return visual.options()[name].option.python_only


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
