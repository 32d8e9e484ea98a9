"""The rows along one feature, the knife that cuts them, and the two groups that it makes."""

from functools import lru_cache

import numpy as np

from treereel.cart import commonest
from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import Palette, dot_radius, dots, popping, target_dots
from treereel.components.legend import Key, class_keys, legend
from treereel.components.pen import BODY, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group
from treereel.graphics.swarm import swarm
from treereel.visuals.threshold_sweep.content import Side, Sweep
from treereel.visuals.threshold_sweep.track import Track

PILL_STRIP, HEADER, LINE = 50, 62, 27


class RowsPanel:
    def __init__(self, pen: Pen, box: Box, sweep: Sweep) -> None:
        self.pen, self.sweep, self.box = pen, sweep, box
        theme, say = pen.theme, pen.words.say
        keys = [Key(say("mean"), theme.fit, "line"), Key(say("error"), theme.tint(theme.fit, 0.5), "line")]
        self.legend, rest = legend(pen, box, keys if sweep.numeric else class_keys(pen), most_rows=4)
        y_axis = None
        if sweep.numeric:
            y_axis = Axis.of_target_with(pen.words, [side.mean for side in sweep.sides(sweep.scan.best)])
        self.chart = Chart(pen, rest.trim(top=PILL_STRIP + HEADER), Axis.of_feature(pen.words, 0), y_axis)
        self.area = self.chart.plot.trim(top=-HEADER)  # the plot, and a strip that names the groups
        self.track = Track(sweep.scan, self.chart.x.scale, sweep.samples.x[:, 0])
        self._sides, self._stretches = lru_cache(2)(sweep.sides), lru_cache(2)(self._find_stretches)
        self._x, self._y = sweep.samples.x[sweep.drawn, 0], sweep.samples.y[sweep.drawn]
        self._places = self.chart.scatter(self._x, self._y if sweep.numeric else None)
        self._radius = dot_radius(len(self._x), self.chart.plot, 13)
        if not sweep.numeric:
            offsets, self._radius = swarm(self._places[:, 0], self.chart.plot.height - 16, 18)
            self._places[:, 1] = self.chart.plot.y - offsets

    def ground(self) -> Marks:
        return [Shape(paths.rectangles(self.area), self.pen.theme.panel)]

    def rows(self, shown: float) -> Marks:
        radii = self._radius * popping(self._places[:, 0], shown)
        if self.sweep.numeric:
            return dots(self.pen, self._places, radii, self.pen.theme.quiet)
        return target_dots(self.pen, Palette(self.pen), self._places, self._y, radii)

    def tints(self, place: float) -> Marks:
        """Each group's ground takes the colour of its commonest class."""
        sides = self._sides(self.track.at(place))
        return [Shape(paths.rectangles(box), self._tint(sides[at])) for box, at in self._stretches(place)]

    @group("means")
    def errors(self, place: float, parted: float) -> Marks:
        """A line from each row to its group's mean."""
        theme, question = self.pen.theme, self.sweep.scan.question(self.track.at(place))
        feet = self._mean_heights(place, parted)[question.branch_of(self._x)]
        sticks = paths.segments(self._places, np.column_stack([self._places[:, 0], feet]))
        return [Shape(sticks, stroke=theme.tint(theme.fit, 0.5), width=min(max(self._radius / 3, 1), 4))]

    @group("means")
    def means(self, place: float, parted: float) -> Marks:
        """One level line for all rows, which parts into a line for each group."""
        heights = self._mean_heights(place, parted).tolist()
        levels = (paths.line(b.left, heights[at], b.right, heights[at]) for b, at in self._stretches(place))
        return [Shape(paths.join(levels), stroke=self.pen.theme.fit, width=6)]

    def _mean_heights(self, place: float, parted: float) -> paths.Floats:
        overall, sides = self.sweep.stump.root.value, self._sides(self.track.at(place))
        return self.chart.up([overall + (side.mean - overall) * parted for side in sides])

    @group("knife")
    def knife(self, place: float, lowered: float) -> Marks:
        """A line for a threshold, and a frame around a category or the blanks."""
        index, gold = self.track.at(place), self.pen.theme.attention
        x, top, bottom = self.across(place), self.area.top, self.area.top + lowered * self.area.height
        outline = paths.line(x, top, x, bottom)
        if self.sweep.many_way:
            outline = paths.join(
                paths.line(b.left, top, b.left, bottom) for b, _ in self._stretches(place)[1:]
            )
        elif self.sweep.scan.question(index).kind != "threshold":
            half = (self.track.ends[index] - self.track.starts[index]) * self.area.width / 2
            outline = paths.rectangles(Box(x - half, top, x + half, bottom).nudged_into(self.area))
        return [Shape(outline, stroke=gold, width=6)] if lowered else []

    @group("asked")
    def question(self, place: float) -> Marks:
        question = self.sweep.scan.question(self.track.at(place))
        text = self.pen.question(question, self.box.width - BODY, BODY)
        return self.pen.pill(text, self.across(place), self.area.top - BODY * 0.8, BODY, within=self.box)

    @group("sides")
    def group_names(self, place: float) -> Marks:
        """Each stands over its own rows, and says as much as there is room for."""
        strip, stretches = self.area.take_top(HEADER)[0].inset(14, 0), self._stretches(place)
        sides = self._sides(self.track.at(place))
        if self.sweep.scan.question(self.track.at(place)).kind == "threshold":
            stretches = stretches[:2]  # the two sides of the knife, even where the blanks' band is wider
        homes = [max((b for b, at in stretches if at == s.branch), key=lambda b: b.width) for s in sides]
        if self.sweep.many_way:
            return self._group_sizes(sides, homes, strip.y)
        marks: Marks = []
        pen, taken = self.pen, None
        for side, home in sorted(zip(sides, homes, strict=True), key=lambda pair: pair[1].width):
            lines = self._description(place, side, home.width - 28)
            half = max(map(pen.width, lines)) / 2
            at_left, at_right = home.left < strip.left, home.right > strip.right
            x = strip.left if at_left else strip.right if at_right else home.x
            x = min(max(x, strip.left + half), strip.right - half)
            if taken and abs(taken.x - x) < taken.width / 2 + half + 7:
                x = taken.right + half + 7 if taken.x < x else taken.left - half - 7
            # A ground of its own keeps the words clear when the knife passes behind them.
            taken = Box.around(x, strip.y, 2 * half + 14, len(lines) * LINE + 2)
            marks.append(Shape(paths.rounded(taken, 8), self._tint(side)))
            for line, row in zip(lines, taken.rows(*[1] * len(lines)), strict=True):
                marks.append(pen.text(line, x, row.y, SMALL, pen.theme.quiet, on=self._tint(side)))
        return marks

    def _group_sizes(self, sides: list[Side], homes: list[Box], y: float) -> Marks:
        """The axis names the values, so each needs only its size."""
        pen, words = self.pen, self.pen.words
        for texts in (
            [words.rows(side.n) for side in sides],
            [words.numbers.fixed(side.n, 0) for side in sides],
        ):
            if all(pen.width(text) <= home.width - 12 for text, home in zip(texts, homes, strict=True)):
                return [
                    pen.text(text, home.x, y, SMALL, pen.theme.quiet, on=self._tint(side))
                    for text, side, home in zip(texts, sides, homes, strict=True)
                ]
        return []

    def _description(self, place: float, side: Side, room: float) -> list[str]:
        """On one line; or, over a narrow group, its answer above its size."""
        words, question = self.pen.words, self.sweep.scan.question(self.track.at(place))
        facts = [words.branch_label(question, side.branch), words.rows(side.n)]
        if words.weighted:
            weights = words.amount.parts(one.weight for one in self._sides(self.track.at(place)))
            facts.append(words.weight(weights[side.branch]))
        if self.sweep.numeric:
            facts.append(words.say("mean_is", value=words.outcome(side.mean, unit=False)))
        room = min(room, self.area.width * 0.6)
        wordings = (" · ".join(facts[:count]) for count in range(len(facts), 1, -1))
        if whole := next((text for text in wordings if self.pen.width(text) <= room), None):
            return [whole]
        answer = facts[0] if self.pen.width(facts[0]) <= room else words.answer_at(question, side.branch)
        return [answer, facts[1] if self.pen.width(facts[1]) <= room + 14 else words.numbers.fixed(side.n, 0)]

    def spotlight(self, place: float, branch: int) -> Marks:
        boxes = [box.inset(3) for box, at in self._stretches(place) if at == branch]
        return [Shape(paths.rectangles(boxes), stroke=self.pen.theme.attention, width=6)]

    @group("axes")
    def category_names(self, place: float) -> Marks:
        """As many as fit, and always the one under the knife."""
        return self.chart.x_text(self.sweep.scan.question(self.track.at(place)))

    def across(self, place: float) -> float:
        return self.area.left + place * self.area.width

    def _find_stretches(self, place: float) -> list[tuple[Box, int]]:
        question, scale = self.sweep.scan.question(self.track.at(place)), self.chart.x.scale
        stretches = scale.stretches(question)
        if question.kind == "threshold":  # the edge goes with the knife, between the two values that it parts
            edge = min(place, scale.end)
            stretches[:2] = [(0, edge, 0), (edge, stretches[1][1], 1)]
        return [
            (self.area._replace(left=self.across(start), right=self.across(end)), branch)
            for start, end, branch in stretches
        ]

    def _tint(self, side: Side) -> str:
        theme = self.pen.theme
        if self.sweep.numeric:
            return theme.tint(theme.fit, 0.09) if side.branch % 2 == 0 else theme.panel
        leading = np.flatnonzero(commonest(side.counts))
        return theme.tint(theme.of_class(int(leading[0])), 0.11) if len(leading) == 1 else theme.panel
