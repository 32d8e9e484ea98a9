"""ES modules as one inline script. A page on file:// cannot import, and a pasted block has no folder."""

import re
from functools import cache
from pathlib import Path

RESOURCES = Path(__file__).parents[2] / "resources" / "player"
IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[./\w-]+)";$', re.M)
EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.M)
COMMENT = re.compile(r"^ *(/\*(?s:.*?)\*/ *$|//.*)", re.M)


@cache
def bundled(entry: str) -> str:
    """`entry` is a path in resources/player/scripts. Modules use named imports and `export` declarations."""
    modules: dict[Path, str] = {}

    def include(path: Path) -> str:
        path = path.resolve()
        if path not in modules:
            source = COMMENT.sub("", path.read_text(encoding="utf-8"))
            source = IMPORT.sub(
                lambda found: f"const {found[1]} = {include(path.parent / found[2])};", source
            )
            names = ", ".join(name for _, name in EXPORT.findall(source))
            modules[path] = EXPORT.sub(r"\1", source) + f"return {{ {names} }};"
        return f"module{list(modules).index(path)}"

    include(RESOURCES / "scripts" / entry)
    wrapped = [
        f"const module{at} = (() => {{\n{source}\n}})();" for at, source in enumerate(modules.values())
    ]
    return compact("\n".join(["(() => {", '"use strict";', *wrapped, "})();"]))


def compact(text: str) -> str:
    """Without indents and blank lines, at which Markdown would stop reading a pasted block as HTML."""
    return "\n".join(filter(None, map(str.strip, COMMENT.sub("", text).split("\n"))))
