"""Finding the row of column names under any titles and comments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from treereel.data.cells import Cell, as_text, is_blank, is_filled
from treereel.data.names import name_key, tidy
from treereel.data.numerals import read_numeral
from treereel.errors import InputError

Row = Sequence[Cell]


@dataclass(frozen=True)
class Header:
    at: int  # its position among the rows
    cells: Row
    names: list[str]
    numeric: frozenset[int]  # the columns that hold numbers near the top of the table


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or ((numeral := read_numeral(cell)) is not None and numeral.known_unit)


def count_filled(row: Row) -> int:
    return sum(map(is_filled, row))


def column_names(row: Row) -> list[str]:
    names = [tidy(as_text(cell)) for cell in row]
    if names and re.fullmatch(r"# \S+", names[0]) and len(names) > 1:  # as numpy's savetxt writes it
        names[0] = names[0][2:]
    return ["" if re.fullmatch(r"Unnamed: \d+", name) else name for name in names]  # left by pandas


def find_name(row: Row, name: str | None) -> int | None:
    if name is None or not (key := name_key(name)):
        return None
    return next((at for at, found in enumerate(column_names(row)) if name_key(found) == key), None)


def find_header(source: str, rows: Sequence[Row], target: str | None) -> Header:
    """The header among the first rows of a file. The target's name decides between rows that could be it."""
    filled = {at: count for at, row in enumerate(rows) if (count := count_filled(row))}
    if not filled:
        raise InputError(f"{source} is empty. It needs a row of column names, then a row for each example.")
    wide = [at for at, count in filled.items() if count > 1]
    if not wide:
        raise InputError(
            f"{source} has only one column. It needs a target and a feature, "
            "separated by commas, semicolons or tabs."
        )
    sample = wide[len(wide) // 2 :][:9]
    numeric = _numeric_columns([rows[at] for at in sample])
    usual = median_high(filled[at] for at in sample)
    candidates = [at for at in wide if 2 * filled[at] >= usual and not _is_remark(rows[at])] or wide
    at = (
        _choose_among_numbers(rows, candidates, numeric, target)
        if numeric
        else _choose_among_words(rows, candidates, target)
    )
    names = column_names(rows[at])
    numbers_for_names = numeric and all(is_number(names[column]) for column in numeric if column < len(names))
    if numbers_for_names and not _is_unlike_data(rows[at], rows[at + 1 :], target):
        raise InputError(f"{source}, row {at + 1} looks like data. Add a row of column names above it.")
    return Header(at, rows[at], names, numeric)


def _is_remark(row: Row) -> bool:
    """A comment in prose, which a comma may have cut into cells."""
    return re.match(r"\s*(?:#+|//) (?!of )\S+ \S", as_text(row[0])) is not None


def _numeric_columns(sample: Sequence[Row]) -> frozenset[int]:
    votes: dict[int, int] = {}
    for row in sample:
        for column, cell in enumerate(row):
            if not (isinstance(cell, str) and is_blank(cell)):
                votes[column] = votes.get(column, 0) + (1 if is_number(cell) else -1)
    return frozenset(column for column, vote in votes.items() if vote > 0)


def _choose_among_numbers(
    rows: Sequence[Row], candidates: list[int], numeric: frozenset[int], target: str | None
) -> int:
    above_data: list[int] = []
    data_rows = 0
    for at in candidates:
        cells = [as_text(cell) for column, cell in enumerate(rows[at]) if column in numeric]
        has_target = find_name(rows[at], target) is not None
        words = sum(not is_blank(cell) and not is_number(cell) for cell in cells)
        if words and (has_target or not any(map(is_number, cells))):
            above_data.append(at)
        elif len(cells) == len(numeric) and any(map(is_number, cells)):
            # A line such as "Year,2024" may come before the header, but the table has begun after a few.
            data_rows += 1
            if (
                data_rows > 3
                or has_target
                or any(find_name(rows[row], target) is not None for row in above_data)
            ):
                break
    named = [at for at in above_data if find_name(rows[at], target) is not None]
    if not named and find_name(rows[candidates[0]], target) is not None:
        return candidates[0]
    return max(
        reversed(named) if named else above_data, key=lambda at: count_filled(rows[at]), default=candidates[0]
    )


def _choose_among_words(rows: Sequence[Row], candidates: list[int], target: str | None) -> int:
    named = [at for at in candidates if find_name(rows[at], target) is not None]
    # A word found in several rows, or far down, is one of the values.
    return named[0] if len(named) == 1 and named[0] in candidates[: len(candidates) // 2] else candidates[0]


def _is_unlike_data(row: Row, below: Sequence[Row], target: str | None) -> bool:
    """Whether a row with numbers in it, such as years, still names the columns."""
    column = find_name(row, target)
    if column is None:
        return False
    return is_number(row[column]) or all(
        other[column : column + 1] != row[column : column + 1] for other in below
    )
