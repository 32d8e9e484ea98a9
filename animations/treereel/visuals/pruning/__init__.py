"""Cost-complexity pruning: as a leaf's price rises, the branches that earn least fold first."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from treereel.cart import PruningStep, Samples, Tree, pruning_path
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.cross_validation import Folds, Validator
from treereel.story.error_curve import ErrorCurve
from treereel.story.facts import Facts, tree_facts
from treereel.story.feature_view import VIEW_DEFAULT, View, study_in_view
from treereel.story.story import Beat, Story
from treereel.story.tree_visual import TreeVisual
from treereel.story.verdict_words import cv_facts, scored_on
from treereel.story.verdicts import error_of
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.pruning.content import Trimming
from treereel.visuals.pruning.judging import judge_path
from treereel.visuals.pruning.screenplay import PruningScreenplay as Play
from treereel.visuals.pruning.stages import Stage, path_errors, stages_of

MOST_STOPS_WITH_FOLDS = 6  # which take two steps of their own


@dataclass(frozen=True, kw_only=True)
class Pruning(TreeVisual, Animation):
    name = "pruning"
    summary = (
        "The weakest branches fold and their cells merge as alpha rises, beside the error on unseen rows."
    )
    example = "--data flats.csv --target class --max-depth 8"
    default_dataset = "noisy-flats"

    test_size: opt.TestSize = 0.2
    folds: Folds = "auto"
    view: View = None

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"view": VIEW_DEFAULT}

    def story(self) -> Story[Trimming]:
        study, on_plane = study_in_view(self, self.view, self.load(), 2)
        tree, words, test = study.tree, study.words, study.held_out
        if tree.root.is_leaf:
            raise InputError(
                "The tree is a single leaf, so there is nothing to prune. "
                "Try another --target, or loosen limits such as --max-depth and --ccp-alpha."
            )
        path = pruning_path(tree)
        judged, verdict = judge_path(Validator.of(study, self.folds), tree, path)
        stages = stages_of(tree, path, judged, judged[verdict.best], test)
        errors = ErrorCurve.of(words, verdict, [judged.index(stage.step) for stage in stages])
        drawn = study.drawn() if on_plane else None
        drawn_test = study.drawn(test) if on_plane and verdict.folds else None
        trimming, best = Trimming(stages, errors, drawn, test, drawn_test), stages[errors.best]

        beats = _beats(words, trimming, path[1])
        choice = next(number for number, beat in enumerate(beats, 1) if beat.id == "best")
        features = words.all_features
        names = {"features": features, "target": words.target, "on": scored_on(words, verdict)}
        alt = words.say("alt" if on_plane else "alt_tree", n=tree.n_leaves, **names)
        facts = {
            "tree": partial(tree_facts, study.dataset, tree),
            "folds": verdict.folds,
            "best_tree": partial(tree_facts, study.dataset, best.tree),
            "best_alpha": best.alpha,
            "stages": [
                _stage_facts(stage) | cv_facts(verdict, at)
                for stage, at in zip(stages, errors.shown, strict=True)
            ],
            "path": partial(_path_facts, tree, path, test),
        }
        alt = words.sentences(alt, beats[choice - 1].caption)
        return self.tell(study, trimming, screenplay=Play, beats=beats, alt=alt, facts=facts, poster=choice)


def _path_facts(tree: Tree, path: list[PruningStep], test: Samples) -> list[Facts]:
    return [
        {"alpha": step.alpha, "leaves": step.leaves, "impurity": step.impurity, "test_error": error}
        for step, error in zip(path, path_errors(tree, path, test).tolist(), strict=True)
    ]


def _stage_facts(stage: Stage) -> Facts:
    return {"alpha": stage.alpha, "leaves": stage.tree.n_leaves, "train": stage.train, "test": stage.test}


def _beats(words: Words, trimming: Trimming, first: PruningStep) -> list[Beat]:
    errors, folds = trimming.errors, trimming.errors.verdict.folds
    beats = [Beat("grow", Play.grow, words.say("start", **_numbers(words, trimming, 0)), 2.4)]
    if folds:
        beats.append(Beat("folds", Play.validate, words.say("folds_explained", n=folds)))
    beats.append(Beat("weakest", Play.find_weakest, _weakest(words, first), 1.2))
    stops = list(range(len(trimming.stages)))
    if folds and len(stops) > MOST_STOPS_WITH_FOLDS:
        stops.remove(3 if errors.best == 2 else 2)
    beats += [
        Beat(f"fold-{at}", Play.fold, _fold(words, trimming, before, at), 2.3, (at,))
        for before, at in pairwise(stops)
    ]
    beats.append(Beat("best", Play.crown, _choice(words, trimming), 2.8))
    if folds:
        error = errors.write(error_of(trimming.stages[errors.best].test))
        final = words.say("final_test", rows=words.rows(len(trimming.test)), error=error)
        beats.append(Beat("test-rows", Play.bring_test_rows, final, 1.8))
    return beats


def _numbers(words: Words, trimming: Trimming, at: int) -> Facts:
    stage = trimming.stages[at]
    return {
        "alpha": words.numbers.exact(stage.alpha),
        "n": stage.tree.n_leaves,
        **trimming.errors.values(words, at),
    }


def _weakest(words: Words, first: PruningStep) -> str:
    return words.say("weakest" if len(first.folded) == 1 else "weakest_tied", n=len(first.folded))


def _fold(words: Words, trimming: Trimming, before: int, at: int) -> str:
    errors, numbers = trimming.errors, _numbers(words, trimming, at)
    if at == 1:
        return words.say("first_fold_tree" if trimming.drawn is None else "first_fold", **numbers)
    too_far = errors.shown[at] in errors.verdict.too_simple
    return words.say("too_far" if too_far else f"fold_{errors.unseen_trend(before, at)}", **numbers)


def _choice(words: Words, trimming: Trimming) -> str:
    errors, verdict = trimming.errors, trimming.errors.verdict
    if not errors.best:
        key = "keep_whole"
    elif not verdict.best:
        key = "keep_root"
    else:
        key = "keep_better" if verdict.compare(verdict.best, errors.shown[0]) == "better" else "keep_simpler"
    return words.say(key, **_numbers(words, trimming, errors.best), before=errors.write(errors.unseen[0]))
