"""A regression tree as a staircase that gains steps with depth, until it chases noise."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from treereel.cart import DepthScore, Tree, depth_scores, limit_depth
from treereel.story import options as opt
from treereel.story.cross_validation import Folds, Validator
from treereel.story.error_curve import ErrorCurve
from treereel.story.facts import depth_facts, prediction_facts, tree_facts
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
from treereel.story.verdict_words import judged_depth_facts
from treereel.story.visual import Animation
from treereel.visuals.staircase.content import Climb
from treereel.visuals.staircase.narration import deepening, ending, opening
from treereel.visuals.staircase.screenplay import StaircaseScreenplay as Play

MOST_RINGED, MOST_TEST_DOTS = 4, 150


@dataclass(frozen=True, kw_only=True)
class Staircase(TreeVisual, Animation):
    name = "staircase"
    summary = "A regression tree's steps split and slide as it gets deeper."
    example = "--data sales.csv --target sales --feature temperature --depths 0-5"
    default_dataset = "wave"
    only_task = "regression"
    without = NOT_WITH_DEPTHS

    test_size: opt.TestSize = 0.2
    folds: Folds = "auto"
    depths: opt.Depths = tuple(range(9))
    query: opt.Query = ()

    def story(self) -> Story[Climb]:
        study = self.study(axes=1, prefer=self.query)
        tree = study.tree_to(self.depths)
        every = depth_scores(tree, self.depths, study.test)
        climb = self._climb(study, tree, every)
        words = study.words
        test_rows = 0 if study.test is None else len(study.test)
        beats = opening(words, climb, test_rows) + deepening(words, climb)
        verdict = ending(words, climb, test_rows)
        ids = [beat.id for beat in beats + verdict]
        poster = ids.index("best") + 1 if verdict else len(beats)
        facts = {"tree": partial(tree_facts, study.dataset, tree), "depths": depth_facts(every)}
        facts |= judged_depth_facts(every, climb.errors.verdict, climb.scores) if climb.errors else {}
        if climb.query is not None:
            named = climb.trees[climb.best if verdict and ids[-1] != "overfit" else -1]
            outcome = words.outcome(named.predict(climb.query[None])[0])
            caption = words.say("query", row=words.row(climb.query), outcome=outcome)
            verdict.append(Beat("new-row", Play.read_off, caption))
            facts |= {"prediction": prediction_facts(study.dataset, named, climb.query)}
        alt = words.say("alt", target=words.target, feature=words.feature(0), n=tree.n_leaves)
        alt = words.sentences(alt, *(beat.caption for beat in verdict))
        return self.tell(
            study, climb, screenplay=Play, beats=beats + verdict, alt=alt, facts=facts, poster=poster
        )

    def _climb(self, study: Study, tree: Tree, every: list[DepthScore]) -> Climb:
        scores, validator = study.while_growing(tree, every), Validator.of(study, self.folds)
        trees, drawn = [limit_depth(tree, score.depth) for score in scores], study.drawn()
        errors, write = None, study.words.numbers.apart([scores[0].train["mse"]], 4)
        if validator.can_judge and len(scores) > 1:
            errors = ErrorCurve.of(study.words, validator.judge_scores(tree, scores))
        x = study.train.x[drawn]
        alone = tree.structure.n[tree.apply(x)] == 1
        stray = np.abs(study.train.y[drawn] - trees[errors.best if errors else 0].predict(x)) * alone
        chased = np.argsort(-stray, kind="stable")[: min(MOST_RINGED, int(alone.sum()))]
        test = None if study.test is None else study.test.take(study.drawn(study.test, MOST_TEST_DOTS))
        query = study.query(self.query) if self.query else None
        return Climb(trees, scores, errors, test, drawn, chased, query, errors.write if errors else write)
