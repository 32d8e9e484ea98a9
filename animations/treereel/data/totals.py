"""Refusing a row of totals, which would be fitted as one enormous example."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from treereel.data.cells import Cell, Numbers, as_text
from treereel.data.names import fold, quoted
from treereel.data.table import PackedCells, Table

_TOTAL = re.compile(
    r"(?:(?:\w+ )?(?:sub-?)?totals?(?: \w+)?|sum|合計|総計|小計|計|всього|усього|разом|сума|итого|gesamt|summe):?"
)
_AVERAGE = re.compile(r"(?:average|avg|mean|平均|середнє):?")
_FIX = "Delete that row: a tree would take it for one more example."


def is_summary_label(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_TOTAL.fullmatch(fold(cell)) or _AVERAGE.fullmatch(fold(cell)))


def refuse_totals(table: Table, kept: NDArray[np.bool_], numbers: Sequence[Numbers]) -> None:
    """`numbers` are the numeric columns in use, on the rows that are kept."""
    rows = np.flatnonzero(kept)
    if len(rows) < 3:
        return
    for row, label in _summary_labels(table):
        if kept[row]:
            at = int(rows.searchsorted(row))
            fits = _is_average if _AVERAGE.fullmatch(fold(label)) else _is_total
            if any(fits(column, at) for column in numbers):
                raise table.error(f"{quoted(label)} sums up other rows. {_FIX}", row=row)
    # Without a label, 1, 2, 3, 6 could be chance in one short column but hardly in two.
    filled = [column for column in numbers if not np.isnan(column[-1])]
    enough = len(rows) > 5 or (len(rows) > 3 and len(filled) > 1)
    if filled and enough and all(_is_sum(column[-1], column[:-1]) for column in filled):
        raise table.error(f"Its numbers are the sums of the rows above. {_FIX}", row=int(rows[-1]))


def _summary_labels(table: Table) -> list[tuple[int, str]]:
    """Labels such as "Total" in the first columns. Only the last rows of a long table are searched."""
    found = []
    for column in table.columns[:3]:
        if isinstance(column, PackedCells):
            cells = column.unpack(slice(-2, None))[-500:]
            first_row = len(table.row_numbers) - len(cells)
            labels = [(first_row + at, as_text(cell)) for at, cell in enumerate(cells) if _may_be_label(cell)]
            # "Average" in many rows is a grade, between "Poor" and "Good".
            averages = sum(bool(_AVERAGE.fullmatch(fold(label))) for _, label in labels)
            found += [
                (row, label)
                for row, label in labels
                if _TOTAL.fullmatch(fold(label)) or (averages == 1 and row >= len(table.row_numbers) - 3)
            ]
    return found


def _may_be_label(cell: Cell) -> bool:
    return isinstance(cell, str) and not cell[-1:].isdigit() and is_summary_label(cell)


def _is_sum(value: float, parts: Numbers) -> bool:
    parts = parts[~np.isnan(parts)]
    return np.count_nonzero(parts) > 2 and bool(np.isclose(value, parts.sum(), rtol=1e-6, atol=0))


def _is_total(column: Numbers, at: int) -> bool:
    """Whether this value adds up some of the rows just above it or all the others, give or take rounding."""
    others = np.nan_to_num(np.delete(column, at))
    sums = np.append(np.cumsum(others[:at][::-1])[1:], others.sum())
    return bool(column[at]) and bool(np.isclose(sums, column[at], rtol=0.01, atol=0).any())


def _is_average(column: Numbers, at: int) -> bool:
    others = np.delete(column, at)
    others = others[~np.isnan(others)]
    return len(others) > 1 and bool(np.isclose(column[at], others.mean(), rtol=0.01, atol=0))
