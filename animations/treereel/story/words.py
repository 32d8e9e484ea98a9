"""Every word and number that a visual shows, written once for pictures, captions and alt text."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Question
from treereel.cart.criteria import commonest
from treereel.data import Column, Dataset
from treereel.data.dataset import UNNAMED_CATEGORY
from treereel.story.sentence import Sentence
from treereel.story.yes_no import is_zero_or_one, need_their_column
from treereel.text.language import Language
from treereel.text.numbers import Numbers, Precision

NO_BREAK = "\u00a0"
MOST_BRANCHES_TOLD = 4
Labelled = str | tuple[str, str]  # a column, or a column and one of its values


@dataclass(frozen=True)
class Words:
    language: Language
    messages: Mapping[str, str]
    table: Dataset | None = None
    labels: Mapping[Labelled, str] = field(default_factory=dict)
    ask: str | None = None  # as "at-most", except that a feature of 0s and 1s is asked whether it is 1
    rows_named: bool = False  # by the author, whose name for them comes before a built-in set's
    new_rows: tuple[NDArray[np.float64], ...] = ()  # printed thresholds must sort these rightly too
    exact_thresholds: bool = False  # for rows that are printed too, and worked through by hand
    weight_decimals: int | None = None  # None if every row counts once
    _sorted_values: dict[int, NDArray[np.float64]] = field(default_factory=dict, init=False)
    _flags: dict[int, bool] = field(default_factory=dict, init=False)
    _wordings: dict[tuple[int, float], tuple[str, str]] = field(default_factory=dict, init=False)

    def say(self, key: str, /, **values: Any) -> str:
        return Sentence(self.language.format(self.messages[key], **values), values, (key,))

    def listing(self, items: Iterable[str]) -> str:
        return self.say("list_separator").join(items)

    def sentences(self, *sentences: str) -> str:
        return Sentence.joined(self.say("sentence_separator"), sentences)

    @property
    def numbers(self) -> Numbers:
        return self.language.numbers

    @property
    def dataset(self) -> Dataset:
        assert self.table is not None
        return self.table

    # Names

    @property
    def credit(self) -> str:
        return str(self._builtin.get("credit", ""))

    def rows(self, count: int) -> str:
        """'52 flats' for a built-in set, '52 rows' for any other."""
        template = (not self.rows_named and self._builtin.get("rows")) or self.messages["count_of_rows"]
        return self.language.format(template, n=count).replace(" ", NO_BREAK, 1)

    @property
    def weighted(self) -> bool:
        return self.weight_decimals is not None

    @property
    def amount(self) -> Precision:
        """Writes a weight, or a count where rows have none."""
        return Precision(self.numbers, self.weight_decimals or 0, trim=True)

    def weight(self, weight: float) -> str:
        """'weight 73.5'."""
        shown = self.amount(weight) if self.amount.printed(weight) else self.numbers.plain(weight, 2)
        return self.say("weight_is", weight=shown)

    def printed_weight(self, node: Node) -> float:
        """Rounded so that children add up to their parent, unless that would leave nothing."""
        weight = self.amount.printed(node.lineage[0].weight)
        for parent, child in pairwise(node.lineage):
            weight = self.amount.parts((one.weight for one in parent.children), weight)[child.branch]
        return weight or node.weight

    def printed_counts(self, node: Node) -> list[float]:
        """The rows or weight of each class, which add up to the node's own."""
        return self.amount.parts(node.weighted_counts, self.printed_weight(node) if self.weighted else None)

    def weighed_rows(self, count: int, weight: float) -> str:
        """'52 rows', with their weight if they have one."""
        if not self.weighted:
            return self.rows(count)
        return self.say("rows_with_weight", rows=self.rows(count), weight=self.weight(weight))

    def feature(self, index: int) -> str:
        return self._name(self.dataset.features[index])

    def feature_axis(self, index: int) -> str:
        return self._axis(self.dataset.features[index])

    @property
    def target(self) -> str:
        return self._name(self.dataset.target)

    @property
    def target_axis(self) -> str:
        return self._axis(self.dataset.target)

    def class_name(self, index: float) -> str:
        """'Cheap'; but 'Survived: 1' for a class that says nothing alone, unless the author has named it."""
        target, name = self.dataset.target, self.bare_class(index)
        is_labelled = (target.name, (target.categories or ())[int(index)]) in self.labels
        if is_labelled or not self.classes_need_target:
            return name
        return self.say("class_of_target", target=self.target, name=name)

    def bare_class(self, index: float) -> str:
        """For a place that names the target already."""
        return self._category(self.dataset.target, index)

    def category(self, feature: int, code: float) -> str:
        return self._category(self.dataset.features[feature], code)

    def depth(self, depth: int | None) -> str:
        return self.say("no_depth_limit") if depth is None else self.say("depth_n", n=depth)

    # Values

    def value(self, feature: int, value: float) -> str:
        """One row's value of a feature, with its unit."""
        column = self.dataset.features[feature]
        if math.isnan(value):
            return self.say("blank")
        if column.categories is not None:
            return self._category(column, value)
        number = self.numbers.exact(float(f"{value:.15g}"))
        return self.labels.get((column.name, number)) or self._with_unit(column, number)

    def row(self, row: NDArray[np.float64], features: Iterable[int] | None = None) -> str:
        """'Area 105 m², Distance 6 km'."""
        chosen = dict.fromkeys(range(len(row)) if features is None else features)
        return self.listing(
            self.say("named_value", name=self.feature(index), value=self.value(index, row[index]))
            for index in chosen
        )

    def outcome(self, value: float, *, unit: bool = True) -> str:
        """A prediction: a class's name, or a number with enough digits for the target's spread."""
        if self.dataset.classes is not None:
            return self.class_name(value)
        text = self.numbers.plain(float(value), self.target_digits)
        return self._with_unit(self.dataset.target, text) if unit else text

    def bare_outcome(self, value: float) -> str:
        """A prediction, for a place that names the target already."""
        return self.outcome(value) if self.dataset.classes is None else self.bare_class(value)

    def quoted_outcome(self, value: float) -> str:
        """A prediction inside a sentence, where a class needs quotation marks and a number does not."""
        outcome = self.outcome(value)
        return outcome if self.dataset.classes is None else self.say("quotation", text=outcome)

    def and_tie(self, sentence: str, leaf: Node) -> str:
        """A sentence that gives a leaf's prediction, followed by the tie behind it, if there is one."""
        return self.sentences(sentence, self.tie(leaf))

    def tie(self, leaf: Node) -> str:
        """A sentence to follow a leaf's prediction. It is empty unless the commonest classes tie."""
        if not leaf.tied:
            return ""
        tied = np.flatnonzero(commonest(leaf.weighted_counts)).tolist()
        if len(tied) > 2:
            return self.say("tie_of_many", n=len(tied))
        return self.say("tie_of_two", rival=self.class_name(next(at for at in tied if at != leaf.value)))

    def impurity(self, criterion: str, value: float) -> str:
        """'Gini 0.444'."""
        shown = (
            self.numbers.fixed(value, 3) if criterion in ("gini", "entropy") else self.numbers.plain(value)
        )
        return f"{self.say(f'{criterion}_short')} {shown}"

    def stopped(self, leaf: Node) -> str:
        """Why a leaf did not split, in two or three words."""
        same_number = leaf.stopped == "pure" and self.dataset.classes is None
        return self.say("stopped_same_value" if same_number else f"stopped_{leaf.stopped}")

    # Questions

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

    @cached_property
    def target_digits(self) -> int:
        ordered = np.sort(self.dataset.y)
        low, middle, high = (float(ordered[(len(ordered) - 1) * tenth // 10]) for tenth in (1, 5, 9))
        spread = high - low or float(ordered[-1] - ordered[0])
        if not spread:
            return 12
        return 3 + math.floor(math.log10(max(2 * abs(middle) / spread, 1)))

    @cached_property
    def classes_need_target(self) -> bool:
        return need_their_column(self.dataset.classes or ())

    @cached_property
    def _builtin(self) -> dict[str, Any]:
        name = self.table.builtin if self.table else None
        return self.language.catalogue("datasets")[name] if name else {}

    def _entry(self, column: Column) -> dict[str, str]:
        entry: dict[str, str] = self._builtin.get("columns", {}).get(column.name, {"name": column.name})
        if column.name in self.labels:
            return {"name": self.labels[column.name], "unit": entry.get("unit", "")}
        return entry

    def _name(self, column: Column) -> str:
        return self._entry(column)["name"]

    def _axis(self, column: Column) -> str:
        entry = self._entry(column)
        name, unit = entry.get("axis", entry["name"]), entry.get("unit")
        return self.say("axis_with_unit", name=name, unit=unit) if unit and unit not in name else name

    def _with_unit(self, column: Column, number: str) -> str:
        unit = self._entry(column).get("unit", "")
        times = ["×"] if unit.lstrip("$")[:1].isdigit() else []  # a unit such as $10,000
        return NO_BREAK.join([number, *times, unit]) if unit else number

    def _category(self, column: Column, code: float) -> str:
        assert column.categories is not None
        name = column.categories[int(code)]
        if name == UNNAMED_CATEGORY and (column.name, name) not in self.labels:
            return self.say("other_category")
        return self.labels.get((column.name, name)) or str(self._builtin.get("values", {}).get(name, name))


def _clear_of_rounding(threshold: float, below: float, above: float) -> float:
    """A model rounds values to float32, which can carry one that lies on the threshold to either side."""
    if math.isclose(threshold, above, rel_tol=2**-22) and below > -math.inf:
        return above - 10.0 ** (math.floor(math.log10(above - below)) - 1)
    return below if math.isclose(threshold, below, rel_tol=2**-22) else threshold
