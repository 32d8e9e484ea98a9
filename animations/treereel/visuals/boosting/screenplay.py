"""Each small tree is gold until it has been added, and then it is part of the purple prediction."""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from treereel.components.axis import Axis
from treereel.components.score_curves import ScoreCurves, train_and_test
from treereel.components.screenplay import Screenplay
from treereel.components.tile import tile
from treereel.components.tree_plan import BARE, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, faded, group, named, phase, settled
from treereel.story.timeline import Dial, Moves, gliding
from treereel.story.try_it import TryIt
from treereel.visuals.boosting.content import Correction
from treereel.visuals.boosting.plane_panels import PlanePanels
from treereel.visuals.boosting.stair_panels import StairPanels

DIAGRAM, TALL_ENOUGH = 250, 660  # the height of the small tree's diagram, and of a column with room for it
DEEPEST_DIAGRAM = 3


class Round(NamedTuple):
    """The dials of one small tree."""

    fitted: Dial
    shrunk: Dial
    lifted: Dial
    present: Dial


class BoostingScreenplay(Screenplay[Correction]):
    def set_stage(self) -> None:
        content, by_class = self.content, bool(self.content.model.samples.n_classes)
        self.rows_in, self.guess_in, self.measured, self.pointed = Dial(0), Dial(0), Dial(0), Dial(0)
        self.dropped, self.judged = Dial(0), Dial(0)
        self.slot, self.diagram = Dial(0), Dial(0)  # positions in `content.counts`
        self.rounds = [Round(Dial(0), Dial(0), Dial(0), Dial(1)) for _ in content.slow]
        main, side = self.stage.panels(2.5 if by_class else 2.05, 1, gap=48)
        self._stage_panels((PlanePanels if by_class else StairPanels)(self.pen, main, content), by_class)
        self._stage_scores(side, by_class)

    def guess(self) -> Moves:
        return [self.rows_in.to(1, (0, 0.55)), self.guess_in.to(1, (0.5, 1))]

    def measure(self) -> Moves:
        return [self.pointed.to(1, (0, 0.3)), self.measured.to(1, (0.4, 1))]

    def drop(self) -> Moves:
        return [self.pointed.to(0, (0, 0.15)), self.dropped.to(1, (0.15, 1))]

    def fit(self) -> Moves:
        return [self.diagram.to(1, (0, 0.5)), self.rounds[0].fitted.to(1)]

    def shrink(self) -> Moves:
        return [self.rounds[0].shrunk.to(1)]

    def add(self) -> Moves:
        return self._add(0, 0)

    def repeat(self, stage: int) -> Moves:
        own = self.rounds[stage]
        fitting = [self.diagram.to(stage + 1, (0, 0.15)), own.fitted.to(1, (0, 0.25))]
        return [*fitting, own.shrunk.to(1, (0.32, 0.48)), *self._add(stage, 0.52)]

    def rush(self, slot: int) -> Moves:
        return [dial.to(slot, easing=gliding) for dial in (self.slot, self.diagram)]

    def judge(self) -> Moves:
        return [self.judged.to(1)]

    def try_it(self) -> TryIt:
        content, words = self.content, self.words
        readings = list(map(str, content.counts))
        slider = self.curves.slider(words.say("trees"), readings, self.slot, self.diagram)
        return self.offer(
            [slider], lambda slot: content.reading(words, int(slot)), self.slot, held={self.judged: 0}
        )

    def _add(self, stage: int, start: float) -> Moves:
        own, middle = self.rounds[stage], (start + 1) / 2
        arriving = [own.lifted.to(1, (start, middle)), self.slot.to(stage + 1, (middle, 1))]
        return [*arriving, own.present.to(0, ((middle + 1) / 2, 1))]

    def _stage_panels(self, panels: StairPanels | PlanePanels, by_class: bool) -> None:
        self.panels, count = panels, self.content.count_at

        def prediction() -> None:
            self.show(lambda slot, drawn: panels.prediction(count(slot), drawn), self.slot, self.guess_in)

        def small_trees() -> None:
            for stage, (*dials, present) in enumerate(self.rounds):
                self.show(partial(panels.small_tree, stage), *dials, fade=present)

        self.show(panels.frame())
        self.show(panels.residual_frame())
        for layer in (prediction, small_trees) if by_class else ():  # regions go under the dots, lines over
            layer()
        self.show(lambda slot, grown: panels.misses(count(slot), grown), self.slot, self.measured)
        self.show(panels.rows, self.rows_in)
        self.show(lambda slot, dropped: panels.residuals(count(slot), dropped), self.slot, self.dropped)
        for layer in () if by_class else (prediction, small_trees):
            layer()
        self.show(panels.example(), fade=self.pointed)
        for stage, (*dials, _) in enumerate(self.rounds):
            self.show(partial(self._tag, stage), *dials)

    @group("tag")
    def _tag(self, stage: int, fitted: float, shrunk: float, lifted: float) -> Marks:
        text, room = self.words.say("tree_number", n=stage + 1), self.panels.tag_room.inset(8)
        if shrunk:
            text += f" × {self.words.numbers.plain(self.content.model.learning_rate)}"
        pill = self.pen.pill(text, room.left, room.top, within=room)
        return faded(pill, phase(fitted, 0, 0.3) * (1 - phase(lifted, 0, 0.4)))

    def _stage_scores(self, box: Box, by_class: bool) -> None:
        content, pen, say = self.content, self.pen, self.words.say
        if box.height > 400:
            counter, box = box.take_top(64, gap=16)
            self.show(
                lambda slot: tile(pen, counter, say("added"), f"{content.count_at(slot):.0f}"), self.slot
            )
        if not by_class and box.height + 80 >= TALL_ENOUGH:
            self.diagram_box, box = box.take_top(DIAGRAM, gap=26)
            draw = cache(self._diagram)
            self.show(lambda slot: faded(draw(round(slot)), settled(slot)), self.diagram)
        series = train_and_test(pen, content.train, content.test)
        counts = Axis.of_names(list(map(str, content.counts)), say("trees"))
        self.curves = curves = ScoreCurves(pen, box, say("error_heading"), counts, series, content.write)
        self.show(curves.frame())
        self.show(curves.key, self.slot, fade=self.guess_in)
        self.show(curves.lines, self.slot, fade=self.guess_in)
        if content.best is not None:
            self.show(partial(curves.star, content.best), self.judged)

    def _diagram(self, slot: int) -> Marks:
        """The newest tree, whose leaves hold mean residuals."""
        if not slot:
            return []
        content, pen = self.content, replace(self.pen, words=self.content.residual_words)
        tree = content.model.trees[content.counts[slot] - 1]
        plan = TreePlanner(pen, tree, DEEPEST_DIAGRAM).plan(self.diagram_box, BARE)
        return named(TreeView(pen, plan).marks(), "diagram")
