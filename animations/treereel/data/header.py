"""Finding the row of column names under any titles and comments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_high

from treereel.data.cells import Row, as_text, count_filled, is_blank, is_number
from treereel.data.names import name_key, tidy
from treereel.data.stacked_header import orange_columns, stacked_names
from treereel.errors import InputError


@dataclass(frozen=True)
class Header:
    rows: range  # its positions among the rows: none without a header, several where it is stacked
    cells: Row
    names: list[str]
    numeric: frozenset[int]  # the columns that hold numbers near the top of the table
    categorical: frozenset[int] = frozenset()  # those that the header itself declares to be
    ignored: frozenset[int] = frozenset()


def column_names(row: Row) -> list[str]:
    names = [tidy(as_text(cell)) for cell in row]
    if names and re.fullmatch(r"# \S+", names[0]) and len(names) > 1:  # as numpy's savetxt writes it
        names[0] = names[0][2:]
    return ["" if re.fullmatch(r"Unnamed: \d+", name) else name for name in names]  # left by pandas


def find_name(row: Row, name: str | None) -> int | None:
    if name is None or not (key := name_key(name)):
        return None
    return next((at for at, found in enumerate(column_names(row)) if name_key(found) == key), None)


def find_header(source: str, rows: Sequence[Row], target: str | None, no_header: bool) -> Header:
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
    if no_header:
        # A line such as "Flats, Kyiv" above the table is narrower than its rows.
        width = median_high(len(rows[at]) for at in sample)
        begun = [at for at in wide if at in candidates or any(map(is_number, rows[at]))]
        at = next(at for at in begun + sample if len(rows[at]) >= width)
        return Header(range(at, at), (), [str(column + 1) for column in range(len(rows[at]))], numeric)
    if declared := orange_columns(rows[wide[0] : wide[0] + 3]):
        at = wide[0]
        return Header(range(at, at + 3), rows[at], column_names(rows[at]), numeric, *declared)
    at = (
        _choose_among_numbers(rows, candidates, numeric, target)
        if numeric
        else _choose_among_words(rows, candidates, target)
    )
    names = column_names(rows[at])
    numbers_for_names = numeric and all(is_number(names[column]) for column in numeric if column < len(names))
    if numbers_for_names and not _is_unlike_data(rows[at], rows[at + 1 :], target):
        raise InputError(
            f"{source}, row {at + 1} looks like data. Add a row of column names above it, or use --no-header."
        )
    span, names = stacked_names(source, rows, at, names, numeric)
    return Header(span, rows[at], names, numeric)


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
    # A word found in several rows, or far down, is one of the values. A merged name fills adjacent rows.
    is_name = (
        named and named[-1] - named[0] < min(len(named), 3) and named[0] in candidates[: len(candidates) // 2]
    )
    return named[0] if is_name else candidates[0]


def _is_unlike_data(row: Row, below: Sequence[Row], target: str | None) -> bool:
    """Whether a row with numbers in it, such as years, still names the columns."""
    column = find_name(row, target)
    if column is None:
        return False
    return is_number(row[column]) or all(
        other[column : column + 1] != row[column : column + 1] for other in below
    )
