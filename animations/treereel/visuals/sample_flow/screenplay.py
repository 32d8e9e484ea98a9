"""Dots leave a waiting block, run down the branches behind the cards, and drop into their leaves' lanes."""

import math
from collections.abc import Callable

import numpy as np

from treereel.components.legend import mistake_keys, target_legend
from treereel.components.node_card import Detail
from treereel.components.screenplay import Screenplay
from treereel.components.tree_plan import BARE, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.journeys import in_turn
from treereel.graphics.marks import Marks, Shape, faded, phase
from treereel.graphics.paths import Floats
from treereel.story.timeline import Dial, Moves, steady
from treereel.visuals.sample_flow.content import Flow
from treereel.visuals.sample_flow.falling_dots import FallingDots
from treereel.visuals.sample_flow.pile_row import GAP, PileRow, pile_row_boxes

DETAILS = (Detail(26, 330, rows=False), Detail(24, 300, rows=False), *BARE)
TRAINING_OVERLAP, TEST_OVERLAP = 0.44, 0.7  # one dot's journey, as a share of its whole stream's


class SampleFlowScreenplay(Screenplay[Flow]):
    def set_stage(self) -> None:
        content, pen, theme = self.content, self.pen, self.theme
        self.grown, self.solo_run, self.lit, self.compared = Dial(0), Dial(0), Dial(1), Dial(0)
        self.train_in, self.train_poured, self.test_in, self.test_poured = Dial(0), Dial(0), Dial(0), Dial(0)
        legend, rest = target_legend(pen, self.stage, mistake_keys(pen))
        self.side, main = rest.columns(1, max(rest.width / 300 - 1, 2.1 if self.page.slim else 2.6), gap=20)
        planner = TreePlanner(pen, content.tree, content.depth)
        # The test piles are above the training ones, so that no dot falls through a pile.
        pitch, (upper, lower) = pile_row_boxes(main, [content.test, content.train])
        crown = main._replace(top=main.top + 8, bottom=upper.top - GAP)
        self.view = view = TreeView(pen, planner.plan_in_lanes(crown, DETAILS))
        tints = [
            theme.panel if end.id in planner.folded else view.palette.pale(end.value)
            for end in view.tree.leaves
        ]
        waiting = self.side._replace(bottom=crown.bottom).inset(12)
        self.train = FallingDots(view, PileRow(pen, lower, content.train, pitch, tints), waiting)
        test = FallingDots(view, PileRow(pen, upper, content.test, pitch, tints), waiting)
        lanes = self._chutes(upper) + self.train.pile_row.lanes() + test.pile_row.lanes()
        tree_dials, training_dials = (self.grown, self.solo_run, self.lit), (self.solo_run, self.train_poured)

        self.show(legend)
        self.show(lambda grown: faded(lanes, phase(grown, 0.7, 1)), self.grown)
        self._stage_numbers(self.train, "training_rows", theme.fit, self._training_shares, *training_dials)
        self._stage_numbers(test, "test_rows", theme.best, self._test_shares, self.test_poured)
        self.show(lambda *values: self._tree(*values)[0], *tree_dials)
        self.show(self._training_dots, self.train_in, *training_dials)
        self.show(
            lambda shown, poured: test.dots(self._test_shares(poured), shown), self.test_in, self.test_poured
        )
        self.show(lambda *values: self._tree(*values)[1], *tree_dials)
        self.show(self._spotlight, self.solo_run, self.lit)
        frame = paths.rounded(upper._replace(left=self.side.left).inset(-3), 16)
        self.show([Shape(frame, stroke=theme.best, width=5)], fade=self.compared)

    def lay_out_rows(self) -> Moves:
        return [self.grown.to(1, (0, 0.8), steady), self.train_in.to(1, (0.4, 1))]

    def solo(self, index: int) -> Moves:
        return [self.solo_run.to(index + 1, easing=steady)]

    def pour_training(self) -> Moves:
        return [self.lit.to(0, (0, 0.08)), self.train_poured.to(1, easing=steady)]

    def lay_out_test(self) -> Moves:
        return [self.test_in.to(1)]

    def pour_test(self) -> Moves:
        return [self.test_poured.to(1, easing=steady)]

    def compare(self) -> Moves:
        return [self.compared.to(1)]

    def _tree(self, grown: float, solo_run: float, lit: float) -> tuple[Marks, Marks]:
        """A soloist's path lights up as it passes, and the light runs back as the next dot leaves."""
        if not (solo_run and lit):
            return self.view.layers(self.view.by_levels(grown))
        index = math.ceil(solo_run) - 1
        leaving = phase(solo_run - index, 0, 0.12) if index else 1
        path = self.content.soloists[index - (leaving < 1)][: self.content.depth + 1]
        glow = len(path) * (1 - leaving) if leaving < 1 else self.train.glow(index, solo_run - index, path)
        return self.view.layers(path=path, glow=glow * lit)

    def _training_dots(self, shown: float, solo_run: float, poured: float) -> Marks:
        return self.train.dots(self._training_shares(solo_run, poured), shown)

    def _spotlight(self, solo_run: float, lit: float) -> Marks:
        """A soloist passes over the cards, where the crowd goes behind them."""
        turns = np.arange(len(self.content.train.piles))
        strengths = np.clip(8 * np.minimum(solo_run - turns, turns + 1.125 - solo_run), 0, 1) * lit
        strengths[len(self.content.soloists) :] = 0
        return self.train.spotlight(self._training_shares(solo_run, 0), strengths)

    def _training_shares(self, solo_run: float, poured: float) -> Floats:
        alone = len(self.content.soloists)
        crowd = in_turn(len(self.content.train.piles) - alone, poured, TRAINING_OVERLAP)
        return np.append(np.clip(solo_run - np.arange(alone), 0, 1), crowd)

    def _test_shares(self, poured: float) -> Floats:
        return in_turn(len(self.content.test.piles), poured, TEST_OVERLAP)

    def _chutes(self, pile_row: Box) -> Marks:
        ends = (self.view.boxes[leaf.id] for leaf in self.view.tree.leaves)
        lines = paths.join(paths.dashes([(end.x, end.bottom), (end.x, pile_row.top)], 2, 9) for end in ends)
        return [Shape(lines, stroke=self.theme.neutral, width=2.5)]

    def _stage_numbers(
        self, falling: FallingDots, name: str, colour: str, shares: Callable[..., Floats], *dials: Dial
    ) -> None:
        pile_row = falling.pile_row
        card = pile_row.box._replace(left=self.side.left, right=self.side.right)

        def numbers(*values: float) -> Marks:
            landed = int((shares(*values) >= 1).sum())
            return pile_row.counts(landed) + pile_row.score(card, self.words.say(name), colour, landed)

        self.show([self.pen.card(card)])
        self.show(numbers, *dials)
