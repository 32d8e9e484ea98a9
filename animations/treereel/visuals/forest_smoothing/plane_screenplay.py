"""For classes: the same beats on a plane, where a split vote is a paler shade."""

import math
from functools import cache

import numpy as np

from treereel.components.chart import Chart
from treereel.components.dots import Palette, dot_radius, target_dots
from treereel.components.ensemble_map import Lattice, passing_counts, shades
from treereel.components.legend import Key, target_legend
from treereel.components.plane import plane_axes
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group
from treereel.graphics.paths import Curves, Floats
from treereel.visuals.forest_smoothing.forest import as_forest
from treereel.visuals.forest_smoothing.screenplay import ForestSmoothingScreenplay


class PlaneSmoothingScreenplay(ForestSmoothingScreenplay):
    def _stage_fit(self, box: Box) -> None:
        content, pen, theme, forest = self.content, self.pen, self.theme, self.content.forest
        close = Key(self.words.say("close_vote"), theme.tint(theme.quiet, 0.14), "patch")
        key, rest = target_legend(pen, box, [close, self._lone_key])
        chart = Chart(pen, rest, *plane_axes(pen, tree=content.tree))
        self.lattice = lattice = Lattice(chart, [content.tree, *forest.trees])
        self.counts = [average.trees for average in content.averages]
        self.opinions = lattice.opinions(forest, passing_counts(self.counts))
        self.opinions[0] = lattice.opinions(as_forest(content.tree, forest), [1])[1]  # the single tree's
        self._shades = cache(lambda count: shades(pen, lattice.grid, self.opinions[count]))
        self._border = cache(self._find_border)
        x = forest.samples.x[content.drawn]
        self.places = chart.scatter(x[:, 0], x[:, 1] if chart.y else None)
        self.radius = dot_radius(len(x), chart.plot, 7 if len(x) > 30 else 11)

        self.show(key)
        self.show(self._regions, self.shown, fade=self.line_in)
        self.show(chart.axes())
        self.show(self._arrivals, self.arrived, fade=self.fresh)
        self.show(self._single_tree, self.compared)
        self.show(self._rows, self.rows_in, self.sample)

    def _drawn_rows(self, radii: Floats) -> Marks:
        classes = self.content.forest.samples.y[self.content.drawn]
        return target_dots(self.pen, Palette(self.pen), self.places, classes, radii)

    def _regions(self, shown: float) -> Marks:
        if shown < 0:
            return self._shades(0) + faded(self._shades(1), shown + 1)
        count = np.interp(shown, range(len(self.counts)), self.counts)
        return self._shades(min(self.opinions, key=lambda known: abs(known - count)))

    def _find_border(self, member: int) -> Curves:
        """Of one of the forest's trees, from 0."""
        votes = self.lattice.total(self.content.forest.stage(member))
        return self.lattice.grid.borders(votes.argmax(axis=-1))

    def _arrivals(self, arrived: float) -> Marks:
        """The border of a batch's last tree."""
        batch = math.ceil(arrived)
        return self._gold(self._border(self.counts[batch] - 1), arrived - batch + 1) if batch else []

    @group("single-tree")
    def _single_tree(self, compared: float) -> Marks:
        return self._gold(self.lattice.grid.borders(self.opinions[0].argmax(axis=-1)), compared)

    def _gold(self, lines: Curves, drawn: float) -> Marks:
        width = 4 if len(lines) < 150 else 2.5
        return (
            [Shape(paths.start_of(lines, drawn), stroke=self.theme.attention, width=width)] if drawn else []
        )
