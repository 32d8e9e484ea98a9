"""Every candidate question of one feature, with the numbers that a lesson shows for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Floats, Ints
from treereel.cart.frontier import Frontier
from treereel.cart.gains import judge_for
from treereel.cart.question import Question, Questions, unpack
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.search import BARRED, TIE, Search, exact_zeros
from treereel.cart.tally import Tally, running, tally
from treereel.errors import InputError


@dataclass(frozen=True, eq=False)
class Scan:
    """Each array has an entry for each candidate. The two sides are only added up when asked for."""

    feature: int
    impurity: float  # of all the rows, before any split
    thresholds: Floats  # NaN for other kinds of question
    gain: Floats
    _criterion: str = field(repr=False)
    _question: Callable[[int], Question] = field(repr=False)
    _tally_sides: Callable[[], tuple[Tally, Tally]] = field(repr=False)

    def __len__(self) -> int:
        return len(self.gain)

    def question(self, index: int) -> Question:
        return self._question(range(len(self))[index])

    @cached_property
    def ties(self) -> Ints:
        """The candidates as good as the best, which is the first of them."""
        return np.flatnonzero(self.gain >= self.gain.max(initial=0.0) - TIE * self.impurity)

    @property
    def best(self) -> int:
        """The candidate that a fit takes."""
        if not len(self):
            raise ValueError(f"feature {self.feature} offers no question, so none is best")
        return int(self.ties[0])

    @cached_property
    def _sides(self) -> tuple[Tally, Tally]:
        return self._tally_sides()

    @property
    def n_left(self) -> Ints:
        return self._sides[0].n

    @property
    def n_right(self) -> Ints:
        return self._sides[1].n

    @cached_property
    def impurity_left(self) -> Floats:
        return self._sides[0].impurity(self._criterion)

    @cached_property
    def impurity_right(self) -> Floats:
        return self._sides[1].impurity(self._criterion)

    @property
    def counts_left(self) -> Ints:
        """(candidates, classes)"""
        return self._sides[0].counts

    @property
    def counts_right(self) -> Ints:
        return self._sides[1].counts

    @property
    def mean_left(self) -> Floats:
        """For a numeric target; 0 for a side without rows."""
        return self._sides[0].mean

    @property
    def mean_right(self) -> Floats:
        return self._sides[1].mean

    @cached_property
    def sse(self) -> Floats:
        """For a numeric target: the squared errors around the two means, added up."""
        return self._sides[0].sse + self._sides[1].sse


def scan(samples: Samples, rules: Rules, feature: int, rows: ArrayLike | None = None) -> Scan:
    """The questions that min_samples_leaf allows, by increasing threshold or category.

    With blanks, each threshold comes once, with the blanks on their better side, and "is it missing?" comes
    last. Two categories make one question, since the second would only mirror it.
    """
    column, rules = _column(samples, feature, rows), rules.suited_to(samples)
    search = Search(column, rules, _one_node(column.x))
    (merit,), (blanks_left,) = search.candidates(slice(None))
    slots = np.flatnonzero(merit > BARRED)
    questions = search.questions(np.zeros_like(slots), slots, blanks_left[slots])
    questions["feature"] = feature
    is_threshold = (questions["low"] == -np.inf) & (questions["high"] < np.inf)
    impurity = _impurity(column, rules)
    return Scan(
        feature,
        impurity,
        np.where(is_threshold, questions["high"], np.nan),
        exact_zeros(merit[slots]) * impurity,
        rules.criterion,
        lambda index: unpack(questions, index),
        lambda: _sides(column, questions),
    )


def evaluate(samples: Samples, rules: Rules, question: Question, rows: ArrayLike | None = None) -> Scan:
    """The scan of one given question, whether or not a fit would consider it. One side may be empty."""
    column, rules = _column(samples, question.feature, rows), rules.suited_to(samples)
    sides = (~question.goes_left(column.x[:, 0])).astype(np.int64)
    groups = tally(column.y, column.n_classes, sides, 2)
    impurity, merit = _impurity(column, rules), np.zeros(1)
    if groups.n.all():
        frontier = _one_node(sides[:, None].astype(np.float64))
        merit = judge_for(column, rules.criterion, frontier).cuts(frontier.order)[:, groups.n[0] - 1]
    return Scan(
        question.feature,
        impurity,
        np.array([question.threshold], dtype=np.float64),
        exact_zeros(merit) * impurity,
        rules.criterion,
        lambda _: question,
        lambda: (groups[np.array([0])], groups[np.array([1])]),
    )


def best_scan(scans: Iterable[Scan]) -> Scan | None:
    """Among scans of the same rows, the one whose best question a fit takes; None if none has a question."""
    offers = sorted((offer for offer in scans if len(offer)), key=lambda offer: offer.feature)
    peak = max((offer.gain.max() for offer in offers), default=0.0)
    return next((offer for offer in offers if offer.gain.max() >= peak - TIE * offer.impurity), None)


def _column(samples: Samples, feature: int, rows: ArrayLike | None) -> Samples:
    column = samples.select([feature])
    column = column if rows is None else column.take(rows)
    if not len(column):
        raise InputError("There are no rows to split.")
    return column


def _one_node(x: Floats) -> Frontier:
    return Frontier.sort(x, np.arange(len(x)), np.zeros(len(x), dtype=np.int64))


def _impurity(samples: Samples, rules: Rules) -> float:
    whole = tally(samples.y, samples.n_classes, np.zeros(len(samples), dtype=np.int64), 1)
    return float(whole.impurity(rules.criterion)[0])


def _sides(column: Samples, questions: Questions) -> tuple[Tally, Tally]:
    """Both sides of every question, pooled from the groups of rows that share a value."""
    blank = np.isnan(column.x[:, 0])
    values, present_labels = np.unique(column.x[~blank, 0], return_inverse=True)
    blanks, nobody = len(values), len(values) + 1  # the two groups after those of the values
    labels = np.full(len(column), blanks)
    labels[~blank] = present_labels
    groups = tally(column.y, column.n_classes, labels, nobody + 1)

    low, high = values.searchsorted(questions["low"]), values.searchsorted(questions["high"], side="right")
    upward = np.arange(len(values))
    lowest, highest = running(groups[upward]), running(groups[upward[::-1]])
    left = groups[np.where(questions["missing_left"], blanks, nobody)]
    right = groups[np.where(questions["missing_left"], nobody, blanks)] + highest[len(values) - high]
    if not column.categorical[0]:
        return left + lowest[high], right
    is_category = questions["low"] > -np.inf
    left = left + groups[np.where(is_category, low, nobody)] + lowest[np.where(is_category, 0, high)]
    return left, right + lowest[low]
