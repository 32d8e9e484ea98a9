"""Three rows to send down a printed tree: a plain one, one on a threshold, and one beyond the data."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from treereel.cart import Node, Tree
from treereel.cart.arrays import Floats
from treereel.components.tree_plan import TreePlan
from treereel.graphics.flow import Block
from treereel.graphics.marks import Marks, within
from treereel.story.facts import Facts, prediction_facts, tree_facts
from treereel.story.words import Words
from treereel.worksheet.arithmetic import tidy
from treereel.worksheet.exercise import Exercise
from treereel.worksheet.pool import Pool, Random, table_facts
from treereel.worksheet.small_tree import printed_tree, roundest, rows_to_learn_from, small_tree, whole_plan
from treereel.worksheet.writer import Writer

LETTERS = "ABC"
LEAVES = 6
DRAWS = 4  # of three rows for one tree, which takes longer to grow
Span = tuple[float, float]


class NewRow(NamedTuple):
    values: Floats
    trap: str = ""  # "equal" or "beyond"
    feature: int = -1  # whose value sets the trap


@dataclass(frozen=True)
class FollowARow(Exercise):
    kind = "follow-a-row"
    tries = (60, 120)

    tree: Tree
    rows: list[NewRow]
    span: Span | None  # in the whole table, of the feature that one row goes beyond
    plan: TreePlan

    @classmethod
    def propose(cls, pool: Pool, random: Random, strict: bool) -> Self | None:
        features = list(
            dict.fromkeys(pool.pick(random, 1, pool.numbers) + pool.pick(random, 3, pool.features))
        )
        count = rows_to_learn_from(pool, random)
        leaves = LEAVES if strict else random.randint(3, LEAVES + 1)
        tree = small_tree(pool, pool.all.take(pool.draw(random, count, features)), features, leaves, strict)
        if tree is None:
            return None
        asked = {node.question.feature for node in tree.nodes if not node.is_leaf}
        if strict and (tree.n_leaves < LEAVES - 2 or len(asked) < min(len(features), 2)):
            return None
        if pool.numbers and asked.isdisjoint(pool.numbers):
            return None
        found = next(filter(None, (_new_rows(pool, tree, random) for _ in range(DRAWS))), None)
        plan = whole_plan(pool.writer, tree) if found else None
        return cls(tree, *found, plan) if found and plan else None

    @classmethod
    def obstacle(cls, pool: Pool) -> str:
        return "no sample grew a tree of three or more leaves in which three rows take different paths"

    @property
    def _features(self) -> list[int]:
        return sorted({node.question.feature for node in self.tree.nodes if not node.is_leaf})

    @property
    def _x(self) -> Floats:
        return np.array([row.values for row in self.rows])

    @property
    def identity(self) -> bytes:
        return repr((self._features, sorted(self._x[:, self._features].tolist()))).encode()

    def facts(self, words: Words) -> Facts:
        answers = [
            {
                key: value
                for key, value in prediction_facts(words.dataset, self.tree, row.values).items()
                if key != "query"
            }
            | {"row": letter, "trap": row.trap or None}
            for letter, row in zip(LETTERS, self.rows, strict=True)
        ]
        table = table_facts(words.dataset, self._x, self._features)
        return {"table": table, "tree": tree_facts(words.dataset, self.tree), "answer": {"rows": answers}}

    def blocks(self, writer: Writer) -> list[Block]:
        words, paths = writer.words, [self.tree.path(row.values) for row in self.rows]
        task = words.say("follow_task", target=words.target)
        if self.span:
            feature = next(row.feature for row in self.rows if row.trap == "beyond")
            low, high = (words.value(feature, end) for end in self.span)
            task = words.sentences(
                task, words.say("follow_span", feature=words.feature(feature), low=low, high=high)
            )
        columns = [["", *LETTERS], *writer.columns(self._x, self._features)]
        columns.append([words.say("prediction"), *(words.bare_outcome(path[-1].value) for path in paths)])
        header, *lines = zip(*columns, strict=True)
        blocks = [
            writer.text(task),
            self._picture(writer, paths),
            writer.form(header, lines, len(header) - 1),
        ]
        if not writer.answers:
            return blocks + writer.room(0)
        for letter, row, path in zip(LETTERS, self.rows, paths, strict=True):
            steps = [
                f"{words.question(node.question)} {words.answer_at(node.question, child.branch)}"
                for node, child in pairwise(path)
            ]
            route = " → ".join([*steps, words.outcome(path[-1].value)])
            blocks += writer.working(letter, [route, *self._remark(words, row, path)])
        return blocks

    def _picture(self, writer: Writer, paths: list[list[Node]]) -> Block:
        view, height = printed_tree(writer, self.plan)
        under, over = view.layers()
        tokens: Marks = []
        for letter, path in zip(LETTERS, paths, strict=True) if writer.answers else ():
            branches, cards = view.layers(path=path)
            lit = {mark.group.replace("/path", "") for mark in within(cards, "path")}
            under += within(branches, "path")
            over = [m for m in over if m.group.replace("/path", "") not in lit] + within(cards, "path")
            box = view.boxes[path[-1].id]
            tokens += writer.pen.token(letter, box.x, box.bottom + 20, 20)
        return writer.picture(under + over + tokens, height + 14 * writer.answers)

    def _remark(self, words: Words, row: NewRow, path: list[Node]) -> list[str]:
        if not row.trap:
            return []
        value = row.values[row.feature]
        names = {"feature": words.feature(row.feature), "value": words.value(row.feature, value)}
        if row.trap == "beyond":
            assert self.span is not None
            return [
                words.say("follow_beyond", edge=words.value(row.feature, np.clip(value, *self.span)), **names)
            ]
        question = next(
            n.question
            for n in path[:-1]
            if (n.question.feature, n.question.threshold) == (row.feature, value)
        )
        return [words.say("follow_equal", answer=words.answer(question, left=True), **names)]


def _new_rows(pool: Pool, tree: Tree, random: Random) -> tuple[list[NewRow], Span | None] | None:
    """Rows that reach three leaves, which do not all predict the same."""
    x, nodes = tree.samples.x, [tree.node(int(key)) for key in random.permutation(tree.split_ids)]
    rows, span = [], None
    if cuts := [node for node in nodes if node.question.feature in pool.numbers]:
        # A number with few values, such as a class of ticket, makes a silly one beyond its range.
        widest = max(cuts, key=lambda node: len(np.unique(x[:, node.question.feature])))
        span = pool.range_of(widest.question.feature)
        equal, beyond = (
            _on_threshold(pool.words, tree, cuts[0], random),
            _beyond(tree, widest, span, random),
        )
        if equal is None or not _asks(tree, beyond):
            return None
        rows = [equal, beyond]
    reached = tree.apply(np.reshape([row.values for row in rows], (-1, x.shape[1]))).tolist()
    others = [key for key in random.permutation(tree.leaf_ids).tolist() if key not in reached]
    leaves = [tree.node(key) for key in (reached + others)[: len(LETTERS)]]
    if len(set(leaves)) < len(LETTERS) or len({pool.words.outcome(leaf.value) for leaf in leaves}) < 2:
        return None
    rows += [NewRow(x[random.choice(leaf.rows)]) for leaf in leaves[len(rows) :]]
    return [rows[at] for at in random.permutation(len(rows))], span


def _changed(tree: Tree, node: Node, value: float, random: Random) -> Floats:
    """One of the node's own rows, with another value for its question."""
    row: Floats = tree.samples.x[random.choice(node.rows)].copy()
    row[node.question.feature] = value
    return row


def _on_threshold(words: Words, tree: Tree, node: Node, random: Random) -> NewRow | None:
    """Only one that would get another prediction if it went the wrong way."""
    feature, threshold = node.question.feature, node.question.threshold
    row = _changed(tree, node, threshold, random)
    astray = np.where(np.arange(len(row)) == feature, np.nextafter(threshold, np.inf), row)
    right, wrong = (words.outcome(value) for value in tree.predict([row, astray]))
    return NewRow(row, "equal", feature) if node in tree.path(row) and right != wrong else None


def _beyond(tree: Tree, node: Node, span: Span, random: Random) -> NewRow:
    low, high = span
    reach = high - low
    value = roundest(
        tidy(high + reach / 5), tidy(high + reach / 5 + max(reach / 2, 1 if high % 1 == 0 else 0))
    )
    return NewRow(_changed(tree, node, value, random), "beyond", node.question.feature)


def _asks(tree: Tree, row: NewRow) -> bool:
    return any(node.question.feature == row.feature for node in tree.path(row.values)[:-1])
