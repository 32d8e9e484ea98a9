"""Training and test scores at each depth of one tree, beside those of the linear models."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np

from treereel.cart import DepthScore, depth_scores
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.cross_validation import Folds, Validator
from treereel.story.facts import tree_facts
from treereel.story.quiz import HideAnswers, Quiz
from treereel.story.ratings import SAME, Ratings
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
from treereel.story.verdict_words import cv_facts, depth_choice, idle_depth, judged_depth_facts, scored_on
from treereel.story.verdicts import Verdict, compare
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.validation_curve.content import Validation
from treereel.visuals.validation_curve.figure import draw
from treereel.visuals.validation_curve.models import Baseline, baselines_of, error_at_zero, tree_model

MOST_TABLE_ROWS = 8

Table = Annotated[
    str | None,
    opt.Option(
        parsers.choice("depths", "models", "none"),
        "depths|models|none",
        "A table beside the curve: each depth's scores and gap, or the trees against linear models.",
    ),
]


@dataclass(frozen=True, kw_only=True)
class ValidationCurve(TreeVisual, Figure):
    name = "validation-curve"
    summary = (
        "Scores on training and unseen rows by depth: the depth to take, the gap, and linear models to beat."
    )
    example = "--data flats.csv --target price --depths 1,3,5,10,none --table models"
    default_dataset = "house-prices"
    without = (*NOT_WITH_DEPTHS, "model", "ask", "scale")

    test_size: opt.TestSize = 0.2
    folds: Folds = "auto"
    depths: opt.Depths = tuple(range(1, 21))
    table: Table = None
    hide_answers: HideAnswers = False

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"table": f"depths, if {MOST_TABLE_ROWS} or fewer are named"}

    def story(self) -> Story[Validation]:
        study = self.study(needs_test=True)
        self._check(study)
        tree, words = study.tree_to(self.depths), study.words
        scores, validator = depth_scores(tree, self.depths, study.test), Validator.of(study, self.folds)
        verdict = validator.judge_scores(tree, scores)
        baselines = [] if study.train.n_classes else baselines_of(validator)
        curve = self._curve(validator, scores, verdict, baselines)
        if tree.depth < (self.depths[-1] or 0):
            study.notices.append(f"The tree stops growing at depth {tree.depth}; deeper limits score alike.")
        guessing = validator.guess_losses()
        learns = any(compare(losses, guessing) == "better" for losses in verdict.losses)
        rivalry = _against_lines(words, curve) if learns else words.say(f"useless_{curve.metric}")
        caption = words.sentences(_choice(words, curve), _deep_end(words, curve), rivalry)
        facts = judged_depth_facts(scores, verdict, scores)
        for row, one in zip(facts["depths"], scores, strict=True):
            row["gap"] = one.train[curve.metric] - one.test[curve.metric]
        facts |= {
            "tree": partial(tree_facts, study.dataset, tree),
            "metric": curve.metric,
            "baselines": [
                {"model": model.name, "train": model.train, "test": test}
                | cv_facts(validator.judge(losses[None], [0]), 0)
                for model, test, losses in baselines
            ],
        }
        names = {"metric": words.say(curve.metric), "target": words.target, "on": scored_on(words, verdict)}
        alt = words.say("alt", n=len(self.depths), **names)
        scene = words.sentences(alt, words.say(f"alt_{curve.table}") if curve.tabled else "")
        alt, quiz = words.sentences(scene, caption), Quiz(words.say("quiz"), scene, self.hide_answers)
        return self.tell(study, curve, draw=draw, caption=caption, alt=alt, facts=facts, quiz=quiz)

    def _check(self, study: Study) -> None:
        target, test = study.dataset.target.name, study.held_out
        if test.n_classes and self.table == "models":
            raise InputError(
                f"--table models is for numeric targets, but '{target}' holds classes. Use --table depths."
            )
        if not test.n_classes and not np.ptp(test.y):
            raise InputError(
                f"R² needs test rows that differ in '{target}', and the {len(test)} kept back do not. "
                "Raise --test-size, or choose another --target."
            )

    def _curve(
        self, validator: Validator, scores: list[DepthScore], verdict: Verdict, baselines: list[Baseline]
    ) -> Validation:
        study, best = validator.study, verdict.best
        metric = "accuracy" if study.train.n_classes else "r2"
        trees = [tree_model(validator, *pair) for pair in zip(scores, verdict.losses, strict=True)]
        unit = error_at_zero(validator.scored_rows)
        noise = [error / unit for error in verdict.standard_errors]
        table = self.table or ("depths" if len(scores) <= MOST_TABLE_ROWS else "none")
        tabled = _tabled(table, len(scores), best)
        if self.hide_answers:  # the best would stand out as the odd one in the spread
            tabled = _evenly(len(scores), len(tabled))
        if 0 < len(tabled) < len(scores):
            study.notices.append(f"The table has {len(tabled)} of the depths; name fewer with --depths.")
        lines, winner = [one.model for one in baselines], None
        beaten = [one.model for one in baselines if compare(verdict.losses[best], one.losses) == "better"]
        ahead = [one.model for one in baselines if compare(verdict.losses[best], one.losses) == "worse"]
        if ahead:
            winner = max(ahead, key=lambda one: round(one.unseen[metric], SAME))
        elif lines and len(beaten) == len(lines):
            winner = trees[best]
        named = [trees[best], *trees[-1:] * bool(verdict.overfit), *lines * (winner is not None)]
        write = Ratings.apart(study.words.numbers, [one.unseen[metric] for one in named], 4 if tabled else 3)
        return Validation(scores, metric, verdict, trees, noise, lines, beaten, winner, table, tabled, write)


def _tabled(table: str, count: int, best: int) -> list[int]:
    """Every depth if there is room, or else an even spread that takes in the best."""
    room = {"none": 0, "depths": MOST_TABLE_ROWS, "models": MOST_TABLE_ROWS - 2}[table]
    if count <= room or not room:
        return list(range(min(count, room)))
    return sorted({best, *_evenly(count, room - 1 if table == "depths" else 2)})


def _evenly(count: int, wanted: int) -> list[int]:
    return [round(at) for at in np.linspace(0, count - 1, wanted).tolist()]


def _choice(words: Words, curve: Validation) -> str:
    verdict, best, write = curve.verdict, curve.best, curve.write
    names = {"on": scored_on(words, verdict), "metric": words.say(curve.metric)}
    reading = words.say("reading", score=write(curve.unseen[best]), **names)
    choice = depth_choice(words, verdict, [one.depth for one in curve.scores], reading)
    final = words.say("final_score", score=write(curve.scores[best].test[curve.metric]))
    return words.sentences(choice, final if verdict.folds else "")


def _deep_end(words: Words, curve: Validation) -> str:
    if not curve.verdict.overfit:
        return idle_depth(words, curve.verdict)
    return words.say("overfit", train=curve.write(curve.train[-1]), unseen=curve.write(curve.unseen[-1]))


def _against_lines(words: Words, curve: Validation) -> str:
    if not curve.baselines:
        return ""
    if curve.winner is curve.trees[curve.best]:
        return words.say("tree_wins")
    if curve.winner is None:
        return words.say(f"tree_beats_{curve.beaten[0].name}" if curve.beaten else "tree_draws")
    return words.say(
        "tree_loses", model=words.say(curve.winner.name), score=curve.write(curve.winner.unseen["r2"])
    )
