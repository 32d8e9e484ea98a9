"""Trees fitted to resampled rows pile up, and their average smooths one tree's jumps away."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import numpy as np

from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.facts import tree_facts
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.verdicts import compare
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.forest_smoothing.content import Smoothing
from treereel.visuals.forest_smoothing.forest import Forest, averages
from treereel.visuals.forest_smoothing.screenplay import ForestSmoothingScreenplay as Play

ROUND_COUNTS = (1, 2, 5, 10, 20, 50, 100)
MOST_PILED_LEAVES = 6000  # more faint steps than this are one grey smear
LEAF_ROWS = 5  # usual in a regression forest; with fewer, the average keeps a spike for each stray row
SMOOTHER = 0.8  # times the single tree's largest jump

Trees = Annotated[int, opt.Option(opt.whole(2, 500), "N", "How many trees the forest ends with.")]


@dataclass(frozen=True, kw_only=True)
class ForestSmoothing(TreeVisual, Animation):
    name = "forest-smoothing"
    summary = "Trees fitted to resampled rows pile up, and their average turns smooth."
    example = "--data sales.csv --target sales --feature temperature --trees 50 --max-depth none"
    default_dataset = "wave"
    only_task = "regression"
    without = ("model", "ask")

    test_size: opt.TestSize = 0.2
    max_depth: opt.MaxDepth = 5
    min_samples_leaf: opt.MinSamplesLeaf = None  # type: ignore[assignment]  # left to the table's size
    trees: Trees = 100

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"min_samples_leaf": f"{LEAF_ROWS}, or fewer for a small table"}

    def story(self) -> Story[Smoothing]:
        dataset = self.load()
        leaf = self.min_samples_leaf or min(max(len(dataset.y) // 20, 1), LEAF_ROWS)
        study = replace(self, min_samples_leaf=leaf).study(axes=1, needs_test=True, dataset=dataset)
        if study.tree.root.is_leaf:
            raise InputError(
                "The tree makes no split here, so there are no steps to smooth. "
                "Loosen --max-depth and the other limits, or choose another --feature or --target."
            )
        content, words = self._smoothing(study), study.words
        verdict = _verdict(words, content)
        beats = [
            Beat("one-tree", Play.lay_out_rows, words.say("alone", n=study.tree.n_leaves), 2.2),
            Beat("resample", Play.resample, _resampling(words, content), 1.6),
            Beat("first-tree", Play.refit, words.say("first_tree"), 1.4),
            Beat("second-tree", Play.second_tree, words.say("second_tree"), 2.4),
            Beat("average", Play.average_two, words.say("average_two"), 1.6),
            *(
                Beat(
                    f"trees-{content.averages[at].trees}",
                    Play.add_trees,
                    _more(words, content, at),
                    1.5,
                    (at,),
                )
                for at in range(2, len(content.averages))
            ),
            Beat("compare", Play.compare, verdict, 1.8),
        ]
        facts = {
            "tree": partial(tree_facts, study.dataset, study.tree),
            "single_tree": content.alone.facts(),
            "forests": [average.facts() for average in content.averages],
            "rows_per_tree": content.forest.draws.shape[1],
        }
        alt = words.say("alt", target=words.target, feature=words.feature(0), n=self.trees)
        return self.tell(
            study, content, screenplay=Play, beats=beats, alt=words.sentences(alt, verdict), facts=facts
        )

    def _smoothing(self, study: Study) -> Smoothing:
        forest, numbers = Forest.grow(study, self.trees), study.words.numbers
        counts = [count for count in ROUND_COUNTS if count < self.trees] + [self.trees]
        (alone,), means = averages(study, [study.tree], [1]), averages(study, forest.trees, counts)
        if (each := forest.draws.shape[1]) < len(study.train):
            study.notices.append(
                f"To stay quick, each tree draws {each:,} of the {len(study.train):,} training rows."
            )
        leaves = np.cumsum([tree.n_leaves for tree in forest.trees])
        piled = max(int(leaves.searchsorted(MOST_PILED_LEAVES)), 2)
        if piled < self.trees:
            study.notices.append(f"Drawing the first {piled} trees; the average takes in all {self.trees}.")
        if means[-1].jump >= SMOOTHER * alone.jump:
            study.notices.append(
                "The trees keep jumping at the same places, so their average is hardly smoother. "
                "Try a --feature with many values along which the target changes gradually."
            )
        errors = [float(f"{average.test['mse']:.9g}") for average in (alone, means[-1])]
        write, write_jump = numbers.apart(errors), numbers.apart([alone.jump], 3)
        return Smoothing(study.tree, alone, forest, means, piled, study.drawn(), write, write_jump)


def _resampling(words: Words, content: Smoothing) -> str:
    draws, total = content.forest.draws[0], len(content.tree.samples)
    if len(draws) < total:
        return words.say("resample_part", n=len(draws), total=total)
    missed = total - len(np.unique(draws))
    return words.say("resample" if missed else "resample_all", n=total, missed=missed)


def _more(words: Words, content: Smoothing, at: int) -> str:
    before, now = content.averages[at - 1 : at + 1]
    old, new = (content.write(average.test["mse"]) for average in (before, now))
    trends = {"better": "falls", "worse": "rises", "alike": "is"}
    trend = "same" if old == new else trends[compare(now.losses, before.losses)]
    return words.say(trend, n=now.trees, error=new)


def _verdict(words: Words, content: Smoothing) -> str:
    alone, forest, write = content.alone, content.averages[-1], content.write
    old, new = alone.test["mse"], forest.test["mse"]
    outcomes = {"better": "lower", "worse": "higher", "alike": "close"}
    outcome = "equal" if write(old) == write(new) else outcomes[compare(forest.losses, alone.losses)]
    shape = "smoother" if forest.jump < SMOOTHER * alone.jump else "forest"
    return words.sentences(
        words.say(shape, n=forest.trees), words.say(outcome, old=write(old), new=write(new))
    )
