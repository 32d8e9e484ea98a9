"""The nodes being searched together, with their rows kept sorted by every feature."""

from collections.abc import Callable, Iterator

import numpy as np

from treereel.cart.arrays import Bools, Floats, Ints, Positions, run_starts

BLANK = np.iinfo(np.int32).max  # the rank of a blank, which sorts last

# Features are handled a block at a time: small tables in one go, large ones within the processor's cache.
_BLOCK_CELLS = 1 << 15


class Frontier:
    """Rows laid end to end, a node after a node. A *slot* is a position in that line.

    `order[feature]` lists each node's slots by increasing value and `ranks[feature]` stands for those
    values, so a column is sorted once for the whole tree.
    """

    def __init__(self, rows: Ints, labels: Ints, order: Positions, ranks: Positions) -> None:
        self.rows, self.order, self.ranks = rows, order, ranks
        self.starts = run_starts(labels)
        self.ends = np.concatenate([self.starts[1:], [len(rows)]])
        self.sizes = self.ends - self.starts
        self.labels = labels[self.starts]  # what the caller calls each node
        self.node_of = np.arange(len(self.starts)).repeat(self.sizes)
        # The sizes of the two sides if a node is cut after each slot.
        self.n_left = np.arange(1, len(rows) + 1) - self.starts.repeat(self.sizes)
        self.n_right = self.sizes.repeat(self.sizes) - self.n_left

    @classmethod
    def sort(cls, x: Floats, rows: Ints, labels: Ints) -> "Frontier":
        """The frontier of these rows of x, whose node labels must not decrease."""
        order = np.empty((x.shape[1], len(rows)), dtype=np.int32)
        ranks = np.zeros_like(order)
        for feature in range(x.shape[1]):
            column = x[rows, feature]
            slots = column.argsort()  # equal values may come in any order: no cut falls between them
            if labels[0] != labels[-1]:
                slots = slots[labels[slots].argsort(kind="stable")]
            values = column[slots]
            order[feature] = slots
            np.cumsum(values[1:] != values[:-1], out=ranks[feature, 1:])
            ranks[feature, np.isnan(values)] = BLANK
        return cls(rows, labels, order, ranks)

    @property
    def varied(self) -> Bools:
        """(features, nodes): whether the node's rows differ in the feature."""
        return np.asarray(self.ranks[:, self.starts] != self.ranks[:, self.ends - 1])

    def blocks(self) -> Iterator[slice]:
        step = max(1, _BLOCK_CELLS // len(self.rows))
        return (slice(first, first + step) for first in range(0, len(self.order), step))

    def divide(self, left: Bools, right: Bools, labels: Ints) -> "Frontier":
        """The children's frontier, given each slot's side and new label. Slots on neither side drop out.

        All left children come before all right ones, which keeps every column sorted with two plain
        selections. Slots are numbered afresh, so that a node's data stays together in memory.
        """
        lefts = left.nonzero()[0]
        kept = np.concatenate([lefts, right.nonzero()[0]])
        new_slot = np.full(len(self.rows), -1, dtype=np.int32)
        new_slot[kept] = np.arange(len(kept), dtype=np.int32)
        order = np.empty((len(self.order), len(kept)), dtype=np.int32)
        ranks = np.empty_like(order)
        for block in self.blocks():
            slots = new_slot.take(self.order[block])
            on_left = slots.view(np.uint32) < len(lefts)  # unsigned, the dropped slots' -1 is huge
            sides = [np.flatnonzero(side).reshape(len(slots), -1) for side in (on_left, slots >= len(lefts))]
            cells = np.concatenate(sides, axis=1)
            order[block] = slots.take(cells)
            ranks[block] = self.ranks[block].take(cells)
        return Frontier(self.rows[kept], labels[kept], order, ranks)

    def regroup(self, staying: Bools, labels: Ints) -> "Frontier":
        """As `divide`, for any number of children. It is slower, since every column is sorted by label."""
        keys = np.where(staying, labels, labels.max() + 1)
        keys = keys.astype(np.min_scalar_type(keys.max()))  # numpy sorts small integers in linear time
        kept = keys.argsort(kind="stable")[: staying.sum()]
        new_slot = np.empty(len(self.rows), dtype=np.int32)
        new_slot[kept] = np.arange(len(kept), dtype=np.int32)
        order = np.empty((len(self.order), len(kept)), dtype=np.int32)
        ranks = np.empty_like(order)
        for feature, slots in enumerate(self.order):
            cells = keys[slots].argsort(kind="stable")[: len(kept)]
            order[feature], ranks[feature] = new_slot[slots[cells]], self.ranks[feature, cells]
        return Frontier(self.rows[kept], labels[kept], order, ranks)


Sort = Callable[[Floats, Ints, Ints], Frontier]


class SortOnce:
    """`Frontier.sort`, for one tree after another on the same x."""

    def __init__(self) -> None:
        self._last: Frontier | None = None

    def __call__(self, x: Floats, rows: Ints, labels: Ints) -> Frontier:
        if self._last is None or not np.array_equal(self._last.rows, rows):
            self._last = Frontier.sort(x, rows, labels)
        return self._last
