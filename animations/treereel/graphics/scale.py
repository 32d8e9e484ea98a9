"""Where values fall along an axis, as shares of its length from 0 to 1."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart import Question
from treereel.graphics.paths import Floats

BLANK_LANE, OUTLIER_LANE = 0.13, 0.09  # shares of the axis
FAR = 3  # a value this many spreads beyond the bulk would squash the rest


@dataclass(frozen=True)
class Scale:
    """Linear from `low` to `high`. Far outliers are squeezed into lanes at the ends; blanks get one too."""

    low: float
    high: float
    least: float | None = None  # the most extreme outliers, if there are any
    greatest: float | None = None
    blanks: bool = False
    slots: int = 0  # above 0, the values are positions 0, 1, 2 ... and each has a band

    @staticmethod
    def of_slots(count: int, blanks: bool = False) -> "Scale":
        return Scale(-0.5, count - 0.5, blanks=blanks, slots=count)

    @staticmethod
    def around(values: ArrayLike, *, zero: bool = False, margin: float = 0.05, lanes: bool = True) -> "Scale":
        every = np.asarray(values, dtype=np.float64).ravel()
        ordered = np.sort(every[~np.isnan(every)])
        bulk = _bulk(ordered) if lanes else ordered
        low, high = (float(bulk[0]), float(bulk[-1])) if len(bulk) else (0.0, 1.0)
        if zero:
            low, high = min(low, 0), max(high, 0)
        pad = (high - low) * margin if high > low else abs(high) / 10 or 1
        return Scale(
            0.0 if zero and low == 0 else low - pad,
            high + pad,
            float(ordered[0]) if len(ordered) and ordered[0] < low - pad else None,
            float(ordered[-1]) if len(ordered) and ordered[-1] > high + pad else None,
            blanks=len(ordered) < len(every),
        )

    @property
    def end(self) -> float:
        """Where the values stop and the lane for blanks, if any, starts."""
        return 1 - BLANK_LANE if self.blanks else 1.0

    @property
    def linear(self) -> tuple[float, float]:
        """The stretch that `low` to `high` takes up."""
        return OUTLIER_LANE * (self.least is not None), self.end - OUTLIER_LANE * (self.greatest is not None)

    def at(self, values: ArrayLike) -> Floats:
        knots = [(self.low, self.linear[0]), (self.high, self.linear[1])]
        if self.least is not None:
            knots.insert(0, (self.least, OUTLIER_LANE / 4))
        if self.greatest is not None:
            knots.append((self.greatest, self.end - OUTLIER_LANE / 4))
        given = np.asarray(values, dtype=np.float64)
        shares = np.interp(given, [knot[0] for knot in knots], [knot[1] for knot in knots])
        return np.where(np.isnan(given), (1 + self.end) / 2, shares)

    def scattered(self, values: Floats, seed: int = 0) -> Floats:
        """As `at`, with the rows that share a band spread across it."""
        band = np.where(np.isnan(values), BLANK_LANE, self.end / self.slots if self.slots else 0)
        # Steps of an irrational size fill a band more evenly than random ones.
        spread = np.arange(1, len(values) + 1) * (0.7548777, 0.5698403)[seed % 2] % 1 - 0.5
        return self.at(values) + 0.7 * band * spread

    def sides(self, question: Question) -> list[tuple[float, float, bool]]:
        """The axis in stretches (from, to, goes left) by their answer to a question."""
        edges, values = self.pieces([question.threshold] if question.kind == "threshold" else [])
        stretches: list[tuple[float, float, bool]] = []
        for (start, end), left in zip(
            pairwise(edges.tolist()), question.goes_left(values).tolist(), strict=True
        ):
            if stretches and stretches[-1][2] == left:
                start = stretches.pop()[0]
            stretches.append((start, end, left))
        return stretches

    def pieces(self, thresholds: ArrayLike) -> tuple[Floats, Floats]:
        """Cut the axis at thresholds and bands: the edges, and a value from each piece between them."""
        if self.slots:
            edges, values = np.linspace(0, self.end, self.slots + 1), np.arange(float(self.slots))
        else:
            cuts = np.sort(np.asarray(thresholds, dtype=np.float64))
            edges = np.concatenate([[0], self.at(cuts), [self.end]])
            values = np.append(cuts, np.inf)
        return (np.append(edges, 1.0), np.append(values, np.nan)) if self.blanks else (edges, values)


def _bulk(ordered: Floats) -> Floats:
    """The sorted values without those so far out that they would leave no room for the others."""
    if len(ordered) < 6:
        return ordered
    tail = max(len(ordered) // 25, 1)
    low, high = ordered[tail], ordered[-1 - tail]
    spread = high - low
    floor = low - spread / 2 if spread and ordered[0] < low - FAR * spread else -np.inf
    ceiling = high + spread / 2 if spread and ordered[-1] > high + FAR * spread else np.inf
    return ordered[(ordered >= floor) & (ordered <= ceiling)]


def round_ticks(low: float, high: float, most: int, whole: bool = False) -> tuple[list[float], float]:
    """At most `most` multiples of 1, 2 or 5 times a power of ten, and the step between them."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    for factor in (1, 2, 5, 10, 20):
        step = max(factor * power, float(whole))
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        if last - first < most:
            break
    return [index * step for index in range(first, last + 1)], step
