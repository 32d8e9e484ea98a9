"""A figure as an animation: it appears, and stays while it is explained."""

from dataclasses import replace
from typing import Any

from treereel.components.screenplay import Screenplay
from treereel.story.rewriting import CAPTION
from treereel.story.story import Beat, Story
from treereel.story.timeline import Dial, Moves
from treereel.story.words import Words

FADE, TO_LOOK = 0.6, 2.5  # seconds
FRAME = ("title", "caption", "footnote")  # the groups that the screenplay draws itself


class HeldFigure(Screenplay[Story[Any]]):
    def set_stage(self) -> None:
        self.shown, figure, look = Dial(0), self.content, self.story.look
        assert figure.draw is not None
        # The steps make it leave room for their captions, and a chosen size keeps it from growing.
        page = {"steps": self.story.steps, "look": replace(look, chosen_size=look.size), "caption": ""}
        marks = figure.draw(replace(figure, title=self.story.title, **page)).marks  # type: ignore[arg-type]
        self.show([mark for mark in marks if mark.group.split("/")[0] not in FRAME], fade=self.shown)

    def appear(self) -> Moves:
        return [self.shown.to(1)]


def held(figure: Story[Any], words: Words) -> Story[Story[Any]]:
    """Where the lesson's `words` say how to read such a figure, that comes before its own caption."""
    table, key = figure.words.table, f"reading_{figure.visual.replace('-', '_')}"
    keys = [one for one in (f"{key}_{table.task if table else ''}", key) if one in words.messages][:1]
    beats = [Beat("look", HeldFigure.appear, words.say(key), FADE) for key in keys]
    beats.append(Beat(CAPTION, HeldFigure.appear, figure.caption, FADE, hold=TO_LOOK / (1 + len(beats))))
    return replace(figure, content=figure, draw=None, caption="", screenplay=HeldFigure, beats=tuple(beats))
