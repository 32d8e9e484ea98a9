"""Reading charts by their printed ticks alone."""

from collections import Counter
from functools import cached_property
from itertools import combinations

import numpy as np

from printed import NUMBER, numbers, stands_for
from shapes import bounds, dots, outside, shapes
from treereel.graphics.marks import labels, within

SLACK = 1.0  # canvas units
FEW = 24  # a column with no more values than this may spread each over a band


class Ruler:
    """One axis. Places are canvas coordinates; `forward` is the direction in which values must grow."""

    def __init__(self, ticks, breaks, title, forward, nudge=0):
        self.title, self._breaks, self._forward = title, breaks, forward
        self.ticks = {label.text: label.x if forward > 0 else label.y for label in ticks}
        # A label at either end may have been nudged inwards by up to half its length.
        self._nudge = max((label.length / 2 for label in ticks), default=0) if forward > 0 else nudge
        self._numbered = {numbers(text)[0]: at for text, at in self.ticks.items() if NUMBER.fullmatch(text)}

    @cached_property
    def _line(self):
        """The function through the ticks, and the stretch between dotted breaks in which it holds."""
        values, places = np.array(sorted(self._numbered.items())).T
        assert (np.diff(places) * self._forward > 0).all(), f"the ticks are out of order: {self.ticks}"
        stretches = np.searchsorted(self._breaks, places)
        main = np.bincount(stretches).argmax()
        values, places = values[stretches == main], places[stretches == main]
        assert len(values) > 1, f"too few ticks to read a value by: {self.ticks}"
        warp = np.log if "(log" in self.title else np.asarray

        def through(pair):
            (a, b), (start, end) = warp(values[list(pair)]), places[list(pair)]
            return lambda value: start + (warp(value) - a) / (b - a) * (end - start)

        line = max(
            map(through, combinations(range(len(values)), 2)),
            key=lambda line: ((np.abs(line(values) - places) < 0.01).sum(), np.ptp(line(values))),
        )
        misses = np.abs(line(values) - places)
        assert (misses[1:-1] < SLACK).all(), f"the ticks are uneven: {self.ticks}"
        assert misses.max() <= SLACK + self._nudge, f"the ticks are uneven: {self.ticks}"
        return line, [-np.inf, *self._breaks, np.inf][main : main + 2]

    def at(self, values):
        with np.errstate(divide="ignore"):
            return self._line[0](np.asarray(values, dtype=float))

    def span(self, values):
        """The least and greatest place for each number. One past a break may be anywhere in that lane."""
        places, (low, high) = self.at(values), self._line[1]
        return (
            np.where(places < low, -np.inf, np.minimum(places, high) - SLACK),
            np.where(places > high, np.inf, np.maximum(places, low) + SLACK),
        )

    def puts(self, values, places):
        low, high = self.span(values)
        return bool(np.all((low <= places) & (places <= high)))

    def cells(self, table, column, values):
        """As `span`, for cells of a table's column; NaN for blanks that have no lane."""
        seen = np.unique(table[column][~np.isnan(table[column])])
        if column in table.names or len(seen) <= FEW:
            centres = np.array([self._band(table.names.get(column), value) for value in seen])
            half = np.abs(np.diff(np.sort(centres))).min() / 2 + SLACK
            places = np.interp(values, seen, centres)
            low, high = places - half, places + half
        else:
            low, high = self.span(values)
        lane = self.ticks.get("blank", np.nan)
        half = min((abs(lane - edge) for edge in self._breaks), default=0)
        return np.where(np.isnan(values), lane - half, low), np.where(np.isnan(values), lane + half, high)

    def places(self, table, column, values):
        """The middle of each value's span; not finite where the ticks do not tell."""
        with np.errstate(invalid="ignore"):
            return np.mean(self.cells(table, column, values), axis=0)

    def _band(self, names, value):
        if names is None:
            return self._numbered[value] if value in self._numbered else float(self.at(value))
        (place,) = [at for text, at in self.ticks.items() if stands_for(text, names[int(value)])]
        return place


class Chart:
    """What stands on one baseline, up to the next chart."""

    def __init__(self, marks, baseline, ceiling):
        self.left, self.right, self.bottom = baseline
        self.top, self._all = ceiling, marks

    def holds(self, x, y):
        return (self.left - 2 <= x) & (x <= self.right + 2) & (self.top < y) & (y <= self.bottom + 2)

    def marks(self, name):
        """The group's shapes, and labels, that lie in this chart."""
        chosen = within(outside(self._all, "legend", "tree"), name)
        inside = [shape for shape in shapes(chosen) if self.holds(*shape.curves[:, 0].mean(axis=0))]
        return inside + [label for label in labels(chosen) if self.holds(label.x, label.y)]

    @cached_property
    def dots(self):
        return dots(outside(self.marks("dots"), "test-rows"))

    @cached_property
    def x(self):
        """Small multiples share the ticks at the foot of their column."""
        ticks = labels(within(self._all, "x-ticks"))
        ticks = [t for t in ticks if self.left - 19 <= t.x <= self.right + 19 and t.y > self.bottom]
        nearest = min(tick.y for tick in ticks)
        title = self._title(True) + "".join(f" ({note.text})" for note in self.marks("scale-note"))
        return Ruler([t for t in ticks if t.y < nearest + 2], self._breaks(0), title, 1)

    @cached_property
    def y(self):
        """And those at the start of their row."""
        ticks = labels(within(self._all, "y-ticks"))
        ticks = [t for t in ticks if self.top < t.y <= self.bottom + 2 and t.x < self.left]
        nearest = max(tick.box.right for tick in ticks)
        return Ruler([t for t in ticks if t.box.right > nearest - 2], self._breaks(1), self._title(False), -1)

    def _title(self, upright):
        titles = [label for label in labels(within(self._all, "axis-titles")) if label.upright == upright]
        x = (self.left + self.right) / 2 if upright else self.left
        titles = [t for t in titles if (t.y > self.bottom if upright else t.x < self.left)]
        return min(titles, key=lambda t: np.hypot(t.x - x, t.y - self.bottom)).text if titles else ""

    def _breaks(self, axis):
        """Where a dotted line crosses an axis."""
        dashes = [curve for shape in shapes(self.marks("axes")) for curve in shape.curves]
        places = Counter(round(dash[0, axis], 2) for dash in dashes if np.ptp(dash[:, axis]) < 1e-6)
        return sorted(place for place, count in places.items() if count > 3)


def charts(marks):
    """In the order in which they are painted."""
    bases = dict.fromkeys(tuple(bounds(shape.curves)[[0, 2, 3]]) for shape in shapes(marks, "baseline"))

    def ceiling(left, right, bottom):
        return max(
            (y + 2 for start, end, y in bases if y < bottom and start < right and end > left), default=0
        )

    return [Chart(marks, base, ceiling(*base)) for base in bases]
