"""A still picture as a mobject for the caller's own scene."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from manim import VGroup, VMobject, config

from treereel.backends.manim.outlines import as_fills
from treereel.backends.manim.part import Ink, Placement
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, bounds, is_in
from treereel.story.stills import require_part
from treereel.text.typeface import Typeface


class NamedInk(Ink):
    group: str


class Drawing(VGroup):
    """Nested as the marks' groups are. A name picks out pieces: `drawing["node-0"]`."""

    def __getitem__(self, key: int | slice | str) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        inks = [member for member in self.get_family() if isinstance(member, NamedInk)]
        require_part([ink.group for ink in inks], key)
        return Drawing(*(ink for ink in inks if is_in(ink.group, key)))


def drawing(marks: Marks, canvas: Box, typeface: Typeface) -> Drawing:
    """Centred, and at the size that would let the whole canvas fill Manim's frame."""
    unit = min(config.frame_width / canvas.width, config.frame_height / canvas.height)
    box = bounds(marks)
    placement = Placement(unit, np.array([-box.x, box.y]) * unit)
    shapes = [fill for mark in marks for fill in as_fills(typeface.shape(mark)) if len(fill.curves)]
    return Drawing(*_nested(shapes, 0, placement))


def _nested(shapes: Sequence[Shape], depth: int, placement: Placement) -> list[VMobject]:
    """Only neighbours are gathered, so that the order of painting stays."""
    members: list[VMobject] = []
    for name, run in groupby(shapes, lambda shape: "".join(shape.group.split("/")[depth : depth + 1])):
        if name:
            members.append(Drawing(*_nested(list(run), depth + 1, placement), name=name))
        else:
            members += [_ink(shape, placement) for shape in run]
    return members[0].submobjects if len(members) == 1 and isinstance(members[0], Drawing) else members


def _ink(shape: Shape, placement: Placement) -> NamedInk:
    ink = NamedInk()
    ink.take(shape, placement)
    ink.group = shape.group
    return ink
