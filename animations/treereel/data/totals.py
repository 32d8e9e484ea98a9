"""Refusing a row that sums up others, which would be fitted as one more example.

A row is judged by how unlikely its numbers are to match by chance, less the number of places where a
match was looked for, plus how unlike an example's its labels are. All three are counted in bits.
"""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from math import log2

import numpy as np
from numpy.typing import NDArray

from treereel.data.bulk_numbers import read_bulk
from treereel.data.cells import Cell, Numbers, Positions
from treereel.data.coincidence import Match, find_matches, is_regular, order_statistic
from treereel.data.dataset import Column
from treereel.data.decimal_mark import DecimalMark
from treereel.data.limits import MAX_MAGNITUDE
from treereel.data.names import fold, quoted
from treereel.data.overall_row import overall_match
from treereel.data.row_labels import RowLabels
from treereel.data.table import PackedCells, Table
from treereel.errors import InputError

_ENOUGH_BITS = 10
_OVERALL_BITS, _DOUBTFUL_BITS = 14, 8  # to refuse a row that is only near the mean, and to mention it
_MOST_COLUMNS = 10
_SMALL_CELLS = 50_000  # in a table this small, columns that are not in use are looked at too
# These words only tip the balance where a table is too small for its numbers to be proof.
_WORDS = {
    "sum": r"(?:\w+ )?(?:sub-?)?totals?(?: \w+)?|sum|gesamt|summe"
    r"|合計|総計|小計|計|всього|усього|разом|сума|итого",
    "mean": r"average|avg|mean|平均値?|середнє|overall|all|全[国体]",
    "median": r"median|中央値|медіана",
    "minimum": r"min(?:imum)?|最小値?|мінімум",
    "maximum": r"max(?:imum)?|最大値?|максимум",
}
_FIX = "Delete that row and any like it: a tree would take it for one more example."


class SummaryRowError(InputError):
    """The fault is in a row, so leaving a column out is no cure."""

    @classmethod
    def at(cls, table: Table, row: int, label: Cell) -> "SummaryRowError":
        return cls(str(table.error(f"{quoted(label)} sums up other rows. {_FIX}", row=row)))


def is_summary_label(cell: Cell, statistic: str | None = None) -> bool:
    words = _WORDS[statistic] if statistic else "|".join(_WORDS.values())
    return isinstance(cell, str) and re.fullmatch(f"(?:{words}):?", fold(cell)) is not None


def refuse_totals(
    table: Table, kept: NDArray[np.bool_], read: Mapping[int, tuple[Column, Numbers]], marks: DecimalMark
) -> list[str]:
    """`read` are the columns in use, on the rows that are kept. A row in doubt gets a notice."""
    count = len(kept)
    numbers = dict(_number_columns(table, kept, read, marks))
    columns = [column for column in numbers.values() if np.fmax.reduce(column) > np.fmin.reduce(column)][
        -_MOST_COLUMNS:
    ]
    if count < 3 or not columns:
        return []
    tried, matches = find_matches(columns, *_landmarks(kept, read))
    labels = RowLabels(table, numbers, tried, {match.row for match in matches if match.bits >= 4})
    for row in range(max(3, count - 4), count):
        if (match := order_statistic(columns, row)) and labels.oddness(row) >= 0:
            matches.append(match)
    found = [match for match in _convincing(matches, labels, count) if kept[match.row]]
    if not found and kept[-1] and _ends_in_sums(columns) and not labels.has_ordinary(count - 1):
        found = [Match(count - 1, range(count - 1), "sum", _ENOUGH_BITS, len(columns))]
    overall, notices = [], []
    for row in (0, count - 1):
        if kept[row] and (oddness := labels.oddness(row)) >= 0 and (match := overall_match(columns, row)):
            is_named = match.bits >= 1 and labels.has_own(row, _is_overall_label)
            if is_named or match.bits + min(oddness, 4) >= _OVERALL_BITS:
                overall.append(match._replace(bits=_ENOUGH_BITS / 2))  # an exact match explains it better
            elif match.bits >= _DOUBTFUL_BITS:
                finding = _finding(table, labels, match, "is near")
                notices.append(f"Row {table.row_numbers[row]}: {finding}. If it stands for them, delete it.")
    if found or overall:
        match = min(found + overall, key=lambda match: (match.row, -match.bits))
        finding = _finding(table, labels, match, "holds" if match in found else "is near")
        way_out = "" if found else " If it is an example, move it further in."
        raise table.error(f"{finding}. {_FIX}{way_out}", row=match.row)
    return notices


def _is_overall_label(label: str) -> bool:
    return is_summary_label(label, "sum") or is_summary_label(label, "mean")


def _finding(table: Table, labels: RowLabels, match: Match, verb: str) -> str:
    first, last = table.row_numbers[[match.block[0], match.block[-1]]]
    others = "the other rows" if match.row in match.block else f"rows {first} to {last}"
    label = labels.name(match.row)
    return f"{quoted(label) if label else 'It'} {verb} the {match.statistic} of {others}"


