"""A page on which the student grows a tree by hand, and then meets CART's."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np

from treereel.build_a_tree.content import Exercise
from treereel.build_a_tree.plotted_rows import with_plotted_rows
from treereel.cart import Samples, Tree, fit, score
from treereel.data import Dataset
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.facts import outcome_fact, tree_facts
from treereel.story.rewriting import rewritten_caption
from treereel.story.story import Story
from treereel.story.tree_visual import TreeVisual

MostLeaves = Annotated[int, opt.Option(parsers.whole(2, 20), "N", "The most leaves that a student may grow.")]


@dataclass(frozen=True, kw_only=True)
class BuildATree(TreeVisual):
    name = "build-a-tree"
    kind = "activity"
    summary = "A page on which students grow a tree by hand; it contains the rows that it plots."
    example = "--data flats.csv --target class --feature area --feature distance -o page.html"
    default_dataset = "noisy-flats"
    hides_few_blanks = False  # every row that counts can be seen
    without = (
        "model", "weight", "class_weight", "categories",
        "max_depth", "min_samples_split", "min_samples_leaf", "ccp_alpha",
        "size", "text_scale", "no_captions", "font",
    )  # fmt: skip

    test_size: opt.TestSize = 0.2
    max_leaf_nodes: MostLeaves = 12

    def story(self) -> Story[Exercise]:
        study = with_plotted_rows(self.study(axes=2, needs_test=True))
        dataset, words, train, test = study.dataset, study.words, study.train, study.held_out
        sizes = range(1, study.tree.n_leaves + 1)
        rivals = tuple(fit(train, replace(study.rules, max_leaf_nodes=size)) for size in sizes)
        task = words.say(f"start_{dataset.task}", rows=words.rows(len(train)), target=words.target)
        if study.tree.root.is_leaf:
            task = words.say("nothing_to_cut", reason=words.stopped(study.tree.root))
        features = words.all_features
        facts = {
            "train": partial(_row_facts, dataset, train),
            "test": partial(_row_facts, dataset, test),
            "cart": partial(_rival_facts, dataset, rivals, test),
        }
        return self._story(
            study,
            Exercise(train, test, rivals, self.max_leaf_nodes),
            title=None,
            quiz=None,
            caption=rewritten_caption(task, words, self.say),
            alt=words.say("alt", rows=words.rows(len(train)), features=features, target=words.target),
            details=facts,
        )


def _row_facts(dataset: Dataset, samples: Samples) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {}
    for column, values in zip(dataset.features, samples.x.T.tolist(), strict=True):
        names = column.categories
        columns[column.name] = [
            None if np.isnan(one) else names[int(one)] if names else one for one in values
        ]
    return columns | {dataset.target.name: [outcome_fact(dataset, value) for value in samples.y.tolist()]}


def _rival_facts(dataset: Dataset, rivals: tuple[Tree, ...], test: Samples) -> list[dict[str, Any]]:
    return [
        {
            "leaves": tree.n_leaves,
            "train": score(tree.samples, tree.predict(tree.samples.x)),
            "test": score(test, tree.predict(test.x)),
            "tree": tree_facts(dataset, tree),
        }
        for tree in rivals
    ]
