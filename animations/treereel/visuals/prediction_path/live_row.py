"""The new row in a student's hands: one feature at a time slides along its axis, and the path follows."""

from functools import partial
from itertools import pairwise

from treereel.cart import Node
from treereel.components.axis import Axis
from treereel.components.chart import TICK_STRIP, Chart
from treereel.components.dots import Palette
from treereel.components.pen import Pen
from treereel.components.row_controls import RowControls, top_questions
from treereel.components.tree_view import TreeView
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape
from treereel.graphics.paths import Floats
from treereel.story.staging import Layer
from treereel.story.timeline import Dial
from treereel.story.try_it import Grip
from treereel.visuals.prediction_path.content import Descent
from treereel.visuals.prediction_path.row_card import TOKEN, RowCard


class LiveRow:
    def __init__(self, pen: Pen, descent: Descent, card: RowCard, gauge: Box, view: TreeView) -> None:
        self.pen, self._view, self.chosen = pen, view, Dial(0)
        asked = dict.fromkeys(n.question.feature for n in [*descent.path[:-1], *top_questions(descent.tree)])
        axes = {at: Axis.of_feature(pen.words, at, descent.row[at]).untitled() for at in asked}
        self._gauge = gauge
        self._heading, self._strip = gauge.inset(24, 14).take_top(40, gap=36)
        plot = self._strip.trim(bottom=TICK_STRIP)
        self._charts = {at: Chart(pen, self._strip, axis, None, plot=plot) for at, axis in axes.items()}
        self.controls = RowControls(pen.words, descent.tree, descent.row, axes, self._grip)
        self._features = list(self.controls.values)
        self._card = RowCard(pen, card.box, descent.row, self._features)

    def layers(self) -> list[Layer]:
        controls, card = self.controls, self._card
        pieces = [
            (lambda: [*card.ground(), self.pen.card(self._gauge)], []),
            (lambda chosen: card.light(self._features[int(chosen)]), [self.chosen]),
            (partial(card.text, controls.values), []),
            (self._answers, [self.chosen, controls.leaf]),
            *((partial(self._value, at), [self.chosen, dial]) for at, dial in controls.dials.items()),
            (self._path, [controls.leaf]),
        ]
        return [Layer(draw, dials, None, "") for draw, dials in pieces]  # type: ignore[arg-type]

    def _grip(self, feature: int, values: Floats) -> Grip:
        return Grip(self._gauge, self._charts[feature].across(values).tolist())

    def _answers(self, chosen: float, leaf: float) -> Marks:
        """The path's cuts in this feature, and the stretch within which the row keeps its leaf."""
        feature, theme, path = self._features[int(chosen)], self.pen.theme, self.controls.path(leaf)
        chart = self._charts[feature]
        plot, kept, edges = chart.plot, [(0.0, 1.0)], []
        for node, child in pairwise(path):
            if node.question.feature == feature:
                stretches = chart.x.scale.stretches(node.question)
                edges += [plot.left + start * plot.width for start, _, _ in stretches[1:]]
                taken = [(start, end) for start, end, branch in stretches if branch == child.branch]
                kept = [(max(a, c), min(b, d)) for a, b in kept for c, d in taken if max(a, c) < min(b, d)]
        boxes = [
            (plot.left + a * plot.width, plot.top, plot.left + b * plot.width, plot.bottom) for a, b in kept
        ]
        cuts = paths.join(paths.line(x, plot.top, x, plot.bottom) for x in edges)
        return [
            Shape(paths.rectangles(plot), theme.background),
            Shape(paths.rectangles(boxes), Palette(self.pen).pale(path[-1].value)),
            Shape(cuts, stroke=theme.text, width=3),
            *chart.axes(),
        ]

    def _value(self, feature: int, chosen: float, position: float) -> Marks:
        pen, chart, value = self.pen, self._charts[feature], self.controls.values[feature][int(position)]
        marks = self._card.value(feature, value)
        if self._features[int(chosen)] != feature:
            return marks
        x, plot, heading = float(chart.across(value)), chart.plot, self._heading
        reading = pen.text(
            pen.words.value(feature, value),
            heading.right,
            heading.y,
            bold=True,
            align="right",
            room=heading.width / 2,
        )
        note, room = chart.x.scale_note(pen, heading.trim(right=reading.length + 16))
        name = pen.heading(pen.words.feature(feature), room)
        pin = Shape(paths.line(x, plot.top, x, plot.bottom), stroke=pen.theme.attention, width=5)
        return [*marks, name, *note, reading, pin, *pen.token("A", x, plot.top - 12, TOKEN)]

    def _path(self, leaf: float) -> Marks:
        view, path = self._view, self.controls.path(leaf)
        end: Node = [node for node in path if node.id in view.boxes][-1]
        token = self.pen.token("A", *view.perch(end, TOKEN), TOKEN)
        shown = token if end.id in view.plan.cards else token[:1]
        return view.marks(path=path) + shown + self._card.prediction(path[-1].value, 1)
