"""Every row falls through the tree into a pile: the training rows, then the test rows."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from treereel.cart import Samples, Tree
from treereel.cart.arrays import Ints
from treereel.story import options as opt
from treereel.story.facts import outcome_fact, tree_facts
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.verdicts import compare_groups, row_losses
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.sample_flow.content import Flow, Stream
from treereel.visuals.sample_flow.screenplay import SampleFlowScreenplay as Play

MOST_PILES = 32  # past this, a pile gathers the leaves of a whole branch
MOST_TRAINING_DOTS, MOST_TEST_DOTS = 400, 200


@dataclass(frozen=True, kw_only=True)
class SampleFlow(TreeVisual, Animation):
    name = "sample-flow"
    summary = "Each row falls through the branches into a pile, as both accuracies count up."
    example = "--data flats.csv --target class --max-depth 2 --fps 60"
    default_dataset = "iris"
    only_task = "classification"
    without = ("scale",)

    test_size: opt.TestSize = 0.2
    max_depth: opt.MaxDepth = 3

    def story(self) -> Story[Flow]:
        study = self.study(needs_test=True)
        tree, words = study.tree, study.words
        depth = max(tree.depth_within(MOST_PILES), min(tree.depth, 1))
        if depth < tree.depth:
            study.notices.append(f"Drawing {depth} of {tree.depth} levels; the numbers use the whole tree.")
        order = _shuffled(study, study.train, MOST_TRAINING_DOTS)
        soloists = _soloists(tree, order)
        order = np.concatenate([soloists, order[~np.isin(order, soloists)]])
        train = _stream(tree, depth, study.train, order, len(soloists))
        test = _stream(tree, depth, study.held_out, _shuffled(study, study.held_out, MOST_TEST_DOTS))
        if (dots := len(train.classes) + len(test.classes)) < train.rows + test.rows:
            study.sample_note = words.say("sample", shown=dots, total=train.rows + test.rows)

        scores = {
            "train": words.numbers.percent(train.accuracy, 1),
            "test": words.numbers.percent(test.accuracy, 1),
        }
        verdict = "same" if scores["train"] == scores["test"] else _comparison(study)
        beats = [
            Beat("rows", Play.lay_out_rows, words.say("start", rows=words.rows(train.rows)), 2.0),
            *(
                Beat(f"solo-{at + 1}", Play.solo, _solo(words, tree, row), 3.6, (at,))
                for at, row in enumerate(soloists.tolist())
            ),
            Beat(
                "training",
                Play.pour_training,
                _tally(words, "training", train),
                7.5,
            ),
            Beat("test-rows", Play.lay_out_test, words.say("unseen", rows=words.rows(test.rows)), 1.2),
            Beat("testing", Play.pour_test, _tally(words, "testing", test), 4.5),
            Beat("compare", Play.compare, words.say(verdict, n=test.rows, **scores), 0.9),
        ]
        facts = {
            "tree": partial(tree_facts, study.dataset, tree),
            "train": {"accuracy": train.accuracy, "rows": train.rows, "right": int(train.right[-1])},
            "test": {"accuracy": test.accuracy, "rows": test.rows, "right": int(test.right[-1])},
            "piles": _pile_facts(study, depth, train, test),
        }
        alt = words.say("alt", target=words.target, n=tree.n_leaves, **scores)
        flow = Flow(tree, depth, train, test, [tree.path(row) for row in study.train.x[soloists]])
        return self.tell(study, flow, screenplay=Play, beats=beats, alt=alt, facts=facts)


def _tally(words: Words, key: str, stream: Stream) -> str:
    counted = words.say(key, right=int(stream.right[-1]), n=stream.rows)
    if stream.weights is None:
        return counted
    return words.sentences(counted, words.say("by_weight", share=words.numbers.percent(stream.accuracy, 1)))


def _comparison(study: Study) -> str:
    """Of the test accuracy with the training accuracy."""
    losses = (row_losses(rows, study.tree.predict(rows.x)) for rows in (study.held_out, study.train))
    return {"worse": "lower", "better": "higher", "alike": "close"}[compare_groups(*losses)]


def _shuffled(study: Study, samples: Samples, most: int) -> Ints:
    return np.random.RandomState(study.seed).permutation(study.drawn(samples, most, study.tree))


def _soloists(tree: Tree, rows: Ints) -> Ints:
    """One that the tree gets right after many questions, then one that it gets wrong, if there is any."""
    samples, leaves = tree.samples, tree.apply(tree.samples.x[rows])
    right = tree.structure.value[leaves] == samples.y[rows]
    merit = right * (tree.structure.depth[leaves] + tree.structure.n[leaves] / len(samples))
    return np.concatenate([rows[[merit.argmax()]] if right.any() else rows[:0], rows[~right][:1]])


def _solo(words: Words, tree: Tree, row: int) -> str:
    leaf, truth = tree.path(tree.samples.x[row])[-1], tree.samples.y[row]
    key = "first_right" if leaf.value == truth else "first_wrong"
    landing = words.say(key, n=leaf.depth, outcome=words.outcome(leaf.value), truth=words.outcome(truth))
    return words.and_tie(landing, leaf)


def _stream(tree: Tree, depth: int, samples: Samples, order: Ints, alone: int = 0) -> Stream:
    top, dots = tree.cut(depth), len(order)
    pile_of = np.zeros(len(tree.structure), dtype=np.int64)
    pile_of[top.leaf_ids] = np.arange(top.n_leaves)
    piles, right = pile_of[top.apply(samples.x)], tree.predict(samples.x) == samples.y
    turns = alone + np.arange(len(samples)) % max(dots - alone, 1)  # the dot that each row lands with
    turns[order] = np.arange(dots)
    landing = np.bincount((turns + 1) * top.n_leaves + piles, minlength=(dots + 1) * top.n_leaves)
    weights = None
    if samples.weights is not None:
        landed = (np.bincount(turns + 1, samples.weights * counted, dots + 1) for counted in (right, 1))
        weights = np.column_stack(list(landed)).cumsum(axis=0)
    return Stream(
        samples.y[order].astype(np.int64),
        piles[order],
        ~right[order],
        landing.reshape(dots + 1, -1).cumsum(axis=0),
        np.bincount(turns[right] + 1, minlength=dots + 1).cumsum(),
        weights,
    )


def _pile_facts(study: Study, depth: int, train: Stream, test: Stream) -> list[dict[str, Any]]:
    """From the left. A pile that gathers several leaves has no one value."""
    ends = map(study.tree.node, study.tree.cut(depth).leaf_ids.tolist())
    return [
        {
            "value": outcome_fact(study.dataset, end.value) if end.is_leaf else None,
            "train_rows": int(train.heights[-1, index]),
            "test_rows": int(test.heights[-1, index]),
        }
        for index, end in enumerate(ends)
    ]
