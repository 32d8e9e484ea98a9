"""Reading the features: those that the author named, or else every column that a tree can use."""

from itertools import compress

import numpy as np

from treereel.data.cells import Numbers
from treereel.data.column_reader import ColumnReader
from treereel.data.dataset import Column
from treereel.data.limits import MAX_CATEGORIES
from treereel.data.names import listed, quoted
from treereel.data.table import PackedCells
from treereel.data.text_columns import read_categories
from treereel.data.totals import SummaryRowError
from treereel.data.usable import holds_dates, is_named_as_identifier, reason_to_leave_out
from treereel.errors import InputError


def read_named(reader: ColumnReader, at: int) -> tuple[Column, Numbers]:
    column, values, notices = reader.read(at)
    if np.isnan(values).all():
        raise reader.table.error("Every cell is blank. Fill it in, or choose another --feature.", column=at)
    if holds_dates(column):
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
    return column, values


def read_usable(reader: ColumnReader, target_at: int) -> list[tuple[Column, Numbers]]:
    usable: list[tuple[Column, Numbers]] = []
    left_out: list[str] = []
    for at, name in enumerate(reader.table.names):
        if at == target_at:
            continue
        if not name:
            if _has_content(reader, at):
                left_out.append(f"column {at + 1} (no name)")
            continue
        column, values, notices = _read_unasked(reader, at)
        if reason := reason_to_leave_out(column, values):
            left_out.append(f"{quoted(name)} ({reason})")
        else:
            usable.append((column, values))
            reader.notices += notices
    if not usable:
        reasons = f" Left out: {listed(left_out, 5)}." if left_out else ""
        raise reader.table.error(
            f"No column can serve as a feature.{reasons} Add one, or name one with --feature."
        )
    varies = [not (values == values[0]).all() for _, values in usable]
    if any(varies):  # otherwise they stay, and the tree is a single leaf that says why
        left_out += [
            f"{quoted(column.name)} (one value)"
            for (column, _), keep in zip(usable, varies, strict=True)
            if not keep
        ]
        usable = list(compress(usable, varies))
    if left_out:
        reader.notices.append(f"Left out: {listed(left_out)}.")
    return usable


def _has_content(reader: ColumnReader, at: int) -> bool:
    stored = reader.table.columns[at]
    return not isinstance(stored, PackedCells) or any(str(cell).strip() for cell in stored.unpack())


def _read_unasked(reader: ColumnReader, at: int) -> tuple[Column, Numbers, list[str]]:
    try:
        if reader.table.names.count(reader.table.names[at]) > 1:
            raise reader.table.error("More than one column has this name. Rename all but one.", column=at)
        return reader.read(at)
    except SummaryRowError:
        raise
    except InputError as error:
        # A slip in a column of identifiers or notes does no harm, since it is left out anyway.
        column, values, _ = read_categories(reader.table.names[at], reader.cells(at))
        if reason_to_leave_out(column, values) == "free text" or is_named_as_identifier(column.name):
            return column, values, []
        raise InputError(f"{error} To do without this column, name the others with --feature.") from None
