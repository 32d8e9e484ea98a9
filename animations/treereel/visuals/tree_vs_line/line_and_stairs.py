"""A straight line and a staircase on one chart, which runs on past the data."""

from dataclasses import replace

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import dot_radius, dots
from treereel.components.pen import BODY, Pen
from treereel.components.stairs import BLANK_GAP, Stairs
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group, named
from treereel.graphics.paths import Floats
from treereel.graphics.scale import FAR, SPREAD, Scale
from treereel.visuals.tree_vs_line.content import Rivals

BEFORE, AFTER = 0.1, 0.4  # how far the chart runs on, as shares of the data's range
LEAST_AFTER, THIN_TAIL = 0.12, 0.01
MARGIN = 1 / 12
NOTE_STRIP, PILL = 44, 50


class LineAndStairs:
    def __init__(self, pen: Pen, box: Box, rivals: Rivals) -> None:
        self.pen, self.rivals, self._line = pen, rivals, rivals.line.predict
        asked = [] if rivals.query is None else rivals.query.tolist()
        x, y = Axis.of_feature(pen.words, 0, straight=True), Axis.of_target(pen.words, straight=True)
        start, stop = _further(x.scale, -BEFORE), _further(x.scale, 1 + _run_on(x.scale, rivals))
        if x.scale.log:
            start, stop = x.scale.low, x.scale.high * (1 + AFTER)
        start = max(start, 0) if rivals.seen[0] >= 0 else start  # a weight or an age cannot be negative
        across = _reaching(x.scale, [start, stop, *asked])
        if across.levels and np.isfinite(asked).all():  # no step's edge may be moved past the new value
            across = replace(across, levels=tuple(sorted({*across.levels, *asked})))
        heights = self._line(np.array([across.low, across.high, *asked])[:, None])
        # A line that would squash the data runs off the chart instead; on a log axis, zero is endlessly far.
        ends = heights[:2]
        ends[ends > _further(y.scale, 1 + FAR)] = _further(y.scale, 2)
        ends[ends < _further(y.scale, 0 if y.scale.log else -FAR)] = y.scale.low
        up = _reaching(y.scale, heights.tolist())
        self.chart = Chart(pen, box, replace(x, scale=across), replace(y, scale=up))

    def marks(self) -> Marks:
        pen, chart, rivals = self.pen, self.chart, self.rivals
        samples, stairs = rivals.tree.samples, Stairs(chart, [rivals.tree])
        places = chart.scatter(samples.x[rivals.drawn, 0], samples.y[rivals.drawn])
        marks = self._unseen() + chart.grid() + chart.axes()
        rows = dots(pen, places, dot_radius(len(places), chart.plot))
        fits = self._straight() + stairs.marks(stairs.heights(rivals.tree))
        # A few rows must not be hidden by the fits, nor the fits by many rows.
        return marks + (fits + rows if len(places) < 40 else rows + fits) + self._asked()

    def _unseen(self) -> Marks:
        """Shading on each side of the training values, named where there is room."""
        pen, plot = self.pen, self.chart.plot
        spread = self.chart.x.scale.band * plot.width * SPREAD / 2  # of the dots that share a value
        first, last = (self.chart.across(self.rivals.seen) + np.array([-spread, spread])).tolist()
        end = plot.left + self.chart.x.scale.end * plot.width
        marks: Marks = []
        for zone in (plot._replace(right=first), plot._replace(left=last, right=end)):
            note = pen.text(
                pen.words.say("no_data"), zone.x, plot.top - NOTE_STRIP / 2, colour=pen.theme.quiet
            )
            marks.append(Shape(paths.rectangles(zone.trim(top=-NOTE_STRIP)), pen.theme.panel))
            marks += [note] if note.length + 16 <= zone.width else []
        return marks

    @group("line")
    def _straight(self) -> Marks:
        """It stops at the lanes for outliers, where it would kink. On a log axis it is a curve."""
        chart, ink = self.chart, self.pen.theme.text
        assert chart.y is not None
        across, up = chart.x.scale, chart.y.scale
        x = across.value_within(np.linspace(0, 1, 2000))
        y = self._line(x[:, None])
        inside = chart.place(x, y)[(up.low <= y) & (y <= up.high)]
        points = inside[:: 10 if across.log or up.log else len(x)]
        lines = [paths.polyline(np.vstack([points, inside[-1:]]))]
        if across.blanks:
            height = float(chart.up(self._line([[np.nan]]))[0])
            start = chart.plot.left + across.end * chart.plot.width + BLANK_GAP
            lines.append(paths.line(start, height, chart.plot.right, height))
        return [Shape(paths.join(lines), stroke=ink, width=4)]

    def _asked(self) -> Marks:
        """Without a new row, the two are read at the last tick beyond the data where both can be seen."""
        if self.rivals.query is not None:
            return named(self._readings(self.rivals.query), "new-row")
        chart = self.chart
        assert chart.y is not None
        across, up, (start, stop) = chart.x.scale, chart.y.scale, chart.x.scale.linear
        for tick in reversed(chart.x.ticks(self.pen, chart.plot.width, across=True)):
            row = across.value_within([(tick.share - start) / (stop - start)])
            is_beyond = start <= tick.share <= stop and row[0] > self.rivals.seen[1]
            if is_beyond and up.low <= self.rivals.answers(row)[0] <= up.high:
                return named(self._readings(row), "beyond")
        return []

    def _readings(self, row: Floats) -> Marks:
        """A value's way up from the axis, and each model's answer on it."""
        pen, plot, theme = self.pen, self.chart.plot, self.pen.theme
        answers = self.rivals.answers(row)
        x, heights = float(self.chart.across(row[0])), self.chart.up(answers)
        marks: Marks = [Shape(paths.line(x, plot.bottom, x, heights.min()), stroke=theme.attention, width=4)]
        # The upper answer is written above its dot and the lower one below, clear of each other.
        upper = int(heights.argmin())
        above = min(max(heights[upper] - PILL, plot.top + PILL / 2), plot.bottom - 1.5 * PILL)
        below = max(min(heights[1 - upper] + PILL, plot.bottom - PILL / 2), above + PILL)
        for index, (key, colour) in enumerate((("line_says", theme.text), ("tree_says", theme.fit))):
            text = pen.words.say(key, value=pen.words.outcome(answers[index], unit=False))
            y = above if index == upper else below
            aside = (pen.width(text, BODY, True) / 2 + 36) * (abs(y - heights[index]) < PILL * 0.75)
            marks.append(Shape(paths.circle(x, heights[index], 11), theme.attention, theme.background))
            marks += pen.pill(text, x + (aside if x < plot.x else -aside), y, BODY, fill=colour, within=plot)
        return marks


