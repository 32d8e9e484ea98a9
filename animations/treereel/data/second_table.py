"""Another table in the same file or sheet, under the first or beside it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from treereel.data.cells import Numbers, as_text, is_number
from treereel.data.dataset import Column
from treereel.data.table import PackedCells, Table

_NEARBY_ROWS = 200
_MOST_SUSPECTS = 20


def columns_beside(columns: Sequence[PackedCells], names: Sequence[str], target_at: int | None) -> list[int]:
    """Columns that an empty one parts from the target's, and that end on another row."""
    gaps = [
        at
        for at, name in enumerate(names)
        if not name and 0 < at < len(names) - 1 and columns[at].last_filled() < 0
    ]
    if target_at is None or not gaps:
        return []
    blocks = [range(left + 1, right) for left, right in pairwise([-1, *gaps, len(names)]) if right > left + 1]
    ends = {block: max(columns[at].last_filled() for at in block) for block in blocks}
    own_end = next(end for block, end in ends.items() if target_at in block)
    # A lone column may simply end in a blank.
    return [at for block, end in ends.items() if abs(end - own_end) > (len(block) == 1) for at in block]


def refuse_second_table(
    table: Table, kept: NDArray[np.bool_], read: Mapping[int, tuple[Column, Numbers]], target_at: int
) -> None:
    """Refuse a row of names among the examples."""
    if rows := [*_rows_of_years(table, kept, read), *_rows_of_names(table, kept, read, target_at)]:
        raise table.error(
            "A second table seems to start here. Delete it, or keep one table in each file or sheet.",
            row=min(rows),
        )


def _rows_of_years(
    table: Table, kept: NDArray[np.bool_], read: Mapping[int, tuple[Column, Numbers]]
) -> Iterator[int]:
    """Names such as 2023 and 2024 after an empty row, over columns that hold no years otherwise."""
    numbers = [values for _, (column, values) in sorted(read.items()) if column.categories is None]
    after_gaps = np.flatnonzero(np.diff(table.row_numbers[kept]) > 1) + 1
    for left, right in pairwise(numbers) if len(after_gaps) else ():
        are_years = (left >= 1900) & (left < 2100) & (right == left + 1)
        if are_years.sum() == 1 and are_years[after_gaps].any():
            yield int(np.flatnonzero(kept)[are_years.argmax()])


def _rows_of_names(
    table: Table, kept: NDArray[np.bool_], read: Mapping[int, tuple[Column, Numbers]], target_at: int
) -> Iterator[int]:
    """Among numbers, such a row's words have been refused already."""
    target, classes = read[target_at]
    if target.categories is None:
        return
    codes = classes.astype(np.intp)
    alone = np.flatnonzero(np.bincount(codes)[codes] == 1)[:_MOST_SUSPECTS]
    for column, values in read.values():
        alone = np.array(
            [
                at
                for at in alone
                if np.isnan(values[at]) or (column.categories and (values == values[at]).sum() == 1)
            ],
            dtype=np.intp,
        )
    rows = np.flatnonzero(kept)[alone]
    columns = [table.cells(at) for at in range(len(table.names))] if len(rows) else []
    for row in rows.tolist():
        start = max(0, row - _NEARBY_ROWS)
        nearby = [[as_text(cell).strip() for cell in cells[start : row + _NEARBY_ROWS]] for cells in columns]
        if _starts_table(nearby, row - start, _follows_gap(table, row)):
            yield row


def _follows_gap(table: Table, row: int) -> bool:
    """Whether an empty row or a comment comes just before this row or its title, unlike most rows."""
    steps = np.diff(table.row_numbers[: row + 1])
    return len(steps) > 1 and bool(steps[-2:].max() > steps.min())


def _starts_table(columns: list[list[str]], row: int, after_gap: bool) -> bool:
    """Whether this row is all new words, and what is under them is unlike what is above."""
    named = [cells for cells in columns if cells[row]]
    if len(named) < 2 or not 2 <= row < len(named[0]) - 1:
        return False
    if any(cells.count(cells[row]) > 1 or is_number(cells[row]) for cells in named):
        return False
    chance, has_new_column = 1.0, False  # the chance that so many rows would all miss the values above
    for cells in columns:
        above, below = list(filter(None, cells[:row])), list(filter(None, cells[row:]))
        counts = Counter(above)
        # In a sorted column, new values are to be expected.
        is_mixed = sum(left != right for left, right in pairwise(above)) >= len(counts)
        if len(counts) < len(above) and (is_mixed or after_gap):
            is_new = counts.keys().isdisjoint(below)
            has_new_column |= is_new
            chance *= ((list(counts.values()).count(1) + 1) / (len(above) + 1)) ** (
                min(len(below), 3) if is_new else 1
            )
    return has_new_column and chance < (0.1 if after_gap else 1e-4)
