"""Measured text and the plain shapes that every part is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from treereel.cart import Question
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import readable
from treereel.graphics.marks import Label, Mark, Marks, Shape, group, named
from treereel.graphics.theme import Theme
from treereel.story import crowding
from treereel.story.words import Words
from treereel.text.typeface import Typeface
from treereel.text.wrapping import shorten, shorten_apart, widest_word, wrap

FLOOR, SMALL, BODY, LARGE = crowding.FLOOR, 24, 28, 32  # text sizes; nothing is ever set below FLOOR
LEADING = 1.3
LONGEST_WORD = 15  # in ems: about 25 letters
Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Pen:
    theme: Theme
    typeface: Typeface
    words: Words
    hides_answers: bool = False

    def answer(self, marks: Marks, blank: Sequence[Mark] = ()) -> Marks:
        """Marks that give an answer away, or else the `blank` that stands in for them."""
        return named(blank, "blank") if self.hides_answers else named(marks, "answer")

    def width(self, text: str, size: float = SMALL, bold: bool = False) -> float:
        return self.typeface.width(text, size, bold)

    def shorten(self, text: str, room: float, size: float = SMALL, bold: bool = False) -> str:
        return shorten(text, room + 0.01, partial(self.width, size=size, bold=bold))

    def shorten_apart(self, texts: Sequence[str], room: float, size: float = SMALL) -> list[str]:
        """For a set of names that a reader must be able to tell from each other."""
        return shorten_apart(texts, room + 0.01, partial(self.width, size=size))

    def wrap(
        self, text: str, room: float, size: float = SMALL, bold: bool = False, most_lines: int | None = None
    ) -> list[str]:
        return wrap(text, room + 0.01, partial(self.width, size=size, bold=bold), most_lines)

    def wrap_name(self, text: str, room: float, size: float, most_lines: int) -> list[str]:
        """In bold, for a card that can grow: a word somewhat wider than `room` stays whole."""
        measure = partial(self.width, size=size, bold=True)
        if measure(text) > room:
            room = max(room, min(widest_word(text, measure), LONGEST_WORD * size))
            if len(self.wrap(text, room, size, True)) > most_lines:
                room += measure("…")
        return self.wrap(text, room, size, True, most_lines)

    def question(self, question: Question, room: float, size: float = SMALL, bold: bool = True) -> str:
        """On one line. The feature's name gives way first, so that a threshold stays whole."""
        name, tail = self.words.feature(question.feature), self.words.question_tail(question)
        name = self.shorten(name, max(room - self.width(tail, size, bold) - 2, room / 4), size, bold)
        return self.shorten(name + tail, room, size, bold)

    def fitting_size(self, text: str, room: float, largest: float, bold: bool = False) -> float:
        """The largest whole size, down to the floor, at which the text fits on one line."""
        return max(min(largest, room // max(self.width(text, 1, bold), 1e-9)), FLOOR)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float = SMALL,
        colour: str | None = None,
        *,
        bold: bool = False,
        align: Align = "center",
        room: float | None = None,
        on: str | None = None,
        upright: bool = True,
    ) -> Label:
        """One line centred on `y`, cut short to `room`, in a shade that is readable `on` its ground."""
        if room is not None:
            text = self.shorten(text, room, size, bold)
        length = self.width(text, size, bold)
        x += {"left": length / 2, "center": 0, "right": -length / 2}[align]
        ground = on or self.theme.panel
        ink = readable(colour, ground) if colour else self.theme.on(ground)
        return Label(text, x, y, length, size, ink, bold, upright)

    def paragraph(
        self, text: str, box: Box, size: float = SMALL, colour: str | None = None, *, bold: bool = False
    ) -> Marks:
        """Wrapped to as many lines as the box holds, and centred in its height."""
        lines = self.wrap(text, box.width, size, bold, max(int(box.height / (size * LEADING) + 0.01), 1))
        first = box.y - (len(lines) - 1) * size * LEADING / 2
        return [
            self.text(line, box.left, first + index * size * LEADING, size, colour, bold=bold, align="left")
            for index, line in enumerate(lines)
        ]

    def heading(self, text: str, box: Box) -> Label:
        """A panel's name, at the left of a strip."""
        size = self.fitting_size(text, box.width, BODY, bold=True)
        return self.text(text, box.left, box.y, size, bold=True, align="left", room=box.width)

    def card(self, box: Box, fill: str | None = None, edge: str | None = None, width: float = 2) -> Shape:
        return Shape(paths.rounded(box, 14), fill or self.theme.panel, edge, width)

    @group("pill")
    def pill(
        self,
        text: str,
        x: float,
        y: float,
        size: float = SMALL,
        *,
        fill: str | None = None,
        colour: str | None = None,
        edge: str | None = None,
        bold: bool = True,
        within: Box | None = None,
    ) -> Marks:
        """Text on a rounded tag (gold unless told otherwise), kept inside `within`."""
        fill = fill or self.theme.attention
        if fill == self.theme.best:  # a shade deep enough for light text
            fill = readable(fill, self.theme.background)
        room = within.width - size if within else None
        label = self.text(text, x, y, size, colour, bold=bold, room=room, on=fill)
        box = Box.around(x, y, label.length + size, size * 1.6)
        box = box.nudged_into(within) if within else box
        return [Shape(paths.rounded(box, size * 0.7), fill, edge), label._replace(x=box.x, y=box.y)]

    @group("star")
    def star(self, x: float, y: float, radius: float = 22) -> Marks:
        """The sign of a winner."""
        return [
            Shape(paths.star(x, y, radius * 1.22), self.theme.background),
            Shape(paths.star(x, y, radius), self.theme.best),
        ]

    @group("token")
    def token(self, text: str, x: float, y: float, radius: float = 23) -> Marks:
        """The gold disc that stands for a new row."""
        disc = Shape(paths.circle(x, y, radius), self.theme.attention, self.theme.background, 3)
        return [disc, self.text(text, x, y, BODY, bold=True, on=self.theme.attention)]
