"""The Python interface. The command imports this module too, so everything heavy is imported on use."""

import os
import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from treereel.errors import InputError, suggest

if TYPE_CHECKING:
    from manim import Scene, VGroup
    from matplotlib.axes import Axes

    from treereel.story.story import Story
    from treereel.story.visual import Visual


def render(visual: "str | Visual", /, **options: Any) -> "Picture":
    """Fit the tree and work out the story. Nothing is drawn until the picture is saved or shown.

    `visual` is "lesson" or a name from `render list`, with the command's options as keywords
    (`max_depth=3`), or an instance of a visual's class, whose options a type checker knows.
    """
    import logging
    from dataclasses import replace

    from treereel.registry import visual_or_material

    kind = visual_or_material(visual) if isinstance(visual, str) else type(visual)
    for name in options.keys() - kind.options().keys():
        raise InputError(f"{kind.name} has no option '{name}'. {suggest(name, kind.options())}")
    story = (kind(**options) if isinstance(visual, str) else replace(visual, **options)).story()
    for notice in story.notices:
        logging.getLogger("treereel").warning(notice)
    return Picture(story)


class Picture:
    """An animation or a figure. In Jupyter it shows itself."""

    def __init__(self, story: "Story[Any]") -> None:
        self._story = story

    def __repr__(self) -> str:
        return f"<treereel {self._story.visual}: {self._story.title}>"

    @cached_property
    def facts(self) -> dict[str, Any]:
        """The numbers and sentences in the picture, as the .json output holds them."""
        return self._story.facts()

    @property
    def notices(self) -> tuple[str, ...]:
        """Whatever was guessed or left out."""
        return self._story.notices

    def list_steps(self) -> str:
        """Each sentence with its id and placeholders, as --list-steps prints them."""
        from treereel.story.step_list import listed_steps

        return listed_steps(self._story)

    def save(
        self, path: str | os.PathLike[str], *more: str | os.PathLike[str], step: int | str | None = None
    ) -> list[Path]:
        """Write each file in the format that its extension names. A still shows `step`: a number or an id."""
        from treereel.output.saving import save

        return save(self._story, [Path(one) for one in (path, *more)], step)

    def draw(self, ax: "Axes", step: int | str | None = None, part: str | None = None) -> "Axes":
        """Draw into a matplotlib Axes, keeping the proportions. `step` is a number from 1, or an id."""
        from treereel.backends.matplotlib.ink import draw_into
        from treereel.story.stills import still

        draw_into(ax, still(self._story, step, part).marks, self._story.look.typeface)
        return ax

    def mobject(self, step: int | str | None = None, part: str | None = None) -> "VGroup":
        """A Manim VGroup, centred in the frame. A name picks out its pieces: `tree["node-0"]`."""
        from treereel.backends.manim.drawing import drawing
        from treereel.story.stills import still

        sheet = still(self._story, step, part)
        return drawing(sheet.marks, sheet.canvas, self._story.look.typeface)

    def scene(self) -> "type[Scene]":
        """A Scene class that the `manim` command renders."""
        from treereel.backends.manim.stock_scene import scene_class

        return scene_class(self._story, sys._getframe(1).f_globals.get("__name__", "__main__"))

    def _repr_mimebundle_(self, **_: Any) -> Mapping[str, str]:
        return self._inline

    @cached_property
    def _inline(self) -> dict[str, str]:
        from base64 import b64encode
        from tempfile import TemporaryDirectory

        from treereel.output.page import inline_player
        from treereel.output.saving import save
        from treereel.output.screens import without_captions

        if self._story.kind == "activity":
            from treereel.output.build_a_tree_page import activity_block

            return {"text/html": activity_block(self._story), "text/plain": self._story.alt}
        if self._story.pages:
            from treereel.backends.cairo import to_pixels
            from treereel.output.png import png_bytes

            first = png_bytes(to_pixels(self._story.look, self._story.sheets()[0]))
            return {"image/png": b64encode(first).decode(), "text/plain": self._story.alt}
        story = without_captions(self._story) if self._story.steps else self._story
        with TemporaryDirectory() as folder:
            endings = ("mp4", "png", "vtt") if story.steps else ("png",)
            files = [
                path.read_bytes() for path in save(story, [Path(folder, f"inline.{e}") for e in endings])
            ]
        if not story.steps:
            return {"image/png": b64encode(files[0]).decode(), "text/plain": story.alt}
        return {"text/html": inline_player(story, *files), "text/plain": story.alt}
