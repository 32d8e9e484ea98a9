"""How unlike an example a row looks, leaving its numbers aside."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from itertools import pairwise
from math import log2

import numpy as np

from treereel.data.cells import Numbers, Positions, as_text, is_date, is_number
from treereel.data.table import PackedCells, Table

_NEARBY_ROWS = 100
_MOST_COLUMNS = 12
# In bits. A summary is seldom without a label of its own, and hardly ever labelled just like an example.
_UNLABELLED, _ORDINARY = -5, -8


class RowLabels:
    def __init__(
        self, table: Table, numbers: Mapping[int, Numbers], tried: Positions, matching: Collection[int]
    ) -> None:
        """Of the rows that were `tried`, the `matching` ones have the numbers of a summary."""
        self._table, self._numbers, self._matching = table, numbers, matching
        self._examples = set(tried.tolist()).difference(matching)
        self._nearby: dict[int, list[list[str]]] = {}
        self._verdicts: dict[int, list[tuple[str, float | None]]] = {}

    def oddness(self, row: int) -> float:
        """In bits: above 0 for a blank or a label that few rows have, below 0 for an ordinary row."""
        verdicts = [bits for _, bits in self._judge(row)]
        blanks = [
            _rarity(np.isnan(column).sum(), len(column))
            for column in self._numbers.values()
            if np.isnan(column[row])
        ]
        odd = [bits for bits in (*verdicts, *blanks) if bits]
        if odd:
            return max(odd) + (len(odd) > 1) - 1.5 * min(3, verdicts.count(None))
        if None in verdicts:
            return _ORDINARY / 2 if 0 in verdicts else _ORDINARY
        return 0 if verdicts else _UNLABELLED

    def has_ordinary(self, row: int) -> bool:
        return any(bits is None for _, bits in self._judge(row))

    def has_own(self, row: int, is_wanted: Callable[[str], bool]) -> bool:
        """Whether the row has such a label, which no example has."""
        wanted = list(
            filter(is_wanted, (labels[row - self._first_nearby(row)] for labels in self._near(row)))
        )
        return bool(wanted) and any(label in wanted and bits is not None for label, bits in self._judge(row))

    def name(self, row: int) -> str:
        return max(
            reversed(self._judge(row)),
            key=lambda each: (bool(each[0]), each[1] is not None, each[1] or 0),
            default=("",),
        )[0]

    def is_group(self, block: range, row: int) -> bool:
        """Whether the block is exactly a run of rows with one label, written in each or only in the first."""
        first = self._first_nearby(row)
        start = max(0, block.start - first)  # of a long block, the nearer part will do
        for labels in self._near(row):
            inside = labels[start : block.stop - first]
            if inside and inside[0] and set(inside) <= {inside[0], ""}:
                beyond = start - 1 if block.start < row else block.stop - first
                if not 0 <= beyond < len(labels) or labels[beyond] != inside[0]:
                    return True
        return False

    @cached_property
    def _texts(self) -> list[PackedCells]:
        return [
            stored
            for at, stored in enumerate(self._table.columns)
            if at not in self._numbers and isinstance(stored, PackedCells)
        ][:_MOST_COLUMNS]

    def _first_nearby(self, row: int) -> int:
        return max(0, (row // _NEARBY_ROWS - 1) * _NEARBY_ROWS)

    def _near(self, row: int) -> list[list[str]]:
        """The text columns around a row."""
        if (first := self._first_nearby(row)) not in self._nearby:
            self._nearby[first] = [
                [as_text(cell).strip() for cell in stored.between(first, first + 3 * _NEARBY_ROWS)]
                for stored in self._texts
            ]
        return self._nearby[first]

    def _judge(self, row: int) -> list[tuple[str, float | None]]:
        """Each label with its oddness: 0 for one name among many, and None for a label that examples have."""
        if row not in self._verdicts:
            first = self._first_nearby(row)
            self._verdicts[row] = [
                (labels[row - first], self._judge_label(labels, row - first, first, counts))
                for labels in self._near(row)
                if len(counts := Counter(labels)) > 1
            ]
        return self._verdicts[row]

    def _judge_label(self, labels: list[str], at: int, first: int, counts: Counter[str]) -> float | None:
        label = labels[at]
        if not label:
            return _rarity(counts[""], len(labels)) or None
        if is_number(label) or is_date(label):
            return None
        if counts[label] > 1:  # as "Subtotal" is
            shared = {other for row, other in enumerate(labels, first) if row in self._examples}
            own = {other for row, other in enumerate(labels, first) if row in self._matching} - shared
            # Subtotals come between groups, or between names. Labels that take turns do neither.
            has_groups = 2 * sum(left == right for left, right in pairwise(labels)) >= counts[label]
            if label in shared or not (has_groups or 2 * len(counts) > len(labels)):
                return None
            return (
                _rarity(sum(counts[other] for other in own | {label} if counts[other] > 1), len(labels))
                or None
            )
        lone = list(counts.values()).count(1)
        if label.isascii() and len(set(map(len, counts))) == 1:  # one more code, such as c beside a and b
            return 0 if 2 * lone > len(labels) else None
        # "North total" next to "North"
        extends = any(
            other and other != label and other in label and counts[other] > 1 and len(other) > 1
            for other in labels[max(0, at - 1) : at + 2]
        )
        has_digit = [any(map(str.isdigit, other)) for other in labels]
        alike = has_digit.count(False) if not has_digit[at] else len(labels)
        return _rarity(min(lone, alike), len(labels)) + 3 * extends


def _rarity(count: int, among: int) -> float:
    return log2(among / count) if 2 * count <= among else 0
