"""Trees fitted to resamples of one table, side by side, and their average."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree, bootstrap_draws, bootstrap_trees
from treereel.data import Dataset
from treereel.story import options as opt
from treereel.story.facts import Facts, tree_facts
from treereel.story.story import Story
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.instability.content import Variants
from treereel.visuals.instability.figure import draw

Resamples = Annotated[
    int, opt.Option(opt.whole(2, 11), "N", "How many trees to fit, each to its own resample.")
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
    without = ("model", "test_size")

    max_depth: opt.MaxDepth = 4
    resamples: Resamples = 7

    def story(self) -> Story[Variants]:
        study = self.study(axes=2)
        words, dataset = study.words, study.dataset
        draws = bootstrap_draws(len(study.train), self.resamples, self.seed)
        trees = bootstrap_trees(study.train, study.rules, draws)
        spread = np.ptp([tree.predict(dataset.x) for tree in trees], axis=0)
        disputed = int(np.count_nonzero(spread))
        questions = len({words.question(tree.root.question) for tree in trees if not tree.root.is_leaf})
        caption = words.sentences(
            words.say("drawn", rows=words.rows(len(study.train))),
            _differences(words, trees, questions, spread),
        )
        features = words.listing(map(words.feature, range(len(dataset.features))))
        facts = {
            "trees": partial(_trees_facts, dataset, trees),
            "root_questions": questions,
            "disputed_rows": disputed,
        }
        yardstick = SLIGHT_SHARE if dataset.classes else SLIGHT_SPREAD * dataset.y.std()
        steady = np.mean(spread > 0 if dataset.classes else spread) <= yardstick
        if steady:
            study.notices.append(
                "The trees hardly differ, because so many rows agree on these few cuts. "
                "Try a greater --max-depth, or a table with fewer rows."
            )
        most = MOST_DOTS if len(study.train) > 2 * MOST_DOTS else 2 * MOST_DOTS
        return self.tell(
            study,
            Variants(trees, [study.drawn(tree.samples, most, tree) for tree in trees]),
            draw=draw,
            caption=caption,
            alt=words.sentences(words.say("alt", features=features, n=len(trees)), caption),
            facts=facts | ({} if dataset.classes else {"mean_spread": float(spread.mean())}),
            title=words.say("title_steady") if steady else None,
        )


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
