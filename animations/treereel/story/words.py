"""Every word and number that a visual shows: the terms of its table, and its questions and answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Question
from treereel.story.terms import NO_BREAK, Terms
from treereel.story.yes_no import is_zero_or_one

MOST_BRANCHES_TOLD = 4


@dataclass(frozen=True)
class Words(Terms):
    ask: str | None = None  # as "at-most", except that a feature of 0s and 1s is asked whether it is 1
    new_rows: tuple[NDArray[np.float64], ...] = ()  # printed thresholds must sort these rightly too
    exact_thresholds: bool = False  # for rows that are printed too, and worked through by hand
    _sorted_values: dict[int, NDArray[np.float64]] = field(default_factory=dict, init=False)
    _flags: dict[int, bool] = field(default_factory=dict, init=False)
    _wordings: dict[tuple[int, float], tuple[str, str]] = field(default_factory=dict, init=False)

    def question(self, question: Question) -> str:
        return self.feature(question.feature) + self.question_tail(question)

    def question_tail(self, question: Question) -> str:
        """What follows the feature's name: ' ≤ 75?'."""
        if question.kind == "missing":
            return self.say("is_missing")
        return self.say("asking", test=self._test(question))

    def condition(self, question: Question) -> str:
        """The question as a statement, for rules: 'Area ≤ 75'."""
        test = self.say("is_missing_statement") if question.kind == "missing" else self._test(question)
        return self.feature(question.feature) + test

    def test(self, question: Question) -> str:
        """The question without its feature, for a table's column: '≤ 75'."""
        return self.say("blank") if question.kind == "missing" else self._test(question).strip()

    def threshold(self, question: Question) -> str:
        """The number in a threshold question."""
        return self._wording(question)[1]

    def yes_is_left(self, question: Question) -> bool:
        """The left branch always holds the smaller values, so the wording decides which one says yes."""
        if question.kind != "threshold":
            return question.kind != "missing"
        if self.listed(question):
            return True
        return self.ask != "more-than" and not self._asks_if_one(question.feature, question.threshold)

    def yes_and_no(self, node: Node) -> tuple[Node, Node]:
        return (node.left, node.right) if self.yes_is_left(node.question) else (node.right, node.left)

    def answer(self, question: Question, left: bool) -> str:
        return self.say("yes" if left == self.yes_is_left(question) else "no")

    def answer_at(self, question: Question, branch: int) -> str:
        """Yes or no; or the branch's own value, where each value has one."""
        if question.kind != "each":
            return self.answer(question, left=not branch)
        return self.value(question.feature, (*question.categories, math.nan)[branch])

    def branch_label(self, question: Question, branch: int) -> str:
        """The answer, and whether rows with a blank go this way too."""
        answer = self.answer_at(question, branch)
        shares = question.saw_missing and question.kind not in ("missing", "each")
        return self.say("or_blank", answer=answer) if shares and question.missing_left != branch else answer

    def reading_order(self, question: Question) -> list[int]:
        """Its branches, with yes before no."""
        return list(range(question.n_branches))[:: 1 if self.yes_is_left(question) else -1]

    def branch_sizes(self, node: Node) -> str:
        """'Sunny: 5 rows, Rain: 4 rows', for a question with a branch for each value."""
        sizes = [
            self.say(
                "branch_size", answer=self.answer_at(node.question, child.branch), rows=self.rows(child.n)
            )
            for child in node.children[:MOST_BRANCHES_TOLD]
        ]
        untold = len(node.children) - len(sizes)
        return self.listing([*sizes, *([self.say("more_branches", n=untold)] if untold else [])])

    def with_new_row(self, row: NDArray[np.float64]) -> "Words":
        return replace(self, new_rows=(*self.new_rows, row))

    def _test(self, question: Question) -> str:
        if question.kind == "each":
            return ""
        names = [self.category(question.feature, code) for code in self.listed(question)]
        if len(names) > 1:
            return self.say("is_among", values=self.listing(names))
        if names:
            return f" ={NO_BREAK}{names[0]}"
        sign, number = self._wording(question)
        return f"{' ' if sign == '=' else NO_BREAK}{sign}{NO_BREAK}{number}"

    def listed(self, question: Question) -> Sequence[int]:
        """The categories that answer yes. A threshold among categories with no order stands for a subset."""
        column = self.dataset.features[question.feature]
        if question.kind == "threshold" and column.categories is not None and not column.ordered:
            return range(int(question.threshold) + 1)
        return (question.category,) if question.kind == "category" else question.categories

    def _wording(self, question: Question) -> tuple[str, str]:
        key = question.feature, question.threshold
        if key not in self._wordings:
            self._wordings[key] = self._word_threshold(question)
        return self._wordings[key]

    def _asks_if_one(self, feature: int, threshold: float) -> bool:
        if self.ask is not None or not 0 <= threshold < 1 or self.dataset.features[feature].categories:
            return False
        if feature not in self._flags:
            self._flags[feature] = is_zero_or_one(self._values(feature))
        return self._flags[feature]

    def _word_threshold(self, question: Question) -> tuple[str, str]:
        feature, threshold = question.feature, question.threshold
        if self.dataset.features[feature].categories is not None:
            upward = self.ask == "more-than"
            return "≥" if upward else "≤", self.category(feature, int(threshold) + upward)
        if self._asks_if_one(feature, threshold):
            return "=", self.labels.get((self.dataset.features[feature].name, "1"), "1")
        if self.exact_thresholds:
            return ">" if self.ask == "more-than" else "≤", self.numbers.exact(float(f"{threshold:.15g}"))
        values = self._values(feature)
        rounded = values.astype(np.float32).astype(np.float64) if question.single_precision else values
        after = int(np.searchsorted(rounded, threshold, side="right"))
        below = float(values[after - 1]) if after else -math.inf
        above = float(values[after]) if after < len(values) else math.inf
        if question.single_precision:
            threshold = _clear_of_rounding(threshold, below, above)
        if self.ask == "more-than" and above - below == 1 and np.all(values == np.round(values)):
            return "≥", self.numbers.exact(above)
        return ">" if self.ask == "more-than" else "≤", self.numbers.between(threshold, below, above)

    def _values(self, feature: int) -> NDArray[np.float64]:
        if feature not in self._sorted_values:
            column = np.append(self.dataset.x[:, feature], [row[feature] for row in self.new_rows])
            self._sorted_values[feature] = np.sort(column[~np.isnan(column)])
        return self._sorted_values[feature]


def _clear_of_rounding(threshold: float, below: float, above: float) -> float:
    """A model rounds values to float32, which can carry one that lies on the threshold to either side."""
    if math.isclose(threshold, above, rel_tol=2**-22) and below > -math.inf:
        return above - 10.0 ** (math.floor(math.log10(above - below)) - 1)
    return below if math.isclose(threshold, below, rel_tol=2**-22) else threshold
