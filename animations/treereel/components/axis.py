"""An axis: a scale, its name, and tick labels that fit."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart import Question, Tree
from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, named
from treereel.graphics.paths import Floats
from treereel.graphics.scale import BLANK_LANE, Scale
from treereel.graphics.scale_choice import FEWEST_JUDGED, column_scale
from treereel.graphics.ticks import log_ticks, round_ticks
from treereel.story.words import Words

LONGEST_NAME = 200  # of a category beside a vertical axis
MOST_ASKED = 15
TARGET_MARGIN = 0.07
SMEAR = 0.4  # of an axis


class Tick(NamedTuple):
    share: float
    text: str


@dataclass(frozen=True)
class Axis:
    scale: Scale
    title: str = ""
    names: tuple[str, ...] = ()  # of the slots, for a scale that has them
    whole: bool = False  # ticks at whole numbers only
    percent: bool = False
    asked: tuple[int, ...] = ()  # the slots to label first, if there is no room for all

    @staticmethod
    def of_numbers(
        values: ArrayLike, title: str = "", *, zero: bool = False, percent: bool = False, margin: float = 0.08
    ) -> "Axis":
        """For scores and other computed numbers: plainly linear."""
        return Axis(Scale.around(values, zero=zero, margin=margin, lanes=False), title, percent=percent)

    @staticmethod
    def of_names(names: Sequence[str], title: str = "") -> "Axis":
        """Evenly spaced slots; a value is a position in `names`."""
        return Axis(Scale.of_slots(len(names)), title, tuple(names))

    @staticmethod
    def of_depths(words: Words, depths: Sequence[int | None]) -> "Axis":
        return Axis.of_names(["∞" if depth is None else str(depth) for depth in depths], words.say("depth"))

    @staticmethod
    def of_feature(words: Words, index: int, also: ArrayLike = (), *, straight: bool = False) -> "Axis":
        """Spans a feature's values in the whole table, and `also` (a query's, say).

        A `straight` axis keeps straight lines straight, unless the author has asked for a log scale.
        """
        column, values = words.dataset.features[index], words.dataset.x[:, index]
        if column.hides_blanks:
            values = values[~np.isnan(values)]
        title, every = words.feature_axis(index), np.append(values, also)
        if column.categories is None:
            kind = column.scale or ("straight" if straight else None)
            known = every[~np.isnan(every)]
            whole = bool(np.all(known == np.round(known)))
            return Axis(column_scale(values, also, kind, bands=True), title, whole=whole)
        names = tuple(words.category(index, code) for code in range(len(column.categories)))
        return Axis(Scale.of_slots(len(names), blanks=bool(np.isnan(every).any())), title, names)

    @staticmethod
    def of_target(words: Words, also: ArrayLike = (), *, straight: bool = False) -> "Axis":
        dataset = words.dataset
        more = np.append(also, dataset.truth(dataset.x) if dataset.truth else [])
        kind = dataset.target.scale or ("straight" if straight else None)
        return Axis(column_scale(dataset.y, more, kind, margin=TARGET_MARGIN), words.target_axis)

    @staticmethod
    def of_target_with(words: Words, means: Sequence[float]) -> "Axis":
        """Plainly linear if one of the `means` would be squeezed, for then the extremes are the story."""
        axis = Axis.of_target(words)
        if axis.scale.squeezed and not all(axis.scale.low <= mean <= axis.scale.high for mean in means):
            kind = words.dataset.target.scale or "linear"
            return replace(axis, scale=column_scale(words.dataset.y, kind=kind, margin=TARGET_MARGIN))
        return axis

    def asking(self, questions: Iterable[Question]) -> "Axis":
        """With the categories of these questions, all about its feature, sure of their labels."""
        listed = ((one.category,) if one.kind == "category" else one.categories for one in questions)
        asked = (code for codes in listed for code in codes)
        return replace(self, asked=tuple(dict.fromkeys(asked)))

    def asked_by(self, tree: Tree | None, feature: int) -> "Axis":
        """As `asking`, for a tree's first questions about this axis's feature."""
        first = [tree.node(key).question for key in tree.split_ids[:MOST_ASKED].tolist()] if tree else []
        return self.asking(question for question in first if question.feature == feature)

    def untitled(self) -> "Axis":
        """For a small chart that is named elsewhere. A log scale then needs its `scale_note`."""
        return replace(self, title="")

    def scale_note(self, pen: Pen, line: Box) -> tuple[Marks, Box]:
        """'log scale', if it is one, at the right of the line that names the axis; and what is left."""
        if not self.scale.log:
            return [], line
        text = pen.words.say("log_scale")
        if pen.width(text, FLOOR) > line.width / 3:
            text = pen.words.say("log_short")
        note = pen.text(text, line.right, line.y, FLOOR, pen.theme.quiet, align="right")
        return named([note], "scale-note"), line.trim(right=note.length + 12)

    def closer(self, values: Floats, also: ArrayLike = ()) -> "Axis":
        """Spanning only these values and `also`, if they would be a smear in a small part of it."""
        known = values[~np.isnan(values)]
        if self.scale.band or len(known) < FEWEST_JUDGED or not np.ptp(known):
            return self
        if np.ptp(self.scale.at(np.append(known, also))) > SMEAR or np.isnan(also).any():
            return self
        scale = column_scale(known, also, "log" if self.scale.log else "straight", margin=TARGET_MARGIN)
        return replace(self, scale=replace(scale, blanks=len(known) < len(values)))

    def heading(self, pen: Pen, room: float, size: float = SMALL) -> str:
        return scale_heading(pen, self.title, self.scale, room, size)

    def ticks(self, pen: Pen, length: float, across: bool) -> list[Tick]:
        """As many ticks as fit along `length` without touching."""

        def apart(first: Tick, second: Tick) -> bool:
            needed = (pen.width(first.text) + pen.width(second.text)) / 2 + 22 if across else SMALL + 6
            return abs(first.share - second.share) * length >= needed

        def roomy(ticks: list[Tick]) -> bool:
            return all(apart(*pair) for pair in pairwise(ticks))

        scale, first = self.scale, self._lane_ticks(pen.words)
        ticks = [Tick(float(scale.at(level)), self._level(pen.words, level)) for level in scale.levels]
        if self.names:
            ticks = self._named(pen, length, across)
        elif not ticks or not (roomy(ticks) or scale.even):
            for most in range(max(int(length / (105 if across else 72)), 3), 0, -1):
                ticks = self._numbered(pen, most)
                if roomy(ticks):
                    break
        kept: list[Tick] = []
        for tick in ticks[: len(self.asked)] + first + ticks[len(self.asked) :]:
            if all(apart(tick, other) for other in kept):
                kept.append(tick)
        return sorted(kept)

    def _level(self, words: Words, level: float) -> str:
        if self.percent:
            return words.numbers.percent(level)
        return words.numbers.apart(self.scale.levels, 6, trim=True)(level)

    def _numbered(self, pen: Pen, most: int) -> list[Tick]:
        scale, numbers = self.scale, pen.words.numbers
        if scale.log and len(values := log_ticks(scale.low, scale.high, most + 1, self.whole)) > 1:
            return [Tick(float(scale.at(value)), numbers.plain(value)) for value in values]
        values, step = round_ticks(scale.low, scale.high, most, self.whole)
        if not values:
            return []
        factor, sign = (100, "%") if self.percent else (1, "")
        write = numbers.ticks([value * factor for value in values], step * factor)
        return [Tick(float(scale.at(value)), write(value * factor) + sign) for value in values]

    def _named(self, pen: Pen, length: float, across: bool) -> list[Tick]:
        """Names are shortened down to a few letters; past that, some are skipped. The asked come first."""
        band = length * self.scale.band
        needed = min(max(map(pen.width, self.names)), 80) + 23 if across else SMALL + 7
        stride = math.ceil(needed / band)
        room = band * stride - 23 if across else LONGEST_NAME
        names = pen.shorten_apart(self.names, room)
        slots = (*self.asked, *range(self.asked[0] % stride if self.asked else 0, len(names), stride))
        if self.asked and across and stride > 1:  # its neighbours give way, so that it can be read
            names[self.asked[0]] = pen.shorten_apart(self.names, max(room, length / 3))[self.asked[0]]
        return [Tick(float(self.scale.at(index)), names[index]) for index in slots]

    def _lane_ticks(self, words: Words) -> list[Tick]:
        scale = self.scale
        ticks = [Tick(1 - BLANK_LANE / 2, words.say("blank"))] if scale.blanks else []
        extremes = (value for value in (scale.least, scale.greatest) if value is not None)
        return ticks + [Tick(float(scale.at(value)), words.numbers.plain(value)) for value in extremes]


def scale_heading(pen: Pen, name: str, scale: Scale, room: float, size: float) -> str:
    """A name, and what is unusual about its scale. The name gives way first."""
    if not (scale.log or scale.squeezed):
        return pen.shorten(name, room, size)
    key = "log_axis" if scale.log else "squeezed_axis"
    left = room - pen.width(pen.words.say(key, name=""), size) - 2
    if left >= min(pen.width(name, size), 150):
        return pen.words.say(key, name=pen.shorten(name, left, size))
    # With no room for the words, a dotted line still marks a squeezed end.
    tag = f" ({pen.words.say('log_short')})" * scale.log
    return pen.shorten(pen.shorten(name, room - pen.width(tag, size) - 2, size) + tag, room, size)
