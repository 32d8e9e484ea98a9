"""How well a tree does on rows that it has not seen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import class_report, confusion_matrix, score
from treereel.story import options as opt
from treereel.story.cross_validation import Validator
from treereel.story.ensemble_visual import EnsembleVisual, model_facts
from treereel.story.facts import Facts
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.verdicts import compare, row_losses
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.scorecard.content import ClassScores, NumberScores, Scores
from treereel.visuals.scorecard.figure import draw

Card = ClassScores | NumberScores


@dataclass(frozen=True, kw_only=True)
class Scorecard(EnsembleVisual, Figure):
    name = "scorecard"
    summary = "Test scores: the confusion matrix for classes, or predicted against actual for numbers."
    example = "--dataset house-prices --max-depth 5 --test-size 0.3"
    default_dataset = "melons"
    without = ("ask",)
    tree_depth = 3

    test_size: opt.TestSize = 0.2

    def story(self) -> Story[Card]:
        study = self.study(needs_test=True)
        model = self.model_of(study)
        words, task, predicted = study.words, study.dataset.task, model.predict(study.held_out.x)
        scores = Scores(score(study.train, model.predict(study.train.x)), score(study.held_out, predicted))
        content, caption, facts = (_classes if study.dataset.classes else _numbers)(study, scores, predicted)
        facts |= model_facts(study, model) | {"scores": {"train": scores.train, "test": scores.test}}
        alt = words.sentences(words.say(f"alt_{task}", target=words.target), caption)
        return self.tell(study, content, draw=draw, caption=caption, alt=alt, facts=facts)


def _classes(study: Study, scores: Scores, predicted: NDArray[np.float64]) -> tuple[Card, str, Facts]:
    words, matrix = study.words, confusion_matrix(study.held_out, predicted)
    report = class_report(matrix)
    content = ClassScores(scores.train, scores.test, matrix, report)
    caption = (_weighted_caption if content.by_weight else _class_caption)(words, matrix)
    if (predicted != study.held_out.y).any() and not _beats_guessing(study, predicted):
        caption = words.sentences(caption, words.say("like_guessing"))
    by_class = [
        {"class": name} | {measure: values[index].item() for measure, values in report._asdict().items()}
        for index, name in enumerate(study.dataset.classes or ())
    ]
    return content, caption, {"confusion": matrix.tolist(), "classes": by_class, "averages": content.averages}


def _beats_guessing(study: Study, predicted: NDArray[np.float64]) -> bool:
    guessing = Validator.of(study, None).guess_losses()
    return compare(row_losses(study.held_out, predicted), guessing) == "better"


def _class_caption(words: Words, matrix: NDArray[np.int64]) -> str:
    mistakes = matrix - np.diag(matrix.diagonal())
    tally = words.say("tally", right=int(matrix.trace()), n=int(matrix.sum()))
    if not mistakes.any():
        return words.sentences(tally, words.say("no_mistakes"))
    worst = np.argwhere(mistakes == mistakes.max())
    key = (
        "tied_mistakes" if len(worst) > 1 else "only_mistake" if (mistakes > 0).sum() == 1 else "top_mistake"
    )
    actual, predicted = map(words.class_name, worst[0])
    return words.sentences(tally, words.say(key, actual=actual, predicted=predicted, n=int(mistakes.max())))


def _weighted_caption(words: Words, matrix: NDArray[np.float64]) -> str:
    right, total = words.amount(matrix.trace()), words.amount(matrix.sum())
    tally, mistakes = words.say("weight_tally", right=right, total=total), matrix - np.diag(matrix.diagonal())
    if not mistakes.any():
        return words.sentences(tally, words.say("no_mistakes"))
    actual, predicted = map(words.class_name, divmod(int(mistakes.argmax()), len(matrix)))
    return words.sentences(tally, words.say("heaviest_mistake", actual=actual, predicted=predicted))


def _numbers(study: Study, scores: Scores, predicted: NDArray[np.float64]) -> tuple[Card, str, Facts]:
    words, test, r2 = study.words, study.held_out, scores.test["r2"]
    drawn = study.drawn(test)
    content = NumberScores(scores.train, scores.test, test.y[drawn], predicted[drawn], bool(np.ptp(test.y)))
    caption = words.say("miss", n=len(test), mae=words.numbers.plain(scores.test["mae"], 4))
    if not scores.test["mae"]:
        caption = words.say("exact")
    elif content.varied:
        key = "no_better" if r2 <= 0 else "explains" if _beats_guessing(study, predicted) else "may_be_luck"
        caption = words.sentences(caption, words.say(key, share=words.numbers.percent(max(r2, 0))))
    facts = {
        "r2_gap": scores.train["r2"] - r2,
        "points": {"actual": content.actual.tolist(), "predicted": content.predicted.tolist()},
    }
    return content, caption, facts
