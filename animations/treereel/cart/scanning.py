"""Every candidate question of one feature, with the numbers that a lesson shows for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from operator import add

import numpy as np
from numpy.typing import ArrayLike

from treereel.cart.arrays import Floats, Ints, share
from treereel.cart.criteria import BARRED, TIE
from treereel.cart.frontier import Frontier
from treereel.cart.gains import judge_for
from treereel.cart.groupings import Groupings
from treereel.cart.question import Question, Questions, Ranges
from treereel.cart.rules import Rules
from treereel.cart.samples import Samples
from treereel.cart.search import Search, exact_zeros
from treereel.cart.tally import Tally, running, tally
from treereel.errors import InputError


@dataclass(frozen=True, eq=False)
class Scan:
    """Each array has an entry for each candidate. The two sides are only added up when asked for.

    Of a question with more than two branches, "left" is the first and "right" all the others: use `branches`.
    """

    feature: int
    impurity: float  # of all the rows, before any split
    gain: Floats
    _questions: Questions = field(repr=False)
    _column: Samples = field(repr=False)

    def __len__(self) -> int:
        return len(self.gain)

    def question(self, index: int) -> Question:
        return self._questions.get(index)

    @cached_property
    def thresholds(self) -> Floats:
        """NaN for other kinds of question."""
        return self._questions.thresholds

    def branches(self, index: int) -> Tally:
        """What one candidate's branches add up to, from the left."""
        if (question := self.question(index)).kind == "each":
            return _branches(self._column, question)
        return Tally.join([side[np.array([index])] for side in self._sides])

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
        if len(self) == 1 or self._questions.ranges["listed"].any():
            return _sides_of_each(self._column, [self.question(index) for index in range(len(self))])
        return _sides(self._column, self._questions.ranges)

    @property
    def n_left(self) -> Ints:
        return self._sides[0].n

    @property
    def n_right(self) -> Ints:
        return self._sides[1].n

    @property
    def counts_left(self) -> Ints:
        """(candidates, classes)"""
        return self._sides[0].counts

    @cached_property
    def sse(self) -> Floats:
        """For a numeric target: the squared errors around the branches' means, added up."""
        if len(self) == 1:
            return np.array([self.branches(0).sse.sum()])
        return self._sides[0].sse + self._sides[1].sse


def scan(samples: Samples, rules: Rules, feature: int, rows: ArrayLike | None = None) -> Scan:
    """The questions that min_samples_leaf allows, by increasing threshold or category.

    With blanks, each threshold comes once, with the blanks on their better side, and "is it missing?" comes
    last. Two categories make one question, since the second would only mirror it.
    """
    rules = rules.suited_to(samples)
    column = _column(samples, rules, feature, rows)
    if column.categorical[0] and rules.categories != "one":
        return _scan_groupings(column, rules, feature)
    search = Search(column, rules, _one_node(column.x))
    (merit,), (blanks_left,) = search.candidates(slice(None))
    slots = np.flatnonzero(merit > BARRED)
    questions = search.questions(np.zeros_like(slots), slots, blanks_left[slots])
    questions.features[:] = feature
    return _scan(column, rules, feature, questions, merit[slots])


def evaluate(samples: Samples, rules: Rules, question: Question, rows: ArrayLike | None = None) -> Scan:
    """The scan of one given question, whether or not a fit would consider it. One side may be empty."""
    rules = rules.suited_to(samples)
    column = _column(samples, rules, question.feature, rows)
    groups, merit = _branches(column, question), 0.0
    if len(groups) > 2:
        remaining = groups.weight @ groups.impurity(rules.criterion) / groups.weight.sum()
        merit = 1.0 - float(share(remaining, _impurity(column, rules)))
    elif groups.n.all():
        frontier = _one_node(question.branch_of(column.x).astype(np.float64))
        merit = judge_for(column, rules.criterion, frontier).cuts(frontier.order)[0, groups.n[0] - 1]
    return _scan(column, rules, question.feature, Questions.of([question]), [merit])


def best_scan(scans: Iterable[Scan]) -> Scan | None:
    """Among scans of the same rows, the one whose best question a fit takes; None if none has a question."""
    offers = sorted((offer for offer in scans if len(offer)), key=lambda offer: offer.feature)
    peak = max((offer.gain.max() for offer in offers), default=0.0)
    return next((offer for offer in offers if offer.gain.max() >= peak - TIE * offer.impurity), None)


def _scan_groupings(column: Samples, rules: Rules, feature: int) -> Scan:
    groupings = Groupings(column, rules, _one_node(column.x), 0)
    merits = {
        replace(
            groupings.question(batch.runs[0], None if batch.sides is None else batch.sides[0, at]),
            feature=feature,
        ): merit
        for batch in groupings.batches()
        for at, merit in enumerate(batch.merit[0].tolist())
        if merit > BARRED
    }
    return _scan(column, rules, feature, Questions.of(list(merits)), list(merits.values()))


def _scan(column: Samples, rules: Rules, feature: int, questions: Questions, merit: ArrayLike) -> Scan:
    impurity = _impurity(column, rules)
    return Scan(feature, impurity, exact_zeros(np.asarray(merit)) * impurity, questions, column)


def _sides_of_each(column: Samples, questions: list[Question]) -> tuple[Tally, Tally]:
    """Both sides of questions that need not be ranges. Several are always about a few categories."""
    values = column.x[:, 0]
    if len(questions) == 1:
        labels = np.minimum(questions[0].branch_of(values), 1)
        lefts = np.array([[True, False]])
    else:
        values, labels = np.unique(values, return_inverse=True)
        lefts = np.array([question.goes_left(values) for question in questions])
    nobody = lefts.shape[1]
    groups = tally(column, labels, nobody + 1)
    left, right = (
        reduce(add, (groups[np.where(on_side, at, nobody)] for at, on_side in enumerate(side.T)))
        for side in (lefts, ~lefts)
    )
    return left, right


def _branches(column: Samples, question: Question) -> Tally:
    return tally(column, question.branch_of(column.x[:, 0]), question.n_branches)


def _column(samples: Samples, rules: Rules, feature: int, rows: ArrayLike | None) -> Samples:
    column = rules.weigh(samples.select([feature]))
    column = column if rows is None else column.take(rows)
    column = column if column.weights is None else column.take(column.weights > 0)
    if not len(column):
        raise InputError("There are no rows to split.")
    return column


def _one_node(x: Floats) -> Frontier:
    return Frontier.sort(x, np.arange(len(x)), np.zeros(len(x), dtype=np.int64))


def _impurity(samples: Samples, rules: Rules) -> float:
    whole = tally(samples, np.zeros(len(samples), dtype=np.int64), 1)
    return float(whole.impurity(rules.criterion)[0])


def _sides(column: Samples, questions: Ranges) -> tuple[Tally, Tally]:
    """Both sides of every question, pooled from the groups of rows that share a value."""
    blank = np.isnan(column.x[:, 0])
    values, present_labels = np.unique(column.x[~blank, 0], return_inverse=True)
    blanks, nobody = len(values), len(values) + 1  # the two groups after those of the values
    labels = np.full(len(column), blanks)
    labels[~blank] = present_labels
    groups = tally(column, labels, nobody + 1)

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
