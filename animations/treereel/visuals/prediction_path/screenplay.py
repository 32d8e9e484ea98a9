"""Each question lights a line of the row's card and shows its side of the cut; then the row moves on."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from treereel.components.cut_strip import CutStrip
from treereel.components.legend import target_legend
from treereel.components.pen import FLOOR
from treereel.components.screenplay import Screenplay
from treereel.components.tree_plan import TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics import paths
from treereel.graphics.journeys import Journeys
from treereel.graphics.marks import Marks, Shape, faded, phase, settled
from treereel.story.quiz import features_to_give
from treereel.story.staging import Layer
from treereel.story.timeline import Dial, Moves, steady
from treereel.story.try_it import TryIt
from treereel.visuals.prediction_path.content import Descent
from treereel.visuals.prediction_path.live_row import LiveRow
from treereel.visuals.prediction_path.row_card import TOKEN, RowCard

GAUGE = 300  # the least height of the panel that shows a question


class PredictionPathScreenplay(Screenplay[Descent]):
    """The gauge has a page for each question, and then one for a value beyond the training range."""

    def set_stage(self) -> None:
        # Here the leaves' predictions are part of the question. The path is drawn only by later steps.
        content, pen = self.content, replace(self.pen, hides_answers=False)
        self.features = [node.question.feature for node in content.path[:-1]]
        self.features += [content.beyond.feature] if content.beyond else []
        self.grown, self.glow, self.revealed = Dial(0), Dial(0), Dial(0)
        self.page_shown, self.placed = Dial(0), Dial(0)

        needed = [*self.features, *features_to_give(content.tree, content.row)]
        if self.stage.width > 1.6 * self.stage.height:
            side, tree = self.stage.columns(1, 2.3 if self.stage.width > 1500 else 1.9, gap=44)
            self.card = RowCard(
                pen, side.trim(bottom=min(GAUGE, side.height * 0.45) + 20), content.row, needed
            )
            self.gauge = side._replace(top=self.card.box.bottom + 20)
        else:
            side, tree = self.stage.take_top(max(GAUGE, self.stage.height * 0.3), gap=16)
            card, self.gauge = side.columns(
                1.08 if self.page.slim else 1, 1, gap=10 if self.page.slim else 20
            )
            self.card = RowCard(pen, card, content.row, needed)
        self.legend, tree = target_legend(pen, tree, pale=True)
        self.view = view = TreeView(
            pen, TreePlanner(pen, content.tree).plan(tree.inset(8).trim(TOKEN, TOKEN, TOKEN))
        )
        self.shown_path = [node for node in content.path if node.id in view.boxes]
        self.legs = Journeys(self._legs())
        self._page = cache(self._draw_page)

        self.show(self.legend + self.card.ground() + ([pen.card(self.gauge)] if self.features else []))
        self.show(self._gauge, self.page_shown)
        self.show(self._value, self.page_shown, self.placed)
        self.show(self.card.text())
        self.show(lambda shown: self.card.prediction(content.path[-1].value, shown), self.revealed)
        self.show(self._tree, self.grown, self.glow)
        self.show(self._token, self.glow)

    def arrive(self) -> Moves:
        return [self.grown.to(1, (0, 0.6), steady), self.glow.to(1, (0.55, 1), steady)]

    def answer(self, index: int) -> Moves:
        return [
            self.page_shown.to(index, (0, 0.15), steady),
            self.placed.to(index + 1, (0.15, 0.45)),
            self.glow.to(index + 2, (0.55, 1), steady),
        ]

    def hurry(self) -> Moves:
        last = len(self.content.path) - 2
        return [
            self.page_shown.to(last, (0, 0.9), steady),
            self.placed.to(last + 1, (0, 0.6), steady),
            self.glow.to(len(self.shown_path), easing=steady),
        ]

    def predict(self) -> Moves:
        return [self.revealed.to(1, easing=steady)]

    def point_out(self) -> Moves:
        last = len(self.features) - 1
        return [self.page_shown.to(last, (0, 0.25), steady), self.placed.to(last + 1, (0.25, 1))]

    def try_it(self) -> TryIt | None:
        if len(self.content.path) == 1:
            return None
        live = LiveRow(self.pen, self.content, self.card, self.gauge, self.view)
        row, frame = live.controls, self.page.frame() + self.legend
        offer = self.offer(row.sliders, row.sentence, row.leaf, lookup=row.lookup, chosen=live.chosen)
        return replace(offer, layers=[Layer(lambda: frame, [], None, ""), *live.layers()])

    def _tree(self, grown: float, glow: float) -> Marks:
        return self.view.marks(self.view.by_levels(grown), path=self.shown_path, glow=glow)

    def _legs(self) -> list[paths.Floats]:
        start, root = self.card.badge, self.view.perch(self.shown_path[0], TOKEN)
        return [np.array([start, root])] + [
            np.vstack(
                [self.view.perch(parent, TOKEN), self.view.route([child]), self.view.perch(child, TOKEN)]
            )
            for parent, child in pairwise(self.shown_path)
        ]

    def _token(self, glow: float) -> Marks:
        leg = min(int(glow), len(self.shown_path) - 1)
        x, y = self.legs.at(glow - leg)[leg]
        disc, letter = self.pen.token("A", x, y, TOKEN)
        # Deep in a skeleton there is no room to keep a letter clear of the words around it.
        return ([disc, letter] if self.shown_path[leg].id in self.view.plan.cards else [disc]) if glow else []

    def _gauge(self, page: float) -> Marks:
        return faded(self._page(round(page))[1], settled(page)) if self.features else []

    def _value(self, page: float, placed: float) -> Marks:
        """The row's value slides along the axis to its place, and its line of the card lights up."""
        if not self.features:
            return []
        index = round(page)
        strip, feature, share = self._page(index)[0], self.features[index], phase(placed - index, 0, 1)
        end = float(strip.chart.across(self.content.row[feature]))
        x, plot = strip.plot.left + (end - strip.plot.left) * share, strip.plot
        pin = Shape(paths.line(x, plot.top, x, plot.bottom), stroke=self.theme.attention, width=5)
        marks = [*self.card.light(feature), pin, *self.pen.token("A", x, plot.top - 12, TOKEN)]
        return faded(marks, phase(share, 0, 0.2) * settled(page))

    def _draw_page(self, index: int) -> tuple[CutStrip, Marks]:
        content, pen, theme, feature = self.content, self.pen, self.theme, self.features[index]
        asks = index < len(content.path) - 1
        node = content.path[index if asks else 0]
        heading, rest = self.gauge.inset(8 if self.page.slim else 24, 14).take_top(40, gap=36)
        note, rest = rest.take_bottom(30)
        rows = content.tree.samples.take(content.drawn[index if asks else 0])
        has_threshold = asks and node.question.kind == "threshold"
        also = [content.row[feature], *([node.question.threshold] if has_threshold else [])]
        strip = CutStrip(pen, rest, rows, feature, also, close=has_threshold)
        marks, heading = strip.chart.x.scale_note(pen, heading)
        marks += strip.ground(node.question if asks else None)
        if asks:
            title = pen.question(node.question, heading.width, FLOOR if self.page.slim else FLOOR + 2)
            marks += strip.cut(node.question, theme.text, 3)
        else:
            title = self.words.feature_axis(feature)
            marks += self._unseen(strip)
        text = self.words.say("at_node" if asks else "all_rows", rows=self.words.rows(node.n))
        text = text if pen.width(text, FLOOR) <= note.width else self.words.rows(node.n)
        count = pen.text(text, note.x, note.y, FLOOR, theme.quiet, room=note.width)
        return strip, [*marks, *strip.rows(), pen.heading(title, heading), count]

    def _unseen(self, strip: CutStrip) -> Marks:
        """The stretch of the axis where there was nothing to learn from."""
        assert self.content.beyond is not None
        (feature, edge), scale = self.content.beyond, strip.chart.x.scale
        ends = sorted([float(scale.at(edge)), scale.end if self.content.row[feature] > edge else 0])
        return [Shape(paths.rectangles(strip.stretch(*ends)), self.theme.tint(self.theme.attention, 0.2))]
