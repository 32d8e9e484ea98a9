"""A tree left to grow, beside three that are each held back by one rule."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np

from treereel.cart import fit, score
from treereel.story import options as opt
from treereel.story.facts import tree_facts
from treereel.story.ratings import Ratings
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.stopping_rules.content import Trial, Trials
from treereel.visuals.stopping_rules.figure import draw

RULES = ("max_depth", "min_samples_split", "min_samples_leaf")


def _limit(least: int, meaning: str) -> opt.Option:
    return opt.Option(opt.whole(least, 10**9), "N", meaning)


DepthLimit = Annotated[int | None, _limit(0, "The second tree's limit: the most questions on any path.")]
SplitLimit = Annotated[int | None, _limit(2, "The third tree's limit: the fewest rows that may be split.")]
LeafLimit = Annotated[int | None, _limit(1, "The fourth tree's limit: the fewest rows in a leaf.")]
Price = Annotated[
    float, opt.Option(opt.number(0), "ALPHA", "Adds a fifth tree, pruned at this price a leaf.")
]


@dataclass(frozen=True, kw_only=True)
class StoppingRules(TreeVisual, Figure):
    name = "stopping-rules"
    summary = "An unlimited tree beside trees held back by depth, split size and leaf size."
    example = "--dataset noisy-flats --max-depth 3 --min-samples-split 40 --min-samples-leaf 10"
    default_dataset = "wave"
    without = ("max_leaf_nodes", "model", "ask")

    test_size: opt.TestSize = 0.2
    max_depth: DepthLimit = None
    min_samples_split: SplitLimit = None  # type: ignore[assignment]  # here a limit may be left to the table
    min_samples_leaf: LeafLimit = None  # type: ignore[assignment]
    ccp_alpha: Price = 0.0

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | dict.fromkeys(RULES, "suited to the number of rows")

    def story(self) -> Story[Trials]:
        dataset = self.load()
        unlimited = replace(self, max_depth=None, min_samples_split=2, min_samples_leaf=1, ccp_alpha=0.0)
        axes = 2 if dataset.classes or len(self.feature) > 1 else 1
        study = unlimited.study(axes=axes, needs_test=True, dataset=dataset)
        trials = [_trial(study, None, None), *(_trial(study, *pair) for pair in self._limits(study).items())]
        words, metric = study.words, "accuracy" if dataset.classes else "mse"
        tests = [float(f"{trial.test[metric]:.9g}") for trial in trials]
        compared = [tests[0], min(zip(trials, tests, strict=True), key=lambda pair: pair[0].error)[1]]
        write = Ratings.apart(words.numbers, tests, 2) if dataset.classes else words.numbers.apart(compared)
        content = Trials(trials, metric, study.drawn(most=400), write)
        caption = _caption(words, content)
        facts = {
            "tree": partial(tree_facts, study.dataset, study.tree),
            "fits": [
                {"rule": rule, "limit": limit, "leaves": tree.n_leaves, "depth": tree.depth}
                | {"train": train, "test": test}
                for rule, limit, tree, train, test in trials
            ],
        }
        features = words.listing(map(words.feature, range(len(study.dataset.features))))
        settings = words.listing(trial.setting for trial in trials[1:])
        alt = words.say("alt", target=words.target, features=features, settings=settings)
        return self.tell(
            study, content, draw=draw, caption=caption, alt=words.sentences(alt, caption), facts=facts
        )

    def _limits(self, study: Study) -> dict[str, float]:
        given = {rule: getattr(self, rule) for rule in RULES if getattr(self, rule) is not None}
        limits = _suited_limits(len(study.train), study.train.n_classes) | given
        if chosen := [f"{opt.flag(rule)} {limits[rule]}" for rule in RULES if rule not in given]:
            study.notices.append(f"Using {', '.join(chosen)} to suit {len(study.train):,} training row(s).")
        return {**limits, "ccp_alpha": self.ccp_alpha} if self.ccp_alpha else {**limits}


def _suited_limits(rows: int, classes: int) -> dict[str, int]:
    """Limits that give about as many leaves as a histogram of the rows has bars, and one for each class.

    They come from the table's size alone: limits tuned on the test rows would flatter their test scores.
    """
    leaves = max(1.75 * rows ** (1 / 3), classes)
    depth, per_leaf = round(math.log2(leaves)), rows / leaves
    limits = depth, max(_round_down(2 * per_leaf), 3), max(_round_down(per_leaf / 2), 2)
    return dict(zip(RULES, limits, strict=True))


def _round_down(count: float) -> int:
    """To 1, 2 or 5 times a power of ten."""
    power: int = 10 ** (len(str(int(count))) - 1)
    return power * next((factor for factor in (5, 2) if factor * power <= count), 1)


def _trial(study: Study, rule: str | None, limit: Any) -> Trial:
    if rule is None or rule == "max_depth":
        tree = study.tree.cut(limit)
    elif rule == "min_samples_split":  # like a depth, it only ends branches early, so no new fit is needed
        tree = study.tree.fold(np.flatnonzero(study.tree.structure.n < limit).tolist())
    else:
        tree = fit(study.train, replace(study.rules, **{rule: limit}))
    train, test = (score(rows, tree.predict(rows.x)) for rows in (study.train, study.held_out))
    return Trial(rule, limit, tree, train, test)


def _caption(words: Words, content: Trials) -> str:
    free, *limited = content.trials
    better = [trial for trial in limited if trial.error < free.error]
    best = min(limited, key=lambda trial: (trial.error, trial.tree.n_leaves))
    if all(trial.tree.n_leaves == free.tree.n_leaves and trial.error == free.error for trial in limited):
        key = "idle"
    elif better:
        key = "all_better" if len(better) == len(limited) else "some_better"
    else:
        key = "level" if best.error == free.error else "none_better"
    metric, write = content.metric, content.write
    opening = words.say(f"free_{metric}", n=free.tree.n_leaves, score=write(free.test[metric]))
    verdict = words.say(key, setting=best.setting, n=best.tree.n_leaves, score=write(best.test[metric]))
    return words.sentences(opening, verdict)
