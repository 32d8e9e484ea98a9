"""Whether a story's text has room. Layouts are made for the plain canvas, and larger text shrinks it."""

import math
import re
from dataclasses import replace
from typing import Any

import numpy as np

from treereel.graphics.marks import Sheet, labels, within
from treereel.story.story import Content, Story

FLOOR = 22  # the smallest size of text
CRAMPED = "cramped"  # the group of a piece that has been squeezed too small to read
GARBLED = re.compile(r"^.?…$|\d[.,]?…|…[.,]\d")  # shortened to nothing, or in the middle of a number


def crowding(story: Story[Any]) -> float:
    """How many labels touch, leave the frame or lose their meaning, in all of the story's pictures."""
    try:
        return sum(map(_clashes, story.sheets()))
    except ValueError:  # a caption was refused, or a panel was left with less than no room
        return math.inf


def with_fitting_text(story: Story[Content]) -> Story[Content]:
    """The story with its text as large as was asked for, or else as large as fits."""
    asked = story.look.text_scale
    if asked <= 1:
        return story
    unscaled = crowding(replace(story, look=replace(story.look, text_scale=1)))
    for scale in (asked, *(tenths / 10 for tenths in range(math.ceil(asked * 10 - 1e-6) - 1, 9, -1))):
        scaled = replace(story, look=replace(story.look, text_scale=scale))
        if scale == 1 or crowding(scaled) <= unscaled:
            break
    if scale == asked:
        return story
    fix = " --no-captions leaves more room." if story.look.captions else ""
    notice = f"Using --text-scale {scale:g}: at {asked:g} the text of this {story.visual} does not fit.{fix}"
    return replace(scaled, notices=(*story.notices, notice))


def _clashes(sheet: Sheet) -> int:
    boxes = np.reshape([label.box for label in labels(sheet.marks) if label.text.strip()], (-1, 4))
    starts, ends = boxes[:, :2], boxes[:, 2:]
    touching = ((starts[:, None] + 0.5 < ends) & (starts < ends[:, None] - 0.5)).all(axis=2)
    outside = ((starts < sheet.canvas[:2]) | (ends > sheet.canvas[2:])).any(axis=1)
    lost = sum(label.size < FLOOR or bool(GARBLED.search(label.text)) for label in labels(sheet.marks))
    return int(np.triu(touching, 1).sum() + outside.sum()) + lost + len(within(sheet.marks, CRAMPED))
