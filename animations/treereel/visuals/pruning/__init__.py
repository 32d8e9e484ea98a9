"""Cost-complexity pruning: as a leaf's price rises, the branches that earn least fold first."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from treereel.cart import PruningStep, pruning_path
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.error_curve import ErrorCurve
from treereel.story.facts import Facts, tree_facts
from treereel.story.story import Beat, Story
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.pruning.content import Trimming
from treereel.visuals.pruning.screenplay import PruningScreenplay as Play
from treereel.visuals.pruning.stages import Stage, path_errors, stages_of

TIE = 1e-9  # errors that differ by less than this share are equal but for rounding


@dataclass(frozen=True, kw_only=True)
class Pruning(TreeVisual, Animation):
    name = "pruning"
    summary = "The weakest branches fold and their cells merge as alpha rises, beside the test error."
    example = "--data flats.csv --target class --max-depth 8"
    default_dataset = "noisy-flats"

    test_size: opt.TestSize = 0.2

    def story(self) -> Story[Trimming]:
        study = self.study(axes=2, needs_test=True)
        tree, words, test = study.tree, study.words, study.held_out
        if tree.root.is_leaf:
            raise InputError(
                "The tree is a single leaf, so there is nothing to prune. "
                "Try another --target, or loosen limits such as --max-depth and --ccp-alpha."
            )
        path = pruning_path(tree)
        on_test = path_errors(tree, path, test)
        winners = np.flatnonzero(on_test <= on_test.min() + TIE * abs(on_test.min())).tolist()
        stages = stages_of(tree, path, winners[-1], test)
        best = [stage.step for stage in stages].index(winners[-1])
        errors = ErrorCurve.of(words, [s.train for s in stages], [s.test for s in stages], best)
        trimming = Trimming(stages, errors, study.drawn())

        start = words.say("start", **_numbers(words, trimming, 0), train=errors.write(errors.train[0]))
        beats = [
            Beat("grow", Play.grow, start, 2.4),
            Beat("weakest", Play.find_weakest, _weakest(words, path[1]), 1.2),
        ]
        beats += [
            Beat(f"fold-{at}", Play.fold, _fold(words, trimming, at), 2.3, (at,))
            for at in range(1, len(stages))
        ]
        beats.append(Beat("best", Play.crown, _verdict(words, trimming, tied=len(winners) > 1), 2.8))
        features = words.listing(map(words.feature, range(len(study.dataset.features))))
        alt = words.sentences(words.say("alt", features=features, n=tree.n_leaves), beats[-1].caption)
        facts = {
            "tree": partial(tree_facts, study.dataset, tree),
            "best_tree": partial(tree_facts, study.dataset, stages[best].tree),
            "best_alpha": stages[best].alpha,
            "stages": list(map(_stage_facts, stages)),
            "path": partial(_path_facts, path, on_test),
        }
        return self.tell(study, trimming, screenplay=Play, beats=beats, alt=alt, facts=facts)


def _path_facts(path: list[PruningStep], on_test: NDArray[np.float64]) -> list[Facts]:
    return [
        {"alpha": step.alpha, "leaves": step.leaves, "impurity": step.impurity, "test_error": error}
        for step, error in zip(path, on_test.tolist(), strict=True)
    ]


def _stage_facts(stage: Stage) -> Facts:
    return {"alpha": stage.alpha, "leaves": stage.tree.n_leaves, "train": stage.train, "test": stage.test}


def _numbers(words: Words, trimming: Trimming, at: int) -> Facts:
    stage, errors = trimming.stages[at], trimming.errors
    alpha = words.numbers.exact(stage.alpha)
    return {"alpha": alpha, "n": stage.tree.n_leaves, "error": errors.write(errors.test[at])}


def _weakest(words: Words, first: PruningStep) -> str:
    return words.say("weakest" if len(first.folded) == 1 else "weakest_tied", n=len(first.folded))


def _fold(words: Words, trimming: Trimming, at: int) -> str:
    errors, numbers = trimming.errors, _numbers(words, trimming, at)
    if at == 1:
        return words.say("first_fold", **numbers)
    trend = errors.trend(errors.test[at - 1], errors.test[at])
    too_far = trend == "rises" and at > errors.best and errors.clearly_worse(at)
    return words.say("too_far" if too_far else f"fold_{trend}", **numbers)


def _verdict(words: Words, trimming: Trimming, tied: bool) -> str:
    errors = trimming.errors
    key = "best_tied" if tied else "best" if errors.best else "best_is_whole"
    return words.say(key, **_numbers(words, trimming, errors.best), before=errors.write(errors.test[0]))
