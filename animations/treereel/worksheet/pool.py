"""The author's table as a source of small samples whose numbers can be copied into a calculator."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from treereel.cart import Samples
from treereel.cart.arrays import Bools, Floats, Ints
from treereel.data import Dataset
from treereel.graphics.scale_choice import has_few_values
from treereel.story.facts import Facts
from treereel.story.split_ranking import feature_scans
from treereel.story.study import Study
from treereel.story.yes_no import is_zero_or_one
from treereel.worksheet.arithmetic import tidy
from treereel.worksheet.writer import Writer

Random = np.random.RandomState  # whose streams numpy promises to keep

MOST_DIGITS, ROUNDED_DIGITS = 5, 3  # of a column's spread
RANKED_ON = 3000  # rows
SHORTLIST = 5  # features
WEAK = 0.1  # of the best feature's gain
MOST_CLASSES = 3


class Shortened(NamedTuple):
    dataset: Dataset
    rounded: list[int]  # features; -1 is the target
    unit: float  # of the target


def shortened(dataset: Dataset) -> Shortened:
    """Long numbers are rounded, and a target whose squares would be unwieldy changes its unit."""
    columns, rounded, unit = np.column_stack([dataset.x, dataset.y]), [], 1.0
    if dataset.classes is None and not 0.1 <= (spread := spread_of(dataset.y)) < 1e5:
        unit = 1000.0 ** math.floor(math.log10(spread) / 3)
        columns[:, -1] /= unit
    for at, column in [*enumerate(dataset.features), (-1, dataset.target)]:
        if column.categories is None and typed_places(columns[:, at]) is None:
            columns[:, at] = columns[:, at].round(_places_for(columns[:, at], ROUNDED_DIGITS))
            rounded.append(at)
    # A printed "size ≤ medium" would need the order printed too.
    features = tuple(replace(column, ordered=False) for column in dataset.features)
    return Shortened(replace(dataset, x=columns[:, :-1], y=columns[:, -1], features=features), rounded, unit)


def spread_of(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return (float(np.ptp(np.quantile(known, (0.05, 0.95))) or np.ptp(known)) if len(known) else 0) or 1.0


def typed_places(values: Floats) -> int | None:
    """The decimal places that nine values in ten stop at, unless that makes them long."""
    fewest = _places_for(values, 1)
    return next(
        (at for at in range(fewest, fewest + MOST_DIGITS) if _stops_at(values, at).mean() >= 0.9), None
    )


def _places_for(values: Floats, digits: int) -> int:
    return digits - 1 - math.floor(math.log10(spread_of(values)))


def _stops_at(values: Floats, places: int) -> Bools:
    return np.isclose(values.round(places), values, rtol=1e-14, atol=0, equal_nan=True)


class Pool:
    def __init__(self, study: Study, rounded: Sequence[int], writer: Writer) -> None:
        """The `writer` only measures."""
        self.writer = writer
        self.study, self.words, self.rules, self.all = study, study.words, study.rules, study.train
        self.numeric_target = not self.all.n_classes
        self.features = self._ranked(rounded)  # the most telling first
        self.numbers = [
            at for at in self.features if not self.all.categorical[at] and not is_zero_or_one(self._known(at))
        ]
        self.smooth = [at for at in self.numbers if not has_few_values(self.all.x[:, at])]
        places = typed_places(self.all.y) or 0
        # The stated digits: a mean needs one more place than its values have.
        least = 2 if spread_of(self.all.y) < 30 else 1
        self.decimals = max(places + 1, least) if self.numeric_target else 3
        self._printable, self._groups = cache(self._find_printable), cache(self._find_groups)

    def pick(self, random: Random, count: int, among: Sequence[int]) -> list[int]:
        """Some of the most telling features, in a random order."""
        return [among[at] for at in random.permutation(min(len(among), SHORTLIST))[:count]]

    def draw(
        self, random: Random, count: int, features: Sequence[int], most_classes: int = MOST_CLASSES
    ) -> Ints:
        """Up to `count` rows with no blank in these features. Rare classes come up as often as others."""
        groups = self._groups(tuple(sorted(features)))
        groups = [groups[at] for at in random.permutation(len(groups))[:most_classes]]
        sizes = np.array([len(group) for group in groups])
        taken = np.zeros(len(groups), dtype=np.int64)
        while left := min(count, sizes.sum()) - taken.sum():
            open_ = np.flatnonzero(taken < sizes)
            taken = np.minimum(taken + np.bincount(random.choice(open_, left), minlength=len(groups)), sizes)
        rows = [_some(random, group, int(size)) for group, size in zip(groups, taken, strict=True)]
        return np.sort(np.concatenate([np.arange(0), *rows]))

    def any_rows(self, random: Random, count: int) -> Samples:
        """A plain sample, for rows that are not printed."""
        return self.all.take(_some(random, np.arange(len(self.all)), count))

    def range_of(self, feature: int) -> tuple[float, float]:
        column = self.all.x[:, feature]
        return tidy(np.nanmin(column)), tidy(np.nanmax(column))

    def _known(self, feature: int) -> Floats:
        column: Floats = self.all.x[:, feature]
        return column[~np.isnan(column)]

    def _ranked(self, rounded: Sequence[int]) -> list[int]:
        rows = self.any_rows(Random(self.study.seed), min(len(self.all), RANKED_ON))
        gains = {scan.feature: float(scan.gain.max()) for scan in feature_scans(rows, self.rules)}
        ranked = sorted(gains, key=lambda at: -gains[at])
        exact = [at for at in ranked if at not in rounded]
        telling = [at for at in exact if gains[at] >= WEAK * gains[ranked[0]]]
        return exact if len(telling) > 1 else ranked

    def _find_printable(self, column: int) -> Bools:
        """Not blank, not longer than the column's other values, and not so far out as to flatten an axis."""
        values = self.all.y if column < 0 else self.all.x[:, column]
        known = ~np.isnan(values)
        if self.all.n_classes if column < 0 else self.all.categorical[column]:
            return known
        near = np.abs(values - np.nanmedian(values)) <= 1.5 * spread_of(values)
        return known & near & _stops_at(values, typed_places(values) or 0)

    def _find_groups(self, features: tuple[int, ...]) -> list[Ints]:
        rows = np.flatnonzero(np.all([self._printable(at) for at in (-1, *features)], axis=0))
        if self.numeric_target:
            return [rows]
        return [rows[self.all.y[rows] == kind] for kind in np.unique(self.all.y[rows])]


def _some(random: Random, rows: Ints, count: int) -> Ints:
    """Without repeats, and without shuffling a long table for the sake of a few rows."""
    if len(rows) < 20 * count:
        return rows[random.permutation(len(rows))[:count]]
    chosen: dict[int, None] = {}
    while len(chosen) < count:
        chosen |= dict.fromkeys(random.randint(len(rows), size=count - len(chosen)).tolist())
    return rows[list(chosen)]


def table_facts(dataset: Dataset, x: Floats, features: Sequence[int], y: Floats | None = None) -> Facts:
    columns = [(dataset.features[at], x[:, at]) for at in features] + (
        [] if y is None else [(dataset.target, y)]
    )
    return {
        column.name: [column.categories[int(value)] if column.categories else tidy(value) for value in values]
        for column, values in columns
    }


def printed_rows(rows: Samples, features: Sequence[int]) -> bytes:
    """The same for two samples that would be printed alike, in whatever order."""
    table = np.column_stack([rows.x[:, features], rows.y])
    return repr(list(features)).encode() + table[np.lexsort(table.T)].tobytes()
