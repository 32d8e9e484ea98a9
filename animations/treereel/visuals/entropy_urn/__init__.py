"""Balls in an urn become shares, the shares become terms, and the terms add up to the impurity."""

import math
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from treereel.cart import impurity, impurity_terms
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.assignments import split_pair
from treereel.story.mixes import Counts, letters
from treereel.story.quiz import HideAnswers, Quiz
from treereel.story.story import Beat, Story
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.text.numbers import Precision
from treereel.visuals.entropy_urn.content import Mixes
from treereel.visuals.entropy_urn.screenplay import EntropyUrnScreenplay as Play

ROUND_TOTAL, DECIMALS = 10, 4

Measure = Annotated[str, opt.one_of("entropy", "gini", help="The impurity measure.")]
Names = Annotated[
    tuple[str, ...],
    opt.Option(parsers.pairs, "A=TEXT", "What to call class A, B and so on.", repeatable=True),
]


@dataclass(frozen=True, kw_only=True)
class EntropyUrn(Animation):
    name = "entropy-urn"
    summary = "Balls in an urn become shares, then entropy; a marker rides the curve as the mix changes."
    example = "--counts 6,2 --label A=Apples --label B=Pears --criterion gini"

    counts: Counts = (6, 2)
    criterion: Measure = "entropy"
    label: Names = ()
    hide_answers: HideAnswers = False

    def story(self) -> Story[Mixes]:
        words, criterion, keys = self.wording(), self.criterion, letters(self.counts)
        given = dict(split_pair(pair, keys, "class for --label") for pair in self.label)
        names = [given.get(index) or words.say("class_name", letter=key) for index, key in enumerate(keys)]
        others = {kind: mix for kind, mix in _round_mixes(len(keys)).items() if mix != self.counts}
        content = Mixes(criterion, names, [self.counts, *others.values()], Precision(words.numbers, DECIMALS))

        def about(key: str, mix: tuple[int, ...]) -> str:
            value = words.numbers.fixed(float(impurity(mix, criterion)), DECIMALS, trim=True)
            return words.say(f"{criterion}_{key}", mix=":".join(map(str, mix)), value=value, n=sum(mix))

        beats = [
            Beat("urn", Play.fill, _opening(words, self.counts), 1.8),
            Beat("shares", Play.line_up, words.say("shares"), 3.0),
            Beat("terms", Play.weigh, words.say(f"{criterion}_terms"), 1.6),
            Beat("sum", Play.add_up, about("sum", self.counts), 2.2),
            Beat(
                "curve",
                Play.draw_curve,
                words.say("curve", name=names[0], measure=words.say(f"{criterion}_in_text")),
                1.8,
            ),
            *(
                Beat(kind, Play.remix, about(kind, mix), 2.2, (at,))
                for at, (kind, mix) in enumerate(others.items(), 1)
            ),
        ]
        facts = {
            "criterion": criterion,
            "classes": names,
            "mixes": [_facts(mix, criterion) for mix in content.mixes],
        }
        alt = words.sentences(
            words.say("alt", measure=words.say(f"{criterion}_in_text")), about("sum", self.counts)
        )
        title = words.say(f"{criterion}_title")
        question = words.say(
            "quiz", mix=":".join(map(str, self.counts)), measure=words.say(f"{criterion}_in_text")
        )
        quiz = Quiz(question, words.say("quiz_alt"), self.hide_answers)
        return self.tell(
            words,
            content,
            screenplay=Play,
            beats=beats,
            alt=alt,
            facts=facts,
            title=title,
            poster=5,
            quiz=quiz,
        )


def _round_mixes(classes: int) -> dict[str, tuple[int, ...]]:
    """For two classes, 5:5, 9:1 and 10:0."""
    each = math.ceil(ROUND_TOTAL / classes)
    total, rest = each * classes, classes - 1
    return {"even": (each,) * classes, "lopsided": (total - rest, *[1] * rest), "pure": (total, *[0] * rest)}


def _opening(words: Words, counts: tuple[int, ...]) -> str:
    return words.say("start", n=sum(counts), mix=":".join(map(str, counts)))


def _facts(mix: tuple[int, ...], criterion: str) -> dict[str, Any]:
    return {
        "counts": list(mix),
        "shares": (np.array(mix) / sum(mix)).tolist(),
        "terms": impurity_terms(mix, criterion).tolist(),
        "impurity": float(impurity(mix, criterion)),
    }
