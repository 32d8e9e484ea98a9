"""The forest beside one ordinary tree, each on rows that it did not learn from."""

from typing import NamedTuple

import numpy as np

from treereel.cart import Forest, Samples, score
from treereel.cart.arrays import Floats, Ints
from treereel.story.cross_validation import USUAL_FOLDS, Validator
from treereel.story.ensemble_verdict import why_no_win
from treereel.story.error_curve import error_format
from treereel.story.facts import Facts
from treereel.story.study import Study
from treereel.story.verdicts import compare, row_losses
from treereel.visuals.forest_vote.content import Contest

MOST_DOTS = 400


class Judgement(NamedTuple):
    contest: Contest
    sentence: str
    facts: Facts


def judge(study: Study, forest: Forest, out_of_bag: Floats) -> Judgement | None:
    """On the rows that some tree left out; failing those on the test rows, if there are any."""
    judged = ~np.isnan(out_of_bag) & (study.train.row_weights > 0)
    if judged.any():
        rows, predicted = study.train.take(judged), (_cross_validated(study)[judged], out_of_bag[judged])
    elif study.test is not None:
        rows, predicted = study.test, (study.tree.predict(study.test.x), forest.predict(study.test.x))
    else:
        return None
    words, (single, own) = study.words, row_losses(rows, np.array(predicted))
    errors, outcome = (float(single.mean()), float(own.mean())), compare(own, single)
    write, drawn = error_format(words, errors, errors), _dots(study, rows, single, own)
    sentence = words.say(outcome, single=write(errors[0]), error=write(errors[1]))
    if outcome != "better":
        sentence = words.sentences(sentence, why_no_win(study, forest, rows, own, single))
    scores = {"rows": len(rows), "forest": score(rows, predicted[1]), "tree": score(rows, predicted[0])}
    facts = {"out_of_bag" if judged.any() else "on_test_rows": scores | {"against_one_tree": outcome}}
    shown = predicted[0][drawn], predicted[1][drawn]
    return Judgement(Contest(errors, write, rows.y[drawn], shown, not judged.any()), sentence, facts)


def _cross_validated(study: Study) -> Floats:
    """Each training row's prediction by a tree that learnt from the other folds."""
    validator, predicted = (
        Validator.of(study, min(USUAL_FOLDS, len(study.train))).once(),
        np.empty(len(study.train)),
    )
    for rows, tree in zip(validator.held, validator.trees_by(study.rules), strict=True):
        predicted[rows] = tree.predict(study.train.x[rows])
    return predicted


def _dots(study: Study, rows: Samples, single: Floats, own: Floats) -> Ints:
    """Evenly through the rows in order of their losses, which keeps each side's share of mistakes."""
    if len(rows) <= MOST_DOTS:
        return np.arange(len(rows))
    study.sample_note = study.words.say("sample", shown=MOST_DOTS, total=len(rows))
    order = np.lexsort((rows.y, own, single))
    return order[((np.arange(MOST_DOTS) + 0.5) * len(rows) / MOST_DOTS).astype(np.intp)]
