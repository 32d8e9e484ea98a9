"""Training and test scores against depth, or any other setting, drawn as far as the story has come."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import dots
from treereel.components.legend import Key, legend
from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.graphics.paths import Floats
from treereel.story.timeline import Dial
from treereel.story.try_it import Grip, Slider
from treereel.text.numbers import Format

BAND_OPACITY = 0.2


class Series(NamedTuple):
    name: str
    colour: str
    values: Sequence[float]  # one for each slot of the x axis
    noise: Sequence[float] = ()  # their standard errors, drawn as a band

    @property
    def upper(self) -> Floats:
        return np.add(self.values, self.noise or 0, dtype=np.float64)

    @property
    def lower(self) -> Floats:
        return np.subtract(self.values, self.noise or 0, dtype=np.float64)


class Level(NamedTuple):
    """Another model's score, as a line across the chart: dashed if its key is, or else solid."""

    key: Key
    value: float


def train_and_test(
    pen: Pen,
    train: Sequence[float],
    test: Sequence[float] = (),
    noise: Sequence[float] = (),
    folds: int | None = None,
) -> list[Series]:
    """The two usual series in their usual colours; without unseen rows, only the first."""
    say, theme = pen.words.say, pen.theme
    unseen = Series(say("cross_validation" if folds else "test"), theme.best, test, noise)
    return [one for one in (Series(say("training"), theme.fit, train), unseen) if len(one.values)]


