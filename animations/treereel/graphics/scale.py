"""Where values fall along an axis, as shares of its length from 0 to 1."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart import Question
from treereel.graphics.paths import Floats

BLANK_LANE, OUTLIER_LANE = 0.13, 0.09  # shares of the axis
FAR = 3  # a value this many spreads beyond the bulk would squash the rest
SPREAD = 0.7  # the part of a band that its dots take up


@dataclass(frozen=True)
class Scale:
    """From `low` to `high`. Far outliers are squeezed into lanes at the ends; blanks get one too."""

    low: float
    high: float
    least: float | None = None  # the most extreme outliers, if there are any
    greatest: float | None = None
    blanks: bool = False
    slots: int = 0  # above 0, the values are positions 0, 1, 2 ... and each has a band
    log: bool = False
    levels: tuple[float, ...] = ()  # all the values of a number that has few; each has a band
    even: bool = False  # whether the levels are evenly spaced, whatever their sizes

    @staticmethod
    def of_slots(count: int, blanks: bool = False) -> "Scale":
        return Scale(-0.5, count - 0.5, blanks=blanks, slots=count)

    @staticmethod
    def around(values: ArrayLike, *, zero: bool = False, margin: float = 0.05, lanes: bool = True) -> "Scale":
        """Linear, with `lanes` for far outliers. `column_scale` chooses one for a table's column."""
        ordered, blanks = in_order(values)
        scale = Scale.spanning(ordered, bulk_of(ordered) if lanes else ordered, margin, zero)
        return replace(scale, blanks=blanks)

    @staticmethod
    def spanning(ordered: Floats, bulk: Floats, margin: float, zero: bool = False) -> "Scale":
        """Linear over `bulk`, with the rest of `ordered` in lanes."""
        low, high = (float(bulk[0]), float(bulk[-1])) if len(bulk) else (0.0, 1.0)
        if zero:
            low, high = min(low, 0), max(high, 0)
        if math.isclose(low, high, rel_tol=1e-15):  # one value: there is no range to show
            pad = abs(high) / 10 or 1
            return Scale(0.0 if zero else low - pad, high + pad, levels=(float(f"{high:.15g}"),))
        pad = (high - low) * margin
        return Scale(
            0.0 if zero and low == 0 else low - pad,
            high + pad,
            float(ordered[0]) if len(ordered) and ordered[0] < low - pad else None,
            float(ordered[-1]) if len(ordered) and ordered[-1] > high + pad else None,
        )

    @property
    def end(self) -> float:
        """Where the values stop and the lane for blanks, if any, starts."""
        return 1 - BLANK_LANE if self.blanks else 1.0

    @property
    def linear(self) -> tuple[float, float]:
        """The stretch that `low` to `high` takes up."""
        return OUTLIER_LANE * (self.least is not None), self.end - OUTLIER_LANE * (self.greatest is not None)

    @property
    def zero_lane(self) -> bool:
        """Zero has no logarithm, so it gets the lower lane to itself."""
        return self.log and self.least == 0

    @property
    def squeezed(self) -> bool:
        return self.greatest is not None or (self.least is not None and not self.zero_lane)

    def within(self, values: ArrayLike) -> Floats:
        """How far values are from `low` to `high`, from 0 to 1."""
        given = np.asarray(values, dtype=np.float64)
        if self.log:
            return np.asarray(
                np.log(given.clip(self.low, self.high) / self.low) / math.log(self.high / self.low)
            )
        return np.asarray(np.interp(given, *self._knots))

    def value_within(self, shares: ArrayLike) -> Floats:
        """The reverse of `within`."""
        given = np.asarray(shares, dtype=np.float64)
        if self.log:
            return np.asarray(self.low * (self.high / self.low) ** given)
        return np.asarray(np.interp(given, *self._knots[::-1]))

    def at(self, values: ArrayLike) -> Floats:
        given, (start, stop) = np.asarray(values, dtype=np.float64), self.linear
        shares = start + (stop - start) * self.within(given)
        if self.least is not None:
            outermost = OUTLIER_LANE / (2 if self.zero_lane else 4)
            shares = shares + np.interp(given, (self.least, self.low), (outermost - start, 0))
        if self.greatest is not None:
            shares = shares + np.interp(given, (self.high, self.greatest), (0, 0.75 * OUTLIER_LANE))
        return np.where(np.isnan(given), (1 + self.end) / 2, shares)

    @cached_property
    def band(self) -> float:
        """The width of each slot's or level's band."""
        if self.slots:
            return self.end / self.slots
        if len(self.levels) < 2:
            return 0.0
        centres = self.at(self.levels)
        return float(min(np.diff(centres).min(), 2 * centres[0], 2 * (self.end - centres[-1])))

    def scattered(self, values: Floats, seed: int = 0) -> Floats:
        """As `at`, with the rows that share a band spread across it."""
        band = np.where(np.isnan(values), BLANK_LANE, self.band)
        if self.zero_lane and not self.levels:
            band[values == 0] = OUTLIER_LANE
        # Steps of an irrational size fill a band more evenly than random ones.
        spread = np.arange(1, len(values) + 1) * (0.7548777, 0.5698403)[seed % 2] % 1 - 0.5
        return self.at(values) + SPREAD * band * spread

    def cuts(self, thresholds: ArrayLike) -> Floats:
        """As `at`, but beside any band that a threshold falls in, so that all its dots stay on their side."""
        given = np.asarray(thresholds, dtype=np.float64)
        shares = self.at(given)
        if self.levels:
            centres = np.concatenate([[-np.inf], self.at(self.levels), [np.inf]])
            after = np.searchsorted(self.levels, given, side="right")
            return np.clip(shares, centres[after] + self.band / 2, centres[after + 1] - self.band / 2)
        return np.where(given < 0, 0, np.maximum(shares, OUTLIER_LANE)) if self.zero_lane else shares

    def stretches(self, question: Question) -> list[tuple[float, float, int]]:
        """The axis in stretches (from, to, branch) by their answer to a question."""
        if question.kind == "threshold" and not (self.slots or self.blanks):  # a large tree has thousands
            return [(0.0, cut := float(self.cuts(question.threshold)), 0), (cut, 1.0, 1)]
        edges, values = self.pieces([question.threshold] if question.kind == "threshold" else [])
        stretches: list[tuple[float, float, int]] = []
        for (start, end), branch in zip(
            pairwise(edges.tolist()), question.branch_of(values).tolist(), strict=True
        ):
            if stretches and stretches[-1][2] == branch:
                start = stretches.pop()[0]
            stretches.append((start, end, branch))
        return stretches

    def pieces(self, thresholds: ArrayLike) -> tuple[Floats, Floats]:
        """Cut the axis at thresholds and bands: the edges, and a value from each piece between them."""
        if self.slots:
            edges, values = np.linspace(0, self.end, self.slots + 1), np.arange(float(self.slots))
        else:
            cuts = np.sort(np.asarray(thresholds, dtype=np.float64))
            edges = np.concatenate([[0], self.cuts(cuts), [self.end]])
            values = np.append(just_below(cuts), np.inf)
        return (np.append(edges, 1.0), np.append(values, np.nan)) if self.blanks else (edges, values)

    @cached_property
    def _knots(self) -> tuple[list[float], list[float]]:
        levels = self.levels if self.even else ()
        return [self.low, *levels, self.high], [
            0,
            *((at + 0.5) / len(levels) for at in range(len(levels))),
            1,
        ]


def just_below(cuts: Floats) -> Floats:
    """A value left of each rising threshold, even for a fitted model, which rounds values to float32."""
    return np.asarray(cuts - np.minimum(np.abs(cuts) * 2.0**-22, np.diff(cuts, prepend=-np.inf) / 2))


def in_order(values: ArrayLike) -> tuple[Floats, bool]:
    """The numbers, sorted, and whether there were blanks among them."""
    every = np.asarray(values, dtype=np.float64).ravel()
    ordered = np.sort(every[~np.isnan(every)])
    return ordered, len(ordered) < len(every)


def bulk_of(ordered: Floats, one_in: int = 25, far: float = FAR) -> Floats:
    """The sorted values without those so far out that they would leave no room for the others."""
    if len(ordered) < 6:
        return ordered
    tail = max(len(ordered) // one_in, 1)
    low, high = ordered[tail], ordered[-1 - tail]
    spread = high - low
    reach = spread * min(far, 1) / 2
    floor = low - reach if spread and ordered[0] < low - far * spread else -np.inf
    ceiling = high + reach if spread and ordered[-1] > high + far * spread else np.inf
    return ordered[(ordered >= floor) & (ordered <= ceiling)]
