"""The few features that a forest's node may ask about.

A node's draw follows from its *ticket*, and that from its parent's. So a tree is the same whichever others
grow beside it, and any draw can be looked up afterwards.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.cart.arrays import Bools, Ints

Tickets = NDArray[np.uint64]


class Offer(NamedTuple):
    """(features, nodes) each."""

    turns: Ints  # when the feature was drawn, from 0; of two equally good ones, the earlier wins
    offered: Bools


@dataclass(frozen=True, eq=False)
class Lottery:
    count: int  # of the features that a node draws
    tickets: Tickets  # one for each node

    def of_children(self, parents: ArrayLike, branches: ArrayLike) -> "Lottery":
        return Lottery(self.count, _scrambled(self.tickets[np.asarray(parents)], branches))

    def offer(self, nodes: ArrayLike, varied: Bools) -> Offer:
        """As in scikit-learn, a node draws on while all that it has drawn are constant among its rows."""
        lots = _scrambled(~self.tickets[np.asarray(nodes)], np.arange(len(varied))[:, None])
        turns = lots.argsort(axis=0).argsort(axis=0)
        first_varied = np.where(varied, turns, len(varied)).min(axis=0, initial=len(varied))
        return Offer(turns, turns <= np.maximum(first_varied, self.count - 1))


def _scrambled(tickets: Tickets, steps: ArrayLike) -> Tickets:
    """The outputs of SplitMix64 (Steele, Lea and Flood, 2014), so many steps after these states."""
    mixed = tickets + (np.asarray(steps).astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))
