"""Trees fitted to resampled rows, and forests of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from treereel.cart.arrays import Bools, Floats, Ints, share
from treereel.cart.ensemble import Ensemble
from treereel.cart.growth import fit_together
from treereel.cart.lottery import Lottery
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.threads import side_by_side
from treereel.cart.tree import Node, Tree

_BATCH_ROWS = 20_000  # up to about here, growing trees side by side is quicker than one after another


def bootstrap_draws(rows: int, count: int, seed: int, size: int | None = None) -> Ints:
    """For each tree, `size` rows (by default as many as there are) drawn with replacement."""
    return np.random.RandomState(seed).randint(rows, size=(count, size or rows))


def bootstrap_trees(samples: Samples, rules: Rules, draws: Ints) -> list[Tree]:
    batch = max(1, _BATCH_ROWS // draws.shape[1])
    batches = (draws[start : start + batch] for start in range(0, len(draws), batch))
    return [tree for own in batches for tree in fit_together(list(map(samples.take, own)), rules)]


@dataclass(frozen=True, eq=False)
class Forest(Ensemble):
    """Each tree has one vote. For numbers, their answers are averaged."""

    times: NDArray[np.int32]  # (trees, rows): how often each tree drew each training row
    max_features: int
    lottery: Lottery | None = None  # with each root's ticket; unknown for a model fitted elsewhere
    # In scikit-learn a tree splits its vote among the classes in its leaf: (nodes, classes) for each tree.
    shares: Sequence[Floats] | None = None

    def stage(self, at: int) -> Sequence[tuple[Tree, Floats]]:
        tree = self.trees[at]
        nodes, classes = tree.structure, self.samples.n_classes
        if not classes:
            return [(tree, nodes.value[:, None])]
        if self.shares is not None:
            return [(tree, self.shares[at])]
        return [(tree, np.eye(classes)[nodes.value.astype(np.intp)])]

    def opinion_of(self, total: Floats, stages: int) -> Floats:
        return total / stages

    def answers(self, x: Floats) -> Floats:
        """(trees, rows): each tree's own."""
        return np.array([tree.predict(x) for tree in self.trees])

    def out_of_bag(self, counts: Sequence[int]) -> Floats:
        """(counts, training rows): the answer of just those first trees that never drew the row, or NaN."""
        x = self.samples.x
        total, voters, found = np.zeros((len(x), len(self.start))), np.zeros((len(x), 1)), []

        def vote(at: int) -> tuple[Ints, Floats]:
            rows, ((tree, added),) = np.flatnonzero(self.times[at] == 0), self.stage(at)
            return rows, added.take(tree.apply(x.take(rows, axis=0)), axis=0)

        for at, (rows, votes) in enumerate(side_by_side(vote, range(counts[-1]), len(x))):
            total[rows] += votes
            voters[rows] += 1
            if at + 1 in counts:
                found.append(np.where(voters[:, 0] > 0, self.decide(share(total, voters)), np.nan))
        return np.array(found)

    @cached_property
    def draws(self) -> int:
        """How many rows each tree drew, counting repeats."""
        return int(self.times[0].sum())

    @property
    def resamples(self) -> bool:
        """A model that was fitted elsewhere may have given every tree each row once."""
        return bool((self.times != 1).any())

    def offered(self, member: int, node: Node) -> Bools | None:
        """The features that a node of one tree could choose from, if that is known."""
        if self.lottery is None:
            return None
        lottery = replace(self.lottery, tickets=self.lottery.tickets[[member]])
        for step in node.lineage[1:]:
            lottery = lottery.of_children([0], [step.branch])
        values = np.nan_to_num(self.trees[member].samples.x[node.rows], nan=np.inf)
        return lottery.offer([0], (values != values[0]).any(axis=0)[:, None]).offered[:, 0]


def fit_forest(
    samples: Samples, rules: Rules, count: int, seed: int, max_features: int | None, draws: int | None = None
) -> Forest:
    """A row weighs as much as it was drawn. With all the features on offer, this is bagging.

    A larger forest with the same seed and `draws` begins with the same trees.
    """
    rules, features = rules.suited_to(samples), samples.x.shape[1]
    samples, random = rules.learnt_from(samples), np.random.RandomState(seed)
    times, tickets = np.empty((count, len(samples)), dtype=np.int32), np.empty(count, dtype=np.uint64)
    for at in range(count):
        times[at] = np.bincount(random.randint(len(samples), size=draws or len(samples)), None, len(samples))
        tickets[at] = random.randint(2**64, dtype=np.uint64)
    lottery = Lottery(min(max_features or features, features), tickets)
    batch = max(1, 2 * _BATCH_ROWS // (draws or len(samples)))

    def grow(first: int) -> list[Tree]:
        own = slice(first, first + batch)
        tables = [replace(samples, weights=drawn * samples.row_weights) for drawn in times[own]]
        return fit_together(tables, rules, replace(lottery, tickets=tickets[own]))

    batches = side_by_side(grow, range(0, count, batch), min(batch, count) * (draws or len(samples)))
    trees = [tree for grown in batches for tree in grown]
    return Forest("forest" if max_features else "bagging", samples, trees, times, lottery.count, lottery)
