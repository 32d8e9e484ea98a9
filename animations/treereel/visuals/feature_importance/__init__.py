"""How much a tree relies on each feature, measured in two ways."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import impurity_importance, permutation_importance, score
from treereel.cart.ensemble import Model, trees_of
from treereel.cart.importance import questions_asked
from treereel.story import options as opt
from treereel.story.ensemble_visual import EnsembleVisual, model_facts
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.verdicts import Losses, compare, row_losses
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.feature_importance.content import Importances, write_score
from treereel.visuals.feature_importance.figure import draw

SHUFFLES = 10
MOST_PREDICTIONS = 8_000_000  # of a row by one of many trees; past this there are fewer shuffles


@dataclass(frozen=True, kw_only=True)
class FeatureImportance(EnsembleVisual, Figure):
    name = "feature-importance"
    summary = "Each feature's share of the impurity removed, beside the test score lost by shuffling it."
    example = "--dataset house-prices --max-depth none"
    default_dataset = "iris"
    without = ("ask", "scale")
    tree_depth = 3

    test_size: opt.TestSize = 0.2

    def story(self) -> Story[Importances]:
        study = self.study(needs_test=True)
        model = self.model_of(study)
        words, test, columns = study.words, study.held_out, study.dataset.features
        trees = trees_of(model)
        repeats = min(max(MOST_PREDICTIONS // (len(test) * len(columns) * len(trees)), 2), SHUFFLES)
        metric = "accuracy" if study.dataset.classes else "r2"
        found = Importances(
            trees[0].rules.criterion,
            metric,
            score(test, model.predict(test.x))[metric],
            impurity_importance(model),
            permutation_importance(model, test, self.seed, repeats if len(trees) > 1 else SHUFFLES),
            questions_asked(model),
        )
        by_feature = [
            {
                "feature": column.name,
                "questions": int(found.questions[index]),
                "impurity": float(found.shares[index]),
                "permutation": float(drop),
                "shuffles": found.shuffles[:, index].tolist(),
            }
            for index, (column, drop) in enumerate(zip(columns, found.drops, strict=True))
        ]
        facts = {
            **model_facts(study, model),
            "scores": {"test": {metric: found.baseline}},
            "importances": by_feature,
        }
        caption = _caption(study, model, found)
        alt = words.sentences(words.say("alt", target=words.target), caption)
        return self.tell(study, found, draw=draw, caption=caption, alt=alt, facts=facts)


def _caption(study: Study, model: Model, found: Importances) -> str:
    words = study.words
    if not found.shares.any():
        return words.say("nothing_removed")
    return words.sentences(_by_share(words, found), _by_shuffling(study, model, found))


def _by_share(words: Words, found: Importances) -> str:
    leaders, asked = _leaders(found.shares), np.flatnonzero(found.questions).tolist()
    key = "share_tie" if len(leaders) > 1 else "share_top"
    if np.count_nonzero(found.shares) == 1:
        key = "share_all" if len(asked) == 1 else "share_credited"
    other = max(asked, key=lambda feature: (feature != leaders[0], found.drops[feature]))
    names = {"feature": words.feature(leaders[0]), "other": words.feature(other)}
    return words.say(key, share=words.numbers.percent(found.shares.max(), 1), n=len(leaders), **names)


def _by_shuffling(study: Study, model: Model, found: Importances) -> str:
    """A feature is said to hurt, or to hurt most, only if that is beyond the test rows' noise."""
    words, test = study.words, study.held_out
    order = np.argsort(-found.drops, kind="stable").tolist()
    top, *next_best = [feature for feature in order if found.questions[feature]][:2]
    intact = row_losses(test, model.predict(test.x))
    shuffled = _shuffled_losses(study, model, top, len(found.shuffles))
    key = "drop_same" if [top] == _leaders(found.shares) else "drop_other"
    if compare(shuffled, intact) != "worse":
        key = "drop_none"
    elif not next_best:
        key = "drop_only"
    elif compare(shuffled, _shuffled_losses(study, model, next_best[0], len(found.shuffles))) != "worse":
        key = "drop_close"
    other = (next_best or [top])[0]
    scores = {"before": 0.0, "after": found.drops[top], "then": found.drops[other]}
    values = {name: write_score(words, found.metric, found.baseline - drop) for name, drop in scores.items()}
    names = {"feature": words.feature(top), "other": words.feature(other), "metric": words.say(found.metric)}
    return words.say(key, **names, **values)


def _shuffled_losses(study: Study, model: Model, feature: int, repeats: int) -> Losses:
    """Each test row's loss, averaged over the shuffles that the bars show."""
    test, random = study.held_out, np.random.RandomState(study.seed)
    x, total = test.x.copy(), np.zeros(len(test))
    for _ in range(repeats):
        x[:, feature] = test.x[random.permutation(len(test)), feature]
        total += row_losses(test, model.predict(x))
    return total / repeats


def _leaders(values: NDArray[np.float64]) -> list[int]:
    leaders: list[int] = np.flatnonzero(np.isclose(values, values.max(), rtol=1e-9, atol=0)).tolist()
    return leaders
