"""From a table of cells to a data set: the target, the features, and what was guessed on the way."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from treereel.data.cells import Cell, Numbers
from treereel.data.dataset import Column, Dataset
from treereel.data.decimal_mark import DecimalMark
from treereel.data.limits import MAX_CATEGORIES, MAX_MAGNITUDE
from treereel.data.names import choose_columns, quoted, unused_names
from treereel.data.number_columns import read_numbers
from treereel.data.table import PackedCells, Table
from treereel.data.target import as_target, guess_task
from treereel.data.text_columns import read_categories
from treereel.data.totals import is_summary_label, refuse_totals
from treereel.data.usable import holds_dates, is_named_as_identifier, reason_to_leave_out
from treereel.errors import InputError


def prepare(
    table: Table, target: str | None, features: Sequence[str], task: str | None, decimal: str | None
) -> Dataset:
    if target is None:
        raise table.error(
            f"Name the column to predict with --target: {_listed([quoted(name) for name in table.names if name], 30)}."
        )
    try:
        target_at, named = choose_columns(table.names, target, features)
    except InputError as error:
        raise table.error(str(error)) from None
    reader = _ColumnReader(table, decimal)
    target_column, y = reader.read_target(target_at, labels=task == "classification")
    chosen = [reader.read_named(at) for at in named] if named else reader.read_usable(target_at)
    numeric = [values for column, values in (*chosen, (target_column, y)) if column.categories is None]
    refuse_totals(table, reader.kept, numeric)

    guessed = task or guess_task(target_column, y)
    try:
        target_column, y = as_target(target_column, y, guessed)
    except InputError as error:
        raise table.error(str(error)) from None
    notices = reader.notices
    if task is None:
        notices.append(_task_notice(target_column))
    gaps = [
        f"{quoted(column.name)} ({count:,})" for column, values in chosen if (count := np.isnan(values).sum())
    ]
    if gaps:
        notices.append(f"Blank cells stay in as missing values: {_listed(gaps)}.")
    x = np.column_stack([values for _, values in chosen])
    used = tuple(column for column, _ in chosen)
    unused = unused_names(table.names, [column.name for column in (*used, target_column)])
    return Dataset(x, y, used, target_column, notices=tuple(notices), unused=unused)


def _task_notice(target: Column) -> str:
    if target.categories is None:
        return f"Predicting {quoted(target.name)} as a number (regression). --task changes that."
    classes = _listed([quoted(label) for label in target.categories], 5)
    return f"Predicting {quoted(target.name)} as a class (classification): {classes}."


def _listed(items: Sequence[str], limit: int = 12) -> str:
    return ", ".join(items[:limit]) + (f" and {len(items) - limit} more" if len(items) > limit else "")


class _ColumnReader:
    """Interprets one column at a time, so that only one is ever unpacked."""

    def __init__(self, table: Table, decimal: str | None) -> None:
        self.table, self.marks = table, DecimalMark(table, decimal)
        self.kept = np.ones(len(table.row_numbers), dtype=np.bool_)
        self.notices = list(table.notices)

    def read_target(self, at: int, *, labels: bool) -> tuple[Column, Numbers]:
        """The target. From here on, the rows in which it is blank are left out."""
        column, values, notices = self._read(at, labels=labels)
        if holds_dates(column) and not labels:
            raise self.table.error("It holds dates. Choose a --target of numbers or classes.", column=at)
        self.kept = ~np.isnan(values)
        if not self.kept.any():
            raise self.table.error("Every cell is blank. Fill it in, or choose another --target.", column=at)
        self.notices += notices
        if dropped := len(values) - int(self.kept.sum()):
            rows = _listed([str(number) for number in self.table.row_numbers[~self.kept]], 5)
            plural = "s" if dropped > 1 else ""
            self.notices.append(
                f"Dropped {dropped:,} row{plural} with no {quoted(column.name)}: row{plural} {rows}."
            )
        return column, values[self.kept]

    def read_named(self, at: int) -> tuple[Column, Numbers]:
        column, values, notices = self._read(at)
        if np.isnan(values).all():
            raise self.table.error("Every cell is blank. Fill it in, or choose another --feature.", column=at)
        if holds_dates(column):
            raise self.table.error(
                "It holds dates or times. Use a number made from them, such as the year.", column=at
            )
        if column.categories and len(column.categories) > MAX_CATEGORIES:
            raise self.table.error(
                f"It has {len(column.categories):,} categories, and the limit is {MAX_CATEGORIES}. "
                "Merge some, or choose another --feature.",
                column=at,
            )
        self.notices += notices
        return column, values

    def read_usable(self, target_at: int) -> list[tuple[Column, Numbers]]:
        usable: list[tuple[Column, Numbers]] = []
        left_out: list[str] = []
        for at, name in enumerate(self.table.names):
            if at == target_at:
                continue
            if not name:
                if self._has_content(at):
                    left_out.append(f"column {at + 1} (no name)")
                continue
            column, values, notices = self._read_unasked(at)
            if reason := reason_to_leave_out(column, values):
                left_out.append(f"{quoted(name)} ({reason})")
            else:
                usable.append((column, values))
                self.notices += notices
        if not usable:
            reasons = f" Left out: {_listed(left_out, 5)}." if left_out else ""
            raise self.table.error(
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
            self.notices.append(f"Left out: {_listed(left_out)}.")
        return usable

    def _has_content(self, at: int) -> bool:
        stored = self.table.columns[at]
        return not isinstance(stored, PackedCells) or any(str(cell).strip() for cell in stored.unpack())

    def _read_unasked(self, at: int) -> tuple[Column, Numbers, list[str]]:
        try:
            if self.table.names.count(self.table.names[at]) > 1:
                raise self.table.error("More than one column has this name. Rename all but one.", column=at)
            return self._read(at)
        except InputError as error:
            # A slip in a column of identifiers or notes does no harm, since it is left out anyway.
            column, values, _ = read_categories(self.table.names[at], self._cells(at))
            if reason_to_leave_out(column, values) == "free text" or is_named_as_identifier(column.name):
                return column, values, []
            raise InputError(f"{error}\nTo do without this column, name the others with --feature.") from None

    def _cells(self, at: int) -> list[Cell]:
        stored = self.table.columns[at]
        cells = stored.unpack() if isinstance(stored, PackedCells) else stored.tolist()
        return cells if self.kept.all() else list(compress(cells, self.kept.tolist()))

    def _read(self, at: int, *, labels: bool = False) -> tuple[Column, Numbers, list[str]]:
        name, stored = self.table.names[at], self.table.columns[at]

        def complain(row: int, problem: str) -> InputError:
            if isinstance(stored, PackedCells) and is_summary_label(cells[row]):
                problem = f"{quoted(cells[row])} sums up other rows. Delete that row."
            return self.table.error(problem, row=int(np.flatnonzero(self.kept)[row]), column=at)

        if isinstance(stored, PackedCells):
            cells = self._cells(at)
            values = read_numbers(cells, self.marks, complain, labels=labels)
            if values is None:
                return read_categories(name, cells)
        else:
            values = stored if self.kept.all() else stored[self.kept]
        if (huge := np.abs(values) > MAX_MAGNITUDE).any():
            row = int(huge.argmax())
            raise complain(
                row,
                f"{values[row]:g} is beyond the limit of {MAX_MAGNITUDE:g}. Correct it, or empty the cell.",
            )
        return Column(name), values, []
