"""Names with their meanings in a margin, each with a line to the thing that it names."""

from collections.abc import Sequence
from typing import NamedTuple

from treereel.components.pen import FLOOR, LEADING, Align, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.graphics.tidy import spaced

LARGEST, BEND = 28, 44  # the text's size; the strip in which a line may slope


class Callout(NamedTuple):
    name: str
    meaning: str
    x: float  # of the thing named
    y: float


@group("callouts")
def callouts(pen: Pen, margin: Box, notes: Sequence[Callout]) -> Marks:
    """`notes` run from top to bottom, and point to one side of the margin."""
    on_left = margin.x < notes[0].x
    box = margin.trim(right=BEND) if on_left else margin.trim(left=BEND)
    align: Align = "right" if on_left else "left"
    edge, bend, gap = (box.right, margin.right, 12) if on_left else (box.left, margin.left, -12)
    size, texts = _wrapped(pen, box, notes)
    line = size * LEADING
    heights = [_height(size, *text) for text in texts]
    wanted = [note.y - line / 2 + height / 2 for note, height in zip(notes, heights, strict=True)]
    marks: Marks = []
    for note, (name, meaning), height, middle in zip(
        notes, texts, heights, spaced(wanted, heights, box.top, box.bottom), strict=True
    ):
        y, gold = middle - height / 2 + line / 2, pen.theme.attention
        leader = paths.polyline([(edge + gap, y), (bend, note.y), (note.x, note.y)])
        marks += [Shape(leader, stroke=gold, width=3), Shape(paths.circle(note.x, note.y, 7), gold)]
        for index, text in enumerate(name + meaning):
            bold = index < len(name)
            colour = None if bold else pen.theme.quiet
            marks.append(
                pen.text(text, edge, y + index * line, size + 3 * bold, colour, bold=bold, align=align)
            )
    return marks


def _height(size: int, name: list[str], meaning: list[str]) -> float:
    return (len(name) + len(meaning) + 0.45) * size * LEADING


def _wrapped(pen: Pen, box: Box, notes: Sequence[Callout]) -> tuple[int, list[tuple[list[str], list[str]]]]:
    """The largest text at which no meaning takes over two lines; the names alone if nothing fits."""
    for size in range(LARGEST, FLOOR - 1, -1):
        texts = [
            (pen.wrap(note.name, box.width, size + 3, True), pen.wrap(note.meaning, box.width, size))
            for note in notes
        ]
        brief = all(len(name) == 1 and len(meaning) <= 2 for name, meaning in texts)
        if sum(_height(size, *text) for text in texts) <= box.height and (brief or size == FLOOR):
            return size, texts
    return FLOOR, [(name, []) for name, _ in texts]
