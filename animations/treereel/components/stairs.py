"""What trees predict along one feature, as a staircase."""

from collections.abc import Sequence

import numpy as np

from treereel.cart import Tree
from treereel.components.chart import Chart
from treereel.components.dots import plain_dot
from treereel.components.legend import Key
from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.marks import Marks, Shape, faded, group, named, phase
from treereel.graphics.paths import Floats

BLANK_GAP = 14  # between the last step and the level for blanks, which is no step of the staircase
CROWD, WIDE_TREAD = 200, 20  # among so many dots, treads so wide on average get a clear margin
FINEST = 0.5  # narrower treads cannot be seen


class Stairs:
    """The x axis in pieces on which each of the trees is level, so that their staircases can be blended."""

    def __init__(self, chart: Chart, trees: Sequence[Tree]) -> None:
        self.chart, self._crowded = chart, len(trees[0].samples) > CROWD
        thresholds = np.sort(np.concatenate([tree.thresholds for tree in trees]))
        visible = (
            np.diff(np.round(chart.x.scale.cuts(thresholds) * chart.plot.width / FINEST), prepend=-1) > 0
        )
        shares, self.values = chart.x.scale.pieces(thresholds[visible])
        self.edges = chart.plot.left + shares * chart.plot.width

    def heights(self, tree: Tree) -> Floats:
        """The tree's prediction on each piece, in the target's units."""
        return tree.predict(self.values[:, None])

    def height_at(self, heights: Floats, across: Floats) -> Floats:
        """The prediction above given canvas positions."""
        return heights[np.clip(np.searchsorted(self.edges, across) - 1, 0, len(heights) - 1)]

    def marks(self, heights: Floats, colour: str | None = None, width: float = 6, drawn: float = 1) -> Marks:
        """Bold treads joined by thinner risers, `drawn` so far from the left. Many steps make finer lines."""
        starts, ends, joined = self._treads(self.chart.up(heights), drawn)
        colour = colour or self.chart.pen.theme.fit
        tread = self.chart.plot.width / max(len(starts), 1)
        width *= min(max((tread / 30) ** 0.5, 0.6), 1)
        lines: Marks = [
            Shape(
                paths.segments(ends[:-1][: joined - 1], starts[1:joined]),
                stroke=colour,
                width=max(width * 0.55, 1.5),
            ),
            Shape(paths.segments(starts, ends), stroke=colour, width=width),
        ]
        margin: Marks = []
        if self._crowded and tread >= WIDE_TREAD:
            margin = [
                Shape(paths.segments(starts, ends), stroke=self.chart.pen.theme.background, width=width * 1.8)
            ]
        return margin + named(lines, "stairs")

    def outline(self, heights: Floats, drawn: float = 1) -> paths.Curves:
        """The staircase as one line of even weight, for when several lie over each other."""
        return self.line_at(self.chart.up(heights), drawn)

    def line_at(self, y: Floats, drawn: float = 1) -> paths.Curves:
        """The same from heights on the canvas, for a staircase on its way between charts."""
        starts, ends, joined = self._treads(y, drawn)
        steps = paths.polyline(np.stack([starts[:joined], ends[:joined]], axis=1))
        return paths.join([steps, paths.segments(starts[joined:], ends[joined:])])

    @group("errors")
    def sticks(self, heights: Floats, places: Floats) -> Marks:
        """Each row's error, as a line from its dot to the staircase."""
        theme = self.chart.pen.theme
        feet = np.column_stack([places[:, 0], self.chart.up(self.height_at(heights, places[:, 0]))])
        width = 3 if len(places) < 40 else 2 if len(places) < 250 else 1
        return [Shape(paths.segments(places, feet), stroke=theme.tint(theme.fit, 0.4), width=width)]

    @group("new-row")
    def reading(self, x: float, prediction: float, risen: float = 1) -> Marks:
        """A new value's way up from the axis to its step, and the prediction there."""
        pen, plot = self.chart.pen, self.chart.plot
        across, height = self.chart.place(x, prediction)
        y = plot.bottom + (height - plot.bottom) * risen
        gold, text = pen.theme.attention, pen.words.outcome(prediction, unit=False)
        return [
            Shape(paths.line(across, plot.bottom, across, y), stroke=gold, width=4),
            Shape(paths.circle(across, y, 10), gold, pen.theme.background),
            *faded(
                pen.pill(text, across, height + (38 if height < plot.top + 60 else -38), within=plot),
                phase(risen, 0.8, 1),
            ),
        ]

    def _treads(self, y: Floats, drawn: float) -> tuple[Floats, Floats, int]:
        """Where each starts and ends, and how many of them are joined up."""
        pieces = len(y) - self.chart.x.scale.blanks
        changes = np.flatnonzero(np.abs(np.diff(y[:pieces], prepend=np.inf)) > 0.01)
        limit = self.edges[0] + drawn * (self.edges[-1] - self.edges[0])
        changes = changes[self.edges[changes] < limit]
        starts = np.column_stack([self.edges[changes], y[changes]])
        last = min(limit, self.edges[pieces])
        ends = np.column_stack([np.append(starts[1:, 0], last)[: len(starts)], y[changes]])
        if limit > last + BLANK_GAP:
            starts, ends = np.vstack([starts, (last + BLANK_GAP, y[-1])]), np.vstack([ends, (limit, y[-1])])
        return starts, ends, len(changes)


def stairs_keys(pen: Pen) -> list[Key]:
    say, theme = pen.words.say, pen.theme
    truth = [Key(say("true_curve"), theme.text, "dashed")] if _has_truth(pen) else []
    return [Key(say("training_rows"), plain_dot(pen)), *truth, Key(say("prediction"), theme.fit, "line")]


def _has_truth(pen: Pen) -> bool:
    return pen.words.dataset.truth is not None and len(pen.words.dataset.features) == 1


@group("true-curve")
def true_curve(chart: Chart, width: float = 2.5) -> Marks:
    """The noise-free curve behind a made-up table, dashed; nothing for real data."""
    dataset = chart.pen.words.dataset
    if dataset.truth is None or not _has_truth(chart.pen):
        return []
    x = np.linspace(np.nanmin(dataset.x), np.nanmax(dataset.x), 160)
    return [
        Shape(
            paths.dashes(chart.place(x, dataset.truth(x[:, None]))), stroke=chart.pen.theme.text, width=width
        )
    ]
