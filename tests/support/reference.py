"""What a picture should show, worked out from the raw table. It shares no code with the product."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

TIE = 1e-9


@dataclass(frozen=True)
class Rows:
    """Columns by name, as floats: a category is its place in `names`, and a blank is NaN."""

    columns: dict
    names: dict  # for each column of categories or classes
    target: str

    @staticmethod
    def of(table, has_classes):
        columns, names, target = {}, {}, list(table)[-1]
        for name, cells in table.items():
            if any(isinstance(cell, str) for cell in cells) or (name == target and has_classes):
                names[name] = sorted({str(cell) for cell in cells if cell is not None})
                cells = [None if cell is None else names[name].index(str(cell)) for cell in cells]
            columns[name] = np.array(cells, dtype=float)
        return Rows(columns, names, target)

    def __getitem__(self, name):
        return self.columns[name]

    def __len__(self):
        return len(self.y)

    @property
    def y(self):
        return self.columns[self.target]

    @property
    def classes(self):
        return self.names.get(self.target)

    @property
    def counts(self):
        return np.bincount(self.y.astype(int), minlength=len(self.classes))

    def losses(self, predicted):
        return (predicted != self.y) * 1.0 if self.classes else (predicted - self.y) ** 2

    def score(self, error):
        return 1 - error / (1 if self.classes else self.y.var())

    def take(self, chosen):
        return replace(self, columns={name: cells[chosen] for name, cells in self.columns.items()})

    def with_column(self, name, cells):
        """Other columns are repeated or cut to its length."""
        others = {other: np.resize(own, len(cells)) for other, own in self.columns.items()}
        return replace(self, columns=others | {name: cells})

    def matrix(self, features):
        return np.column_stack([self[name] for name in features])

    def shuffled(self):
        """Each column in an order of its own, which reaches the empty corners of a plane too."""
        random = np.random.RandomState(0)
        return replace(self, columns={name: random.permutation(c) for name, c in self.columns.items()})


def impurity_of_counts(counts, criterion):
    shares = np.asarray(counts) / np.sum(counts, axis=-1, keepdims=True)
    if criterion == "gini":
        return 1 - (shares**2).sum(axis=-1)
    return -(shares * np.log2(np.where(shares > 0, shares, 1))).sum(axis=-1)


def impurity(rows, criterion):
    return float(impurity_of_counts(rows.counts, criterion) if rows.classes else rows.y.var())


def gains(rows, sides, criterion):
    """Of dividing the rows in each of several ways; `sides` has a line of booleans for each."""
    halves = [np.atleast_2d(side).astype(float) for side in (sides, ~sides)]
    if rows.classes:
        tallies = [half @ np.eye(len(rows.classes))[rows.y.astype(int)] for half in halves]
        after = sum(tally.sum(axis=1) * impurity_of_counts(tally, criterion) for tally in tallies)
        return impurity(rows, criterion) - after / len(rows)
    return sum((half @ (rows.y - rows.y.mean())) ** 2 / half.sum(axis=1) for half in halves) / len(rows)


class Split(NamedTuple):
    feature: str
    is_category: bool
    at: float  # infinite for "is it missing?"
    blanks_first: bool
    gain: float

    def first(self, rows):
        """Which rows go to the first child."""
        values = rows[self.feature]
        known = values == self.at if self.is_category else values <= self.at
        return np.where(np.isnan(values), self.blanks_first, known)


def splits(rows, feature, criterion, least=1):
    """Every way to ask about a feature, in the order that settles ties."""
    values = rows[feature]
    blank = np.isnan(values)
    seen = np.unique(values[~blank])
    if feature in rows.names:
        asked = [(True, code, False) for code in seen]
    else:
        ways = (False, True) if blank.any() else (False,)
        asked = [(False, middle, way) for middle in (seen[:-1] + seen[1:]) / 2 for way in ways]
    asked.append((False, np.inf, False))
    is_category, at, way = (np.array(part)[:, None] for part in zip(*asked, strict=True))
    sides = np.where(blank, way, np.where(is_category, values == at, values <= at))
    sizes = sides.sum(axis=1)
    allowed = np.flatnonzero(np.minimum(sizes, len(rows) - sizes) >= least)
    # Where no blank was seen, one goes with the larger group.
    return [
        Split(feature, *asked[i][:2], asked[i][2] if blank.any() else 2 * sizes[i] > len(rows), gain)
        for i, gain in zip(allowed, gains(rows, sides[allowed], criterion).tolist(), strict=True)
    ]


@dataclass(frozen=True)
class Node:
    rows: Rows
    criterion: str
    depth: int
    split: Split | None = None
    children: tuple = ()
    stopped: str | None = None

    @cached_property
    def value(self):
        return float(self.rows.counts.argmax() if self.rows.classes else self.rows.y.mean())

    @cached_property
    def impurity(self):
        return impurity(self.rows, self.criterion)

    @property
    def nodes(self):
        return [self, *(node for child in self.children for node in child.nodes)]

    @property
    def leaves(self):
        return [node for node in self.nodes if not node.children]

    def predict(self, rows):
        answers = np.full(len(rows), self.value)
        if self.children and len(rows):
            first = self.split.first(rows)
            for child, side in zip(self.children, (first, ~first), strict=True):
                answers[side] = child.predict(rows.take(side))
        return answers

    def path(self, row):
        return [self, *(self.children[not self.split.first(row)[0]].path(row) if self.children else ())]

    def error(self, rows):
        """The share of wrong classes, or the mean squared error."""
        return float(rows.losses(self.predict(rows)).mean())

    def score(self, rows):
        """Accuracy, or R²."""
        return rows.score(self.error(rows))

    def ended(self, where, reason):
        """With a leaf at each question for which `where` holds."""
        if self.children and where(self):
            return replace(self, split=None, children=(), stopped=reason)
        return replace(self, children=tuple(child.ended(where, reason) for child in self.children))

    def cut(self, depth):
        return self.ended(lambda node: node.depth == depth, "max_depth")

    def pruned(self, alpha):
        """The smallest subtree whose impurity, with `alpha` for each leaf, is least."""

        def cheapest(node):
            alone = node.impurity * len(node.rows) / len(self.rows) + alpha
            if not node.children:
                return node, alone
            children, costs = zip(*map(cheapest, node.children), strict=True)
            if alone <= sum(costs) * (1 + TIE):
                return node.ended(lambda _: True, "pruned"), alone
            return replace(node, children=children), sum(costs)

        return cheapest(self)[0] if alpha else self

    def best_first(self, leaves):
        """Only the questions that gain most, until there are so many leaves."""
        waiting, asked = [self], set()
        while len(asked) < leaves - 1 and (waiting := [node for node in waiting if node.children]):
            best = max(waiting, key=lambda node: node.split.gain * len(node.rows))
            asked.add(id(best))
            waiting = [node for node in waiting if node is not best] + list(best.children)
        return self.ended(lambda node: id(node) not in asked, "max_leaf_nodes")


def grow(rows, features, criterion, max_depth=None, min_samples_split=2, min_samples_leaf=1):
    def node(rows, depth):
        reasons = {
            "pure": np.ptp(rows.y) == 0,
            "max_depth": depth == max_depth,
            "min_samples_split": len(rows) < min_samples_split,
            "min_samples_leaf": len(rows) < 2 * min_samples_leaf,
        }
        if any(reasons.values()):
            return Node(rows, criterion, depth, stopped=max(reasons, key=reasons.get))
        found = [split for name in features for split in splits(rows, name, criterion, min_samples_leaf)]
        if not found:
            alike = not any(splits(rows, name, criterion) for name in features)
            return Node(rows, criterion, depth, stopped="no_question" if alike else "min_samples_leaf")
        enough = max(split.gain for split in found) - TIE * impurity(rows, criterion)
        best = next(split for split in found if split.gain >= enough)
        sides = best.first(rows), ~best.first(rows)
        return Node(rows, criterion, depth, best, tuple(node(rows.take(side), depth + 1) for side in sides))

    return node(rows, 0)
