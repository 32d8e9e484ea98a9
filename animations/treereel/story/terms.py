"""Messages, and what a table's rows, columns, values and predictions are called in them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node
from treereel.cart.criteria import commonest
from treereel.data import Column, Dataset
from treereel.data.dataset import UNNAMED_CATEGORY
from treereel.story.sentence import Sentence
from treereel.story.yes_no import need_their_column
from treereel.text.language import Language
from treereel.text.numbers import Numbers, Precision

NO_BREAK = "\u00a0"
Labelled = str | tuple[str, str]  # a column, or a column and one of its values


@dataclass(frozen=True)
class Terms:
    language: Language
    messages: Mapping[str, str]
    table: Dataset | None = None
    labels: Mapping[Labelled, str] = field(default_factory=dict)
    rows_named: bool = False  # by the author, whose name for them comes before a built-in set's
    weight_decimals: int | None = None  # None if every row counts once

    def say(self, key: str, /, **values: Any) -> str:
        message = self.messages[key]
        if message.startswith(("{target}:", "{target}：")) and "target" in values:  # never 'Late?: Yes'
            values["target"] = _without_end_mark(values["target"])
        return Sentence(self.language.format(message, **values), values, (key,))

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
        """Ready to be followed by a test: 'Smoker?' gives 'Smoker = Yes?', with one question mark."""
        return self._feature_names[index]

    @property
    def all_features(self) -> str:
        """'Area, Distance'."""
        return self.listing(self._feature_names)

    def feature_axis(self, index: int) -> str:
        return self._axis(self.dataset.features[index])

    @property
    def target(self) -> str:
        return self._name(self.dataset.target)

    @property
    def target_subject(self) -> str:
        """Ready to be followed by ' = Yes'."""
        return _without_end_mark(self.target)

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
    def _feature_names(self) -> list[str]:
        """A mark stays if nothing else tells two columns apart."""
        names = list(map(self._name, self.dataset.features))
        bare = list(map(_without_end_mark, names))
        uses = Counter([*bare, self.target_subject])
        return [short if uses[short] == 1 else name for name, short in zip(names, bare, strict=True)]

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


def _without_end_mark(name: str) -> str:
    return name.rstrip("?？:： \u00a0\u202f") or name
