"""Reading Excel workbooks. Only imported when one is opened."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from treereel.data.cells import Cell, as_cell
from treereel.data.grid import HEAD_ROWS, read_grid
from treereel.data.header import find_name
from treereel.data.limits import MAX_CELLS, MAX_FILE_BYTES
from treereel.data.names import match_name, quoted
from treereel.data.table import Table
from treereel.errors import InputError


def read_workbook(path: Path, target: str | None, sheet: str | int | None) -> Table:
    try:
        _check_unpacked_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            chosen = (
                _find_sheet(path, book, target) if sheet is None else _named_sheet(path, book, str(sheet))
            )
            several = len(book.sheet_names) > 1
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise InputError(
            f"{path} is damaged, locked with a password, or not a workbook. Save it again as .xlsx or CSV."
        ) from None
    table = read_grid(
        f"{path}, sheet {quoted(chosen.name)}" if several else str(path), _rows(chosen), target, None
    )
    if several and sheet is None:
        table.notices.insert(0, f"Read the sheet {quoted(chosen.name)}. --sheet picks another.")
    return table


def _check_unpacked_size(path: Path) -> None:
    """calamine allocates a sheet's whole rectangle, so one stray far-off cell could exhaust the memory."""
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(
                f"{path} unpacks to more than {MAX_FILE_BYTES // 10**6} MB, the limit. Save it as CSV."
            )
        for name in archive.namelist():
            if not name.startswith("xl/worksheets/"):
                continue
            with archive.open(name) as part:
                corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', part.read(4096))
            if corner:
                width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(corner[1][::-1]))
                if width * int(corner[2]) > MAX_CELLS:
                    raise InputError(
                        f"{path} has a sheet that reaches cell {(corner[1] + corner[2]).decode()}, "
                        f"and the limit is {MAX_CELLS:,} cells. Copy the table to a new workbook."
                    )


def _open(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=True)


def _named_sheet(path: Path, book: CalamineWorkbook, wanted: str) -> CalamineSheet:
    names = book.sheet_names
    positions = {str(number): name for number, name in enumerate(names, 1)}
    if wanted in positions and wanted not in names:
        return _open(book, positions[wanted])
    try:
        return _open(book, names[match_name(wanted, names, "sheet")])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _find_sheet(path: Path, book: CalamineWorkbook, target: str | None) -> CalamineSheet:
    """The only visible sheet with anything on it, or else the only one that has the target column."""
    visible = (
        _open(book, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    )
    sheets = [sheet for sheet in visible if sheet.start is not None]
    if not sheets:
        raise InputError(f"{path} is empty. It needs a row of column names, then a row for each example.")
    if len(sheets) > 1:
        sheets = [sheet for sheet in sheets if _mentions(sheet, target)] or sheets
    if len(sheets) > 1:
        names = ", ".join(quoted(sheet.name) for sheet in sheets[:8])
        raise InputError(
            f"{path} has several sheets that could be the table. Pick one with --sheet: {names}."
        )
    return sheets[0]


def _mentions(sheet: CalamineSheet, target: str | None) -> bool:
    return any(find_name(row, target) is not None for row in islice(_rows(sheet), HEAD_ROWS))


def _rows(sheet: CalamineSheet) -> Iterator[list[Cell]]:
    """The rows from row 1. A cell merged down a column gives its value to every row that it covers."""
    if sheet.start is None:
        return
    merged_with_above: dict[int, list[int]] = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right and 0 <= left - sheet.start[1] < sheet.width:
            for at in range(top + 1, min(bottom, sheet.total_height) + 1):
                # iter_rows keeps the empty rows above the table, but not the empty columns to its left.
                merged_with_above.setdefault(at, []).append(left - sheet.start[1])
    above: list[Cell] = []
    for at, values in enumerate(sheet.iter_rows()):
        row = [value if type(value) is float else as_cell(value) for value in values]
        for column in merged_with_above.get(at, ()):
            row[column] = above[column]
        yield row
        above = row
