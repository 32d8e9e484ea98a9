"""Guessing removes one candidate a turn; a good question removes half."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import numpy as np

from treereel.cart import Rules, Samples, fit
from treereel.data import Column, Dataset
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.facts import tree_facts
from treereel.story.story import Beat, Story
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.twenty_questions.content import MILLION, Game, questions_for
from treereel.visuals.twenty_questions.screenplay import TwentyQuestionsScreenplay as Play

SLOW_TURNS = 3

Items = Annotated[int, opt.Option(parsers.whole(4, 1024), "N", "How many candidates there are.")]
Seed = Annotated[int, opt.Option(parsers.seed, "N", "Picks the secret and the guesses.")]


@dataclass(frozen=True, kw_only=True)
class TwentyQuestions(Animation):
    name = "twenty-questions"
    summary = "Guessing removes one candidate a turn; a good question removes half."
    example = "--items 100 --seed 7"

    items: Items = 64
    seed: Seed = 42

    def story(self) -> Story[Game]:
        # Asked to predict a number from itself, a tree gains most by cutting each range in the middle.
        numbers, plain = np.arange(1.0, self.items + 1), self.wording()
        table = Dataset(numbers[:, None], numbers, (Column("number"),), Column("secret"))
        words = replace(plain, table=table, labels={"number": plain.say("number")}, ask="more-than")
        tree = fit(Samples(table.x, table.y), Rules("squared_error"))
        order = np.random.RandomState(self.seed).permutation(self.items)
        secret = order[tree.structure.depth[tree.apply(table.x[order])].argmax()]  # one that takes longest
        path = tree.path(table.x[secret])
        game = Game(tree, path, order[order != secret][: len(path) - 1])

        exact = 2**game.turns == self.items
        found = words.say("found", n=game.turns, secret=int(secret) + 1, left=self.items - game.turns)
        beats = [
            Beat("candidates", Play.lay_out, words.say("start", n=self.items), 1.6),
            Beat(
                "guess", Play.guess, words.say("guess", guess=int(game.guesses[0]) + 1, n=self.items - 1), 1.4
            ),
            Beat("question-1", Play.halve, _halving(words, game, 1), 2.0),
            *(
                Beat(f"question-{turn}", Play.take_turns, _halving(words, game, turn), 2.0, (turn,))
                for turn in range(2, min(game.turns, SLOW_TURNS + 1))
            ),
            Beat(
                "found", Play.take_turns, found, 1.4 * min(max(game.turns - SLOW_TURNS, 1), 4), (game.turns,)
            ),
            Beat(
                "rule",
                Play.generalise,
                words.say("exact" if exact else "rounded", n=game.turns, items=self.items),
                2.6,
            ),
            Beat(
                "million",
                Play.scale_up,
                words.say("million", n=questions_for(MILLION), left=MILLION - questions_for(MILLION)),
                5.5,
            ),
        ]
        facts = {
            "tree": partial(tree_facts, table, tree),
            "items": self.items,
            "secret": int(secret) + 1,
            "questions": game.turns,
            "turns": [{"guessing": self.items - turn, "halving": node.n} for turn, node in enumerate(path)],
        }
        alt = words.sentences(words.say("alt", n=self.items), found)
        return self.tell(
            words, game, screenplay=Play, beats=beats, alt=alt, facts=facts, poster=len(beats) - 2
        )


def _halving(words: Words, game: Game, turn: int) -> str:
    node, child = game.path[turn - 1 : turn + 1]
    return words.say(
        "halve" if turn == 1 else "again",
        question=words.question(node.question),
        answer=words.answer(node.question, child == node.left),
        n=child.n,
        guessing=game.items - turn,
    )
