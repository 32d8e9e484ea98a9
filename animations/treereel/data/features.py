"""Reading the features: those that the author named, or else every column that a tree can use."""

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from treereel.data.cells import Numbers
from treereel.data.column_reader import ColumnReader
from treereel.data.dataset import Column
from treereel.data.limits import MAX_CATEGORIES
from treereel.data.names import listed, quoted
from treereel.data.spelling import zero_padded
from treereel.data.table import PackedCells
from treereel.data.totals import SummaryRowError
from treereel.data.usable import (
    ROW_NUMBERS,
    holds_dates,
    is_named_as_identifier,
    reason_to_doubt,
    reason_to_leave_out,
)
from treereel.errors import InputError

Features = dict[int, tuple[Column, Numbers]]  # by position in the table

_TEXTBOOK_ROWS = 12  # in a table this short, a quantity may well run 1, 2, 3 ...
_UNIT_IN_NAME = re.compile(r"\w ?[(（\[](?:[^\W\d]{1,6}[23]?|°.|%)[)）\]]$")  # "Time (h)"


class _Candidate(NamedTuple):
    column: Column
    values: Numbers
    notices: list[str]
    doubt: str | None  # why it is left out if there is a better column


def read_named(reader: ColumnReader, at: int) -> tuple[Column, Numbers]:
    column, values, notices = reader.read(at)
    if np.isnan(values).all() and not reader.table.precedent:
        raise reader.table.error("Every cell is blank. Fill it in, or choose another --feature.", column=at)
    if holds_dates(column) and at not in reader.categorical:
        raise reader.table.error(
            "It holds dates or times. Use a number made from them, such as the year.", column=at
        )
    if column.categories and len(column.categories) > MAX_CATEGORIES:
        raise reader.table.error(
            f"It has {len(column.categories):,} categories, and the limit is {MAX_CATEGORIES}. "
            "Merge some, or choose another --feature.",
            column=at,
        )
    reader.notices += notices
    if column.categories is None and (code := zero_padded(reader.table.columns[at])):
        reader.notices.append(
            f"Read {quoted(column.name)} as numbers. If values such as {code} are codes, add --category."
        )
    return column, values


def read_usable(reader: ColumnReader, taken: Collection[int], wanted: Collection[int] = ()) -> Features:
    """Every column that can serve, apart from those `taken` for other jobs. The `wanted` ones always do."""
    table = reader.table
    usable: dict[int, _Candidate] = {}
    left_out: dict[int, str] = {}
    for at, name in enumerate(table.names):
        if at in taken:
            continue
        if at in wanted:
            usable[at] = _Candidate(*read_named(reader, at), [], None)
        elif not name:
            if not isinstance(stored := table.columns[at], PackedCells) or stored.last_filled() >= 0:
                left_out[at] = "no name"
        elif isinstance(found := table.set_aside.get(at) or _read_unasked(reader, at), str):
            left_out[at] = found
        else:
            usable[at] = found._replace(doubt=None) if _is_quantity(found, usable.values()) else found
    if not usable:
        reasons = f" Left out: {_list_reasons(reader, left_out, 5)}." if left_out else ""
        raise table.error(f"No column can serve as a feature.{reasons} Add one, or name one with --feature.")
    constant = {at: "one value" for at, each in usable.items() if (each.values == each.values[0]).all()}
    doubts = {at: each.doubt for at, each in usable.items() if each.doubt}
    # Where nothing better is left they stay: x = 1, 2, 3 is a feature, and a single leaf says why it is one.
    left_out |= next((poor for poor in (doubts | constant, constant) if len(poor) < len(usable)), {})
    chosen = {at: each for at, each in usable.items() if at not in left_out}
    reader.notices += [notice for each in chosen.values() for notice in each.notices]
    if left_out:
        fix = " To keep a column that only looks like row numbers, name each --feature."
        is_in_doubt = len(table.row_numbers) <= _TEXTBOOK_ROWS and ROW_NUMBERS in left_out.values()
        reader.notices.append(f"Left out: {_list_reasons(reader, left_out, 12)}.{fix * is_in_doubt}")
    return {at: (each.column, each.values) for at, each in chosen.items()}


def _is_quantity(found: _Candidate, before: Collection[_Candidate]) -> bool:
    """Whether 1, 2, 3 ... measures something. Row numbers have no unit, and stand before the features."""
    follows_feature = len(found.values) <= _TEXTBOOK_ROWS and any(not each.doubt for each in before)
    has_unit = _UNIT_IN_NAME.search(found.column.name) is not None
    return found.doubt == ROW_NUMBERS and (has_unit or follows_feature)


def _list_reasons(reader: ColumnReader, reasons: dict[int, str], limit: int) -> str:
    names = [quoted(name) if name else f"column {at + 1}" for at, name in enumerate(reader.table.names)]
    return listed([f"{names[at]} ({reasons[at]})" for at in sorted(reasons)], limit)


def _read_unasked(reader: ColumnReader, at: int) -> _Candidate | str:
    """The column, or the reason to leave it out."""
    column, values, notices = _read_leniently(reader, at)
    if reason := reason_to_leave_out(column, values, declared=at in reader.categorical):
        return reason
    if column.categories is not None or (values[:50] % 1 > 0).any():
        return _Candidate(column, values, notices, None)
    if not (code := zero_padded(reader.table.columns[at])):
        return _Candidate(column, values, notices, reason_to_doubt(values))
    labels, codes, _ = reader.read_labels(at)
    if reason := reason_to_leave_out(labels, codes):  # but 00 to 59 are minutes
        return _Candidate(column, values, notices, reason if len(code) > 2 else reason_to_doubt(values))
    notice = f"Read {quoted(column.name)} as categories, since {code} is a code. --feature makes it a number."
    return _Candidate(labels, codes, [notice], None)


def _read_leniently(reader: ColumnReader, at: int) -> tuple[Column, Numbers, list[str]]:
    try:
        if reader.table.names.count(reader.table.names[at]) > 1:
            raise reader.table.error("More than one column has this name. Rename all but one.", column=at)
        return reader.read(at)
    except SummaryRowError:
        raise
    except InputError as error:
        # A slip in a column of identifiers or notes does no harm, since it is left out anyway.
        column, values, _ = reader.read_labels(at)
        if reason_to_leave_out(column, values) == "free text" or is_named_as_identifier(column.name):
            return column, values, []
        raise InputError(f"{error} To do without this column, name the others with --feature.") from None
