"""The trees that may judge one left-out row, and then one tree beside the forest on all such rows."""

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import Palette, dot_radius, dots, popping, target_dots
from treereel.components.legend import Key, mistake_keys, target_legend
from treereel.components.pen import BODY, Pen
from treereel.components.tile import tile
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, named, phase
from treereel.graphics.scale_choice import column_scale
from treereel.visuals.forest_vote.content import Contest, Election, Jury
from treereel.visuals.forest_vote.row_cards import cells_in, row_card

STRIP = 76
_FORKS = [((0, -1), (-0.55, -0.3)), ((0, -1), (0.55, -0.3))] + [
    ((side * 0.55, -0.3), (side * 0.55 + turn * 0.3, 0.4)) for side in (-1, 1) for turn in (-1, 1)
]
LITTLE_TREE = paths.segments(*zip(*_FORKS, strict=True))


class JuryBox:
    def __init__(self, pen: Pen, box: Box, content: Election, jury: Jury) -> None:
        self.pen, self.jury, self.palette = pen, jury, Palette(pen)
        self.actual = float(content.forest.samples.y[content.cards[jury.card]])
        self.strip, rest = box.take_top(STRIP, gap=14)
        self.key, rest = target_legend(pen, rest, [Key(pen.words.say("drew_it"), pen.theme.grid, "line")])
        self.foot, rest = rest.take_bottom(50, gap=10)
        self.cells = np.array(cells_in(rest, len(jury.answers), 1, 150))
        self.size = (self.cells[0, 2] - self.cells[0, 0]) * 0.36
        self.centres = (self.cells[:, :2] + self.cells[:, 2:]) / 2 - (0, self.size * 0.15)

    def frame(self) -> Marks:
        pen, card = self.pen, self.strip._replace(right=self.strip.left + 120)
        text = pen.words.say("actually", outcome=pen.words.quoted_outcome(self.actual))
        marks = row_card(pen, card, self.jury.card + 1, self.actual, pen.theme.attention)
        return [*marks, *pen.paragraph(text, self.strip.trim(left=144), BODY), *self.key]

    @group("jury")
    def trees(self, progress: float) -> Marks:
        """Those that drew the row fade, and the others give their answers."""
        pen, theme, votes = self.pen, self.pen.theme, np.isfinite(self.jury.answers)
        width, parted = max(self.size / 9, 1), phase(progress, 0, 0.3)
        drew, free = (
            paths.stamps(LITTLE_TREE, self.centres[chosen], self.size) for chosen in (~votes, votes)
        )
        marks: Marks = [
            Shape(drew, stroke=theme.grid, width=width, group="drew"),
            *faded([Shape(drew, stroke=theme.quiet, width=width)], 1 - parted),
            Shape(free, stroke=theme.quiet, width=width, group="left-out"),
        ]
        answers, places = self.jury.answers[votes], self.centres[votes] + (0, self.size * 0.85)
        radii = 0.4 * self.size * popping(np.arange(float(len(answers))), phase(progress, 0.3, 0.85))
        marks += target_dots(pen, self.palette, places, answers, radii)
        text = pen.words.say("jury_says", outcome=pen.words.quoted_outcome(self.jury.verdict))
        size = pen.fitting_size(text, self.foot.width - BODY, BODY, True)
        verdict = pen.pill(text, self.foot.x, self.cells[-1, 3] + 36, size, within=self.foot.trim(top=-999))
        return marks + faded(named(verdict, "verdict"), phase(progress, 0.85, 1))


class Scoreboard:
    def __init__(self, pen: Pen, box: Box, contest: Contest) -> None:
        self.pen, self.contest, self.palette = pen, contest, Palette(pen)
        self.by_class = pen.words.dataset.classes is not None
        strip, box = box.take_top(40, gap=4)
        self.key: Marks = [
            pen.heading(pen.words.say("on_test_rows" if contest.on_test_rows else "on_unseen"), strip)
        ]
        if self.by_class:
            key, box = target_legend(pen, box, mistake_keys(pen))
            self.key += key
        self.tiles, self.rooms = zip(*(panel.take_top(72, gap=12) for panel in box.panels(1, 1)), strict=True)

    def side(self, at: int, progress: float) -> Marks:
        """0 is the single tree, and 1 the forest."""
        pen, contest, name = self.pen, self.contest, ("tree_error", "forest_error")[at]
        score = tile(pen, self.tiles[at], pen.words.say(name), contest.write(contest.errors[at]))
        rows = (self._mistakes if self.by_class else self._misses)(at, progress)
        return named(rows + faded(score, phase(progress, 0, 0.3)), name.replace("_", "-")) if progress else []

    def _mistakes(self, at: int, progress: float) -> Marks:
        """The mistakes come first, on gold, so that their areas can be compared."""
        actual, theme = self.contest.actual, self.pen.theme
        wrong = self.contest.predicted[at] != actual
        order = np.lexsort((actual, ~wrong))
        cells = np.array(cells_in(self.rooms[at], len(actual), 1, 64))
        sizes = popping(np.arange(float(len(actual))), progress)
        backing = paths.rectangles(np.round(cells[wrong[order] & (sizes > 0)]))
        centres, radii = (cells[:, :2] + cells[:, 2:]) / 2, sizes * (cells[0, 2] - cells[0, 0]) * 0.3
        rows = target_dots(self.pen, self.palette, centres, actual[order], radii, wrong[order])
        return [Shape(backing, theme.tint(theme.attention, 0.45)), *rows]

    def _misses(self, at: int, progress: float) -> Marks:
        pen, contest, say = self.pen, self.contest, self.pen.words.say
        scale = column_scale(contest.actual, np.array(contest.predicted), pen.words.dataset.target.scale)
        chart = Chart(
            pen,
            self.rooms[at],
            Axis(scale, say("actual", target=pen.words.target_axis)),
            Axis(scale, say("prediction")),
        )
        plot, places = chart.plot, chart.place(contest.actual, contest.predicted[at])
        sizes = popping(contest.actual, progress)
        feet = chart.place(contest.actual, contest.actual)
        misses = Shape(
            paths.segments(feet[sizes > 0], places[sizes > 0]),
            stroke=pen.theme.tint(pen.theme.attention, 0.6),
        )
        diagonal = Shape(
            paths.dashes([(plot.left, plot.bottom), (plot.right, plot.top)]), stroke=pen.theme.text
        )
        frame = faded(chart.grid() + chart.axes(), phase(progress, 0, 0.3))
        return [*frame, misses, *dots(pen, places, sizes * dot_radius(len(places), plot, 7)), diagonal]
