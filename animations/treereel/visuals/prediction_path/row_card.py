"""A new row as a card: a line for each feature, and its prediction at the foot."""

from collections.abc import Mapping, Sequence

from treereel.components.dots import Palette
from treereel.components.pen import BODY, FLOOR, Pen
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, faded, group, phase
from treereel.graphics.paths import Floats

HEADER, FOOT, PADDING = 64, 60, 20
TOKEN = 20  # the row's radius
WIDEST_VALUE = 0.6  # of a line
LOWEST_LINE, HIGHEST_LINE = 32, 54


class RowCard:
    def __init__(self, pen: Pen, room: Box, row: Floats, needed: Sequence[int]) -> None:
        """It takes what it needs from the top of `room`. If some features do not fit, the `needed` stay."""
        self.pen, self._row = pen, row
        free = room.height - HEADER - FOOT - PADDING
        count = min(max(int(free / LOWEST_LINE), 2), len(row))
        listed = list(dict.fromkeys([*needed, *range(len(row))]))
        self._features = sorted(listed if count == len(row) else listed[: count - 1])
        height = min(free / count, HIGHEST_LINE)
        self.box = room.take_top(room.height - free + count * height)[0]
        self._header, rest = self.box.inset(PADDING, 0).trim(bottom=PADDING / 2).take_top(HEADER)
        self._foot, rest = rest.take_bottom(FOOT - 6, gap=PADDING / 2 + 6)
        self._lines, self._size = rest.rows(*[1] * count), min(BODY, height - 10)
        fitting = (
            pen.fitting_size(
                f"{pen.words.feature(at)}   {pen.words.value(at, row[at])}", rest.width, BODY, True
            )
            for at in self._features
        )
        self._size = min(self._size, *fitting)
        self.badge = self._header.left + 21, self._header.y + 2

    def ground(self) -> Marks:
        return [self.pen.card(self.box)]

    def light(self, feature: int) -> Marks:
        """Goes between the ground and the text."""
        theme = self.pen.theme
        lines = [line for at, line in zip(self._features, self._lines, strict=False) if at == feature]
        return [
            self.pen.card(line.inset(-10, 1), theme.tint(theme.attention, 0.2), theme.attention, 3)
            for line in lines
        ]

    @group("new-row")
    def text(self, moving: Mapping[int, Floats] | None = None) -> Marks:
        """The features that are `moving` through some values get room for them, and no value."""
        pen, words, header, size, moving = self.pen, self.pen.words, self._header, self._size, moving or {}
        name = pen.heading(words.say("newcomer"), header.trim(left=56, top=4))
        marks: Marks = [*pen.token("A", *self.badge, 21), name]
        values = [
            words.value(at, value) for at in self._features for value in moving.get(at, [self._row[at]])
        ]
        column = min(max(pen.width(value, size, True) for value in values), header.width * WIDEST_VALUE)
        names = pen.shorten_apart(list(map(words.feature, self._features)), header.width - column - 16, size)
        for feature, text, line in zip(self._features, names, self._lines, strict=False):
            marks.append(pen.text(text, line.left, line.y, size, align="left"))
            marks += [] if feature in moving else self.value(feature, self._row[feature])
        if hidden := len(self._row) - len(self._features):
            last = self._lines[-1]
            marks.append(
                pen.text(words.say("more", n=hidden), last.left, last.y, FLOOR, pen.theme.quiet, align="left")
            )
        return marks

    def value(self, feature: int, value: float) -> Marks:
        """Nothing, for a feature that has no line."""
        text, room = self.pen.words.value(feature, value), self._header.width * WIDEST_VALUE
        return [
            self.pen.text(text, line.right, line.y, self._size, bold=True, align="right", room=room)
            for at, line in zip(self._features, self._lines, strict=False)
            if at == feature
        ]

    @group("answer/new-row")
    def prediction(self, value: float, revealed: float) -> Marks:
        pen, words, foot = self.pen, self.pen.words, self._foot.inset(-10, 0)
        known, room = revealed > 0.5, foot.width - 24
        fill = Palette(pen).pale(value) if known else pen.theme.background
        key, outcome = "answer" if known else "unknown", words.bare_outcome(value)
        spare = room - pen.width(words.say(key, target="", outcome=outcome), FLOOR, True)
        text = words.say(
            key, target=pen.shorten(words.target, max(spare, room / 4), FLOOR, True), outcome=outcome
        )
        size = pen.fitting_size(text, room, BODY, bold=True)
        label = pen.text(text, foot.x, foot.y, size, bold=True, room=room, on=fill)
        strength = phase(abs(revealed - 0.5), 0, 0.5)
        return faded(
            [pen.card(foot, fill, pen.theme.attention if known else pen.theme.grid, 3), label], strength
        )
