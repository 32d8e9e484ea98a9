"""HTML pages: the step player for an animation, and a figure with its caption."""

import os
from html import escape
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from treereel.graphics.colours import luminance
from treereel.story.story import Story

TEMPLATES = Path(__file__).parent.parent / "resources" / "player"
ROLES = ("background", "panel", "grid", "text", "quiet", "attention")
# As weighty as an id, so that a site's rules for its own buttons and lists do not win inside the player.
SCOPE = ".treereel:not(#_)"


def page_html(story: Story[Any], stem: str) -> str:
    """`stem` names the video, picture and captions that lie beside the page."""
    theme = story.look.theme
    shared = {
        "lang": story.words.language.code,
        "title": _text(story.title or story.alt),
        "alt": _text(story.alt),
        "stem": quote(os.fsencode(stem), safe=""),
    }
    if story.steps:
        styles, content = _read("frame.css") + _read("player.css"), _player(story, shared)
    else:
        styles, content = _read("frame.css"), _fill("figure.html", caption=_text(story.caption), **shared)
    return _fill(
        "page.html",
        background=theme.background,
        scheme="dark" if luminance(theme.background) < luminance(theme.text) else "light",
        colours="; ".join(f"--treereel-{role}: {getattr(theme, role)}" for role in ROLES),
        styles=styles.replace(":scope", SCOPE).rstrip(),
        content=content.rstrip(),
        **shared,
    )


def _player(story: Story[Any], shared: dict[str, str]) -> str:
    language, (width, height) = story.words.language, story.look.size
    words = {
        key: _text(language.format(message, n=len(story.steps)))
        for key, message in language.catalogue("player").items()
    }
    # Times are a little way into their frames, where rounding cannot show the frame before.
    steps = "".join(
        _fill(
            "step.html",
            start=f"{(step.start + 0.25) / story.fps:.4f}",
            still=f"{(step.rests_from(story.fps) + 0.25) / story.fps:.4f}",
            caption=_text(step.caption),
        )
        for step in story.steps
    )
    script = _read("player.js").rstrip()
    return _fill(
        "player.html", width=width, height=height, steps=steps.rstrip(), script=script, **shared, **words
    )


def _text(text: str) -> str:
    """Site generators would read a brace as code, and a blank line as the end of the HTML."""
    return escape(" ".join(text.splitlines())).replace("{", "&#123;")


def _fill(name: str, /, **values: object) -> str:
    return Template(_read(name)).substitute(values)


def _read(name: str) -> str:
    """Without blank lines, at which Markdown would stop reading a pasted block as HTML."""
    return (TEMPLATES / name).read_text(encoding="utf-8").replace("\n\n", "\n")
