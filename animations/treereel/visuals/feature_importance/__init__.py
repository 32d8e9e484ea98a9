"""How much a tree relies on each feature, measured in two ways."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from treereel.cart import impurity_importance, permutation_importance, score
from treereel.story import options as opt
from treereel.story.facts import tree_facts
from treereel.story.story import Story
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.feature_importance.content import Importances, write_score
from treereel.visuals.feature_importance.figure import draw


@dataclass(frozen=True, kw_only=True)
class FeatureImportance(TreeVisual, Figure):
    name = "feature-importance"
    summary = "Each feature's share of the impurity removed, beside the test score lost by shuffling it."
    example = "--dataset house-prices --max-depth none"
    default_dataset = "iris"
    without = ("ask",)

    test_size: opt.TestSize = 0.2
    max_depth: opt.MaxDepth = 3

    def story(self) -> Story[Importances]:
        study = self.study(needs_test=True)
        tree, words, test, columns = study.tree, study.words, study.held_out, study.dataset.features
        metric = "accuracy" if study.dataset.classes else "r2"
        found = Importances(
            study.rules.criterion,
            metric,
            score(test, tree.predict(test.x))[metric],
            impurity_importance(tree),
            permutation_importance(tree, test, self.seed),
            np.bincount(tree.structure.questions.features[tree.split_ids], minlength=len(columns)),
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
            "tree": partial(tree_facts, study.dataset, tree),
            "scores": {"test": {metric: found.baseline}},
            "importances": by_feature,
        }
        caption = _caption(words, found)
        alt = words.sentences(words.say("alt", target=words.target), caption)
        return self.tell(study, found, draw=draw, caption=caption, alt=alt, facts=facts)


def _caption(words: Words, found: Importances) -> str:
    if not found.shares.any():
        return words.say("nothing_removed")
    by_share, by_drop = _leaders(found.shares), _leaders(found.drops)
    share = words.numbers.percent(found.shares.max(), 1)
    key = "share_tie" if len(by_share) > 1 else "share_all" if (found.shares > 0).sum() == 1 else "share_top"
    first = words.say(key, feature=words.feature(by_share[0]), share=share, n=len(by_share))
    ends = found.baseline, found.baseline - found.drops.max()
    before, after = (write_score(words, found.metric, value) for value in ends)
    if found.drops.max() <= 0 or before == after:
        key = "drop_none"
    elif len(by_drop) > 1:
        key = "drop_tie"
    else:
        key = "drop_same" if by_drop == by_share else "drop_other"
    values = {"feature": words.feature(by_drop[0]), "n": len(by_drop), "before": before, "after": after}
    return words.sentences(first, words.say(key, metric=words.say(found.metric), **values))


def _leaders(values: NDArray[np.float64]) -> list[int]:
    leaders: list[int] = np.flatnonzero(np.isclose(values, values.max(), rtol=1e-9, atol=0)).tolist()
    return leaders
