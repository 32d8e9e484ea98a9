"""Reading Excel workbooks. Only imported when one is opened."""

import datetime
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import cast
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from treereel.data.cells import Cell, as_cell
from treereel.data.grid import HEAD_ROWS, read_grid
from treereel.data.header import find_name
from treereel.data.limits import MAX_CELLS, MAX_FILE_BYTES
from treereel.data.names import list_rows, listed, match_name, quoted
from treereel.data.sheet_xml import SheetFacts, SheetParts, column_letters
from treereel.data.table import Table
from treereel.errors import InputError

_CELL_TYPES = frozenset({float, str})
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, KeyError, ParseError)


def read_workbook(path: Path, target: str | None, sheet: str | int | None, no_header: bool) -> Table:
    try:
        with zipfile.ZipFile(path) as archive, path.open("rb") as file:
            if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                raise InputError(
                    f"{path} unpacks to more than {MAX_FILE_BYTES // 10**6} MB, the limit. Save it as CSV."
                )
            with CalamineWorkbook.from_filelike(file) as book:
                sheets = _Sheets(path, book, SheetParts(archive))
                chosen = (
                    sheets.find(None if no_header else target) if sheet is None else sheets.named(str(sheet))
                )
                several = len(book.sheet_names) > 1
            facts = sheets.parts.facts(chosen.name)
    except _DAMAGE:
        raise InputError(
            f"{path} is damaged, locked with a password, or not a workbook. Save it again as .xlsx or CSV."
        ) from None
    source = f"{path}, sheet {quoted(chosen.name)}" if several else str(path)
    try:
        table = read_grid(source, _rows(chosen, facts), target, None, no_header)
    except InputError:
        if not facts.uncalculated:
            raise
        column = min(facts.uncalculated)
        raise InputError(_uncalculated(source, column, min(facts.uncalculated[column]))) from None
    if several and sheet is None:
        table.notices.insert(0, f"Read the sheet {quoted(chosen.name)}. --sheet picks another.")
    _add_facts(table, facts, chosen.start[1] if chosen.start else 0)
    return table


def _uncalculated(source: str, column: int, row: int) -> str:
    return (
        f"{source}, cell {column_letters(column)}{row}: its formula has never been calculated. "
        "Open the workbook in a spreadsheet program, such as Excel, recalculate it and save it."
    )


def _add_facts(table: Table, facts: SheetFacts, left: int) -> None:
    """`left` is the sheet's column at which the table's columns start."""
    top = int(table.row_numbers[0])
    for at in range(len(table.names)):
        rows = facts.uncalculated.get(left + at, ())
        if row := min((row for row in rows if row >= top - 1), default=None):
            table.faults[at] = _uncalculated(table.source, left + at, row)
            if row < top:  # the column's name
                raise InputError(table.faults[at])
        if left + at in facts.durations:
            table.durations.add(at)
    hidden = []
    if facts.hidden_rows and (rows := list(facts.hidden_rows.intersection(table.row_numbers.tolist()))):
        hidden.append(list_rows(rows))
    if names := [
        quoted(name) for at, name in enumerate(table.names) if name and left + at in facts.hidden_columns
    ]:
        hidden.append(f"column{'s' if len(names) > 1 else ''} {listed(names, 5)}")
    if hidden:
        table.notices.append(
            f"Read the hidden {', and the hidden '.join(hidden)} of {table.source} too. "
            "To leave hidden or filtered cells out, copy the visible ones to a new sheet."
        )


class _Sheets:
    def __init__(self, path: Path, book: CalamineWorkbook, parts: SheetParts) -> None:
        self.path, self.book, self.parts = path, book, parts

    def named(self, wanted: str) -> CalamineSheet:
        names = self.book.sheet_names
        positions = {str(number): name for number, name in enumerate(names, 1)}
        if wanted in positions and wanted not in names:
            return self._open(positions[wanted])
        try:
            name = names[match_name(wanted, names, "sheet")]
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from None
        return self._open(name)

    def find(self, target: str | None) -> CalamineSheet:
        """The only visible sheet with anything on it, or else the only one that has the target column."""
        sheets, too_large = [], []
        for each in self.book.sheets_metadata:
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible:
                try:
                    sheets.append(self._open(each.name))
                except InputError as error:
                    too_large.append(error)
        sheets = [sheet for sheet in sheets if sheet.start is not None]
        if len(sheets) > 1 or too_large:
            likely = [sheet for sheet in sheets if _mentions(sheet, target)]
            if too_large and not likely:
                raise too_large[0]
            sheets = likely or sheets
        if not sheets:
            raise InputError(
                f"{self.path} is empty. It needs a row of column names, then a row for each example."
            )
        if len(sheets) > 1:
            names = ", ".join(quoted(sheet.name) for sheet in sheets[:8])
            raise InputError(
                f"{self.path} has several sheets that could be the table. Pick one with --sheet: {names}."
            )
        return sheets[0]

    def _open(self, name: str) -> CalamineSheet:
        # calamine allocates a sheet's whole rectangle, so one stray far-off cell could exhaust the memory.
        if corner := self.parts.far_corner(name, MAX_CELLS):
            raise InputError(
                f"{self.path}, sheet {quoted(name)} reaches cell {corner}, "
                f"and the limit is {MAX_CELLS:,} cells. Copy the table to a new workbook."
            )
        return self.book.get_sheet_by_name(name, load_merged_cells=True)


def _mentions(sheet: CalamineSheet, target: str | None) -> bool:
    return any(find_name(row, target) is not None for row in islice(_rows(sheet, SheetFacts()), HEAD_ROWS))


def _rows(sheet: CalamineSheet, facts: SheetFacts) -> Iterator[list[Cell]]:
    """The rows from row 1. A cell merged down a column gives its value to every row that it covers."""
    if sheet.start is None:
        return
    # iter_rows keeps the empty rows above the table, but not the empty columns to its left.
    first = sheet.start[1]
    timed = [column - first for column in facts.durations if 0 <= column - first < sheet.width]
    padded = [
        (column - first, width) for column, width in facts.padded.items() if 0 <= column - first < sheet.width
    ]
    merged_with_above: dict[int, list[int]] = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right and 0 <= left - first < sheet.width:
            for at in range(top + 1, min(bottom, sheet.total_height) + 1):
                merged_with_above.setdefault(at, []).append(left - first)
    above: list[Cell] = []
    for at, values in enumerate(sheet.iter_rows()):
        for column in timed:
            if isinstance(time := values[column], datetime.time):  # calamine takes 03:25 for a time of day
                values[column] = datetime.datetime.combine(datetime.date.min, time) - datetime.datetime.min
        for column, width in padded:
            if isinstance(code := values[column], float) and code.is_integer():
                values[column] = f"{code:0{width}.0f}"
        is_plain = _CELL_TYPES.issuperset(map(type, values))
        row = (
            cast("list[Cell]", values)
            if is_plain
            else [value if type(value) is float else as_cell(value) for value in values]
        )
        for column in merged_with_above.get(at, ()):
            row[column] = above[column]
        yield row
        above = row
