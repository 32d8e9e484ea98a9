"""The recursion itself, node by node: stop, or let the features compete and split the rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from treereel.cart import Node
from treereel.story import options as opt
from treereel.story.facts import tree_facts
from treereel.story.split_ranking import SplitRanking, best_of_each, feature_scans
from treereel.story.story import Beat, Story
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.cart_walkthrough.content import DECIMALS, Walk
from treereel.visuals.cart_walkthrough.screenplay import CartWalkthroughScreenplay as Play

# The top of a larger tree is walked through, and the rest then grows at once.
MOST_LEAVES, DEEPEST, MOST_DOTS = 4, 3, 40
MOST_MANY_WAY_LEAVES = 6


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
        most = MOST_MANY_WAY_LEAVES if self.categories == "each" else MOST_LEAVES
        depth = min(max(tree.depth_within(most), 1), DEEPEST, tree.depth)
        visits = list(_recursion(tree.root, depth))
        if tree.leaves_by_depth[depth] > most:  # a root with very many branches
            visits = visits[:MOST_LEAVES]
        rankings = {
            node.id: best_of_each(feature_scans(study.train, study.rules, node.rows))
            for node in visits
            if not node.is_leaf
        }
        walk = Walk(tree, depth, visits, rankings, study.drawn(most=MOST_DOTS, tree=tree.top(depth)))
        beats = [Beat("rows", Play.gather, words.say("start", rows=words.rows(tree.root.n)), 1.4)]
        for turn, node in enumerate(visits, 1):
            if node.is_leaf:
                caption = _stopping(words, node, [one for one in visits[: turn - 1] if one.is_leaf])
                beats.append(Beat(f"stop-{_place(node)}", Play.stop, caption, 1.6, (turn,)))
            else:
                beats.append(
                    Beat(
                        f"compete-{_place(node)}",
                        Play.compete,
                        _verdict(words, node, rankings[node.id]),
                        2.6,
                        (turn,),
                    )
                )
                motion = 2.1 if node.depth else 2.6
                beats.append(
                    Beat(f"split-{_place(node)}", Play.split, _sharing(words, node), motion, (turn,))
                )
        ending = words.say("done" if walk.whole else "rest", n=tree.n_leaves)
        beats.append(Beat("finish", Play.finish, ending, 1.0 if walk.whole else 3.0))
        facts = {
            "tree": partial(tree_facts, study.dataset, tree),
            "contests": [
                {"depth": node.depth, "rows": node.n, "candidates": rankings[node.id].facts(study.dataset)}
                for node in visits
                if not node.is_leaf
            ],
        }
        alt = words.say("alt", target=words.target, n=tree.n_leaves)
        return self.tell(study, walk, screenplay=Play, beats=beats, alt=alt, facts=facts)


def _recursion(node: Node, depth: int) -> Iterator[Node]:
    """Left before right. A node at `depth` that splits further is passed over."""
    if node.is_leaf:
        yield node
    elif node.depth < depth:
        yield node
        for child in node.children:
            yield from _recursion(child, depth)


def _place(node: Node) -> str:
    """'root', or the way down to the node: 'left-right', or 'branch2-left'."""
    if node.parent is None:
        return "root"
    side = (
        f"branch{node.branch + 1}" if node.parent.question.kind == "each" else ("left", "right")[node.branch]
    )
    return f"{_place(node.parent)}-{side}" if node.depth > 1 else side


def _verdict(words: Words, node: Node, ranking: SplitRanking) -> str:
    key = "compete" if node.depth else "compete_root"
    key = (
        "compete_alone"
        if len(ranking.candidates) == 1
        else "compete_tie"
        if len(ranking.winners) > 1
        else key
    )
    gain = ranking.precision(words.numbers, DECIMALS)(ranking.winners[0].gain)
    question, rows = words.question(node.question), words.rows(node.n)
    return words.say(key, question=question, rows=rows, gain=gain, n=len(ranking.winners))


def _sharing(words: Words, node: Node) -> str:
    if node.question.kind == "each":
        return words.say("split_many", sizes=words.branch_sizes(node))
    yes, no = words.yes_and_no(node)
    return words.say("split", yes=words.rows(yes.n), no=words.rows(no.n))


def _stopping(words: Words, leaf: Node, earlier: list[Node]) -> str:
    outcome, task = words.outcome(leaf.value), words.dataset.task
    if leaf.stopped == "pure":
        return words.say("stop_pure" if leaf.counts.size else "stop_same_value", outcome=outcome)
    if (
        leaf.stopped == "max_depth"
        and words.dataset.classes
        and not words.tie(leaf)
        and any(one.stopped == "max_depth" for one in earlier)
    ):
        return words.say("stop_max_depth_again", outcome=words.quoted_outcome(leaf.value))
    predicts = words.say("predicts_tie" if words.tie(leaf) else f"predicts_{task}", outcome=outcome)
    return words.sentences(words.say(f"stop_{leaf.stopped}"), predicts)
