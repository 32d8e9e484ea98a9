"""Training and unseen error over a run of trees, with two tiles that describe the tree on show."""

from collections.abc import Mapping, Sequence

from treereel.components.axis import Axis
from treereel.components.pen import Pen
from treereel.components.score_curves import ScoreCurves, train_and_test
from treereel.components.tile import tile
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks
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
        series = train_and_test(pen, errors.train, errors.unseen, errors.noise, errors.verdict.folds)
        y = Axis.of_numbers([one.upper for one in series], zero=True, percent=classes, margin=HEADROOM)
        heading = pen.words.say("mistakes_axis" if classes else "mse_heading")
        self.curves = ScoreCurves(pen, rest, heading, x, series, errors.write, y)

    @staticmethod
    def over_depths(
        pen: Pen, box: Box, errors: ErrorCurve, depths: Sequence[int], leaves: Sequence[int]
    ) -> "ErrorPanel":
        words, x = pen.words, Axis.of_depths(pen.words, depths)
        tiles = {
            words.say("depth"): x.names,
            words.say("leaves"): [words.numbers.fixed(n, 0) for n in leaves],
        }
        return ErrorPanel(pen, box, errors, x, tiles)

    def readings(self, position: float, curves: int = 2) -> Marks:
        marks = self.curves.key(position, curves)
        for box, (name, values) in zip(self._boxes, self._tiles.items(), strict=True):
            marks += tile(self.pen, box, name, values[round(position)])
        return marks
