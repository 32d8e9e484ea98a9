"""An axis: a scale, its name, and tick labels that fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from treereel.components.pen import SMALL, Pen
from treereel.graphics.scale import BLANK_LANE, Scale, round_ticks
from treereel.story.words import Words

LONGEST_NAME = 200  # of a category beside a vertical axis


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
    def of_feature(words: Words, index: int, also: ArrayLike = ()) -> "Axis":
        """Spans a feature's values in the whole table, and `also` (a query's, say)."""
        values = np.append(words.dataset.x[:, index], also)
        title, categories = words.feature_axis(index), words.dataset.features[index].categories
        if categories is None:
            known = values[~np.isnan(values)]
            return Axis(Scale.around(values), title, whole=bool(np.all(known == np.round(known))))
        names = tuple(words.category(index, code) for code in range(len(categories)))
        return Axis(Scale.of_slots(len(names), blanks=bool(np.isnan(values).any())), title, names)

    @staticmethod
    def of_target(words: Words, also: ArrayLike = ()) -> "Axis":
        dataset = words.dataset
        values = np.concatenate(
            [dataset.y, np.ravel(also), dataset.truth(dataset.x) if dataset.truth else []]
        )
        return Axis(Scale.around(values, margin=0.07), words.target_axis)

    def ticks(self, pen: Pen, length: float, across: bool) -> list[Tick]:
        """As many ticks as fit along `length` without touching."""

        def apart(first: Tick, second: Tick) -> bool:
            needed = (pen.width(first.text) + pen.width(second.text)) / 2 + 22 if across else SMALL + 6
            return abs(first.share - second.share) * length >= needed

        if self.names:
            ticks = self._named(pen, length, across)
        else:
            for most in range(max(int(length / (105 if across else 72)), 3), 0, -1):
                ticks = self._numbered(pen, most)
                if all(apart(*pair) for pair in pairwise(ticks)):
                    break
        kept: list[Tick] = []
        for tick in self._lane_ticks(pen.words) + ticks:
            if all(apart(tick, other) for other in kept):
                kept.append(tick)
        return sorted(kept)

    def _numbered(self, pen: Pen, most: int) -> list[Tick]:
        values, step = round_ticks(self.scale.low, self.scale.high, most, self.whole)
        if not values:
            return []
        factor, sign = (100, "%") if self.percent else (1, "")
        write = pen.words.numbers.ticks([value * factor for value in values], step * factor)
        return [Tick(float(self.scale.at(value)), write(value * factor) + sign) for value in values]

    def _named(self, pen: Pen, length: float, across: bool) -> list[Tick]:
        """Names are shortened down to a few letters; past that, some are skipped."""
        band = length * self.scale.end / len(self.names)
        needed = min(max(map(pen.width, self.names)), 80) + 23 if across else SMALL + 7
        stride = math.ceil(needed / band)
        room = band * stride - 23 if across else LONGEST_NAME
        names = pen.shorten_apart(self.names, room)
        return [Tick(float(self.scale.at(index)), names[index]) for index in range(0, len(names), stride)]

    def _lane_ticks(self, words: Words) -> list[Tick]:
        scale = self.scale
        ticks = [Tick(1 - BLANK_LANE / 2, words.say("blank"))] if scale.blanks else []
        extremes = (value for value in (scale.least, scale.greatest) if value is not None)
        return ticks + [Tick(float(scale.at(value)), words.numbers.plain(value)) for value in extremes]
