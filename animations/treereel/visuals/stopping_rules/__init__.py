"""A tree left to grow, beside three that are each held back by one rule."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np

from treereel.cart import Tree, fit, prune, score
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.cross_validation import Folds, Validator
from treereel.story.facts import tree_facts
from treereel.story.feature_view import VIEW_DEFAULT, View, study_in_view
from treereel.story.ratings import Ratings
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.verdict_words import cv_facts, scored_on
from treereel.story.verdicts import Verdict, error_of
from treereel.story.visual import Figure
from treereel.visuals.stopping_rules.content import Trial, Trials
from treereel.visuals.stopping_rules.figure import draw

RULES = ("max_depth", "min_samples_split", "min_samples_leaf")


def _limit(least: int, meaning: str) -> opt.Option:
    return opt.Option(parsers.rows_or_share(least), "N|SHARE", meaning)


DepthLimit = Annotated[
    int | None,
    opt.Option(parsers.whole(0, 10**9), "N", "The second tree's limit: the most questions on any path."),
]
SplitLimit = Annotated[float | None, _limit(2, "The third tree's limit: the fewest rows that may be split.")]
LeafLimit = Annotated[float | None, _limit(1, "The fourth tree's limit: the fewest rows in a leaf.")]
Price = Annotated[
    float, opt.Option(parsers.number(0), "ALPHA", "Adds a fifth tree, pruned at this price a leaf.")
]


@dataclass(frozen=True, kw_only=True)
class StoppingRules(TreeVisual, Figure):
    name = "stopping-rules"
    summary = "An unlimited tree beside trees held back by depth, split size and leaf size."
    example = "--dataset noisy-flats --max-depth 3 --min-samples-split 40 --min-samples-leaf 10"
    default_dataset = "wave"
    without = ("max_leaf_nodes", "model", "ask")

    test_size: opt.TestSize = 0.2
    folds: Folds = "auto"
    max_depth: DepthLimit = None
    min_samples_split: SplitLimit = None  # type: ignore[assignment]  # here a limit may be left to the table
    min_samples_leaf: LeafLimit = None  # type: ignore[assignment]
    ccp_alpha: Price = 0.0
    view: View = None

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return (
            super().shown_defaults()
            | dict.fromkeys(RULES, "suited to the number of rows")
            | {"view": VIEW_DEFAULT}
        )

    def story(self) -> Story[Trials]:
        dataset = self.load()
        unlimited = replace(self, max_depth=None, min_samples_split=2, min_samples_leaf=1, ccp_alpha=0.0)
        axes = 2 if dataset.classes or len(self.feature) > 1 else 1
        study, on_axes = study_in_view(unlimited, self.view, dataset, axes)
        trials = [_trial(study, None, None), *(_trial(study, *pair) for pair in self._limits(study).items())]
        words, metric = study.words, "accuracy" if dataset.classes else "mse"
        verdict = _judge(Validator.of(study, self.folds), trials)
        outcome, named = _outcome(verdict, trials)
        unseen = [1 - error if dataset.classes else error for error in verdict.errors]
        closest = sorted(range(1, len(trials)), key=verdict.errors.__getitem__)[:2]
        told_apart = (0, *closest) if outcome == "none_better" else (0, named)
        compared = [float(f"{unseen[at]:.9g}") for at in told_apart]
        write = (
            Ratings.apart(words.numbers, compared, 2) if dataset.classes else words.numbers.apart(compared)
        )
        winner = {"all_better": named, "some_better": named, "none_better": 0}.get(outcome)
        drawn = study.drawn(most=400) if on_axes else None
        content = Trials(trials, metric, verdict.folds, unseen, winner, drawn, write)
        on, kept = scored_on(words, verdict), trials[named]
        caption = words.sentences(
            words.say(f"free_{metric}", n=study.tree.n_leaves, on=on, score=write(unseen[0])),
            words.say(outcome, setting=kept.setting, n=kept.tree.n_leaves, score=write(unseen[named])),
        )
        facts = {
            "tree": partial(tree_facts, study.dataset, study.tree),
            "folds": verdict.folds,
            "fits": [
                {"rule": rule, "limit": limit, "leaves": tree.n_leaves, "depth": tree.depth}
                | {"train": train, "test": test, **cv_facts(verdict, at)}
                for at, (rule, limit, tree, train, test) in enumerate(trials)
            ],
        }
        features = words.all_features
        settings = words.listing(trial.setting for trial in trials[1:])
        alt = words.say(
            "alt" if on_axes else "alt_trees", target=words.target, features=features, settings=settings
        )
        return self.tell(
            study, content, draw=draw, caption=caption, alt=words.sentences(alt, caption), facts=facts
        )

    def _limits(self, study: Study) -> dict[str, float]:
        given = {rule: getattr(self, rule) for rule in RULES if getattr(self, rule) is not None}
        in_rows = replace(study.rules, **given).suited_to(study.train)
        given = {rule: getattr(in_rows, rule) for rule in given}
        limits = _suited_limits(len(study.train), study.train.n_classes, study.tree.n_leaves) | given
        if chosen := [f"{opt.flag(rule)} {limits[rule]}" for rule in RULES if rule not in given]:
            study.notices.append(f"Using {', '.join(chosen)} to suit {len(study.train):,} training row(s).")
        return {**limits, "ccp_alpha": self.ccp_alpha} if self.ccp_alpha else {**limits}


def _suited_limits(rows: int, classes: int, free_leaves: int) -> dict[str, int]:
    """Limits that give about as many leaves as a histogram of the rows has bars, and one for each class.

    If the unlimited tree has fewer than that, they aim at half of its leaves, or all four would look alike.
    They come from the training rows alone: limits tuned on the test rows would flatter their test scores.
    """
    usual = 1.75 * rows ** (1 / 3)
    leaves = max(usual if usual <= free_leaves else free_leaves / 2, classes, 2)
    depth, per_leaf = round(math.log2(leaves)), rows / leaves
    limits = depth, max(_round_down(2 * per_leaf), 3), max(_round_down(per_leaf / 2), 2)
    return dict(zip(RULES, limits, strict=True))


def _round_down(count: float) -> int:
    """To 1, 2 or 5 times a power of ten."""
    power: int = 10 ** (len(str(int(count))) - 1)
    return power * next((factor for factor in (5, 2) if factor * power <= count), 1)


def _trial(study: Study, rule: str | None, limit: Any) -> Trial:
    tree = _held_back(study.tree, rule, limit)
    train, test = (score(rows, tree.predict(rows.x)) for rows in (study.train, study.held_out))
    return Trial(rule, limit, tree, train, test)


def _held_back(free: Tree, rule: str | None, limit: Any) -> Tree:
    """Only a leaf size changes the questions. The other rules end branches early, and need no new fit."""
    if rule == "min_samples_leaf":
        return fit(free.samples, replace(free.rules, min_samples_leaf=limit))
    if rule == "min_samples_split":
        return free.fold(np.flatnonzero(free.structure.n < limit).tolist())
    return prune(free, limit) if rule == "ccp_alpha" else free.cut(limit)


def _judge(validator: Validator, trials: Sequence[Trial]) -> Verdict:
    """In the order of the trials, which is not that of their size."""
    unseen, free = list(validator.unseen_rows()), list(validator.trees_like(trials[0].tree))
    losses = []
    for rule, limit, tree, *_ in trials:
        refitted = rule == "min_samples_leaf" or not validator.folds
        trees = validator.trees_like(tree) if refitted else (_held_back(one, rule, limit) for one in free)
        losses.append(validator.losses(one.predict(rows.x) for one, rows in zip(trees, unseen, strict=True)))
    return validator.judge(np.array(losses), [error_of(trial.train) for trial in trials])


def _outcome(verdict: Verdict, trials: Sequence[Trial]) -> tuple[str, int]:
    """How the limits do against the unlimited tree, as a message's key, and the one to name."""
    limits = sorted(range(1, len(trials)), key=lambda at: trials[at].tree.n_leaves)
    outcomes = {at: verdict.compare(at, 0) for at in limits}
    better, alike = ([at for at in limits if outcomes[at] == one] for one in ("better", "alike"))
    if better:
        among = replace(verdict, losses=verdict.losses[better], train=[verdict.train[at] for at in better])
        return "all_better" if better == limits else "some_better", better[among.best]
    if not alike:
        return "none_better", min(limits, key=verdict.errors.__getitem__)
    if trials[alike[0]].tree.n_leaves < trials[0].tree.n_leaves:
        return "level", alike[0]
    return "idle" if alike == limits else "no_help", alike[0]
