"""The table and the question: its rows, the target, the features, the test rows, and a guess to beat."""

from dataclasses import dataclass

import numpy as np

from treereel.cart import Rules, fit, score
from treereel.cart.arrays import Ints
from treereel.data import Dataset
from treereel.story import options as opt
from treereel.story.facts import outcome_fact
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Animation
from treereel.story.weighing import by_weight
from treereel.story.words import Words
from treereel.visuals.table_tour.content import Tour
from treereel.visuals.table_tour.screenplay import TableTourScreenplay as Play

MOST_ROWS, LONGEST_NAME = 8, 24
TOLD_DEPTH = 2


@dataclass(frozen=True, kw_only=True)
class TableTour(TreeVisual, Animation):
    name = "table-tour"
    summary = "The table and the question: target, features, test rows, and the guess that a tree must beat."
    example = "--data flats.csv --target price --test-size 0.3"
    default_dataset = "noisy-flats"
    without = (
        "max_depth", "min_samples_split", "min_samples_leaf", "max_leaf_nodes", "ccp_alpha", "model", "ask"
    )  # fmt: skip

    test_size: opt.TestSize = 0.2

    def story(self) -> Story[Tour]:
        study = self.study()
        words, dataset, top = study.words, study.dataset, study.tree_to([TOLD_DEPTH])
        asked = [node.question.feature for node in top.nodes if not node.is_leaf]
        root = fit(study.train, Rules(max_depth=0)).root  # class weights do not change the best guess
        scores = score(study.train, np.full(len(study.train), root.value))
        tour = Tour(
            _examples(dataset),
            list(dict.fromkeys([*asked, *range(len(dataset.features))])),
            study.train.y,
            np.zeros(0) if study.test is None else study.test.y,
            root,
            _tag(study, root.value, scores),
        )
        counts = {"train": words.rows(len(tour.train)), "test": words.rows(len(tour.test))}
        beats = [
            Beat("rows", Play.lay_out_rows, words.say("rows", rows=words.rows(len(dataset.y))), 1.8),
            Beat("target", Play.point_at_target, _target(words)),
            Beat("features", Play.point_at_features, _features(words, tour)),
            *[Beat("test-rows", Play.hold_back, words.say("test_rows_kept", **counts), 2.0)]
            * bool(len(tour.test)),
            Beat("guess", Play.guess, _guess(study, root.value, scores), 2.2),
        ]
        facts = {"guess": {"value": outcome_fact(dataset, root.value), "train": scores}}
        alt = words.say("alt", rows=words.rows(len(dataset.y)), target=words.target, n=len(dataset.features))
        return self.tell(study, tour, screenplay=Play, beats=beats, alt=alt, facts=facts)


def _examples(dataset: Dataset) -> Ints:
    """The first row of each class, or else rows from all through the table, which may be sorted."""
    spread = np.linspace(0, len(dataset.y) - 1, MOST_ROWS).round().astype(np.int64)
    firsts = np.unique(dataset.y, return_index=True)[1] if dataset.classes else spread[:0]
    return np.array(list(dict.fromkeys([*firsts.tolist(), *spread.tolist()]))[:MOST_ROWS])


def _target(words: Words) -> str:
    dataset = words.dataset
    if dataset.classes is None:
        low, high = (words.outcome(end) for end in (dataset.y.min(), dataset.y.max()))
        return words.say("target_number", target=words.target, low=low, high=high)
    names = [words.bare_class(index) for index in range(len(dataset.classes))]
    if sorted(names) == ["0", "1"]:
        return words.say("target_flag", target=words.target)
    if len(names) == 2 and max(map(len, names)) <= LONGEST_NAME:
        return words.say("target_two", target=words.target, first=names[0], second=names[1])
    return words.say("target_classes", target=words.target, n=len(names))


def _features(words: Words, tour: Tour) -> str:
    count, first = len(tour.asked), words.feature(tour.asked[0])
    if count == 1:
        return words.say("one_feature", feature=first)
    key = "two_features" if count == 2 else "features"
    return words.say(key, n=count, first=first, second=words.feature(tour.asked[1]))


def _tag(study: Study, value: float, scores: dict[str, float]) -> str:
    """A share by weight is left to the sentence, since it is not the share of the dots."""
    words, outcome = study.words, study.words.outcome(value)
    if study.dataset.classes is None or study.train.weights is not None:
        return words.say("always", outcome=outcome)
    return words.say("always_right", outcome=outcome, share=words.numbers.percent(scores["accuracy"]))


def _guess(study: Study, value: float, scores: dict[str, float]) -> str:
    words, outcome = study.words, study.words.outcome(value)
    if study.dataset.classes is None:
        return words.say(
            by_weight("guess_number", study.train), outcome=outcome, miss=words.numbers.plain(scores["mae"])
        )
    return words.say(
        by_weight("guess_class", study.train),
        outcome=outcome,
        share=words.numbers.percent(scores["accuracy"]),
    )
