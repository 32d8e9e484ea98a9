"""Several questions put to the same rows, with the arithmetic that ranks them."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.story import options as opt
from treereel.story.contest import Contest, Offer
from treereel.story.facts import Facts
from treereel.story.rivals import rivals
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.style.numbers import Precision

MOST_DOTS = 150

Splits = Annotated[
    tuple[str, ...],
    opt.Option(
        opt.pairs,
        "COLUMN=VALUE",
        "A question to compare: a threshold (equal values go with the smaller ones), a category, "
        "or nothing for blanks.",
        repeatable=True,
    ),
]


class Group(NamedTuple):
    """The rows that give one answer."""

    left: bool
    n: int
    impurity: float
    counts: NDArray[np.int64]
    mean: float
    dots: NDArray[np.float64]  # the targets of those that are drawn


class Trial(NamedTuple):
    offer: Offer
    groups: list[Group]  # yes, then no
    wins: bool

    @property
    def weighted(self) -> float:
        return sum(group.n * group.impurity for group in self.groups) / sum(group.n for group in self.groups)


@dataclass(frozen=True)
class Comparison:
    criterion: str
    n: int
    impurity: float
    dots: NDArray[np.float64]
    trials: list[Trial]
    write: Precision


@dataclass(frozen=True, kw_only=True)
class SplitComparison(TreeVisual, Figure):
    name = "split-comparison"
    summary = "Questions side by side, each with its two groups and its gain."
    example = "--split area=70 --split rooms=2.5 --ask more-than"
    default_dataset = "ten-flats"
    class_criterion = "entropy"
    without = ("max_depth", "min_samples_split", "min_samples_leaf", "max_leaf_nodes", "ccp_alpha", "model")

    split: Splits = ()

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"split": "each feature's best"}

    def story(self) -> Story[Comparison]:
        study = self.study()
        contest, words, criterion = rivals(study, self.split), study.words, study.rules.criterion
        drawn, write = study.drawn(most=MOST_DOTS), contest.precision(words.numbers, 4)
        trials = [
            Trial(offer, _groups(study, offer, drawn), offer in contest.winners and offer.gain > 0)
            for offer in contest.offers
        ]
        n, measure = (
            len(study.train),
            words.say(f"{criterion}_{'in_text' if study.dataset.classes else 'short'}"),
        )
        comparison = Comparison(criterion, n, contest.impurity, study.train.y[drawn], trials, write)
        caption = _verdict(words, contest, measure, write)
        alt = words.sentences(words.say("alt", rows=words.rows(n), n=len(trials), measure=measure), caption)
        shared = contest.facts(study.dataset)
        candidates = [facts | _workings(trial) for facts, trial in zip(shared, trials, strict=True)]
        facts = {"impurity": contest.impurity, "candidates": candidates}
        title = words.say("title" if len(trials) == 2 else "title_many")
        return self.tell(study, comparison, caption=caption, alt=alt, facts=facts, title=title)


def _groups(study: Study, offer: Offer, drawn: NDArray[np.intp]) -> list[Group]:
    (scan, at), question = offer, offer.question
    goes_left, targets = question.goes_left(study.train.x[drawn, question.feature]), study.train.y[drawn]
    groups = [
        Group(left, int(n[at]), float(impurity[at]), counts[at], float(mean[at]), targets[goes_left == left])
        for left, n, impurity, counts, mean in (
            (True, scan.n_left, scan.impurity_left, scan.counts_left, scan.mean_left),
            (False, scan.n_right, scan.impurity_right, scan.counts_right, scan.mean_right),
        )
    ]
    return groups if study.words.yes_is_left(question) else groups[::-1]


def _workings(trial: Trial) -> Facts:
    return {"weighted_impurity": trial.weighted} | {
        "left" if group.left else "right": {"rows": group.n, "impurity": group.impurity}
        | ({"counts": group.counts.tolist()} if group.counts.size else {"value": group.mean})
        for group in trial.groups
    }


def _verdict(words: Words, contest: Contest, measure: str, write: Precision) -> str:
    best, *others = contest.ranked
    values = {"question": words.question(best.question), "gain": write(best.gain), "measure": measure}
    if not best.gain:
        return words.say("useless", **values)
    if len(contest.winners) > 1:
        return words.say("tie", n=len(contest.winners), **values)
    if not others:
        return words.say("only", **values)
    return words.say(
        "wins", runner_up=words.question(others[0].question), second=write(others[0].gain), **values
    )
