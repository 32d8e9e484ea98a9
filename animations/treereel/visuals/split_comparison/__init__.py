"""Several questions put to the same rows, with the arithmetic that ranks them."""

from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Samples
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.dot_sample import DOTS_A_LEAF
from treereel.story.facts import Facts, branch_fact
from treereel.story.quiz import HideAnswers, Quiz
from treereel.story.split_ranking import CandidateSplit, SplitRanking
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.text.numbers import Precision
from treereel.visuals.split_comparison.chosen_splits import chosen_splits
from treereel.visuals.split_comparison.content import Comparison, Group, Trial
from treereel.visuals.split_comparison.figure import draw

MOST_DOTS = 150

Splits = Annotated[
    tuple[str, ...],
    opt.Option(
        parsers.pairs,
        "COLUMN=VALUE",
        "A question to compare: a threshold (equal values go with the smaller ones), a category, "
        "several with commas, * for a branch for each, or nothing for blanks.",
        repeatable=True,
    ),
]


@dataclass(frozen=True, kw_only=True)
class SplitComparison(TreeVisual, Figure):
    name = "split-comparison"
    summary = "Questions side by side, each with its two groups and its gain."
    example = "--split area=70 --split rooms=2.5 --ask more-than"
    default_dataset = "ten-flats"
    class_criterion = "entropy"
    without = ("max_depth", "min_samples_split", "min_samples_leaf", "max_leaf_nodes", "ccp_alpha", "model")

    split: Splits = ()
    hide_answers: HideAnswers = False

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"split": "each feature's best"}

    def story(self) -> Story[Comparison]:
        study = self.study()
        ranking, words, criterion = chosen_splits(study, self.split), study.words, study.rules.criterion
        drawn, write = study.drawn(most=MOST_DOTS), ranking.precision(words.numbers, 4)
        write = replace(write, trim=study.dataset.classes is None)
        trials = [
            Trial(
                candidate,
                _groups(study, candidate, drawn),
                candidate in ranking.winners and candidate.gain > 0,
            )
            for candidate in ranking.candidates
        ]
        n, measure = (
            len(study.train),
            words.say(f"{criterion}_{'in_text' if study.dataset.classes else 'short'}"),
        )
        counts = np.sum([group.weighted_counts for group in trials[0].groups], axis=0)
        weight = sum(group.weight for group in trials[0].groups)
        comparison = Comparison(
            criterion, n, weight, ranking.impurity, counts, study.train.y[drawn], trials, write
        )
        caption = _verdict(words, ranking, measure, write)
        alt = words.sentences(words.say("alt", rows=words.rows(n), n=len(trials), measure=measure), caption)
        questions = words.listing(
            words.say("quotation", text=words.question(c.question)) for c in ranking.candidates
        )
        scene = words.say("quiz_alt", rows=words.rows(n), questions=questions)
        quiz = Quiz(words.say("quiz" if trials[1:] else "quiz_only"), scene, self.hide_answers)
        shared = ranking.facts(study.dataset)
        candidates = [facts | _workings(study, trial) for facts, trial in zip(shared, trials, strict=True)]
        facts = {"impurity": ranking.impurity, "candidates": candidates}
        title = words.say("title" if len(trials) == 2 else "title_many")
        return self.tell(
            study, comparison, draw=draw, caption=caption, alt=alt, facts=facts, title=title, quiz=quiz
        )


def _dots(study: Study, group: Samples, share: float) -> NDArray[np.float64]:
    """A group has a sample of its own, which keeps its mix."""
    return group.y[study.drawn(group, max(round(share * len(group)), DOTS_A_LEAF))]


def _groups(study: Study, candidate: CandidateSplit, drawn: NDArray[np.intp]) -> list[Group]:
    question, totals = candidate.question, candidate.scan.branches(candidate.at)
    branches = question.branch_of(study.train.x[:, question.feature])
    impurity = totals.impurity(study.rules.criterion)
    return [
        Group(
            at,
            int(totals.n[at]),
            float(totals.weight[at]),
            float(impurity[at]),
            totals.counts[at].astype(np.int64),
            totals.weighted_counts[at].astype(np.float64),
            float(totals.mean[at]),
            _dots(study, study.train.take(branches == at), len(drawn) / len(study.train)),
        )
        for at in study.words.reading_order(question)
    ]


def _workings(study: Study, trial: Trial) -> Facts:
    question = trial.candidate.question
    groups = {
        branch_fact(study.dataset, question, group.branch): {"rows": group.n, "impurity": group.impurity}
        | ({"counts": group.counts.tolist()} if group.counts.size else {"value": group.mean})
        | ({"weight": group.weight} if study.words.weighted else {})
        for group in trial.groups
    }
    facts: Facts = {"weighted_impurity": trial.weighted}
    if question.kind == "each":
        return facts | {"children": [{"branch": branch} | group for branch, group in groups.items()]}
    return facts | {str(side): group for side, group in groups.items()}


def _verdict(words: Words, ranking: SplitRanking, measure: str, write: Precision) -> str:
    best, *others = ranking.ranked
    values = {"question": words.question(best.question), "gain": write(best.gain), "measure": measure}
    if not best.gain:
        return words.say("useless", **values)
    if len(ranking.winners) > 1:
        return words.say("tie", n=len(ranking.winners), **values)
    if not others:
        return words.say("only", **values)
    return words.say(
        "wins", runner_up=words.question(others[0].question), second=write(others[0].gain), **values
    )
