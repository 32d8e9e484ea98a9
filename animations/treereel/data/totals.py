"""Refusing a row of totals, which would be fitted as one enormous example."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.data.cells import Cell, Numbers, as_text
from treereel.data.dataset import Column
from treereel.data.names import fold, quoted
from treereel.data.table import PackedCells, Table
from treereel.errors import InputError

_TOTAL = re.compile(
    r"(?:(?:\w+ )?(?:sub-?)?totals?(?: \w+)?|sum|gesamt|summe"
    r"|合計|総計|小計|計|всього|усього|разом|сума|итого):?"
)
_STATISTICS: list[tuple[re.Pattern[str], Callable[[Numbers], Any]]] = [
    (re.compile(r"(?:average|avg|mean|平均値?|середнє):?"), np.mean),
    (re.compile(r"(?:median|中央値|медіана):?"), np.median),
    (re.compile(r"(?:min(?:imum)?|最小値?|мінімум):?"), np.min),
    (re.compile(r"(?:max(?:imum)?|最大値?|максимум):?"), np.max),
]
_FIX = "Delete that row: a tree would take it for one more example."
_SEARCHED_ROWS = 500  # at each end of a long table


class SummaryRowError(InputError):
    """The fault is in a row, so leaving a column out is no cure."""

    @classmethod
    def at(cls, table: Table, row: int, label: Cell) -> "SummaryRowError":
        return cls(str(table.error(f"{quoted(label)} sums up other rows. {_FIX}", row=row)))


def is_summary_label(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_TOTAL.fullmatch(fold(cell)) or _statistic(cell))


def refuse_totals(
    table: Table, kept: NDArray[np.bool_], columns: Sequence[tuple[Column, Numbers]], target_at: int
) -> None:
    """`columns` are those in use, on the rows that are kept."""
    rows = np.flatnonzero(kept)
    if len(rows) < 3:
        return
    numbers = [values for column, values in columns if column.categories is None]
    for row, label in _summary_labels(table, target_at):
        if not kept[row]:
            continue
        at = int(rows.searchsorted(row))
        if statistic := _statistic(label):
            matches = [_is_statistic(column, at, statistic) for column in numbers]
            # Max is also a name, and Max may well be the tallest.
            is_extreme = statistic in (np.min, np.max)
            found = len(matches) > 1 and all(matches) if is_extreme else any(matches)
        else:
            found = any(_is_total(column, at) for column in numbers)
        if found:
            raise SummaryRowError.at(table, row, label)
    # A row that shares a class or a category with others is an example, whatever its numbers.
    if any(values[-1] in values[:-1] for column, values in columns if column.categories):
        return
    # Without a label, 1, 2, 3, 6 could be chance in one short column but hardly in two.
    filled = [column for column in numbers if not np.isnan(column[-1])]
    enough = len(rows) > 5 or (len(rows) > 3 and len(filled) > 1)
    if filled and enough and all(_is_sum(column[-1], column[:-1]) for column in filled):
        raise table.error(f"Its numbers are the sums of the rows above. {_FIX}", row=int(rows[-1]))


def _statistic(label: str) -> Callable[[Numbers], Any] | None:
    folded = fold(label)
    return next((function for pattern, function in _STATISTICS if pattern.fullmatch(folded)), None)


def _summary_labels(table: Table, target_at: int) -> list[tuple[int, str]]:
    """Labels such as "Total" in the first columns or the target."""
    found = []
    count = len(table.row_numbers)
    for at, column in enumerate(table.columns):
        if isinstance(column, PackedCells) and (at < 3 or at == target_at):
            first, last = column.unpack(slice(2))[:_SEARCHED_ROWS], column.unpack(slice(-2, None))
            last = last[-_SEARCHED_ROWS:]
            cells = dict(enumerate(first)) | dict(enumerate(last, count - len(last)))
            uses = Counter(cells.values())
            words = set(filter(_may_be_label, uses))
            # "Average" in many rows is a grade, between "Poor" and "Good".
            found += [
                (row, as_text(cell))
                for row, cell in cells.items()
                if cell in words and (not _statistic(as_text(cell)) or (uses[cell] == 1 and row >= count - 5))
            ]
    return found


def _may_be_label(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell[-1:].isdigit() and is_summary_label(cell)


def _is_sum(value: float, parts: Numbers) -> bool:
    parts = parts[~np.isnan(parts)]
    return bool(np.count_nonzero(parts) > 2 and np.isclose(value, parts.sum(), rtol=1e-6, atol=0))


def _is_total(column: Numbers, at: int) -> bool:
    """Whether this value adds up some of the rows just above it or all the others, give or take rounding."""
    others = np.nan_to_num(np.delete(column, at))
    sums = np.append(np.cumsum(others[:at][::-1])[1:], others.sum())
    return bool(column[at]) and bool(np.isclose(sums, column[at], rtol=0.01, atol=0).any())


def _is_statistic(column: Numbers, at: int, statistic: Callable[[Numbers], Any]) -> bool:
    """Whether this value sums up the rows above it, the last few of which may be other statistics."""
    for end in range(at, max(at - 5, 1), -1):
        above = column[:end][~np.isnan(column[:end])]
        if len(above) > 1 and np.isclose(column[at], statistic(above), rtol=0.01, atol=0):
            return True
    return False
