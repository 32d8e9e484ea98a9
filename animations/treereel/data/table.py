"""A table as it was read: named columns of cells that have not been interpreted yet."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from treereel.data.cells import Cell, Numbers, Positions, is_filled
from treereel.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from treereel.data.names import choose_columns, listed, match_name, quoted
from treereel.errors import InputError

JOINT = "\0"


class PackedCells:
    """A column whose runs of text are joined up, since a string for each cell takes ten times the memory."""

    def __init__(self) -> None:
        self._runs: list[str | Sequence[Cell]] = []
        self._starts = [0]

    def extend(self, cells: Sequence[Cell]) -> None:
        self._starts.append(self._starts[-1] + len(cells))
        try:
            joined = JOINT.join(cells)  # type: ignore[arg-type]
        except TypeError:  # numbers from a workbook
            self._runs.append(cells)
        else:
            self._runs.append(joined if joined.count(JOINT) == len(cells) - 1 else cells)

    def joined(self) -> str | None:
        """The whole column as one text, if it is all text."""
        texts = [run for run in self._runs if isinstance(run, str)]
        return JOINT.join(texts) if len(texts) == len(self._runs) else None

    def texts(self) -> Iterator[str]:
        """The cells that are text, joined a run at a time."""
        for run in self._runs:
            yield run if isinstance(run, str) else JOINT.join([cell for cell in run if type(cell) is str])

    def last_filled(self) -> int:
        """The position of the last cell with anything in it, or -1."""
        cells = self.unpack()
        return next((at for at in reversed(range(len(cells))) if is_filled(cells[at])), -1)

    def between(self, start: int, stop: int) -> list[Cell]:
        cells: list[Cell] = []
        for at in range(
            bisect_right(self._starts, start) - 1, min(bisect_left(self._starts, stop), len(self._runs))
        ):
            run, first = self._runs[at], self._starts[at]
            cells += (run.split(JOINT, stop - first) if isinstance(run, str) else run)[
                max(0, start - first) : stop - first
            ]
        return cells

    def unpack(self) -> list[Cell]:
        cells: list[Cell] = []
        for run in self._runs:
            cells += run.split(JOINT) if isinstance(run, str) else run
        return cells


@dataclass(frozen=True, eq=False)
class Table:
    source: str  # what messages call it
    names: list[str]  # empty for a column without a header
    columns: Sequence[PackedCells | Numbers]
    row_numbers: Positions  # as a spreadsheet shows them
    separator: str | None = None  # None for a workbook
    notices: list[str] = field(default_factory=list)
    precedent: "Table | None" = None  # for test rows, the training rows, whose way of writing they follow
    # What the source itself says of its columns, by their positions:
    categorical: set[int] = field(default_factory=set)
    durations: set[int] = field(default_factory=set)  # held in seconds
    set_aside: dict[int, str] = field(default_factory=dict)  # why it is no feature unless it is named
    faults: dict[int, str] = field(default_factory=dict)  # the message for whoever reads it

    def cells(self, at: int) -> list[Cell]:
        stored = self.columns[at]
        if isinstance(stored, PackedCells):
            return stored.unpack()
        return ["" if number != number else number for number in stored.tolist()]

    def choose(self, target: str | None, features: Sequence[str]) -> tuple[int, list[int]]:
        """The positions of the target and of the features that were named."""
        if target is None:
            names = listed([quoted(name) for name in self.names if name], 30)
            raise self.error(f"Name the column to predict with --target: {names}.")
        try:
            return choose_columns(self.names, target, features)
        except InputError as error:
            raise self.error(str(error)) from None

    def find(self, name: str, what: str) -> int:
        try:
            return match_name(name, self.names, what)
        except InputError as error:
            raise self.error(str(error)) from None

    def error(self, problem: str, *, row: int | None = None, column: int | None = None) -> InputError:
        """An error about the row and the column at these positions."""
        place = self.source
        if row is not None:
            place += f", row {self.row_numbers[row]}"
        if column is not None:
            place += f", column {quoted(self.names[column])}"
        return InputError(f"{place}: {problem}")


def check_size(source: str, rows: int, columns: int) -> None:
    for count, limit, things, fix in (
        (columns, MAX_COLUMNS, "columns", "Keep only the columns that you need."),
        (rows, MAX_ROWS, "rows", "Use a sample of the rows."),
        (rows * columns, MAX_CELLS, "cells", "Keep fewer rows or columns."),
    ):
        if count > limit:
            raise InputError(f"{source} has more than {limit:,} {things}, which is the limit. {fix}")
