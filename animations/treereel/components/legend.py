"""Keys that say what colours, markers and lines mean."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from treereel.components.axis import scale_heading
from treereel.components.dots import Palette, dot_styles
from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, named
from treereel.graphics.scale import Scale

ROW, GAP, DOT_PITCH = 38, 30, 36


class Key(NamedTuple):
    text: str
    colour: str
    style: Literal["dot", "hollow", "line", "dashed", "patch"] = "dot"
    marker: int = 0

    @property
    def lead(self) -> float:
        """The room for the sample before the text."""
        return 52 if self.style in ("line", "dashed") else 32


def class_keys(pen: Pen) -> list[Key]:
    classes = range(len(pen.words.dataset.classes or ()))
    return [Key(pen.words.class_name(index), pen.theme.of_class(index), marker=index) for index in classes]


def mistake_keys(pen: Pen) -> list[Key]:
    """What a hollow dot means. Numbers are never simply wrong, so they have none."""
    return [Key(pen.words.say("mistake"), pen.theme.quiet, "hollow")] if pen.words.dataset.classes else []


def legend(pen: Pen, box: Box, keys: Sequence[Key], most_rows: int = 3) -> tuple[Marks, Box]:
    """Keys in rows along the top of a box, and what is left of the box."""
    rooms = [
        (26, box.width - 60),
        (FLOOR, box.width - 60),
        *((FLOOR, room) for room in (420, 280, 190, 130, 90)),
    ]
    for attempt, (size, room) in enumerate(rooms):
        texts = pen.shorten_apart([key.text for key in keys], min(room, box.width - 60), size)
        places = _flow([key.lead + pen.width(text, size) for key, text in zip(keys, texts, strict=True)], box)
        rows = places[-1][1] + 1 if places else 0
        if rows <= (most_rows if attempt else 1):
            break
    marks: Marks = []
    for key, text, (x, row) in zip(keys, texts, places, strict=True):
        y = box.top + (row + 0.5) * ROW
        marks += [_sample(pen, key, x, y), pen.text(text, x + key.lead, y, size, align="left")]
    return named(marks, "legend"), box.trim(top=rows * ROW + 10 * bool(rows))


def target_legend(
    pen: Pen, box: Box, also: Sequence[Key] = (), *, pale: bool = False, dotted: bool = True
) -> tuple[Marks, Box]:
    """The classes, or the colour scale of a numeric target.

    If `pale`, it is the scale of regions and cards, with that of the dots upon it if they are `dotted`.
    """
    palette = Palette(pen)
    if palette.scale is None:
        return legend(pen, box, [*class_keys(pen), *also])
    scale, words, y = palette.scale, pen.words, box.top + ROW / 2
    shade = palette.pale if pale else palette.solid
    if scale.levels:  # the target has one value
        text = words.say("named_value", name=words.target, value=words.outcome(scale.levels[0]))
        return legend(pen, box, [Key(text, shade(scale.levels[0]), "patch"), *also])
    low, high = scale_ends(pen, scale)
    free = box.width - pen.width(low) - pen.width(high) - 20
    bar_width = max(min(box.width / 4, 220, free), 12)
    room = min(free - bar_width - 30, 700)
    title = scale_name(pen, scale, room)
    name = pen.text(title if room > 60 else "", box.left, y, 26, align="left")
    first = pen.text(low, name.box.right + 22 * bool(name.text), y, SMALL, pen.theme.quiet, align="left")
    bar = Box(first.box.right + 10, y - 10, first.box.right + 10 + bar_width, y + 10)
    last = pen.text(high, bar.right + 10, y, SMALL, pen.theme.quiet, align="left")
    marks: Marks = [name, first, last]
    for share in np.arange(24) / 24:
        colour = shade(float(scale.value_within(share + 1 / 48)))
        marks.append(Shape(paths.rectangles(bar.trim(left=share * bar.width)), colour))
    if pale and dotted:
        shares = (np.arange(count := int(bar.width // DOT_PITCH)) + 0.5) / max(count, 1)
        kinds, styles = dot_styles(palette, scale.value_within(shares))
        for share, kind in zip(shares.tolist(), kinds.tolist(), strict=True):
            dot = paths.circle(bar.left + share * bar.width, y, 6.5)
            marks.append(Shape(dot, styles[kind][0], pen.theme.background, 1.5))
    more, rest = legend(pen, box.trim(top=ROW + 10 * (not also)), also)
    return named(marks, "legend") + more, rest


def scale_ends(pen: Pen, scale: Scale) -> tuple[str, str]:
    """The numbers beside a target's colour scale."""
    low = ("≤ " if scale.least is not None else "") + pen.words.outcome(scale.low, unit=False)
    high = ("≥ " if scale.greatest is not None else "") + pen.words.outcome(scale.high, unit=False)
    return low, high


def scale_name(pen: Pen, scale: Scale, room: float) -> str:
    # "≤" and "≥" say that the ends are cut off.
    return scale_heading(pen, pen.words.target_axis, replace(scale, least=None, greatest=None), room, 26)


def _flow(widths: Sequence[float], box: Box) -> list[tuple[float, int]]:
    places, x, row = [], box.left, 0
    for width in widths:
        if x + width > box.right and x > box.left:
            x, row = box.left, row + 1
        places.append((x, row))
        x += width + GAP
    return places


def _sample(pen: Pen, key: Key, x: float, y: float) -> Shape:
    if key.style == "line":
        return Shape(paths.line(x + 2, y, x + 40, y), stroke=key.colour, width=5)
    if key.style == "dashed":
        return Shape(paths.dashes([(x + 2, y), (x + 40, y)], 7, 8.5), stroke=key.colour, width=3)
    if key.style == "patch":
        return Shape(paths.rounded(Box.around(x + 11, y, 22, 22), 5), key.colour)
    if key.style == "hollow":
        outline = paths.stamps(paths.marker(key.marker), (x + 11, y), 8)
        return Shape(outline, pen.theme.background, key.colour, 3)
    return Shape(paths.stamps(paths.marker(key.marker), (x + 11, y), 9.5), key.colour)
