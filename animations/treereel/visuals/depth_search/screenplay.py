"""The tree grows into a thicket while its errors are drawn, then shrinks to the depth that is chosen."""

from dataclasses import replace
from functools import cache

from treereel.components.counted_path import CountedPath
from treereel.components.error_panel import ErrorPanel
from treereel.components.legend import target_legend
from treereel.components.screenplay import Screenplay
from treereel.components.tree_in_box import tree_in_box
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, faded, phase, settled
from treereel.story.staging import Layer
from treereel.story.timeline import Dial, Moves, gliding, steady
from treereel.story.try_it import TryIt
from treereel.visuals.depth_search.content import Search
from treereel.visuals.depth_search.rounds import Rounds

GROWING = 1  # of the four trees that are laid out, the one that is seen to grow


class DepthSearchScreenplay(Screenplay[Search]):
    def set_stage(self) -> None:
        trial, start = self.content.trial, self.content.start
        self.last = len(trial.scores) - 1
        self.stops = start, self.last, 0, trial.verdict.best
        self.shown, self.stop, self.depth, self.grown = Dial(0), Dial(0), Dial(start), Dial(start)
        self.trained, self.validated = Dial(-1), Dial(-1)
        self.too_simple, self.overfit, self.starred = Dial(0), Dial(0), Dial(0)
        left, right = self.stage.panels(1.15 if self.page.slim else 1.7, 1, gap=44)
        key, self.box = target_legend(self.pen, left, pale=True)
        self._view = cache(self._lay_out)
        self.counted, self.numbered, self.folds, self.rounds = Dial(0), Dial(1), Dial(0), Dial(0)
        self.show(key, fade=self.shown)
        self.show(self._tree, self.stop, self.grown, fade=self.shown)
        self.show(CountedPath(self._view(start)[0]).marks, self.counted, fade=self.numbered)
        if trial.verdict.folds:
            self.show(Rounds(self.pen, left, self.content).marks, self.rounds, fade=self.folds)
        self._stage_errors(right)

    def begin(self) -> Moves:
        return [
            self.shown.to(1, (0, 0.5)),
            self.trained.to(self.content.start),
            self.counted.to(1, (0.4, 1), steady),
        ]

    def deepen(self) -> Moves:
        onward = (dial.to(self.last, (0.15, 1), gliding) for dial in (self.depth, self.trained, self.grown))
        return [self.stop.to(GROWING, (0, 0.15), steady), self.numbered.to(0, (0, 0.07)), *onward]

    def validate(self) -> Moves:
        """The rounds take the tree's place, and their result is the curve's last point."""
        if not self.content.trial.verdict.folds:
            return [self.validated.to(self.last, easing=gliding)]
        return [
            self.shown.to(0, (0, 0.08)),
            self.folds.to(1, (0.08, 0.16)),
            self.rounds.to(1, (0.12, 0.8), steady),
            self.validated.to(self.last, (0.6, 1), gliding),
        ]

    def weigh_deepest(self) -> Moves:
        return [self.folds.to(0, (0, 0.5)), self.shown.to(1, (0.5, 1)), self.overfit.to(1)]

    def weigh_simplest(self) -> Moves:
        return [self.depth.to(0, (0, 0.8)), self.stop.to(2, (0, 0.8)), self.too_simple.to(1, (0.7, 1))]

    def crown(self) -> Moves:
        return [
            self.depth.to(self.stops[-1], (0, 0.7)),
            self.stop.to(3, (0, 0.7)),
            self.starred.to(1, (0.7, 1)),
        ]

    def try_it(self) -> TryIt | None:
        words, trial, errors = self.words, self.content.trial, self.content.errors
        readings = [words.depth(depth) for depth in trial.depths]

        def sentence(depth: float) -> str:
            at = int(depth)
            return words.say(
                "try_errors", setting=readings[at], n=trial.scores[at].leaves, **errors.values(words, at)
            )

        def tree(depth: float) -> Marks:
            view, note = self._view(int(depth))
            return view.marks() + note

        slider = self.curves.slider(words.say("depth"), readings, self.depth, keep=trial.verdict.best)
        offer = self.offer([slider], sentence, self.depth)
        past = {self.stop, self.counted, self.rounds}
        layers = [layer for layer in offer.layers if past.isdisjoint(layer.dials)]
        return replace(offer, layers=[*layers, Layer(tree, [self.depth], None, "")])

    def _lay_out(self, position: int) -> tuple[TreeView, Marks]:
        return tree_in_box(self.pen, self.box.inset(8, 0), self.content.trial.tree_at(position))

    def _tree(self, stop: float, grown: float) -> Marks:
        view, note = self._view(self.stops[round(stop)])
        if round(stop) != GROWING or grown == self.last:
            return faded(view.marks() + note, settled(stop))
        depths = self.content.trial.depths
        depth = depths[int(grown)] + (depths[int(grown) + 1] - depths[int(grown)]) * (grown % 1)
        note = faded(note, phase(depth - view.tree.depth, 0, 1))
        return faded(view.marks(lambda node: depth - node.depth) + note, settled(stop))

    def _stage_errors(self, box: Box) -> None:
        trial, words, verdict = self.content.trial, self.words, self.content.trial.verdict
        leaves = [one.leaves for one in trial.scores]
        panel = ErrorPanel.over_depths(self.pen, box, self.content.errors, trial.depths, leaves)
        self.curves = curves = panel.curves
        self.show(curves.zone(verdict.too_simple, words.say("zone_simple")), fade=self.too_simple)
        self.show(curves.zone(verdict.overfit, words.say("zone_overfit")), fade=self.overfit)
        self.show(curves.frame())
        self.show(curves.bands, self.validated)
        self.show(lambda depth, seen: panel.readings(depth, 1 + (seen >= depth)), self.depth, self.validated)
        self.show(curves.cursor, self.depth)
        self.show(lambda reached: curves.lines(reached, only=0), self.trained)
        self.show(lambda reached: curves.lines(reached, only=1), self.validated)
        self.show(lambda grown: curves.star(verdict.best, grown), self.starred)
