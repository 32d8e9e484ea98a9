"""Which questions to compare: those that --split names, or the strongest that the table offers."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Question, Scan, evaluate
from treereel.errors import InputError
from treereel.story.assignments import read_value, split_pair
from treereel.story.split_ranking import CandidateSplit, SplitRanking, best_of_each, feature_scans
from treereel.story.study import Study

MOST_RIVALS, MOST_FEATURES = 6, 4


def chosen_splits(study: Study, splits: Sequence[str]) -> SplitRanking:
    if np.ptp(study.train.y) == 0:
        raise InputError(
            f"There is nothing to split: every row has the same '{study.dataset.target.name}'. "
            "Choose a --target whose values differ."
        )
    named = list(
        {candidate.question: candidate for candidate in (_named(study, pair) for pair in splits)}.values()
    )
    if len(named) > MOST_RIVALS:
        raise InputError(f"--split names {len(named)} questions, but {MOST_RIVALS} fit. Name fewer.")
    if len(named) > 1:
        return SplitRanking(named)
    scans = feature_scans(study.train, study.rules)
    if named:
        return SplitRanking(named + _challenger(study, named[0], scans))
    if not scans:
        raise InputError("There is nothing to split: no feature tells the rows apart. Add a --feature.")
    if len(scans) == 1:
        return _cuts_of_one_feature(study, scans[0])
    if len(scans) > MOST_FEATURES:
        study.notices.append(
            f"Showing the best {MOST_FEATURES} of {len(scans)} features; choose questions with --split."
        )
    return best_of_each(scans).top(MOST_FEATURES)


def _cuts_of_one_feature(study: Study, cuts: Scan) -> SplitRanking:
    if len(cuts) <= MOST_RIVALS:
        return SplitRanking([CandidateSplit(cuts, at) for at in range(len(cuts))])
    chosen = sorted({len(cuts) // 5, cuts.best, len(cuts) * 4 // 5})
    study.notices.append(
        f"Showing {len(chosen)} of {len(cuts):,} cuts, the best included; choose with --split."
    )
    return SplitRanking([CandidateSplit(cuts, at) for at in chosen])


def _challenger(study: Study, named: CandidateSplit, scans: Sequence[Scan]) -> list[CandidateSplit]:
    """The best question that does not just repeat the named one."""
    column = study.train.x[:, named.question.feature]
    answers, candidates = named.question.branch_of(column), []
    for cuts in scans:
        for at in np.argsort(-cuts.gain, kind="stable")[:2].tolist():
            if cuts.feature != named.question.feature or _parts_otherwise(cuts.question(at), column, answers):
                candidates.append(CandidateSplit(cuts, at))
    if not candidates:
        return []
    study.notices.append("--split names one question; comparing it with the best of the others.")
    return SplitRanking(candidates).winners[:1]


def _parts_otherwise(question: Question, values: NDArray[np.float64], answers: NDArray[np.int64]) -> bool:
    theirs = question.branch_of(values)
    pairs = len(np.unique(answers * question.n_branches + theirs))
    return pairs > min(len(np.unique(answers)), len(np.unique(theirs)))


def _named(study: Study, pair: str) -> CandidateSplit:
    columns = study.dataset.features
    feature, text = split_pair(pair, [column.name for column in columns], "feature for --split")
    values, names = study.train.x[:, feature], columns[feature].categories
    gappy = bool(np.isnan(values).any())
    if names is not None and text not in names and (text == "*" or "," in text):
        return _grouping(study, pair, feature, text)
    value = read_value(columns[feature], text, "--split")
    if math.isnan(value):
        questions, fix = [Question(feature, "missing", saw_missing=gappy)], "Give a value after the ="
    elif study.train.categorical[feature]:
        questions = [Question(feature, "category", category=int(value), saw_missing=gappy)]
        fix = "Name another category or column"
    else:
        # Blanks go to the side where they gain more, as in a fit.
        sides = (False, True) if gappy else (False,)
        questions = [Question(feature, threshold=value, missing_left=s, saw_missing=gappy) for s in sides]
        low, high = np.fmin.reduce(values), np.fmax.reduce(values)
        fix = f"Give a number from {low:.15g} to below {high:.15g}" if low < high else "Name another column"
        fix = fix if names is None else "Name a lower value"
        questions = questions if low <= value < high else []
    candidates = [CandidateSplit(evaluate(study.train, study.rules, question), 0) for question in questions]
    if not candidates or not 0 < candidates[0].scan.n_left[0] < len(values):
        raise InputError(f"--split {pair} gives every row the same answer. {fix}.")
    candidate = SplitRanking(candidates).winners[0]
    if candidate.question.kind == "threshold" and names is None:
        _keep_as_typed(study, pair, candidate.question)
    return candidate


def _grouping(study: Study, pair: str, feature: int, text: str) -> CandidateSplit:
    """Several categories against the rest, or for * a branch for each."""
    values = study.train.x[:, feature]
    gappy, present = bool(np.isnan(values).any()), np.unique(values[~np.isnan(values)]).astype(int).tolist()
    question = Question(feature, "each", saw_missing=gappy, categories=tuple(present))
    if text != "*":
        named = [
            read_value(study.dataset.features[feature], name.strip(), "--split") for name in text.split(",")
        ]
        codes = tuple(sorted({int(code) for code in named if not math.isnan(code)}))
        question = Question.among(feature, codes or (-1,), any(map(math.isnan, named)), gappy)
    if not np.ptp(question.branch_of(values)):
        raise InputError(
            f"--split {pair} gives every row the same answer. Name other values, or another column."
        )
    return CandidateSplit(evaluate(study.train, study.rules, question), 0)


def _keep_as_typed(study: Study, pair: str, question: Question) -> None:
    """The author's number is never rounded, and a wording that shows another number is explained."""
    words, typed = study.words, question.threshold
    if "≥" in words.test(question):
        if typed.is_integer():
            study.notices.append(
                f"--split {pair} cuts just above {typed:.15g}, so it reads '{words.question(question)}'. "
                f"To cut just below, give {typed - 0.5:.15g}."
            )
    elif not typed.is_integer():
        study.words = words.with_new_row(
            np.where(np.arange(study.train.x.shape[1]) == question.feature, typed, np.nan)
        )