def _run_on(scale: Scale, rivals: Rivals) -> float:
    """A thin tail of rows is nearly empty chart already, so it counts towards the stretch beyond them."""
    crowd_ends = float(scale.within(np.nanquantile(rivals.tree.samples.x[:, 0], 1 - THIN_TAIL)))
    return max(AFTER - max(0.9 - crowd_ends, 0), LEAST_AFTER)


def _further(scale: Scale, share: float) -> float:
    """The value at a share of the way from the scale's low end to its high one, also outside them."""
    if scale.log:
        return float(scale.value_within(share))
    return scale.low + share * (scale.high - scale.low)


def _reaching(scale: Scale, values: list[float]) -> Scale:
    """The scale widened to take in more values. Those that would squash the data go into its lanes."""
    known = [value for value in values if not np.isnan(value)]
    near = np.array([value for value in known if _further(scale, -FAR) <= value <= _further(scale, 1 + FAR)])
    if scale.log:
        ratio = (scale.high / scale.low) ** MARGIN
        below, above = near / ratio, near * ratio
    else:
        pad = (scale.high - scale.low) * MARGIN
        below, above = near - pad, near + pad
    low, high = float(below.min(initial=scale.low)), float(above.max(initial=scale.high))
    every = known + [value for value in (scale.least, scale.greatest) if value is not None]
    least = min((value for value in every if value < low), default=None)
    greatest = max((value for value in every if value > high), default=None)
    blanks = scale.blanks or len(known) < len(values)
    return replace(scale, low=low, high=high, least=least, greatest=greatest, blanks=blanks)
