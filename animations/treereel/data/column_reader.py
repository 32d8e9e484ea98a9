"""Interpreting one column at a time, so that only one is ever unpacked."""

from collections.abc import Collection
from itertools import compress

import numpy as np

from treereel.data.bulk_numbers import read_bulk
from treereel.data.cells import Cell, Numbers
from treereel.data.dataset import Column
from treereel.data.decimal_mark import DecimalMark
from treereel.data.limits import MAX_MAGNITUDE
from treereel.data.names import list_rows, quoted
from treereel.data.number_columns import read_numbers
from treereel.data.spelling import are_months, as_seconds, versions, written_sample
from treereel.data.table import PackedCells, Table
from treereel.data.text_columns import read_categories
from treereel.data.totals import SummaryRowError, is_summary_label
from treereel.data.usable import holds_dates
from treereel.errors import InputError


class ColumnReader:
    def __init__(self, table: Table, decimal: str | None, categorical: Collection[int] = ()) -> None:
        self.table, self.marks = table, DecimalMark(table, decimal)
        self.categorical = categorical  # these columns are categories, whatever they hold
        self.kept = np.ones(len(table.row_numbers), dtype=np.bool_)
        self.notices = list(table.notices)

    def read_target(self, at: int, *, labels: bool) -> tuple[Column, Numbers]:
        column, values, notices = self.read(at, labels=labels)
        if holds_dates(column) and not labels and at not in self.categorical:
            raise self.table.error("It holds dates. Choose a --target of numbers or classes.", column=at)
        self.notices += notices
        return column, self.keep_filled(at, values)

    def keep_filled(self, at: int, target: Numbers) -> Numbers:
        """The target without its blanks. From here on, their rows are left out of every column."""
        self.kept = ~np.isnan(target)
        if not self.kept.any():
            raise self.table.error("Every cell is blank. Fill it in, or choose another --target.", column=at)
        if dropped := len(target) - int(self.kept.sum()):
            rows = list_rows(self.table.row_numbers[~self.kept].tolist())
            plural = "s" if dropped > 1 else ""
            self.notices.append(
                f"Dropped {dropped:,} row{plural} with no {quoted(self.table.names[at])}: {rows}."
            )
        return target[self.kept]

    def cells(self, at: int) -> list[Cell]:
        cells = self.table.cells(at)
        return cells if self.kept.all() else list(compress(cells, self.kept.tolist()))

    def read_labels(self, at: int) -> tuple[Column, Numbers, list[str]]:
        """The column as categories, spelt as they were written."""
        return read_categories(self.table.names[at], self.cells(at), declared=True)

    def read(self, at: int, *, labels: bool = False) -> tuple[Column, Numbers, list[str]]:
        """The column, its values and any notices. With `labels`, a mixture of numbers and words is text."""
        if fault := self.table.faults.get(at):
            raise InputError(fault)
        name, sample = self.table.names[at], written_sample(self.table.columns[at])
        if at in self.categorical or are_months(sample):
            return self.read_labels(at)

        def complain(row: int, problem: str) -> InputError:
            if is_summary_label(cell := self.cells(at)[row]):
                return SummaryRowError.at(self.table, self._position(row), cell)
            return self.table.error(problem, row=self._position(row), column=at)

        seconds = as_seconds(self.table.columns[at], sample)
        values = self._read_regular(at) if seconds is None else seconds[self.kept]
        if values is None:
            cells = self.cells(at)
            values = read_numbers(cells, self.marks, complain, labels=labels)
            if values is None:
                return read_categories(name, cells, declared=labels)
        if (huge := np.abs(values) > MAX_MAGNITUDE).any():
            row = int(huge.argmax())
            raise complain(
                row,
                f"{values[row]:g} is beyond the limit of {MAX_MAGNITUDE:g}. Correct it, or empty the cell.",
            )
        is_duration = seconds is not None or at in self.table.durations
        notices = [f"Read the durations in {quoted(name)} as seconds."] if is_duration else []
        if not labels and (pair := versions(sample)):
            notices.append(
                f"In {quoted(name)}, read {pair[0]} and {pair[1]} as one number. --category keeps them apart."
            )
        return Column(name), values, notices

    def _read_regular(self, at: int) -> Numbers | None:
        stored = self.table.columns[at]
        if not isinstance(stored, PackedCells):
            return stored[self.kept]
        text = stored.joined()
        values = None if text is None else read_bulk(text, self.marks)
        return None if values is None else values[self.kept]

    def _position(self, kept_row: int) -> int:
        return int(np.flatnonzero(self.kept)[kept_row])
