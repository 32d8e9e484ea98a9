"""Trees fitted to resamples of one table, side by side, and their average."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree, bootstrap_draws, bootstrap_trees
from treereel.data import Dataset
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.facts import Facts, tree_facts
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.instability.content import Variants
from treereel.visuals.instability.figure import draw

Resamples = Annotated[
    int, opt.Option(parsers.whole(2, 11), "N", "How many trees to fit, each to its own resample.")
]


def _sample_size(value: object) -> int | str:
    word = str(value).strip().lower()
    return word if word in ("auto", "all") else parsers.whole(2, MOST_SAMPLED)(value)


# Resamples of a whole large table all give the same tree.
LARGE_TABLE, SMALL_SAMPLE, MOST_SAMPLED = 2000, 200, 1_000_000
ENOUGH = 20  # a small sample has rows for so many leaves, and so many rows outside the commonest class
SampleSize = Annotated[
    int | str,
    opt.Option(
        _sample_size,
        "N|all|auto",
        f"The rows drawn for each tree. auto is as many as the table has, or a small sample "
        f"if it has over {LARGE_TABLE:,}.",
    ),
]
MOST_DOTS = 250  # in a panel
# Trees hardly differ if they disagree on so few rows, or by so little of the target's standard deviation.
SLIGHT_SHARE, SLIGHT_SPREAD = 0.02, 0.12


@dataclass(frozen=True, kw_only=True)
class Instability(TreeVisual, Figure):
    name = "instability"
    summary = "Resample the rows and the tree changes; the last panel averages the trees."
    example = "--data flats.csv --target class --resamples 5 --max-depth 3"
    default_dataset = "noisy-flats"
    without = ("model",)

    max_depth: opt.MaxDepth = 4
    resamples: Resamples = 7
    sample_size: SampleSize = "auto"

    def story(self) -> Story[Variants]:
        study = self.study(axes=2)
        words, dataset = study.words, study.dataset
        rows, yardstick = (
            len(study.train),
            SLIGHT_SHARE if dataset.classes else SLIGHT_SPREAD * dataset.y.std(),
        )
        for size in self._sizes_to_try(study):
            draws = bootstrap_draws(rows, self.resamples, self.seed, size)
            trees = bootstrap_trees(study.train, study.rules, draws)
            spread = np.ptp([tree.predict(dataset.x) for tree in trees], axis=0)
            if not (steady := np.mean(spread > 0 if dataset.classes else spread) <= yardstick):
                break
        if self.sample_size == "auto" and size < rows:
            study.notices.append(
                f"Each tree learns from {size:,} of the {rows:,} rows, so that any differences show. "
                "--sample-size all draws as many as the table has."
            )
        disputed = int(np.count_nonzero(spread))
        questions = len({words.question(tree.root.question) for tree in trees if not tree.root.is_leaf})
        caption = words.sentences(
            words.say("drawn" if size == rows else "drawn_some", rows=words.rows(size), total=rows),
            _differences(words, trees, questions, spread),
        )
        features = words.all_features
        facts = {
            "trees": partial(_trees_facts, dataset, trees),
            "root_questions": questions,
            "disputed_rows": disputed,
        }
        if steady:
            study.notices.append(
                "The trees hardly differ, because so many rows agree on these few cuts. "
                "Try a greater --max-depth, or a smaller --sample-size."
            )
        most = MOST_DOTS if size > 2 * MOST_DOTS else 2 * MOST_DOTS
        return self.tell(
            study,
            Variants(trees, [study.drawn(tree.samples, most, tree) for tree in trees]),
            draw=draw,
            caption=caption,
            alt=words.sentences(words.say("alt", features=features, n=len(trees)), caption),
            facts=facts | ({} if dataset.classes else {"mean_spread": float(spread.mean())}),
            title=words.say("title_steady" if steady else "title_some" if size < rows else "title"),
        )

    def _sizes_to_try(self, study: Study) -> list[int]:
        train, rules = study.train, study.rules
        if isinstance(self.sample_size, int):
            if self.sample_size > len(train):
                raise InputError(
                    f"--sample-size {self.sample_size} is more than the table's {len(train):,} rows. "
                    "Give fewer, or all."
                )
            return [self.sample_size]
        if self.sample_size == "all" or len(train) <= LARGE_TABLE:
            return [len(train)]
        others = len(train) - np.bincount(train.y.astype(np.intp)).max() if train.n_classes else len(train)
        needed = ENOUGH * max(rules.min_samples_leaf, rules.min_samples_split, len(train) / max(others, 1))
        size = math.ceil(needed / SMALL_SAMPLE) * SMALL_SAMPLE
        return [size, size // 4] if size < len(train) else [len(train)]


def _trees_facts(dataset: Dataset, trees: list[Tree]) -> list[Facts]:
    return [tree_facts(dataset, tree) for tree in trees]


def _differences(words: Words, trees: list[Tree], questions: int, spread: NDArray[np.float64]) -> str:
    """`spread` is the gap between the trees' highest and lowest predictions for each row of the table."""
    if questions > 1:
        roots = words.say("roots_differ", n=questions)
    else:
        roots = "" if any(tree.root.is_leaf for tree in trees) else words.say("roots_same")
    if not spread.any():
        return words.sentences(roots, words.say("agree"))
    if words.dataset.classes:
        return words.sentences(
            roots, words.say("disagree", share=words.numbers.percent(float(np.mean(spread > 0))))
        )
    return words.sentences(roots, words.say("spread", gap=words.numbers.plain(float(spread.mean()))))
