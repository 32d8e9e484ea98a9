"""Numbers: the rows and the prediction above, and their residuals below, on one x axis."""

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import TICK_STRIP, TITLE_STRIP, Chart
from treereel.components.dots import dot_radius, dots, popping
from treereel.components.legend import Key, legend
from treereel.components.pen import SMALL, Pen
from treereel.components.stairs import Stairs, stairs_keys
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, between, faded, group, named, phase
from treereel.graphics.paths import Curves, Floats
from treereel.graphics.scale_choice import column_scale
from treereel.visuals.boosting.content import Correction

GAP, DASH = 26, 7
STAGGER = 0.35  # of the drop; the rows leave from left to right


class StairPanels:
    """`count` is a number of stages, and blends two between whole ones."""

    def __init__(self, pen: Pen, box: Box, content: Correction) -> None:
        self.pen, self.content = pen, content
        model, words, (feature,) = content.model, pen.words, content.axes
        self.stick = pen.theme.tint(pen.theme.fit, 0.45)
        rows, every = model.samples.take(content.drawn), range(model.size + 1)
        self.y, self.at_rows = rows.y, model.staged_predictions(rows.x, every)
        keys = stairs_keys(pen)
        self.key, rest = legend(pen, box, [keys[0], keys[-1], Key(words.say("residual"), self.stick, "line")])

        x, target = Axis.of_feature(words, feature), Axis.of_target(words, self.at_rows, straight=True)
        left = self.y - self.at_rows
        extremes = [left.min(), left.max(), 0]
        scale = column_scale(words.dataset.y - model.start[0], extremes, "straight", margin=0.07)
        residual, foot = Axis(scale, words.say("residual")), TICK_STRIP + TITLE_STRIP
        upper, lower = rest.trim(bottom=foot).rows(1, 1, gap=GAP)
        parts = (upper, target, False), (lower.trim(bottom=-foot), residual, True)
        plots = [Chart(pen, own, x, y, x_labels=labelled).plot for own, y, labelled in parts]
        edge = max(plot.left for plot in plots)
        self.above, self.below = (
            Chart(pen, own, x, y, plot=plot._replace(left=edge), x_labels=labelled)
            for (own, y, labelled), plot in zip(parts, plots, strict=True)
        )
        self.places = self.above.scatter(rows.x[:, feature], rows.y)
        self.across = self.places[:, 0]
        self.radius = dot_radius(len(rows), self.above.plot, 6 if len(rows) > 30 else 10)
        self.stairs, self.lines = None, self.at_rows
        if content.is_whole:
            self.stairs = Stairs(self.above, model.trees)
            self.lines = model.staged_predictions(self.stairs.values[:, None], every)

    def frame(self) -> Marks:
        return self.key + named(self.above.grid() + self.above.axes(), "model")

    def residual_frame(self) -> Marks:
        plot, zero, theme = self.below.plot, float(self.below.up(0)), self.pen.theme
        level = Shape(paths.line(plot.left, zero, plot.right, zero), stroke=theme.quiet, width=2.5)
        return named([Shape(paths.rectangles(plot), theme.panel), *self.below.axes(), level], "residuals")

    @group("model")
    def rows(self, shown: float) -> Marks:
        return dots(self.pen, self.places, self.radius * popping(self.across, shown))

    def prediction(self, count: float, drawn: float) -> Marks:
        line = self._outline(self.above.up(between(list(self.lines), count)), drawn)
        return named([Shape(line, stroke=self.pen.theme.fit, width=5)], "model/stairs")

    @group("model/errors")
    def misses(self, count: float, grown: float) -> Marks:
        feet = self.above.up(self._guesses(count))
        return [self._sticks(feet, feet + (self.places[:, 1] - feet) * grown)] if grown else []

    @group("residuals")
    def residuals(self, count: float, dropped: float) -> Marks:
        """Each stick falls until its foot is on the zero line, and takes a copy of its dot along."""
        if not dropped:
            return []
        plot, guesses = self.below.plot, self._guesses(count)
        late = STAGGER * (self.across - plot.left) / plot.width
        fallen = np.clip((dropped - late) / (1 - STAGGER), 0, 1)
        feet = self.above.up(guesses) * (1 - fallen) + self.below.up(0) * fallen
        heads = self.places[:, 1] * (1 - fallen) + self.below.up(self.y - guesses) * fallen
        sticks = named([self._sticks(feet, heads)], "errors")
        return sticks + dots(self.pen, np.column_stack([self.across, heads]), self.radius)

    @group("example")
    def example(self) -> Marks:
        """The sum for one row that lies well above the mean."""
        pen, plot, mean = self.pen, self.above.plot, float(self.at_rows[0, 0])
        at = int(np.argsort(self.y, kind="stable")[int(0.97 * (len(self.y) - 1) + 0.5)])
        value, (x, top), foot = float(self.y[at]), self.places[at], float(self.above.up(mean))
        write = pen.words.numbers.apart([max(abs(value), abs(mean))], pen.words.target_digits)
        sign = write.equals(write.printed(value) - write.printed(mean), value - mean)
        taken = write(mean) if mean >= 0 else f"({write(mean)})"
        text = f"{write(value)} − {taken} {sign} {write(value - mean)}"
        side = (pen.width(text, SMALL, True) + SMALL) / 2 + 14
        gold = pen.theme.attention
        return [
            Shape(paths.line(x, foot, x, top), stroke=gold, width=7),
            Shape(paths.circle(x, top, self.radius + 4), gold, pen.theme.background),
            *pen.pill(text, x + (side if x < plot.x else -side), (top + foot) / 2, within=plot),
        ]

    @group("small-tree")
    def small_tree(self, stage: int, fitted: float, shrunk: float, lifted: float) -> Marks:
        """Drawn through the residuals, flattened by the learning rate, then laid on the prediction."""
        rate, before, after = self.content.model.learning_rate, self.lines[stage], self.lines[stage + 1]
        low = self.below.up((after - before) / rate * (1 + (rate - 1) * shrunk))
        line = self._outline(low + (self.above.up(after) - low) * lifted, fitted)
        whole = self._outline(self.below.up((after - before) / rate), fitted)
        theme = self.pen.theme
        ghost = faded([Shape(whole, stroke=theme.attention, width=2)], phase(shrunk, 0, 0.2) * (1 - lifted))
        edge = Shape(line, stroke=theme.background, width=10)
        return [*named(ghost, "before"), edge, Shape(line, stroke=theme.attention, width=6, group="stairs")]

    @property
    def tag_room(self) -> Box:
        return self.below.plot

    def _guesses(self, count: float) -> Floats:
        return between(list(self.at_rows), count)

    def _sticks(self, feet: Floats, heads: Floats) -> Shape:
        ends = (np.column_stack([self.across, heights]) for heights in (feet, heads))
        return Shape(paths.segments(*ends), stroke=self.stick, width=3 if len(feet) <= 120 else 2)

    def _outline(self, heights: Floats, drawn: float) -> Curves:
        """From canvas heights: a staircase, or else a dash at each row."""
        if self.stairs is not None:
            return self.stairs.line_at(heights, drawn)
        plot = self.above.plot
        centres = np.column_stack([self.across, heights])[self.across <= plot.left + drawn * plot.width]
        return paths.segments(centres - (DASH / 2, 0), centres + np.array([DASH / 2, 0]))