class ScoreCurves:
    """A heading, a key that reads out the current values, and the chart. `reached` counts slots from 0."""

    def __init__(
        self,
        pen: Pen,
        box: Box,
        heading: str,
        x: Axis,
        series: Sequence[Series],
        write: Format | None = None,
        y: Axis | None = None,
        levels: Sequence[Level] = (),
        headroom: float = 0,
    ) -> None:
        """Without `write` the key shows only names. By default the y axis starts at zero.

        `headroom` is left clear between the key and the chart, for the caller's own labels.
        """
        self._levels = levels
        self.pen, self.series, self._write = pen, series, write
        strip, self._key_box = box.take_top(38) if heading else (box, box)
        self._heading: Marks = [pen.heading(heading, strip)] if heading else []
        slots = range(len(series[0].values))
        self._widest = [
            max((self._entry(one, slot) for slot in slots), key=lambda entry: pen.width(entry))
            for one in series
        ]
        keys = [self._sample(index, text) for index, text in enumerate(self._widest)]
        keys += [
            Key(pen.words.say("standard_error"), pen.theme.tint(one.colour, 1.3 * BAND_OPACITY), "patch")
            for one in series
            if any(one.noise)
        ][:1]
        self._key, rest = legend(pen, self._key_box, keys + [level.key for level in levels])
        values = [*(value for one in series for value in one.upper), *(level.value for level in levels)]
        self.chart = Chart(pen, rest.trim(top=headroom), x, y or Axis.of_numbers(values, zero=True))
        self.points = [self.chart.place(slots, one.values) for one in series]

    def frame(self) -> Marks:
        return self._heading + self.chart.grid() + self.chart.axes()

    def slider(self, name: str, readings: Sequence[str], *dials: Dial, keep: int = 0) -> Slider:
        """It runs through the slots, and a drag across the chart moves it. The slot `keep` always stays."""
        slots = range(len(readings))
        grip = Grip(self.chart.box, self.points[0][:, 0].tolist())
        return Slider(name, readings, dict.fromkeys(dials, slots), grips=[grip], keep=[keep])

    def key(self, reached: float = np.inf, read: float = np.inf) -> Marks:
        """The first `read` entries have a reading. Each keeps the place of its widest, so nothing jitters."""
        marks = list(self._key)
        slot = round(min(max(reached, 0), len(self.points[0]) - 1))
        for index, one in enumerate(self.series):
            label = marks[2 * index + 1]
            assert not isinstance(label, Shape)
            text = self._entry(one, slot) if reached > -0.5 and index < read else one.name
            box = label.box
            marks[2 * index + 1] = self.pen.text(
                text, box.left, box.y, label.size, align="left", room=box.width
            )
        return marks

    @group("curves")
    def lines(self, reached: float = np.inf, only: int | None = None) -> Marks:
        """From -1 (nothing yet) the first dots grow; after that the lines run on from slot to slot."""
        slots = np.arange(len(self.points[0]))
        reached = min(reached, slots[-1])
        stops = np.append(slots[slots < reached], max(reached, 0))
        radii = np.clip((reached - slots) * 4 + 1, 0, 1) * min(self.chart.plot.width / len(slots) / 4, 7)
        marks: Marks = []
        for index, (one, points) in enumerate(zip(self.series, self.points, strict=True)):
            if only not in (None, index):
                continue
            corners = np.column_stack([np.interp(stops, slots, axis) for axis in points.T])
            marks.append(Shape(paths.polyline(corners), stroke=one.colour, width=4))
            marks += dots(self.pen, points, radii, one.colour, marker=index)
        return marks

    @group("uncertainty")
    def bands(self, reached: float = np.inf) -> Marks:
        """A standard error on each side of a series, as far as its line has come."""
        slots, plot = np.arange(len(self.points[0])), self.chart.plot
        stops = np.append(slots[slots < reached], min(reached, slots[-1]))
        marks: Marks = []
        for one in self.series if reached > 0 else ():
            if any(one.noise):
                sides = [self.chart.place(slots, side) for side in (one.upper, one.lower)]
                top, bottom = (
                    np.column_stack([np.interp(stops, slots, axis) for axis in side.T]) for side in sides
                )
                corners = np.clip(np.concatenate([top, bottom[::-1]]), plot[:2], plot[2:])
                marks.append(Shape(paths.polygon(corners), one.colour, opacity=BAND_OPACITY))
        return marks

    @group("zone")
    def zone(self, slots: range, name: str, side: Literal["top", "foot"] | None = None) -> Marks:
        """A named band behind some slots. The name is at the top, or else upright at a narrow band's foot."""
        if not slots:
            return []
        pen, chart = self.pen, self.chart
        left, right = chart.across([slots[0] - 0.5, slots[-1] + 0.5]).tolist()
        band, quiet = chart.plot._replace(left=left, right=right), pen.theme.quiet
        marks: Marks = [Shape(paths.rectangles(band), pen.theme.panel)]
        length = pen.width(name, SMALL, True)
        if length + 16 <= band.width:
            y = band.bottom - SMALL if side == "foot" else band.top + SMALL
            marks.append(pen.text(name, band.x, y, SMALL, quiet, bold=True))
        elif band.width > FLOOR + 4 and length + 20 <= band.height:
            y = band.top + length / 2 + 10 if side == "top" else band.bottom - length / 2 - 10
            x = band.left + min(band.width / 2, SMALL)
            marks.append(pen.text(name, x, y, SMALL, quiet, bold=True, upright=False))
        return marks

    @group("levels")
    def levels(self) -> Marks:
        plot = self.chart.plot
        marks: Marks = []
        for key, value in self._levels:
            ends = [(x, float(self.chart.up(value))) for x in (plot.left, plot.right)]
            line = paths.dashes(ends) if key.style == "dashed" else paths.polyline(ends)
            marks.append(Shape(line, stroke=key.colour, width=3))
        return marks

    @group("cursor")
    def cursor(self, slot: float) -> Marks:
        """A gold line at the setting that the picture beside it shows."""
        x, plot = float(self.chart.across(slot)), self.chart.plot
        return [Shape(paths.line(x, plot.top, x, plot.bottom), stroke=self.pen.theme.attention, width=4)]

    def star(self, slot: int, grown: float = 1) -> Marks:
        """On the last series, which is the test score where there is one."""
        x, y = self.points[-1][slot]
        return self.pen.star(x, y, 22 * grown) if grown > 0 else []

    def _entry(self, one: Series, slot: int) -> str:
        return f"{one.name} {self._write(one.values[slot])}" if self._write else one.name

    def _sample(self, index: int, text: str) -> Key:
        return Key(text, self.series[index].colour, marker=index)
