"""Classes: the prediction on one plane, and on its twin the residuals, as the sizes of the dots."""

from functools import cache

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import TICK_STRIP, TITLE_STRIP, Chart
from treereel.components.dots import Palette, dot_radius, popping, target_dots
from treereel.components.ensemble_map import Lattice, class_tints, leads, passing_counts, shades
from treereel.components.legend import target_legend
from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, between, faded, group, moved, named, phase
from treereel.graphics.paths import Floats
from treereel.visuals.boosting.content import Correction

HEADING, GAP = 44, 30
LARGEST = 2.0  # times a row's own dot, for a residual of 1


class PlanePanels:
    """`count` is a number of stages, and blends two between whole ones."""

    def __init__(self, pen: Pen, box: Box, content: Correction) -> None:
        self.pen, self.content, self.palette = pen, content, Palette(pen)
        model = content.model
        self.key, rest = target_legend(pen, box)
        x, y, *_ = *(Axis.of_feature(pen.words, feature) for feature in content.axes), None
        assert x is not None
        self.model, self.twin = _twins(pen, rest, x, y)
        rows = model.samples.take(content.drawn)
        columns = rows.x[:, content.axes]
        self.y, self.places = rows.y, self.model.scatter(columns[:, 0], columns[:, 1] if y else None)
        self.shift = np.subtract(self.twin.plot[:2], self.model.plot[:2])
        self.radius = dot_radius(len(rows), self.model.plot, 7)
        own = np.arange(len(rows)), rows.y.astype(np.intp)
        self.left = [1 - opinion[own] for opinion in model.opinions(rows.x, range(model.size + 1))]
        self._shades, self._pushes = cache(self._draw_shades), cache(self._draw_pushes)
        if content.is_whole:
            self.lattice = Lattice(self.model, model.trees)
            self.opinions = self.lattice.opinions(model, passing_counts(content.counts))

    def frame(self) -> Marks:
        return self.key + named(self._frame(self.model, "prediction"), "model")

    def residual_frame(self) -> Marks:
        return named(self._frame(self.twin, "residual_sizes"), "residuals")

    @group("model")
    def rows(self, shown: float) -> Marks:
        radii = self.radius * popping(self.places[:, 0], shown)
        return target_dots(self.pen, self.palette, self.places, self.y, radii)

    def prediction(self, count: float, drawn: float) -> Marks:
        if not self.content.is_whole:
            return []
        return faded(self._shades(min(self.opinions, key=lambda known: abs(known - count))), drawn)

    def misses(self, count: float, grown: float) -> Marks:
        return []

    @group("residuals")
    def residuals(self, count: float, dropped: float) -> Marks:
        """A dot's area is the share that the model does not give to the row's own class."""
        sizes = 1 + (LARGEST * np.sqrt(between(self.left, count)) - 1) * dropped
        places = self.places + self.shift * dropped
        return target_dots(self.pen, self.palette, places, self.y, self.radius * sizes) if dropped else []

    @group("example")
    def example(self) -> Marks:
        """The sum for one row, of the class that the first guess misses most."""
        pen, plot = self.pen, self.model.plot
        worst = np.flatnonzero(self.left[0] >= self.left[0].max())
        at = int(worst[np.hypot(*(self.places[worst] - (plot.x, plot.y)).T).argmin()])
        (x, y), left, percent = self.places[at], round(float(self.left[0][at]), 2), pen.words.numbers.percent
        ring = Shape(paths.circle(x, y, self.radius + 9), stroke=pen.theme.attention, width=5)
        text = f"{percent(1)} − {percent(1 - left)} = {percent(left)}"
        return [ring, *pen.pill(text, x, y + (46 if y < plot.y else -46), within=plot)]

    @group("small-tree")
    def small_tree(self, stage: int, fitted: float, shrunk: float, lifted: float) -> Marks:
        """Each cell has the colour of the class that it pushes towards. They fade, then slide across."""
        if not self.content.is_whole:
            return []
        tints, cuts = self._pushes(stage)
        strength = phase(fitted, 0.4, 1) * (1 + (self.content.model.learning_rate - 1) * shrunk)
        lines = Shape(paths.start_of(cuts, phase(fitted, 0, 0.6)), stroke=self.pen.theme.attention, width=5)
        return moved([*faded(tints, strength), lines], *self.shift * (1 - lifted)) if fitted else []

    @property
    def tag_room(self) -> Box:
        return self.twin.plot

    def _frame(self, chart: Chart, heading: str) -> Marks:
        pen, strip = self.pen, chart.plot.shift(0, -HEADING).take_top(HEADING)[0]
        ground = Shape(paths.rectangles(chart.plot), pen.theme.background, pen.theme.grid)
        return [ground, pen.heading(pen.words.say(heading), strip), *chart.axes()]

    def _draw_shades(self, count: int) -> Marks:
        return named(shades(self.pen, self.lattice.grid, self.opinions[count]), "model")

    def _draw_pushes(self, stage: int) -> tuple[Marks, Floats]:
        members = self.content.model.stage(stage)
        lattice = Lattice(self.model, [tree for tree, _ in members])
        total = lattice.total(members)
        winner, lead = leads(np.concatenate([-total, total], axis=-1) if len(members) == 1 else total)
        cells = np.unique(total.reshape(-1, len(members)), axis=0, return_inverse=True)[1]
        plot, grid = self.model.plot, lattice.grid
        cuts = paths.join([grid.borders(cells.reshape(lead.shape)), paths.rectangles(plot)])
        return class_tints(self.pen, grid, winner, lead / (lead.max() or 1)), cuts


def _twins(pen: Pen, box: Box, x: Axis, y: Axis | None) -> tuple[Chart, Chart]:
    """Two plots of one size, which share the labels of the axis that they have in common."""
    whole = Chart(pen, box.trim(top=HEADING - 12), x, y)
    if box.width > 1.15 * box.height:
        first, second = whole.plot.columns(1, 1, gap=GAP)
        left = Chart(pen, box._replace(right=first.right + GAP / 3), x, y, plot=first)
        return left, Chart(pen, box._replace(left=second.left - GAP / 3), x, y, plot=second, y_labels=False)
    first, second = whole.plot.rows(1, 1, gap=HEADING + 8)
    upper = Chart(pen, box._replace(bottom=first.bottom), x, y, plot=first, x_labels=False)
    return upper, Chart(pen, box._replace(bottom=second.bottom + TICK_STRIP + TITLE_STRIP), x, y, plot=second)
