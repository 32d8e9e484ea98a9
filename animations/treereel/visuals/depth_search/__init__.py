"""One tree with all its features grows on, beside its training and validation error."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.cross_validation import USUAL_FOLDS, Folds
from treereel.story.depth_trial import DEEPEST
from treereel.story.error_curve import ErrorCurve
from treereel.story.facts import tree_facts
from treereel.story.story import Beat, Story
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
from treereel.story.verdict_words import depth_choice, judged_depth_facts
from treereel.story.visual import Animation
from treereel.story.weighing import by_weight
from treereel.story.words import Words
from treereel.visuals.depth_search.content import Search
from treereel.visuals.depth_search.screenplay import DepthSearchScreenplay as Play

FromDepth = Annotated[int, opt.Option(parsers.whole(1, DEEPEST), "N", "The depth of the tree to begin with.")]


@dataclass(frozen=True, kw_only=True)
class DepthSearch(TreeVisual, Animation):
    name = "depth-search"
    summary = "The tree, with all its features, grows on until it overfits; validation then picks its depth."
    example = "--data flats.csv --target price --from-depth 2"
    default_dataset = "noisy-flats"
    without = (*NOT_WITH_DEPTHS, "model")

    test_size: opt.TestSize = 0.2
    folds: Folds = USUAL_FOLDS
    from_depth: FromDepth = 2

    def story(self) -> Story[Search]:
        study = self.study(needs_test=self.folds in (None, "auto"))
        trial, words = self.depth_trial(study, self.folds), study.words
        if len(trial.scores) < 2:
            raise InputError(
                "The tree finds nothing to split, so all depths are alike. Try another --target or --feature."
            )
        start = min(bisect_right(trial.depths, self.from_depth), len(trial.scores) - 1) - 1
        search = Search(trial, ErrorCurve.of(words, trial.verdict), max(start, 0))
        say, verdict = partial(_say, words, search), trial.verdict
        validation = (
            words.say("validate", n=verdict.folds) if verdict.folds else words.say("validate_on_test")
        )
        simplest = "too_simple" if verdict.too_simple else "maybe_simple" if verdict.best else "simple_enough"
        reading = search.errors.reading(words, verdict.best)
        opening = "start_regression"
        if study.dataset.classes:
            opening = by_weight("start_classification", study.train)
        beats = [
            Beat("start", Play.begin, say(opening, search.start), 1.4),
            Beat("deeper", Play.deepen, say("deeper", -1), 4.0),
            Beat("validate", Play.validate, validation, 4.0),
            Beat("deepest", Play.weigh_deepest, _deep_end(words, search)),
            Beat("simplest", Play.weigh_simplest, say(simplest, 0), 2.4),
            Beat("best", Play.crown, depth_choice(words, verdict, trial.depths, reading), 2.4),
        ]
        facts = judged_depth_facts(trial.scores, verdict, trial.scores)
        facts["tree"] = partial(tree_facts, study.dataset, trial.tree_at(verdict.best))
        alt = words.sentences(say("alt", -1, target=words.target), beats[-1].caption)
        return self.tell(study, search, screenplay=Play, beats=beats, alt=alt, facts=facts, poster=4)


def _say(words: Words, search: Search, key: str, at: int, **more: object) -> str:
    tree = {"depth": search.trial.depths[at], "n": search.trial.scores[at].leaves}
    return words.say(key, **tree, **search.errors.values(words, at), **more)


def _deep_end(words: Words, search: Search) -> str:
    trial, errors, verdict = search.trial, search.errors, search.trial.verdict
    key = "overfit" if verdict.overfit else "no_gain" if verdict.gains_nothing else "holds_up"
    rival = verdict.rival if verdict.overfit else verdict.best
    return _say(words, search, key, -1, other=trial.depths[rival], least=errors.write(errors.unseen[rival]))