def _convincing(matches: list[Match], labels: RowLabels, count: int) -> Iterator[Match]:
    # Subtotals follow one another, each block starting where the last ended, and so their evidence adds up.
    for upward in (False, True):
        chain: dict[int, tuple[float, Match | None]] = {count if upward else -1: (0.0, None)}
        for match in sorted(matches, key=lambda match: match.row, reverse=upward):
            row, block = match.row, match.block
            if (block.start > row) != upward or not match.columns:
                continue
            # Max is also a name, and Max may well be the tallest.
            is_enough = match.columns > (match.statistic in ("minimum", "maximum"))
            # "Average" in mid-table is a grade, between "Poor" and "Good".
            is_enough &= match.statistic == "sum" or match.bits >= 4 or not 0 < row < count - 5
            if is_enough and labels.has_own(row, partial(is_summary_label, statistic=match.statistic)):
                yield match
            if match.bits < 2:
                continue
            oddness = labels.oddness(row)
            if oddness <= 0 and not _stands_without_label(match, oddness, count):
                continue
            bits = match.bits + oddness - (match.statistic != "sum") - upward / 2
            if row in block:
                score, first = bits - log2(count), match
            elif len(block) >= max(count - 4, count / 2) and (block.start == 0 or block.stop == count):
                score, first = bits - (count - 1 - len(block)), match
            else:
                bits -= 1 if labels.is_group(block, row) else 1.5 * log2(len(block)) + 1
                bits -= 2 * (oddness == 0)  # a subtotal's label is seldom just one name among many
                before, start = chain.get(block.stop if upward else block.start - 1, (-np.inf, None))
                score, first = (
                    (bits + before, start or match) if before > -log2(count) else (bits - log2(count), match)
                )
            if score > chain.get(row, (-np.inf,))[0]:
                chain[row] = score, first
            if score >= _ENOUGH_BITS:
                yield first if first.bits >= match.bits / 2 else match


def _stands_without_label(match: Match, oddness: float, count: int) -> bool:
    """Series make matches of their own: 8 is the sum of 3 and 5, and a trend passes through its mean."""
    if not match.block.start - 1 <= match.row <= match.block.stop:
        return False
    if match.statistic == "sum":
        return max(match.heights) >= 2.5 or sum(height > 1 for height in match.heights) > 1
    return match.columns > 1 and (oddness == 0 or match.row in (0, count - 1))


def _ends_in_sums(columns: list[Numbers]) -> bool:
    """Without a label, 1, 2, 3, 6 could be chance in one short column but hardly in two."""
    filled = [column for column in columns if not np.isnan(column[-1]) and not is_regular(column)]
    return len(filled) > (len(columns[0]) <= 5) and all(
        np.isclose(column[-1], np.nansum(column[:-1]), rtol=1e-9, atol=0)
        and (np.abs(column[:-1]) > 0).sum() > 2
        and abs(column[-1]) > np.nanmax(np.abs(column[:-1]))
        for column in filled
    )


def _number_columns(
    table: Table, kept: NDArray[np.bool_], read: Mapping[int, tuple[Column, Numbers]], marks: DecimalMark
) -> Iterator[tuple[int, Numbers]]:
    """The columns of numbers with all their rows, since a row with no target still counts in a total."""
    is_small, is_whole = len(kept) * len(table.names) <= _SMALL_CELLS, kept.all()
    for at in [*(at for at in range(len(table.names)) if is_small and at not in read), *read]:
        column, values = read.get(at, (None, None))
        is_read = column is not None and column.categories is None
        if is_small and not (is_read and is_whole) and at not in table.categorical:
            whole = _plain_numbers(table.columns[at], marks)
            if whole is not None and (is_read or column is None):
                yield at, whole
                continue
        if is_read and values is not None:
            whole = values if is_whole else np.full(len(kept), np.nan)
            if not is_whole:
                whole[kept] = values
            yield at, whole


def _plain_numbers(stored: PackedCells | Numbers, marks: DecimalMark) -> Numbers | None:
    if not isinstance(stored, PackedCells):
        values: Numbers | None = stored
    elif (text := stored.joined()) is not None:
        values = read_bulk(text, marks)
    else:
        cells = [np.nan if cell == "" else cell for cell in stored.unpack()]
        values = None if str in set(map(type, cells)) else np.array(cells)
    return None if values is None or (np.abs(values) > MAX_MAGNITUDE).any() else values


def _landmarks(
    kept: NDArray[np.bool_], read: Mapping[int, tuple[Column, Numbers]]
) -> tuple[Positions, list[Positions]]:
    """From each column of categories: a few rows with its rarest label, and where its label changes."""
    rows, rare, changes = np.flatnonzero(kept), [np.empty(0, dtype=np.intp)], []
    for column, values in [each for each in read.values() if each[0].categories][:_MOST_COLUMNS]:
        codes = np.where(np.isnan(values), len(column.categories or ()), values).astype(np.intp)
        uses = np.bincount(codes)
        rare.append(np.flatnonzero(codes == np.where(uses, uses, len(codes)).argmin())[:3])
        if 10 * np.count_nonzero(is_new := codes[1:] != codes[:-1]) < len(
            codes
        ):  # short runs are tried anyway
            changes.append(np.concatenate([[0], rows[1:][is_new], [len(kept)]]))
    return rows[np.concatenate(rare)], changes
