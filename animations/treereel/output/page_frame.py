"""What every page has: a block that keeps its styles and script to itself, and a document around it."""

from collections.abc import Sequence
from functools import cache
from html import escape
from string import Template
from typing import Any

from treereel.backends.web.bundling import RESOURCES, bundled, compact
from treereel.graphics.colours import luminance
from treereel.story.story import Story

ROLES = ("background", "panel", "grid", "text", "quiet", "attention")
# As weighty as an id, so that a site's rules for its own buttons and lists do not win inside the block.
SCOPE = ".treereel:not(#_)"


def block(story: Story[Any], content: str, styles: Sequence[str], script: str) -> str:
    """`styles` and `script` name files in resources/player and its scripts folder."""
    theme = story.look.theme
    colours = "; ".join(f"--treereel-{role}: {getattr(theme, role)}" for role in ROLES)
    return fill(
        "block.html",
        lang=story.words.language.code,
        colours=f"{colours}; color-scheme: {_scheme(story)}",
        styles="\n".join(map(_read, ["frame.css", *styles])).replace(":scope", SCOPE),
        content=content,
        script=bundled(script),
    )


def document(story: Story[Any], block: str) -> str:
    page = fill(
        "page.html",
        lang=story.words.language.code,
        title=text(story.title or story.alt),
        background=story.look.theme.background,
        scheme=_scheme(story),
        block=block,
    )
    return page + "\n"


def interface_words(story: Story[Any]) -> dict[str, str]:
    """Ready for a template."""
    language = story.words.language
    messages = language.catalogue("player").items()
    return {key: text(language.format(message, n=len(story.steps))) for key, message in messages}


def text(words: str) -> str:
    """Site generators would read a brace as code, and a blank line as the end of the HTML."""
    return escape(" ".join(words.splitlines())).replace("{", "&#123;")


def fill(name: str, /, **values: object) -> str:
    """A template in resources/player. Pass every text of the user's through `text`."""
    return "\n".join(filter(None, Template(_read(name)).substitute(values).split("\n")))


def _scheme(story: Story[Any]) -> str:
    theme = story.look.theme
    return "dark" if luminance(theme.background) < luminance(theme.text) else "light"


@cache
def _read(name: str) -> str:
    return compact((RESOURCES / name).read_text(encoding="utf-8"))
