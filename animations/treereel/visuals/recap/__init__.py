"""What a lesson found, in this table's numbers, beside the tree."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from treereel.cart import score
from treereel.story import options as opt
from treereel.story.cross_validation import USUAL_FOLDS, Folds
from treereel.story.facts import Facts, tree_facts
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.verdict_words import scored_on
from treereel.story.verdicts import compare, row_losses
from treereel.story.visual import Animation
from treereel.story.weighing import by_weight
from treereel.visuals.recap.content import Contest, Point, Score, Summary
from treereel.visuals.recap.screenplay import RecapScreenplay as Play


@dataclass(frozen=True, kw_only=True)
class Recap(TreeVisual, Animation):
    name = "recap"
    summary = "What a lesson found, beside the tree: the data, the first question, the depth and the score."
    example = "--data flats.csv --target price --max-depth 4"
    default_dataset = "noisy-flats"
    without = ("max_leaf_nodes", "model")

    test_size: opt.TestSize = 0.2
    folds: Folds = USUAL_FOLDS

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"max_depth": "chosen by validation, if there are test rows"}

    def story(self) -> Story[Summary]:
        study, why = self._with_depth(self.study())
        tree, words, rows = study.tree, study.words, study.words.rows(len(study.train))
        found = {
            "data": (
                Point(words.say("learned_from"), rows),
                words.say("data", rows=rows, target=words.target),
            )
        }
        if not tree.root.is_leaf:
            question = words.question(tree.root.question)
            said = words.say(f"question_{study.dataset.task}", question=question)
            found["question"] = Point(words.say("first_question"), question), said
        size = words.listing([words.depth(tree.depth), words.say("leaves_n", n=tree.n_leaves)])
        found["depth"] = Point(words.say("size"), size), why
        point, said, facts = _score(study)
        found["score"] = point, said
        beats = [
            Beat(id, Play.add_point, said, 1.4, (at, id)) for at, (id, (_, said)) in enumerate(found.items())
        ]
        beats.append(Beat("end", Play.finish, words.say("end"), 1.6))
        facts["tree"] = partial(tree_facts, study.dataset, tree)
        alt = words.sentences(words.say("alt", target=words.target), why, said)
        summary = Summary(tree, [point for point, _ in found.values()])
        return self.tell(study, summary, screenplay=Play, beats=beats, alt=alt, facts=facts)

    def _with_depth(self, study: Study) -> tuple[Study, str]:
        """And the sentence that says why the tree is that deep."""
        words = study.words
        if self.max_depth is not None or study.test is None:
            tree = study.tree
            limited = any(leaf.stopped == "max_depth" for leaf in tree.leaves)
            return study, words.say(
                "depth_set" if limited else "depth_own", depth=tree.depth, n=tree.n_leaves
            )
        trial = self.depth_trial(study, self.folds)
        study = replace(study, rules=replace(study.rules, max_depth=trial.best_depth))
        values = {"depth": study.tree.depth, "n": study.tree.n_leaves, "on": scored_on(words, trial.verdict)}
        return study, words.say("depth_overfit" if trial.verdict.overfit else "depth_chosen", **values)


def _score(study: Study) -> tuple[Point, str, Facts]:
    """Against the guess that asks no questions."""
    words, task, rows = study.words, study.dataset.task, study.test or study.train
    answers = study.tree.predict(rows.x), np.full(len(rows), study.train.best_guess)
    scores = [score(rows, one) for one in answers]
    if study.dataset.classes:
        tree, guess = (words.numbers.percent(one["accuracy"], 1) for one in scores)
    else:
        tree, guess = (words.numbers.plain(one["mae"], 4) for one in scores)
    if study.test is None:
        said = words.sentences(
            words.say(by_weight(f"trained_{task}", rows), score=tree), words.say("untested")
        )
        return Point(words.say(f"training_{task}"), tree), said, {"scores": {"train": scores[0]}}
    said = words.say(by_weight(f"tested_{task}", rows), rows=words.rows(len(rows)), score=tree, guess=guess)
    losses = [row_losses(rows, one) for one in answers]
    if compare(*(losses if study.dataset.classes else map(np.sqrt, losses))) != "better":
        said = words.sentences(said, words.say("no_clear_win"))
    values = [one["accuracy" if study.dataset.classes else "mae"] for one in scores]
    rivals = list(map(Score, map(words.say, ("tree_bar", "guess_bar")), values, (tree, guess)))
    contest = Contest(words.say(f"contest_{task}"), rivals, 1 if study.dataset.classes else max(values))
    point = Point(words.say(f"test_{task}", guess=guess), tree, contest)
    return point, said, {"scores": {"test": scores[0], "guess": scores[1]}}
