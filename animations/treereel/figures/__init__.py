"""A module for each figure, named after it, whose `draw` lays it out; `painter` draws it with matplotlib."""

from importlib import import_module
from typing import Any

from treereel.layout.marks import Sheet
from treereel.story.story import Story


def sheet_of(story: Story[Any]) -> Sheet:
    sheet: Sheet = import_module(f"{__name__}.{story.visual.replace('-', '_')}").draw(story)
    return sheet
