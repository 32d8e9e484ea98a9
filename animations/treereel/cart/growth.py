"""Growing trees a level at a time, with all the nodes of a level searched together."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treereel.cart.arrays import Ints
from treereel.cart.budget import LeafBudget
from treereel.cart.criteria import TIE
from treereel.cart.frontier import Frontier, Sort
from treereel.cart.lottery import Lottery
from treereel.cart.pruning import prune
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
    Rows that weigh nothing are left out of the tree and of its `samples`.
    """
    return fit_together([samples], rules)[0]


def fit_together(
    tables: Sequence[Samples], rules: Rules, lottery: Lottery | None = None, sort: Sort = Frontier.sort
) -> list[Tree]:
    """A tree for each of several tables with the same columns. Small ones cost little more than one.

    A `lottery` has a ticket for each root, and needs rules that are suited already.
    """
    suited = [rules.suited_to(table) for table in tables]
    tables = [own.learnt_from(table) for table, own in zip(tables, suited, strict=True)]
    if not all(len(table) for table in tables):
        raise InputError("There are no rows to fit a tree to.")
    if len({replace(own, class_weight=None) for own in suited}) > 1:  # a share of unequally many rows
        return [fit(table, own) for table, own in zip(tables, suited, strict=True)]
    joined = Samples.join([own.weigh(table) for table, own in zip(tables, suited, strict=True)])
    grown = _Growth(joined, suited[0], [len(table) for table in tables], lottery).run(sort)
    return [
        prune(Tree(table, own, structure), rules.ccp_alpha)
        for table, own, structure in zip(tables, suited, _separate(grown, len(tables)), strict=True)
    ]


class _Growth:
    """A frontier's labels are positions in the newest layer."""

    def __init__(self, samples: Samples, rules: Rules, sizes: list[int], lottery: Lottery | None) -> None:
        self.lottery = lottery  # with the tickets of the newest layer
        self.samples, self.rules, self.sizes = samples, rules, sizes
        self.budget = None if rules.max_leaf_nodes is None else LeafBudget(rules.max_leaf_nodes, len(sizes))
        self.layers: list[Structure] = []
        self.first_id = 0  # of the newest layer
        self.roots = np.arange(len(sizes))  # of the newest layer's nodes

    def run(self, sort: Sort) -> Structure:
        frontier = self._plant(sort)
        while frontier is not None:
            self._choose_questions(frontier)
            frontier = self._split(frontier)
        grown = Structure.stack(self.layers)
        if self.budget is not None:
            splits = np.flatnonzero(grown.stops == Stop.NONE)
            grown.stops[splits[~self.budget.affords(splits)]] = Stop.MAX_LEAF_NODES
        return grown

    def _plant(self, sort: Sort) -> Frontier | None:
        labels = np.arange(len(self.sizes)).repeat(self.sizes)
        roots = self._add_layer(np.full(len(self.sizes), -1), np.arange(len(labels)), labels)
        rows = np.flatnonzero(roots.stops[labels] == 0)
        return sort(self.samples.x, rows, labels[rows]) if len(rows) else None

    def _add_layer(self, parents: Ints, rows: Ints, labels: Ints) -> Structure:
        groups = tally(self.samples, labels, len(parents), rows)
        if self.layers:
            self.roots = self.roots[parents - self.first_id]
            if self.lottery is not None:
                branches = np.arange(len(parents)) - parents.searchsorted(parents)
                self.lottery = self.lottery.of_children(parents - self.first_id, branches)
        self.first_id += len(self.layers[-1]) if self.layers else 0
        self.layers.append(Structure.layer(parents, len(self.layers), groups, self.rules))
        return self.layers[-1]

    def _choose_questions(self, frontier: Frontier) -> None:
        layer = self.layers[-1]
        offer = None if self.lottery is None else self.lottery.offer(frontier.labels, frontier.varied)
        questions, merit, found = Search(self.samples, self.rules, frontier).winners(offer)
        layer.questions[frontier.labels] = questions
        if not found.all():
            layer.stops[frontier.labels[~found]] = stops_after_search(frontier)[~found]
        if self.budget is None and not self.rules.min_impurity_decrease:
            return
        labels = frontier.labels[found]
        decrease = exact_zeros(merit[found]) * layer.impurity[labels] * layer.weight[labels]
        least = self.rules.min_impurity_decrease * self.layers[0].weight[self.roots[labels]]
        enough = decrease >= least * (1 - TIE)
        layer.stops[labels[~enough]] = Stop.MIN_IMPURITY_DECREASE
        if self.budget is not None:
            labels = labels[enough]
            ids, ways = self.first_id + labels, layer.questions[labels].n_branches
            self.budget.offer(ids, decrease[enough], ways)
            if self.rules.categories != "each":
                layer.stops[labels[~self.budget.affords(ids)]] = Stop.MAX_LEAF_NODES

    def _split(self, frontier: Frontier) -> Frontier | None:
        layer = self.layers[-1]
        splitting = layer.stops == 0
        parents = self.first_id + splitting.nonzero()[0]
        if not len(parents):
            return None
        ways = layer.questions.n_branches * splitting
        first_child = ways.cumsum() - ways
        labels = frontier.labels.repeat(frontier.sizes)
        branches = layer.questions.route(labels, self.samples.x, frontier.rows)
        moving = splitting[labels]
        children = (first_child[labels] + branches) * moving
        born = self._add_layer(parents.repeat(ways[splitting]), frontier.rows[moving], children[moving])
        if self.budget is not None:
            self.budget.link(parents, self.first_id + first_child[splitting])
        searching = moving & (born.stops[children] == 0)
        if not searching.any():
            return None
        if ways.max() > 2:
            return frontier.regroup(searching, children)
        left = branches == 0
        return frontier.divide(searching & left, searching & ~left, children)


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
