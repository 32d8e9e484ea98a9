"""Branches turn gold and fold while their cells merge; at the end the best tree grows back."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.decision_map import DecisionMap
from treereel.components.error_panel import ErrorPanel
from treereel.components.legend import mistake_keys, target_legend
from treereel.components.plane import Plane, plane_axes
from treereel.components.screenplay import Screenplay
from treereel.components.tree_in_box import tree_in_box
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, faded, phase
from treereel.story.timeline import Dial, Moves, gliding, steady
from treereel.story.try_it import TryIt
from treereel.story.verdicts import error_of
from treereel.visuals.pruning.content import Trimming
from treereel.visuals.pruning.pruned_tree import MOST_HALOS, PrunedTree


class PruningScreenplay(Screenplay[Trimming]):
    def set_stage(self) -> None:
        self.trees = [stage.tree for stage in self.content.stages]
        self.rows_in, self.regions_in, self.grown = Dial(0), Dial(0), Dial(0)
        self.pruned, self.folded, self.reached, self.focus = Dial(0), Dial(0), Dial(-1), Dial(0)
        self.lit, self.outlined, self.replaced = Dial(1), Dial(0), Dial(0)
        self.regrown, self.starred, self.tested = Dial(0), Dial(0), Dial(0)
        if self.content.drawn is None:
            tree, errors = self.stage.panels(2, 1)
            key, tree = target_legend(self.pen, tree, pale=True)
            self.show(key)
        elif self.stage.width > 1.9 * self.stage.height:
            plane, tree, errors = self.stage.columns(
                1.25, 1.25, 0.9 if self.stage.width > 1500 else 1.2, gap=30
            )
        else:
            pictures, errors = self.stage.rows(1.5, 1, gap=20)
            plane, tree = pictures.panels(1, 1, gap=30)
        if self.content.errors.verdict.folds:
            strip, tree = tree.take_bottom(44)
            self.show(self._test_error(strip), fade=self.tested)
        self._stage_tree(tree.inset(8))
        if self.content.drawn is not None:
            self._stage_plane(plane, self.content.drawn)
        self._stage_errors(errors)

    def grow(self) -> Moves:
        plane = [self.rows_in.to(1, (0, 0.4)), self.regions_in.to(1, (0.4, 0.9))]
        tree = [self.grown.to(1, (0.1, 0.9), steady), self.outlined.to(1, (0.9, 1))]
        scores = [] if self.content.errors.verdict.folds else [self.reached.to(0, (0.8, 1))]
        return [*plane, *tree, *scores]

    def validate(self) -> Moves:
        return [self.reached.to(0)]

    def bring_test_rows(self) -> Moves:
        return [self.tested.to(1)]

    def find_weakest(self) -> Moves:
        return [self.focus.to(1)]

    def fold(self, stage: int) -> Moves:
        start = 0.3 if stage > 1 else 0.1  # the first branch is gold already
        dials = self.pruned, self.folded, self.reached
        return [self.focus.to(stage, (0, 0.25)), *(dial.to(stage, (start, 1), gliding) for dial in dials)]

    def crown(self) -> Moves:
        best = self.content.errors.best
        moves: Moves = [self.lit.to(0, (0, 0.15)), self.starred.to(1, (0.85, 1))]
        if best < len(self.trees) - 1:
            moves += [self.outlined.to(0, (0, 0.15)), self.replaced.to(1, (0, 0.25), steady)]
            moves += [self.regrown.to(1, (0.25, 0.9), steady), self.pruned.to(best, (0.25, 0.9), gliding)]
        return moves

    def try_it(self) -> TryIt | None:
        words, errors = self.words, self.content.errors
        alphas = [f"α = {words.numbers.exact(stage.alpha)}" for stage in self.content.stages]

        def sentence(pruned: float) -> str:
            at = int(pruned)
            return words.say(
                "try_errors", setting=alphas[at], n=self.trees[at].n_leaves, **errors.values(words, at)
            )

        slider = self.curves.slider(words.say("alpha"), alphas, self.pruned, self.folded, keep=errors.best)
        held = {self.outlined: 1, self.replaced: 0, self.regrown: 0, self.tested: 0}
        return self.offer([slider], sentence, self.pruned, held=held)

    def _stage_tree(self, box: Box) -> None:
        self.tree = tree = PrunedTree(self.pen, box, self.trees)
        best, note = tree_in_box(self.pen, box, self.trees[self.content.errors.best])

        def whole(grown: float, folded: float, replaced: float) -> Marks:
            marks = tree.view.marks(tree.view.by_levels(grown)) if grown < 1 else tree.marks(folded)
            return faded(marks, 1 - phase(replaced, 0, 0.5))

        def winner(regrown: float, replaced: float) -> Marks:
            return faded(best.marks(best.by_levels(regrown)) + note, phase(replaced, 0.5, 1))

        self.show(tree.outline(), fade=self.outlined)
        self._show_in_focus(tree.doomed, lingers=0.25)
        self.show(whole, self.grown, self.folded, self.replaced)
        self._show_in_focus(tree.halos)
        self.show(winner, self.regrown, self.replaced)

    def _stage_plane(self, box: Box, drawn: NDArray[np.intp]) -> None:
        pen, last, whole = self.pen, len(self.trees) - 1, self.trees[0]
        legend, rest = target_legend(pen, box, mistake_keys(pen), pale=True)
        plane = Plane(Chart(pen, rest, *plane_axes(pen, tree=whole)), whole)
        decision_map = DecisionMap(plane, self.trees[::-1])

        def merging(stage: int) -> Marks:
            stumps = self.tree.stumps(stage)
            few = stumps if len(stumps) <= MOST_HALOS else []
            return [mark for node in few for mark in plane.outline(node, width=5)]

        def rows(pruned: float, shown: float, tested: float) -> Marks:
            if tested > 0.5 and (unseen := self.content.drawn_test) is not None:
                return decision_map.rows(self.content.test, unseen, last - pruned, phase(tested, 0.5, 1))
            return decision_map.rows(whole.samples, drawn, last - pruned, shown * (1 - phase(tested, 0, 0.5)))

        self.show(legend + plane.ground())
        for layer in (decision_map.regions, decision_map.changes, decision_map.boundary):
            self.show(lambda pruned, draw=layer: draw(last - pruned), self.pruned, fade=self.regions_in)
        self.show(plane.chart.axes())
        self._show_in_focus(merging)
        self.show(rows, self.pruned, self.rows_in, self.tested)

    def _test_error(self, strip: Box) -> Marks:
        errors = self.content.errors
        error = errors.write(error_of(self.content.stages[errors.best].test))
        text = self.words.say("test_error", error=error)
        return self.pen.pill(text, strip.x, strip.y, fill=self.theme.best, within=strip)

    def _stage_errors(self, box: Box) -> None:
        words, errors = self.words, self.content.errors
        leaves = [words.numbers.fixed(tree.n_leaves, 0) for tree in self.trees]
        alphas = [words.numbers.exact(stage.alpha) for stage in self.content.stages]
        tiles = {words.say("alpha"): alphas, words.say("leaves"): leaves}
        panel = ErrorPanel(self.pen, box, errors, Axis.of_names(leaves, words.say("leaves_left")), tiles)
        self.curves = panel.curves
        self.show(panel.curves.frame())
        self.show(panel.curves.bands, self.reached)
        self.show(panel.readings, self.pruned)
        self.show(panel.curves.cursor, self.pruned, fade=self.regions_in)
        self.show(panel.curves.lines, self.reached)
        self.show(lambda grown: panel.curves.star(errors.best, grown), self.starred)

    def _show_in_focus(self, draw: Callable[[int], Marks], lingers: float = 1) -> None:
        """A stage's gold marks stay until those of the next take over; once it has folded, this strongly."""
        drawn = cache(draw)

        def blend(focus: float, folded: float) -> Marks:
            stages = [stage for stage in (int(focus), int(focus) + 1) if stage and abs(focus - stage) < 1]
            marks: Marks = []
            for stage in stages:
                left = 1 - (1 - lingers) * phase(folded - stage, -0.3, 0)
                marks += faded(drawn(stage), left * (1 - abs(focus - stage)))
            return marks

        self.show(blend, self.focus, self.folded, fade=self.lit)
