"""Each candidate's score, as a curve that grows behind the knife."""

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.pen import SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, phase, within
from treereel.story.quiz import UNKNOWN
from treereel.visuals.threshold_sweep.content import Sweep
from treereel.visuals.threshold_sweep.track import Track

FINEST = 2  # the narrowest tread worth drawing
LEVEL = 0.85  # of the highest score


class GainCurve:
    def __init__(self, pen: Pen, box: Box, sweep: Sweep, x: Axis, track: Track) -> None:
        self.pen, self.sweep, self.track = pen, sweep, track
        strip, rest = box.take_top(38, gap=8)
        self._heading = pen.heading(pen.words.say(f"{sweep.heading}_curve"), strip)
        scores = sweep.scores / (100 if sweep.in_percent else 1)
        low, top = float(scores.min()), float(scores.max()) or 1.0
        # From zero, errors that differ only slightly would be a level line.
        self._from_zero = not (sweep.numeric and LEVEL * top < low < top * (1 - 1e-6))
        y = Axis.of_numbers([low, top], zero=self._from_zero, percent=sweep.in_percent, margin=0.16)
        if sweep.many_way:  # its one score belongs to no single value
            x = Axis.of_names([pen.words.question(sweep.scan.question(0))], "")
        else:  # the rows' chart names the axis, but a log scale must be said here too
            x = (x if x.scale.log else x.untitled()).asking([sweep.scan.question(sweep.scan.best)])
        self.chart = Chart(pen, rest, x, y)
        self._heights = self.chart.up(scores)
        columns = np.floor(self._across(track.starts) / FINEST)
        kept = np.union1d(np.flatnonzero(np.diff(columns, prepend=-1)), [sweep.scan.best])
        edges = self._across(np.append(track.starts[kept], track.ends[-1]))
        self._corners = np.column_stack([np.repeat(edges, 2)[1:-1], np.repeat(self._heights[kept], 2)])

    def frame(self) -> Marks:
        """The axes reach just past the winner's score, and are sure to name its category."""
        axes = self.chart.grid() + self.chart.axes()
        return [self._heading, *(self._unknown(axes) if self.pen.hides_answers else axes)]

    def _unknown(self, axes: Marks) -> Marks:
        plot, pen = self.chart.plot, self.pen
        return [*within(axes, "baseline"), pen.text(UNKNOWN, plot.x, plot.y, 72, pen.theme.quiet, bold=True)]

    @group("gain-curve")
    def curve(self, reached: float) -> Marks:
        theme, floor = self.pen.theme, self.chart.plot.bottom
        limit = self._across(np.array(reached if reached < self.track.stops[-1] else 1.0))
        corners = self._corners[: np.searchsorted(self._corners[:, 0], limit) + 1].copy()
        corners[-1, 0] = min(corners[-1, 0], limit)
        under = paths.polygon(np.vstack([(corners[0, 0], floor), corners, (corners[-1, 0], floor)]))
        line = Shape(paths.polyline(corners), stroke=theme.best, width=4)
        return [Shape(under, theme.best, opacity=0.13), line] if self._from_zero else [line]

    @group("cursor")
    def cursor(self, place: float) -> Marks:
        plot, theme = self.chart.plot, self.pen.theme
        x, y = plot.left + place * plot.width, self._heights[self.track.at(place)]
        return [
            Shape(paths.line(x, plot.top, x, plot.bottom), stroke=theme.attention, width=4),
            Shape(paths.circle(x, y, 9), theme.attention, theme.background),
        ]

    def footprint(self, place: float) -> Marks:
        x, y = float(self._across(np.array(place))), self._heights[self.track.at(place)]
        return [Shape(paths.circle(x, y, 5), self.pen.theme.best)]

    def winner(self, grown: float) -> Marks:
        """A star and its score, with a ring on each of the first few rivals that tie with it."""
        pen, plot, scan = self.pen, self.chart.plot, self.sweep.scan
        (x, y), *tied = np.column_stack([self._across(self.track.stops), self._heights])[scan.ties[:12]]
        rings: Marks = [
            Shape(paths.circle(place[0], place[1], 10), pen.theme.background, pen.theme.best, 4)
            for place in tied
        ]
        score = self.sweep.write(self.sweep.scores[scan.best])
        offset = (pen.width(score, SMALL, True) / 2 + 46) * (1 if x < plot.x else -1)
        above = y - 34 if self.sweep.numeric and y > plot.y else y
        tag = pen.pill(score, x + offset, above, fill=pen.theme.best, within=plot)
        return faded(rings + tag, phase(grown, 0.4, 1)) + (pen.star(x, y, 24 * grown) if grown else [])

    def _across(self, shares: paths.Floats) -> paths.Floats:
        return self.chart.plot.left + shares * self.chart.plot.width
