"""Five scenes in turn: the deal, the features on offer, the vote, one row's jury, and the score."""

from functools import partial
from itertools import pairwise

import numpy as np

from treereel.components.legend import target_legend
from treereel.components.pen import BODY, LEADING, SMALL
from treereel.components.screenplay import Screenplay
from treereel.graphics.marks import Marks, group, named
from treereel.graphics.paths import Floats
from treereel.story.recipe import round_counts
from treereel.story.timeline import Dial, Moves, steady
from treereel.story.try_it import Slider, TryIt
from treereel.visuals.forest_vote.content import Election
from treereel.visuals.forest_vote.feature_draw import FeatureDraw
from treereel.visuals.forest_vote.other_trees import other_trees
from treereel.visuals.forest_vote.row_cards import Deal
from treereel.visuals.forest_vote.sapling import Sapling, question_lines
from treereel.visuals.forest_vote.scoring import JuryBox, Scoreboard
from treereel.visuals.forest_vote.tally import ClassTally, NumberTally

SCENES = ("deal", "offer", "vote", "jury", "score")
CHANGE = 0.2  # of a step's motion, for one scene to leave and the next to come
FLIGHT = 0.3  # of the time in which a batch of votes falls
NARROWEST_TREE = 190


class ForestVoteScreenplay(Screenplay[Election]):
    def set_stage(self) -> None:
        content = self.content
        self.scenes = {name: Dial(0) for name in SCENES}
        self.dealt, self.aside, self.aside_in, self.offered = Dial(0), Dial(0), Dial(0), Dial(0)
        self.heard, self.sides = Dial(0), [Dial(0), Dial(0)]
        self.grown = [Dial(0) for _ in range(content.lined_up)]
        self.row_in, self.sent, self.tally_in, self.decided = Dial(0), Dial(0), Dial(0), Dial(0)
        self.cast = Dial(0)  # from 0 to 1 the votes of the trees in view fall, and on to 2 all the others
        self.key_in = Dial(0)  # for the leaves, until the new row takes its place
        self.others_in = Dial(0)
        self.voters = Dial(content.forest.size)
        if content.forest.resamples:
            self._stage_deal()
        if content.offerings:
            draw, scene = FeatureDraw(self.pen, self.stage, content), self.scenes["offer"]
            self.show(draw.frame(), fade=scene)
            self.show(draw.features, self.offered, fade=scene)
            self.show(draw.tree, self.offered, fade=scene)
        self._stage_vote()
        if content.jury is not None:
            jury = JuryBox(self.pen, self.stage, content, content.jury)
            self.show(jury.frame(), fade=self.scenes["jury"])
            self.show(jury.trees, self.heard, fade=self.scenes["jury"])
        if content.contest is not None:
            board = Scoreboard(self.pen, self.stage, content.contest)
            self.show(board.key, fade=self.scenes["score"])
            for at, dial in enumerate(self.sides):
                self.show(partial(board.side, at), dial, fade=self.scenes["score"])

    def draw_rows(self) -> Moves:
        return [self.scenes["deal"].to(1, (0, 0.1)), self.dealt.to(1, (0.2, 1), steady)]

    def step_aside(self) -> Moves:
        return [self.aside_in.to(1, (0, 0.2)), self.aside.to(1, easing=steady)]

    def offer_features(self, at: int) -> Moves:
        arriving = [] if at else self._turn_to("offer")
        return [*arriving, self.offered.to(at + 1, (0 if at else CHANGE, 1), steady)]

    def line_up(self) -> Moves:
        starts = np.linspace(CHANGE, 0.7, len(self.grown)).tolist()
        growing = [dial.to(1, (start, start + 0.3)) for dial, start in zip(self.grown, starts, strict=True)]
        below = self.others_in if self.content.forest.size > self.content.lined_up else self.tally_in
        return [
            *self._turn_to("vote"),
            self.key_in.to(1, (CHANGE / 2, CHANGE)),
            *growing,
            below.to(1, (0.92, 1)),
        ]

    def send_row(self) -> Moves:
        return [
            self.key_in.to(0, (0, 0.08)),
            self.row_in.to(1, (0.08, 0.2)),
            self.sent.to(1, (0.2, 1), steady),
        ]

    def cast_votes(self) -> Moves:
        return [
            self.others_in.to(0, (0, 0.07)),
            self.tally_in.to(1, (0.07, 0.17)),
            self.cast.to(1, (0.15, 1), steady),
        ]

    def count_votes(self) -> Moves:
        return [self.cast.to(2, (0, 0.85), steady), self.decided.to(1, (0.85, 1))]

    def hear_jury(self) -> Moves:
        return [*self._turn_to("jury"), self.heard.to(1, (CHANGE + 0.05, 1), steady)]

    def score(self) -> Moves:
        tree, forest = self.sides
        return [*self._turn_to("score"), tree.to(1, (CHANGE, 0.6), steady), forest.to(1, (0.6, 1), steady)]

    def try_it(self) -> TryIt:
        content, words = self.content, self.words
        counts = sorted({*range(1, content.lined_up + 1), *round_counts(content.forest.size)})
        slider = Slider(words.say("trees"), list(map(str, counts)), {self.voters: counts})
        held = dict.fromkeys(self.scenes.values(), 0.0) | dict.fromkeys(self._vote_fades, 1.0)
        return self.offer([slider], lambda count: content.outcome(words, int(count)), self.voters, held=held)

    @property
    def _vote_fades(self) -> list[Dial]:
        return [self.scenes["vote"], self.row_in, self.tally_in, self.decided]

    def _turn_to(self, scene: str) -> Moves:
        leaving = [*self.scenes.values(), self.aside_in, *self._vote_fades[1:]]
        gone = [dial.to(0, (0, CHANGE / 2)) for dial in leaving if dial is not self.scenes[scene]]
        return [*gone, self.scenes[scene].to(1, (CHANGE / 2, CHANGE))]

    def _stage_deal(self) -> None:
        deal, scene = Deal(self.pen, self.stage, self.content), self.scenes["deal"]
        self.show(deal.aside_frame(), fade=self.aside_in)
        self.show(deal.frame() + deal.rows(), fade=scene)
        self.show(deal.dealt, self.dealt, fade=scene)
        self.show(deal.left_out, self.aside, fade=scene)

    def _stage_vote(self) -> None:
        content, pen, stage, scene = self.content, self.pen, self.stage, self.scenes["vote"]
        text, by_class = self.words.row(content.row), content.forest.samples.n_classes
        lines = min(len(pen.wrap(text, stage.width - 60, SMALL)), 2 if stage.width > stage.height else 3)
        strip, rest = stage.take_top(max(lines * SMALL * LEADING, 48), gap=12)
        tally_box, rest = rest.take_bottom(min(max(rest.height * 0.27, 120), 200) + (0 if by_class else 60))
        self.result_box, rest = rest.take_bottom(48, gap=8)
        count = content.lined_up
        rows = 1 if rest.width / count >= NARROWEST_TREE and rest.width > rest.height else 2
        if rest.height > 1.1 * rest.width:
            rows = 3
        cells = rest.grid(rows, -(-count // rows), gap=22)
        trees = content.forest.trees[:count]
        lines = max(1, *(len(question_lines(pen, tree, cells[0].width)) for tree in trees))
        self.saplings = [
            Sapling(pen, cell, tree, number, content.row, lines)
            for number, (cell, tree) in enumerate(zip(cells, trees, strict=False), 1)
        ]
        self.tally = (ClassTally if by_class else NumberTally)(
            pen, tally_box.trim(top=8 if by_class else 36), content.votes
        )
        # The trees that are out of view vote from all along the row of those in view.
        across = rest.left + rest.width * (np.arange(len(content.votes)) * 0.618 % 1)
        self.starts = np.column_stack([across, np.full(len(across), self.result_box.top)])
        self.starts[:count] = [sapling.ballot for sapling in self.saplings]

        row = [*pen.token("A", strip.left + 23, strip.y), *pen.paragraph(text, strip.trim(left=60), SMALL)]
        key, below = target_legend(pen, strip)
        self.show(key if below.top <= strip.bottom + 12 else [], fade=self.key_in)
        self.show(named(row, "new-row"), fade=self.row_in)
        # Until the votes need it, the tally's place shows the rest of the forest, if there is any.
        if content.forest.size > count:
            others = other_trees(pen, self.result_box, tally_box, content.forest.trees, count)
            self.show(others, fade=self.others_in)
        self.show(self.tally.frame(), fade=self.tally_in)
        for sapling, dial in zip(self.saplings, self.grown, strict=True):
            self.show(sapling.grown, dial, fade=scene)
        self.show(self._travellers, self.sent, self.voters, fade=scene)
        self.show(self._votes, self.cast, self.voters, fade=self.tally_in)
        self.show(self._result, self.voters, fade=self.decided)

    def _travellers(self, sent: float, voters: float) -> Marks:
        return [mark for sapling in self.saplings[: int(voters)] for mark in sapling.travelled(sent)]

    def _flown(self, cast: float) -> Floats:
        """Each vote's share of its way."""
        batches = pairwise([0, self.content.lined_up, self.content.forest.size])
        turns = [at + np.linspace(0, 1 - FLIGHT, end - start) for at, (start, end) in enumerate(batches)]
        return np.asarray(np.clip((cast - np.concatenate(turns)) / FLIGHT * (1 + 1e-9), 0, 1))

    def _votes(self, cast: float, voters: float) -> Marks:
        flown, box, pen = self._flown(cast), self.result_box, self.pen
        flown[int(voters) :] = 0
        landed = int(np.count_nonzero(flown >= 1))
        marks = self.tally.falling(self.starts, flown) + self.tally.readings(landed)
        if landed:
            marks += named([pen.heading(self.words.say("trees_n", n=landed), box.columns(1, 2)[0])], "voters")
        return marks

    @group("result")
    def _result(self, voters: float) -> Marks:
        pen, box = self.pen, self.result_box.columns(1, 2)[1]
        outcome = self.words.quoted_outcome(float(self.content.results[int(voters) - 1]))
        text = self.words.say("forest_says", outcome=outcome)
        return pen.pill(
            text, box.right, box.y, pen.fitting_size(text, box.width - BODY, BODY, True), within=box
        )
