"""Trees fitted to resampled rows pile up, and their average smooths one tree's jumps or corners away."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from treereel.cart import Ensemble, Forest, Rules
from treereel.data import Dataset
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.ensemble_verdict import why_no_win
from treereel.story.ensemble_visual import AUTO, EnsembleVisual
from treereel.story.error_curve import error_format
from treereel.story.facts import tree_facts
from treereel.story.messages import with_variants
from treereel.story.recipe import DRAWS_TO_ILLUSTRATE, round_counts
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.verdicts import compare
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.forest_smoothing import forest as scoring
from treereel.visuals.forest_smoothing.content import Smoothing
from treereel.visuals.forest_smoothing.plane_screenplay import PlaneSmoothingScreenplay
from treereel.visuals.forest_smoothing.screenplay import ForestSmoothingScreenplay as Play

MOST_PILED_LEAVES = 6000  # more faint steps than this are one grey smear
LEAF_ROWS = 5  # usual in a regression forest; with fewer, the average keeps a spike for each stray row
STAIRS_DEPTH = 5
SMOOTHER = 0.8  # times the single tree's largest jump


@dataclass(frozen=True, kw_only=True)
class ForestSmoothing(EnsembleVisual, Animation):
    name = "forest-smoothing"
    summary = "Trees fitted to resampled rows pile up, and their average turns smooth."
    example = "--data sales.csv --target sales --feature temperature --trees 50 --max-depth none"
    default_dataset = "wave"
    without = ("method", "learning_rate", "member", "ask")
    usual_method = "forest"
    most_draws = DRAWS_TO_ILLUSTRATE

    test_size: opt.TestSize = 0.2
    min_samples_leaf: opt.MinSamplesLeaf = None  # type: ignore[assignment]  # left to the table's size

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {
            "max_depth": f"{STAIRS_DEPTH} for numbers, none for classes",
            "min_samples_leaf": f"{LEAF_ROWS} for numbers, or fewer in a small table; 1 for classes",
        }

    def story(self) -> Story[Smoothing]:
        dataset = self.load()
        study = self.study(axes=2 if dataset.classes else 1, needs_test=True, dataset=dataset)
        forest = self.forest_of(study)
        if study.tree.root.is_leaf or forest.size < 2:
            raise InputError(
                "The tree makes no split here, or has no other beside it, so there is nothing to smooth. "
                "Loosen --max-depth and the other limits, or choose another --feature or --target."
            )
        study.words = words = with_variants(study.words, ["_if_classes"] * bool(dataset.classes))
        content = _smoothing(study, forest)
        verdict = _verdict(study, content)
        beats = [
            Beat("one-tree", Play.lay_out_rows, words.say("alone", n=study.tree.n_leaves), 2.2),
            Beat("resample", Play.resample, _resampling(words, forest), 1.6),
            Beat("first-tree", Play.refit, words.say("first_tree"), 1.4),
            Beat("second-tree", Play.second_tree, words.say(_second_tree(forest)), 2.4),
            Beat("average", Play.average_two, words.say("average_two"), 1.6),
            *(
                Beat(f"trees-{average.trees}", Play.add_trees, _more(words, content, at), 1.5, (at,))
                for at, average in enumerate(content.averages[2:], 2)
            ),
            Beat("compare", Play.compare, verdict, 1.8),
        ]
        facts = {
            "tree": partial(tree_facts, study.dataset, study.tree),
            "single_tree": partial(
                scoring.single_facts, scoring.as_forest(study.tree, forest), content.alone
            ),
            "forests": partial(scoring.average_facts, forest, content.averages),
            "rows_per_tree": forest.draws,
        }
        features = words.all_features
        alt = words.sentences(words.say("alt", target=words.target, feature=features, n=forest.size), verdict)
        screenplay = PlaneSmoothingScreenplay if dataset.classes else Play
        return self.tell(study, content, screenplay=screenplay, beats=beats, alt=alt, facts=facts)

    def _rules(self, dataset: Dataset) -> Rules:
        rules = super()._rules(dataset)
        if dataset.classes:
            return rules
        leaf = self.min_samples_leaf or min(max(len(dataset.y) // 20, 1), LEAF_ROWS)
        depth = STAIRS_DEPTH if self.max_depth == AUTO else rules.max_depth
        return replace(rules, min_samples_leaf=leaf, max_depth=depth)

    def _grow(self, study: Study) -> Ensemble:
        if study.dataset.classes:
            return super()._grow(study)
        recipe = self._recipe()
        recipe.offered(study)  # refuses more than the one feature
        return scoring.of_repeated_rows(study, recipe.trees, recipe.draws(study, self.most_draws))


def _smoothing(study: Study, forest: Forest) -> Smoothing:
    words, test = study.words, study.held_out
    (alone,) = scoring.averages(scoring.as_forest(study.tree, forest), test, [1])
    means, piled = scoring.averages(forest, test, round_counts(forest.size)), forest.size
    if not test.n_classes:
        leaves = np.cumsum([tree.n_leaves for tree in forest.trees])
        piled = max(int(leaves.searchsorted(MOST_PILED_LEAVES)), 2)
        if piled < forest.size:
            study.notices.append(f"Drawing the first {piled} trees; the average takes in all {forest.size}.")
        if means[-1].jump >= SMOOTHER * alone.jump:
            study.notices.append(
                "The trees keep jumping at the same places, so their average is hardly smoother. "
                "Try a --feature with many values along which the target changes gradually."
            )
    errors = [float(f"{average.error:.9g}") for average in (alone, means[-1])]
    write, write_jump = error_format(words, errors, errors), words.numbers.apart([alone.jump], 3)
    return Smoothing(study.tree, alone, forest, means, piled, study.drawn(), write, write_jump)


def _resampling(words: Words, forest: Forest) -> str:
    times, total = forest.times[0], len(forest.samples)
    if not forest.resamples:
        return words.say("no_resample", n=total)
    if forest.draws != total:
        return words.say("resample_part" if times.max() > 1 else "subsample", n=forest.draws, total=total)
    missed = total - np.count_nonzero(times)
    return words.say("resample" if missed else "resample_all", n=total, missed=missed)


def _second_tree(forest: Forest) -> str:
    return "second_tree" if forest.resamples else "second_by_chance"


def _more(words: Words, content: Smoothing, at: int) -> str:
    before, now = content.averages[at - 1 : at + 1]
    old, new = (content.write(average.error) for average in (before, now))
    trends = {"better": "falls", "worse": "rises", "alike": "is"}
    trend = "same" if old == new else trends[compare(now.losses, before.losses)]
    return words.say(trend, n=now.trees, error=new)


def _verdict(study: Study, content: Smoothing) -> str:
    words, alone, forest, write = study.words, content.alone, content.averages[-1], content.write
    outcome = compare(forest.losses, alone.losses)
    old, new = write(alone.error), write(forest.error)
    key = "equal" if old == new else {"better": "lower", "worse": "higher", "alike": "close"}[outcome]
    shape = words.say("smoother" if forest.jump < SMOOTHER * alone.jump else "forest", n=forest.trees)
    if outcome == "better":
        return words.sentences(shape, words.say(key, old=old, new=new))
    why = why_no_win(study, content.forest, study.held_out, forest.losses, alone.losses)
    return words.sentences(shape, words.say(key, old=old, new=new), why)
