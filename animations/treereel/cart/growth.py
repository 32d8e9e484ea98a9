"""Growing trees a level at a time, with all the nodes of a level searched together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treereel.cart.arrays import Ints
from treereel.cart.budget import LeafBudget
from treereel.cart.frontier import Frontier
from treereel.cart.pruning import prune
from treereel.cart.question import answer
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.search import Search, exact_zeros
from treereel.cart.stopping import Stop, stops_after_search
from treereel.cart.structure import Structure
from treereel.cart.tally import tally
from treereel.cart.tree import Tree
from treereel.errors import InputError


def fit(samples: Samples, rules: Rules) -> Tree:
    """The CART tree of these samples.

    Gains that are equal to within a billionth of the node's impurity tie. The first feature then wins, and
    within it the lowest threshold or category. A split that gains nothing is made, as in scikit-learn.
    """
    return fit_together([samples], rules)[0]


def fit_together(tables: Sequence[Samples], rules: Rules) -> list[Tree]:
    """A tree for each of several tables with the same columns. Small ones cost little more than one."""
    if not all(len(table) for table in tables):
        raise InputError("There are no rows to fit a tree to.")
    joined = tables[0]
    if len(tables) > 1:
        x, y = np.concatenate([table.x for table in tables]), np.concatenate([table.y for table in tables])
        joined = replace(joined, x=x, y=y)
    rules = rules.suited_to(joined)
    grown = _Growth(joined, rules, [len(table) for table in tables]).run()
    return [
        prune(Tree(table, rules, structure), rules.ccp_alpha)
        for table, structure in zip(tables, _separate(grown, len(tables)), strict=True)
    ]


class _Growth:
    """A frontier's labels are positions in the newest layer."""

    def __init__(self, samples: Samples, rules: Rules, sizes: list[int]) -> None:
        self.samples, self.rules, self.sizes = samples, rules, sizes
        self.budget = None if rules.max_leaf_nodes is None else LeafBudget(rules.max_leaf_nodes, len(sizes))
        self.layers: list[Structure] = []
        self.first_id = 0  # of the newest layer

    def run(self) -> Structure:
        frontier = self._plant()
        while frontier is not None:
            self._choose_questions(frontier)
            frontier = self._split(frontier)
        grown = Structure.stack(self.layers)
        if self.budget is not None:
            splits = np.flatnonzero(grown.stops == Stop.NONE)
            grown.stops[splits[~self.budget.affords(splits)]] = Stop.MAX_LEAF_NODES
        return grown

    def _plant(self) -> Frontier | None:
        labels = np.arange(len(self.sizes)).repeat(self.sizes)
        roots = self._add_layer(np.full(len(self.sizes), -1), np.arange(len(labels)), labels)
        rows = np.flatnonzero(roots.stops[labels] == 0)
        return Frontier.sort(self.samples.x, rows, labels[rows]) if len(rows) else None

    def _add_layer(self, parents: Ints, rows: Ints, labels: Ints) -> Structure:
        groups = tally(self.samples.y[rows], self.samples.n_classes, labels, len(parents))
        self.first_id += len(self.layers[-1]) if self.layers else 0
        self.layers.append(Structure.layer(parents, len(self.layers), groups, self.rules))
        return self.layers[-1]

    def _choose_questions(self, frontier: Frontier) -> None:
        layer = self.layers[-1]
        questions, merit, found = Search(self.samples, self.rules, frontier).winners()
        layer.questions[frontier.labels] = questions
        if not found.all():
            layer.stops[frontier.labels[~found]] = stops_after_search(frontier)[~found]
        if self.budget is not None:
            labels = frontier.labels[found]
            ids = self.first_id + labels
            self.budget.offer(ids, exact_zeros(merit[found]) * layer.impurity[labels] * layer.n[labels])
            layer.stops[labels[~self.budget.affords(ids)]] = Stop.MAX_LEAF_NODES

    def _split(self, frontier: Frontier) -> Frontier | None:
        layer = self.layers[-1]
        splitting = layer.stops == 0
        parents = self.first_id + splitting.nonzero()[0]
        if not len(parents):
            return None
        labels = frontier.labels.repeat(frontier.sizes)
        asked = layer.questions.take(labels)
        left = answer(asked, self.samples.x[frontier.rows, asked["feature"]])
        children = (2 * splitting.cumsum() - 1)[labels] - left
        moving = splitting[labels]
        born = self._add_layer(parents.repeat(2), frontier.rows[moving], children[moving])
        if self.budget is not None:
            self.budget.link(parents, self.first_id + 2 * np.arange(len(parents)))
        searching = moving & (born.stops[children] == 0)
        return frontier.divide(searching & left, searching & ~left, children) if searching.any() else None


def _separate(grown: Structure, roots: int) -> list[Structure]:
    """Each root's own tree, without the branches that were grown and then missed the leaf budget."""
    if roots == 1 and not (grown.stops == Stop.MAX_LEAF_NODES).any():
        return [grown]
    root_of = np.arange(len(grown))
    for level in grown.levels[1:]:
        root_of[level] = root_of[grown.parent[level]]
    ids = np.flatnonzero(grown.reachable(grown.stops == Stop.NONE))
    ids = ids[root_of[ids].argsort(kind="stable")]
    return [grown.extract(own) for own in np.split(ids, np.bincount(root_of[ids]).cumsum()[:-1])]
