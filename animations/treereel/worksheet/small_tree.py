"""A tree of a few leaves with round thresholds, and its place on the page."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treereel.cart import Samples, Tree, fit
from treereel.components.node_card import Detail
from treereel.components.tree_plan import BARE, TreePlan, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import labels, within
from treereel.story.words import Words
from treereel.worksheet.arithmetic import tidy
from treereel.worksheet.pool import Pool, Random
from treereel.worksheet.writer import Writer

DEPTH, LEARNT_FROM = 3, 48
DETAILS = (Detail(26, 330, rows=False), Detail(24, 260, rows=False), *BARE)
MARGIN, DROP = 26, 14  # beside the tree; between levels, over the least that holds a yes or no


def rows_to_learn_from(pool: Pool, random: Random) -> int:
    """A small table leaves some rows out, so that its trees vary too."""
    return min(LEARNT_FROM, len(pool.all) - random.randint(1 + len(pool.all) // 4))


def small_tree(pool: Pool, rows: Samples, features: Sequence[int], leaves: int, strict: bool) -> Tree | None:
    """None if it has only one question, or one whose answers both lead to the same printed prediction."""
    if len(rows) < 4:
        return None
    x = np.zeros_like(rows.x)  # the other features keep their numbers, and have nothing to ask
    x[:, features] = rows.x[:, features]
    rules = replace(
        pool.rules, max_depth=DEPTH, max_leaf_nodes=leaves, min_samples_leaf=1 + strict * len(rows) // 12
    )
    tree = fit(replace(rows, x=x), rules)
    while idle := [node.id for node in tree.nodes if _changes_nothing(pool.words, tree, node.id)]:
        tree = tree.fold(idle)
    if tree.n_leaves < 3:
        return None
    for node in map(tree.node, tree.split_ids.tolist()):
        if (question := node.question).kind == "threshold":
            values = x[node.rows, question.feature]
            below, above = (
                values[values <= question.threshold].max(),
                values[values > question.threshold].min(),
            )
            tree.structure.questions.put(
                node.id, replace(question, threshold=roundest(tidy(below), tidy(above)))
            )
    return tree


def _changes_nothing(words: Words, tree: Tree, key: int) -> bool:
    children = tree.node(key).children
    return all(child.is_leaf for child in children) and len({words.outcome(c.value) for c in children}) == 1


def roundest(least: float, above: float) -> float:
    """The roundest number from `least` up to, but not including, `above`."""
    power, middle = 10.0 ** math.floor(math.log10(above - least)), (least + above) / 2
    for step in (10 * power, 5 * power, 2 * power, power):
        near = [tidy((math.floor(middle / step) + more) * step) for more in (0, 1)]
        if inside := [value for value in near if least <= value < above]:
            return min(inside, key=lambda value: abs(value - middle))
    return least


def whole_plan(writer: Writer, tree: Tree) -> TreePlan | None:
    """The tree across the page, if every node has its words, uncut, and every branch its yes or no."""
    planner, room = TreePlanner(writer.pen, tree), writer.width - 2 * MARGIN
    fitting = (need for need in planner.needs(DETAILS) if need[1] <= room)
    detail, _, height = next(fitting, None) or next(planner.needs(DETAILS))
    box = Box(MARGIN, MARGIN / 2, MARGIN + room, MARGIN / 2 + height + DROP * tree.depth)
    plan = planner.plan(box, [detail])
    texts = labels(TreeView(writer.pen, plan).marks())
    is_whole = len(plan.cards) == len(tree.nodes) and not any("…" in label.text for label in texts)
    return plan if is_whole and len(within(texts, "label")) == len(tree.nodes) - 1 else None


def printed_tree(writer: Writer, plan: TreePlan) -> tuple[TreeView, float]:
    """With its height."""
    return TreeView(writer.pen, plan), plan.bounds.bottom + MARGIN
