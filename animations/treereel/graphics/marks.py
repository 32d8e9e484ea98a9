"""What a laid-out picture consists of: shapes and lines of text, in painting order."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import NamedTuple, ParamSpec

import numpy as np

from treereel.graphics.box import Box
from treereel.graphics.colours import rgb
from treereel.graphics.paths import Curves, Floats

CAP_HEIGHT = 0.714  # of the size; a line of text is centred on its capitals
BASELINES = 4  # in a unit: too fine to see, and few enough to keep a picture of a letter on each
Rgba = tuple[float, float, float, float]
Given = ParamSpec("Given")
_CLEAR = (0.0, 0.0, 0.0, 0.0)


class Shape(NamedTuple):
    curves: Curves
    fill: str | None = None
    stroke: str | None = None
    width: float = 2.0  # of the stroke, whose ends and corners are round
    opacity: float = 1.0
    group: str = ""  # what it is a piece of, from the outside in: "tree/node-3/answer"
    dotted: bool = False  # each contour is a small piece with no hole, so it can be painted from a sprite

    @property
    def fill_rgba(self) -> Rgba:
        return (*rgb(self.fill), self.opacity) if self.fill else _CLEAR

    @property
    def stroke_rgba(self) -> Rgba:
        return (*rgb(self.stroke), self.opacity) if self.stroke else _CLEAR


class Label(NamedTuple):
    """One line of text, centred on (x, y). `Pen.text` measures and makes it."""

    text: str
    x: float
    y: float
    length: float
    size: float
    colour: str
    bold: bool = False
    upright: bool = True  # or turned to read upwards
    opacity: float = 1.0
    group: str = ""

    @property
    def box(self) -> Box:
        sides = (self.length, self.size) if self.upright else (self.size, self.length)
        return Box.around(self.x, self.y, *sides)

    @property
    def origin(self) -> tuple[float, float]:
        """From its centre to the start of its baseline, while it is upright."""
        return -self.length / 2, round((self.y + CAP_HEIGHT * self.size / 2) * BASELINES) / BASELINES - self.y

    def shape(self, outline: Curves) -> Shape:
        """This label as a filled shape, given its glyphs in ems."""
        curves = outline * self.size + self.origin
        if not self.upright:
            curves = curves[..., ::-1] * np.array([1, -1])
        return Shape(curves + np.array([self.x, self.y]), self.colour, opacity=self.opacity, group=self.group)


Mark = Shape | Label
Marks = list[Mark]


def named(marks: Iterable[Mark], name: str) -> Marks:
    """The marks as one group, around any that they are in already."""
    if not name:
        return list(marks)
    return [mark._replace(group=f"{name}/{mark.group}" if mark.group else name) for mark in marks]


def group(name: str) -> Callable[[Callable[Given, Marks]], Callable[Given, Marks]]:
    """Names the marks that a function returns."""

    def decorate(draw: Callable[Given, Marks]) -> Callable[Given, Marks]:
        @wraps(draw)
        def draw_named(*args: Given.args, **kwargs: Given.kwargs) -> Marks:
            return named(draw(*args, **kwargs), name)

        return draw_named

    return decorate


def is_in(group: str, name: str) -> bool:
    return f"/{name}/" in f"/{group}/"


def within(marks: Iterable[Mark], name: str) -> Marks:
    """The marks of every group with this name, or with these nested names: "legend", "tree/node-0"."""
    return [mark for mark in marks if is_in(mark.group, name)]


def faded(marks: Iterable[Mark], opacity: float) -> Marks:
    if opacity >= 1:
        return list(marks)
    return [mark._replace(opacity=mark.opacity * opacity) for mark in marks] if opacity > 0 else []


def moved(marks: Iterable[Mark], across: float, down: float) -> Marks:
    return [
        mark._replace(x=mark.x + across, y=mark.y + down)
        if isinstance(mark, Label)
        else mark._replace(curves=mark.curves + np.array([across, down]))
        for mark in marks
    ]


def reframed(marks: Iterable[Mark], old: Box, new: Box) -> Marks:
    """Shapes that were laid out in one box, scaled into another. Text is left out: it must keep its size."""
    scale = np.array([new.width / old.width, new.height / old.height])
    return [m._replace(curves=(m.curves - old[:2]) * scale + new[:2]) for m in marks if isinstance(m, Shape)]


def labels(marks: Iterable[Mark]) -> list[Label]:
    return [mark for mark in marks if isinstance(mark, Label)]


def bounds(marks: Iterable[Mark]) -> Box:
    """With room for strokes, and for the accents and tails of letters."""
    boxes: list[Box] = []
    for mark in marks:
        if isinstance(mark, Label):
            boxes.append(mark.box.inset(-mark.size / 4))
        elif len(mark.curves):
            box = Box(*mark.curves.min(axis=(0, 1)), *mark.curves.max(axis=(0, 1)))
            boxes.append(box.inset(-mark.width / 2 if mark.stroke else 0))
    return Box(*np.min(boxes, axis=0)[:2].tolist(), *np.max(boxes, axis=0)[2:].tolist())


def phase(progress: float, start: float, end: float) -> float:
    """How far `progress` is through the stretch from `start` to `end`, from 0 to 1."""
    return min(max((progress - start) / (end - start), 0.0), 1.0)


def settled(position: float) -> float:
    """1 at a whole number and 0 midway between two: the opacity of whichever page is nearer."""
    return 1 - 2 * abs(position - round(position))


def between(states: Sequence[Floats], position: float) -> Floats:
    """A blend of the two states on either side of a position."""
    lower = int(position)
    upper = min(lower + 1, len(states) - 1)
    return states[lower] + (states[upper] - states[lower]) * (position - lower)


def in_a_row(ticks: Iterable[Label], bounds: Box) -> Marks:
    """Labels from left to right, nudged between the box's sides. Any that would touch are left out."""
    marks: Marks = []
    taken = bounds.left - 1
    for label in ticks:
        box = label.box.nudged_into(bounds._replace(top=-np.inf, bottom=np.inf))
        if box.left > taken:
            marks.append(label._replace(x=box.x))
            taken = box.right + 8
    return marks


class Sheet(NamedTuple):
    """A whole still picture."""

    canvas: Box
    pixels: tuple[int, int]
    marks: Marks
