"""Training and test error over a run of trees, with two tiles that describe the tree on show."""

from collections.abc import Mapping, Sequence

from treereel.components.axis import Axis
from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.components.score_curves import ScoreCurves, train_and_test
from treereel.components.tile import tile
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape
from treereel.story.error_curve import ErrorCurve

HEADROOM = 0.16  # above the curves, for the names of zones


class ErrorPanel:
    def __init__(
        self, pen: Pen, box: Box, errors: ErrorCurve, x: Axis, tiles: Mapping[str, Sequence[str]]
    ) -> None:
        """`tiles` has each tile's name, and its reading for every tree."""
        self.pen, self._tiles = pen, tiles
        if box.width > 2 * box.height:
            side, rest = box.columns(1, 3.6, gap=30)
            self._boxes = side.rows(1, 1, gap=16)
        else:
            strip, rest = box.take_top(120 if box.height > 600 else 70, gap=22)
            self._boxes = strip.columns(1, 1, gap=16)
        classes = pen.words.dataset.classes is not None
        y = Axis.of_numbers([errors.train, errors.test], zero=True, percent=classes, margin=HEADROOM)
        series = train_and_test(pen, errors.train, errors.test)
        heading = pen.words.say("mistakes_axis" if classes else "mse_heading")
        self.curves = ScoreCurves(pen, rest, heading, x, series, errors.write, y)

    def readings(self, position: float) -> Marks:
        marks = self.curves.key(position)
        for box, (name, values) in zip(self._boxes, self._tiles.items(), strict=True):
            marks += tile(self.pen, box, name, values[round(position)])
        return marks

    def zone(self, slots: range, name: str) -> Marks:
        """A named band behind some of the slots. In a narrow one the name stands upright, at its foot."""
        if not slots:
            return []
        pen, chart = self.pen, self.curves.chart
        left, right = chart.across([slots[0] - 0.5, slots[-1] + 0.5]).tolist()
        band, quiet = chart.plot._replace(left=left, right=right), pen.theme.quiet
        marks: Marks = [Shape(paths.rectangles(band), pen.theme.panel)]
        length = pen.width(name, SMALL, True)
        if length + 16 <= band.width:
            marks.append(pen.text(name, band.x, band.top + SMALL, SMALL, quiet, bold=True))
        elif band.width > FLOOR + 4 and length + 20 <= band.height:
            x, y = band.left + min(band.width / 2, SMALL), band.bottom - length / 2 - 10
            marks.append(pen.text(name, x, y, SMALL, quiet, bold=True, upright=False))
        return marks
