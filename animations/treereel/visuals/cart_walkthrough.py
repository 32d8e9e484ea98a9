"""The recursion itself, node by node: stop, or let the features compete and split the rows."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Tree
from treereel.story import options as opt
from treereel.story.contest import Contest, best_of_each, feature_scans
from treereel.story.facts import tree_facts
from treereel.story.story import Beat, Story
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Animation
from treereel.story.words import Words

# The top of a larger tree is walked through, and the rest then grows at once.
MOST_LEAVES, DEEPEST, MOST_DOTS = 4, 3, 40
DECIMALS = 4


@dataclass(frozen=True)
class Walk:
    tree: Tree
    depth: int  # of the part that is walked through
    visits: list[Node]  # in the order of the recursion
    contests: dict[int, Contest]  # for each visited node that splits
    drawn: NDArray[np.intp]

    @property
    def whole(self) -> bool:
        return self.depth == self.tree.depth


@dataclass(frozen=True, kw_only=True)
class CartWalkthrough(TreeVisual, Animation):
    name = "cart-walkthrough"
    summary = "The algorithm, node by node: cuts compete, rows move down, and leaves say why they stopped."
    example = "--data flats.csv --target class --criterion gini --min-samples-split 5"
    default_dataset = "ten-flats"
    class_criterion = "entropy"
    without = ("model",)

    max_depth: opt.MaxDepth = 2

    def story(self) -> Story[Walk]:
        study = self.study()
        tree, words = study.tree, study.words
        depth = min(tree.depth_within(MOST_LEAVES), DEEPEST)
        visits = list(_recursion(tree.root, depth))
        contests = {
            node.id: best_of_each(feature_scans(study.train, study.rules, node.rows))
            for node in visits
            if not node.is_leaf
        }
        walk = Walk(tree, depth, visits, contests, study.drawn(most=MOST_DOTS))
        beats = [Beat("gather", words.say("start", rows=words.rows(tree.root.n)), 1.4)]
        for turn, node in enumerate(visits, 1):
            if node.is_leaf:
                beats.append(Beat("stop", _stopping(words, node), 1.6, (turn,)))
            else:
                beats.append(Beat("compete", _verdict(words, node, contests[node.id]), 2.6, (turn,)))
                beats.append(Beat("split", _sharing(words, node), 2.6, (turn,)))
        ending = words.say("done" if walk.whole else "rest", n=tree.n_leaves)
        beats.append(Beat("finish", ending, 1.0 if walk.whole else 3.0))
        facts = {
            "tree": lambda: tree_facts(study.dataset, tree),
            "contests": [
                {"depth": node.depth, "rows": node.n, "candidates": contests[node.id].facts(study.dataset)}
                for node in visits
                if not node.is_leaf
            ],
        }
        alt = words.say("alt", target=words.target, n=tree.n_leaves)
        return self.tell(study, walk, beats=beats, alt=alt, facts=facts)


def _recursion(node: Node, depth: int) -> Iterator[Node]:
    """Left before right. A node at `depth` that splits further is passed over."""
    if node.is_leaf:
        yield node
    elif node.depth < depth:
        yield node
        yield from _recursion(node.left, depth)
        yield from _recursion(node.right, depth)


def _verdict(words: Words, node: Node, contest: Contest) -> str:
    key = "compete" if node.depth else "compete_root"
    key = "compete_alone" if len(contest.offers) == 1 else "compete_tie" if len(contest.winners) > 1 else key
    gain = contest.precision(words.numbers, DECIMALS)(contest.winners[0].gain)
    question, rows = words.question(node.question), words.rows(node.n)
    return words.say(key, question=question, rows=rows, gain=gain, n=len(contest.winners))


def _sharing(words: Words, node: Node) -> str:
    yes, no = words.yes_and_no(node)
    return words.say("split", yes=words.rows(yes.n), no=words.rows(no.n))


def _stopping(words: Words, leaf: Node) -> str:
    outcome, task = words.outcome(leaf.value), words.dataset.task
    if leaf.stopped == "pure":
        return words.say("stop_pure" if leaf.counts.size else "stop_same_value", outcome=outcome)
    tie = (leaf.counts == leaf.counts.max(initial=0)).sum() > 1
    predicts = words.say("predicts_tie" if tie else f"predicts_{task}", outcome=outcome)
    return words.sentences(words.say(f"stop_{leaf.stopped}"), predicts)
