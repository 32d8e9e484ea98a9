"""Two fields of candidates shrink beside the tree of questions; then the fields hold a million."""

import math

import numpy as np

from treereel.components.dots import popping
from treereel.components.pen import BODY, FLOOR, LARGE, SMALL
from treereel.components.screenplay import Screenplay
from treereel.components.tile import tile
from treereel.components.tree_plan import BARE, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, faded, phase
from treereel.graphics.paths import Floats
from treereel.story.timeline import Dial, Moves, eased, gliding, steady
from treereel.visuals.twenty_questions.candidates import SPECK, Candidates
from treereel.visuals.twenty_questions.content import MILLION, Game, questions_for
from treereel.visuals.twenty_questions.doubling import Doubling

NAME, QUESTION, COUNTER = 46, 64, 130
ASKING = 0.35  # the share of a turn before its answer comes


class TwentyQuestionsScreenplay(Screenplay[Game]):
    def set_stage(self) -> None:
        game, stage = self.content, self.stage
        self.shown, self.guessed, self.halved = Dial(0), Dial(0), Dial(0)
        self.tabled, self.scaled, self.big_turns = Dial(0), Dial(0), Dial(0)
        if stage.width > 1.9 * stage.height:
            guessing, halving, tree = stage.columns(1, 1, 1.35, gap=44)
        else:
            players, tree = (
                stage.rows(2.3, 1, gap=16)
                if stage.width < 1.2 * stage.height
                else stage.columns(2.2, 1, gap=30)
            )
            guessing, halving = players.columns(1, 1, gap=30)
        # For each candidate, the turn that rules it out.
        out = np.full((2, game.items), np.inf)
        out[0, game.guesses] = np.arange(game.turns)
        for turn, node in reversed(list(enumerate(game.path[1:]))):
            out[1, np.setdiff1d(np.arange(game.items), node.rows)] = turn
        self._stage_player("guessing", guessing, out[0], self.guessed)
        self._stage_player("halving", halving, out[1], self.halved)
        self._stage_tree(tree)

    def lay_out(self) -> Moves:
        return [self.shown.to(1)]

    def guess(self) -> Moves:
        return [self.guessed.to(1, easing=steady)]

    def halve(self) -> Moves:
        return [self.halved.to(1, easing=steady)]

    def take_turns(self, last: int) -> Moves:
        return [dial.to(last, easing=steady) for dial in (self.guessed, self.halved)]

    def generalise(self) -> Moves:
        return [self.tabled.to(1, easing=steady)]

    def scale_up(self) -> Moves:
        return [
            self.scaled.to(1, (0, 0.14), steady),
            self.big_turns.to(questions_for(MILLION), (0.2, 1), gliding),
        ]

    def _stage_player(self, name: str, box: Box, out: Floats, turns: Dial) -> None:
        pen, theme, words, halves = self.pen, self.theme, self.words, name == "halving"
        heading, rest = box.take_top(NAME)
        question, rest = rest.take_top(QUESTION)
        counter, rest = rest.take_bottom(COUNTER if rest.height - COUNTER > 0.9 * rest.width else 64, gap=14)
        field = Candidates(pen, rest, len(out))
        colour = theme.tint(theme.fit, 0.3)

        def candidates(shown: float, turn: float, scaled: float) -> Marks:
            gone = np.array(
                [eased(phase(turn - when, ASKING, 1)) if when < turn else 0 for when in out.tolist()]
            )
            sizes = (1 - (1 - SPECK) * gone) * popping(np.arange(float(len(out))), shown)
            found = halves and turn == self.content.turns
            marks = field.marks(sizes, theme.attention if found else colour)
            if turn and not halves:
                marks += field.ring(int(self.content.guesses[math.ceil(turn) - 1]))
            return faded(marks, 1 - phase(scaled, 0, 0.5))

        def million(turn: float, scaled: float) -> Marks:
            marks = field.halved(turn, colour) if halves else field.pinholes(int(turn), colour)
            return faded(marks, phase(scaled, 0.5, 1))

        def count(turn: float, scaled: float, big_turns: float) -> Marks:
            asked = int(big_turns) if scaled > 0.5 else int(turn + 0.3)
            left = int((out >= asked).sum())
            if scaled > 0.5:
                left = math.ceil(MILLION / 2**asked) if halves else MILLION - asked
            roomy = counter.height > 96 and pen.width(words.say("after", n=20), FLOOR) + 44 <= counter.width
            title = words.say("after" if asked and roomy else "left", n=asked)
            return tile(pen, counter, title, words.numbers.fixed(left, 0), theme.fit if halves else None)

        self.show([pen.text(words.say(name), heading.x, heading.y, LARGE, bold=True, room=heading.width)])
        self.show(
            lambda turn, scaled: faded(self._question(question, turn, halves), 1 - scaled), turns, self.scaled
        )
        self.show(candidates, self.shown, turns, self.scaled)
        self.show(million, self.big_turns, self.scaled)
        self.show(count, turns, self.scaled, self.big_turns)

    def _question(self, box: Box, turn: float, halves: bool) -> Marks:
        """First the question, and then its answer beside it."""
        if not turn:
            return []
        index, words = math.ceil(turn) - 1, self.words
        text, answer = words.say("is_it", guess=int(self.content.guesses[index]) + 1), words.say("no")
        if halves:
            node, child = self.content.path[index : index + 2]
            text, answer = words.question(node.question), words.answer(node.question, child == node.left)
        if turn - index > ASKING:
            text = words.say("asked", question=text, answer=answer)
        return self.pen.pill(text, box.x, box.y - 4, BODY if box.width > 400 else SMALL, within=box)

    def _stage_tree(self, box: Box) -> None:
        game, pen = self.content, self.pen
        view = TreeView(pen, TreePlanner(pen, game.tree).plan(box.inset(14), BARE))
        doubling = Doubling(pen, box, game.items)

        def tree(shown: float, halved: float, tabled: float) -> Marks:
            marks = view.marks(view.by_levels(shown), path=game.path, glow=halved + phase(halved, 0, 0.1))
            return faded(marks, 1 - phase(tabled, 0, 0.2))

        def table(tabled: float, scaled: float) -> Marks:
            marks = doubling.marks(phase(tabled, 0.3, 1), MILLION if scaled > 0.5 else game.items)
            return faded(marks, phase(tabled, 0.2, 0.4))

        self.show(tree, self.shown, self.halved, self.tabled)
        self.show(table, self.tabled, self.scaled)
