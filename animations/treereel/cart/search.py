"""The one split search, behind both `fit` and `scan`.

**Ties.** Two gains tie when they differ by at most `TIE` of the node's impurity. Among tied questions the
first feature wins, then its lowest threshold or category; "is it missing?" comes last. Blanks go right
unless left is better. A split that gains nothing is still made, as in scikit-learn, since a later one may
gain a lot.

A category question sets one category against the rest, and the node's blanks are among the rest. The other
ways to ask about categories are in `groupings`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from treereel.cart.arrays import Bools, Floats, Ints, Positions
from treereel.cart.criteria import BARRED, TIE
from treereel.cart.frontier import BLANK, Frontier
from treereel.cart.gains import judge_for
from treereel.cart.groupings import BestGroupings, Groupings
from treereel.cart.lottery import Offer
from treereel.cart.question import Questions
from treereel.cart.rules import CRITERIA, Rules
from treereel.cart.samples import Samples
from treereel.errors import InputError

_ROUNDING = 1e-14


def exact_zeros(merit: Floats) -> Floats:
    """Merits with the rounding noise around zero removed."""
    return np.where(merit > _ROUNDING, merit, 0.0)


class Candidates(NamedTuple):
    """For each feature and slot: the cut after that slot, or the category whose run ends there."""

    merit: Floats
    blanks_left: Bools


class Winners(NamedTuple):
    """For each node: its best question, and whether it has one."""

    questions: Questions
    merit: Floats
    found: Bools


class Search:
    def __init__(self, samples: Samples, rules: Rules, frontier: Frontier) -> None:
        """`rules` must be suited to the samples, and these weighed by them."""
        if rules.criterion not in CRITERIA:
            raise InputError(
                f"No tree can be grown here by {rules.criterion}. Use a visual that draws the model as it is."
            )
        self.samples, self.rules, self.frontier = samples, rules, frontier
        self.min_leaf = rules.min_samples_leaf
        self.judge = judge_for(samples, rules.criterion, frontier)
        self.categorical = np.array(samples.categorical, dtype=bool)
        self.grouped = self.categorical & (rules.categories != "one")
        self.too_small = np.minimum(frontier.n_left, frontier.n_right) < self.min_leaf
        self.has_blanks = frontier.ranks[:, frontier.ends - 1] == BLANK  # (features, nodes)

    def winners(self, offer: Offer | None = None) -> Winners:
        """With an `offer`, each node chooses among the features that it has drawn."""
        frontier = self.frontier
        if not len(frontier.order):
            none = np.zeros(len(frontier.starts), dtype=bool)
            return Winners(Questions.blank(len(none)), np.full(len(none), BARRED), none)
        shape = self.has_blanks.shape
        peaks, slots, blanks_left = np.full(shape, BARRED), np.zeros(shape, np.int64), np.zeros(shape, bool)
        for block, (merit, sides) in self._blocks(offer):
            peaks[block] = np.maximum.reduceat(merit, frontier.starts, axis=1)
            tied = np.flatnonzero(merit >= (peaks[block] - TIE).repeat(frontier.sizes, axis=1))
            lines = np.arange(0, merit.size, merit.shape[1])[:, None]
            first = tied[tied.searchsorted(lines + frontier.starts)]
            slots[block], blanks_left[block] = first - lines, sides.take(first)
        groupings = {
            feature: BestGroupings(Groupings(self.samples, self.rules, frontier, feature))
            for feature in self.grouped.nonzero()[0].tolist()
        }
        for feature, grouping in groupings.items():
            peaks[feature] = grouping.merit
        if offer is not None:
            peaks[~offer.offered] = BARRED
        best = peaks.max(axis=0)
        tying = peaks >= best - TIE
        features = (
            tying.argmax(axis=0) if offer is None else np.where(tying, offer.turns, len(tying)).argmin(0)
        )
        chosen = features, np.arange(len(features))
        questions, found = self.questions(features, slots[chosen], blanks_left[chosen]), best > BARRED
        for node in (self.grouped[features] & found).nonzero()[0].tolist():
            questions.put(node, groupings[features[node]].question(node))
        return Winners(questions, best, found)

    def _blocks(self, offer: Offer | None) -> Iterator[tuple[slice | tuple[Ints, Ints], Candidates]]:
        """Candidates, each with its place in an array of (features, nodes)."""
        frontier = self.frontier
        if offer is None or self.categorical.any() or offer.offered.all():
            yield from ((block, self.candidates(block)) for block in frontier.blocks())
            return
        # Only what is on offer is searched, so along a line the feature changes from node to node.
        wanted, nodes = offer.offered & frontier.varied, np.arange(len(frontier.starts))
        width = len(frontier.rows)
        for features in (~wanted).argsort(axis=0, kind="stable")[: max(wanted.sum(axis=0).max(), 1), None]:
            cells = (features * width).repeat(frontier.sizes, axis=1) + np.arange(width)
            order, ranks = frontier.order.take(cells), frontier.ranks.take(cells)
            found = self._candidates(order, ranks, np.zeros(1, bool), self.has_blanks[features, nodes])
            yield (features, nodes), found

    def candidates(self, block: slice) -> Candidates:
        order, ranks = self.frontier.order[block], self.frontier.ranks[block]
        return self._candidates(order, ranks, self.categorical[block], self.has_blanks[block])

    def _candidates(
        self, order: Positions, ranks: Positions, categorical: Bools, blanks: Bools
    ) -> Candidates:
        repeated = np.zeros(order.shape, dtype=bool)
        np.equal(ranks[:, :-1], ranks[:, 1:], out=repeated[:, :-1])
        merit = np.empty(order.shape) if categorical.all() else self.judge.cuts(order)
        np.putmask(merit, repeated | self.too_small, BARRED)

        blanks_left = np.zeros(order.shape, dtype=bool)
        gappy = (blanks.any(axis=1) & ~categorical).nonzero()[0]
        if len(gappy):
            other_side = self._with_blanks_left(order[gappy], ranks[gappy])
            blanks_left[gappy] = better = (other_side > merit[gappy] + TIE) & ~repeated[gappy]
            merit[gappy] = np.where(better, other_side, merit[gappy])
        for line in categorical.nonzero()[0]:
            alone = self.rules.categories == "one"
            merit[line] = self._categories(order[line], ranks[line], repeated[line]) if alone else BARRED
        return Candidates(merit, blanks_left)

    def _with_blanks_left(self, order: Positions, ranks: Positions) -> Floats:
        """The same cuts, judged with each node's blanks moved from its end to its start."""
        frontier, width = self.frontier, order.shape[1]
        blank = ranks == BLANK
        blanks = np.add.reduceat(blank, frontier.starts, axis=1, dtype=np.int64)
        moved = np.arange(order.size).reshape(order.shape) + blanks.repeat(frontier.sizes, axis=1)
        moved -= blank * frontier.sizes[frontier.node_of]
        rotated = np.empty(order.size, dtype=order.dtype)
        rotated[moved] = order
        merit = self.judge.cuts(rotated.reshape(-1, width))
        merit[:, self.too_small] = BARRED
        return np.where(blank, BARRED, merit.take(moved))

    def _categories(self, order: Positions, ranks: Positions, repeated: Bools) -> Floats:
        frontier = self.frontier
        lasts = (~repeated | (frontier.n_right == 0)).nonzero()[0]
        starts = np.concatenate([[0], lasts[:-1] + 1])
        sizes, nodes = lasts + 1 - starts, frontier.node_of[lasts]
        allowed = np.minimum(sizes, frontier.sizes[nodes] - sizes) >= self.min_leaf
        # Two runs make only one split: ask for the first category, or about the blanks if there are any.
        is_pair = np.bincount(nodes)[nodes] == 2
        is_last = frontier.n_right[lasts] == 0
        allowed &= ~is_pair | (is_last == (ranks[frontier.ends[nodes] - 1] == BLANK))
        merit = np.full(len(order), BARRED)
        merit[lasts[allowed]] = self.judge.runs(order, starts, sizes)[allowed]
        return merit

    def questions(self, features: Ints, slots: Ints, blanks_left: Bools) -> Questions:
        """The questions that these candidates stand for."""
        frontier = self.frontier
        nodes = frontier.node_of[slots]
        following = np.minimum(slots + 1, len(frontier.rows) - 1)
        below = self.samples.x[frontier.rows[frontier.order[features, slots]], features]
        above = self.samples.x[frontier.rows[frontier.order[features, following]], features]
        with np.errstate(invalid="ignore"):
            middle = below / 2 + above / 2  # halved first, so that it cannot overflow
        # Between adjacent floats the midpoint may round up to the value that has to go right.
        thresholds = np.where(middle < above, middle, below)

        packed = Questions.blank(len(slots))
        questions = packed.ranges
        questions["feature"] = features
        questions["low"] = -np.inf
        questions["high"] = np.where(np.isnan(above), np.inf, thresholds)
        n_left = frontier.n_left[slots]
        for feature in (self.categorical & ~self.grouped).nonzero()[0]:
            asked = (features == feature).nonzero()[0]
            if len(asked):
                codes = below[asked]
                questions["low"][asked] = np.where(np.isnan(codes), -np.inf, codes)
                questions["high"][asked] = np.where(np.isnan(codes), np.inf, codes)
                runs = frontier.node_of * (BLANK + 1) + frontier.ranks[feature]
                n_left[asked] = slots[asked] + 1 - runs.searchsorted(runs[slots[asked]])
        questions["saw_missing"] = saw_missing = self.has_blanks[features, nodes]
        questions["missing_left"] = np.where(saw_missing, blanks_left, 2 * n_left > frontier.sizes[nodes])
        return packed
