"""What forests and boosted trees have in common: many trees, whose answers are taken in one after another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from treereel.cart.arrays import Floats
from treereel.cart.samples import Samples
from treereel.cart.tree import Tree

Method = Literal["bagging", "forest", "boosting"]


@dataclass(frozen=True, eq=False)
class Ensemble:
    """An *opinion* is (rows, classes) of shares that add up to 1, or (rows, 1) of numbers.

    It comes from a *total*: `start`, plus what each tree adds for the leaf that the row ends in.
    """

    method: Method
    samples: Samples  # all the training rows
    trees: Sequence[Tree]

    @property
    def size(self) -> int:
        """The number of stages: of trees, except that boosting grows one for each of 3 or more classes."""
        return len(self.trees)

    @property
    def start(self) -> Floats:
        return np.zeros(max(self.samples.n_classes, 1))

    def stage(self, at: int) -> Sequence[tuple[Tree, Floats]]:
        """The trees of a stage, from 0, each with what its nodes add to the total: (nodes, len(start))."""
        raise NotImplementedError

    def opinion_of(self, total: Floats, stages: int) -> Floats:
        """From the total after so many stages. Classes are on the last axis."""
        raise NotImplementedError

    def opinions(self, x: Floats, counts: Sequence[int]) -> Iterator[Floats]:
        """Those of the first stages, for each of these increasing counts of them."""
        total, done = np.tile(self.start, (len(x), 1)), 0
        for count in counts:
            for at in range(done, count):
                for tree, added in self.stage(at):
                    total += added[tree.apply(x)]
            done = count
            yield self.opinion_of(total, count)

    def decide(self, opinion: Floats) -> Floats:
        """The number, or the first of the classes with the largest share."""
        return opinion.argmax(axis=-1).astype(np.float64) if self.samples.n_classes else opinion[..., 0]

    def staged_predictions(self, x: Floats, counts: Sequence[int]) -> Floats:
        """(counts, rows)."""
        return np.array([self.decide(opinion) for opinion in self.opinions(x, counts)])

    def predict(self, x: Floats) -> Floats:
        return self.decide(next(self.opinions(x, [self.size])))


Model = Tree | Ensemble


def trees_of(model: Model) -> Sequence[Tree]:
    return model.trees if isinstance(model, Ensemble) else [model]
