"""From the rows of a text file or a sheet to a table: the header, the body and the notes around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter

import numpy as np

from treereel.data.cells import Positions, Row, as_text, count_filled, is_blank, is_filled, is_number
from treereel.data.header import Header, find_header, find_name
from treereel.data.names import fold, list_rows, quoted
from treereel.data.second_table import columns_beside
from treereel.data.table import PackedCells, Table, check_size
from treereel.errors import InputError

HEAD_ROWS = 200
_TAIL_ROWS = 50  # how many lines of footnotes may follow the table
_BATCH_CELLS = 8_000  # small enough to stay in the processor's cache
_FOOTNOTE = re.compile(
    r"(?:sources?|notes?|data|джерело|примітк[аи]|出典|出所|資料|注\d*) ?[:：]|[*†※©]+ ?\w|\(\d+ rows?",
    re.IGNORECASE,
)


def read_grid(
    source: str, rows: Iterator[Row], target: str | None, separator: str | None, no_header: bool
) -> Table:
    head = list(islice(rows, HEAD_ROWS))
    header = find_header(source, head, target, no_header)
    check_size(source, 0, len(header.names))
    body = _Body(source, header, separator, find_name(header.names, target))
    body.skipped += [at + 1 for at in range(header.rows.start) if count_filled(head[at])]
    body.read(chain(head[header.rows.stop :], rows))
    if not body.row_numbers:
        raise InputError(f"{source} has column names but no rows under them.")
    table = Table(source, header.names, body.columns, np.concatenate(body.row_numbers), separator)
    table.categorical.update(header.categorical)
    table.set_aside.update(dict.fromkeys(header.ignored, "the header says so"))
    table.set_aside.update(
        dict.fromkeys(columns_beside(body.columns, header.names, body.target_at), "another table")
    )
    if len(header.rows) > 1:
        table.notices.append(f"Read {list_rows([at + 1 for at in header.rows])} of {source} as the header.")
    if body.skipped:
        table.notices.append(f"Skipped {list_rows(body.skipped)} of {source}: titles, comments or notes.")
    if body.padded:
        table.notices.append(f"Read the cells missing from the end of {list_rows(body.padded)} as blanks.")
    return table


class _Body:
    """Collects the rows under a header into columns, a batch at a time."""

    def __init__(self, source: str, header: Header, separator: str | None, target_at: int | None) -> None:
        self.source, self.header, self.separator = source, header, separator
        self.target_at = target_at
        self.width = len(header.names)
        self.first_named = next((at for at, name in enumerate(header.names) if name), 0)
        first = header.names[self.first_named]
        written = header.cells[self.first_named : self.first_named + 1]
        self.first_name_spellings = (
            {*written, first, first.lower(), first.upper(), first.title()} if written else set()
        )
        self.columns = [PackedCells() for _ in header.names]
        self.row_numbers: list[Positions] = []
        self.skipped: list[int] = []
        self.padded: list[int] = []
        self.count = 0

    def read(self, rows: Iterator[Row]) -> None:
        waiting: list[Row] = []  # the last rows wait until it is known whether they are footnotes
        numbers: list[int] = []
        next_number = self.header.rows.stop + 1
        while batch := list(islice(rows, max(_BATCH_CELLS // self.width, _TAIL_ROWS))):
            batch_numbers = range(next_number, next_number + len(batch))
            next_number += len(batch)
            if self._is_plain(batch):
                waiting += batch
                numbers += batch_numbers
            else:
                for number, row in zip(batch_numbers, batch, strict=True):
                    if self._is_comment(row):
                        self.skipped.append(number)
                    elif any(map(is_filled, row)):
                        waiting.append(row)
                        numbers.append(number)
            self._store(waiting[:-_TAIL_ROWS], numbers[:-_TAIL_ROWS])
            del waiting[:-_TAIL_ROWS], numbers[:-_TAIL_ROWS]
        while waiting and self._is_footnote(waiting[-1], waiting[:-1], numbers):
            waiting.pop()
            self.skipped.append(numbers.pop())
        self._store(waiting, numbers)

    def _is_plain(self, batch: list[Row]) -> bool:
        """A quick proof that no row is empty or a comment."""
        if not all(batch):
            return False
        firsts = [first.strip() for first in map(itemgetter(0), batch) if isinstance(first, str)]
        return all(firsts) and "#" not in "".join(firsts)

    def _is_comment(self, row: Row) -> bool:
        if not row or not isinstance(row[0], str) or not (first := row[0].strip()).startswith("#"):
            return False
        # "#12" and "#N/A" begin rows of data.
        if is_blank(first):
            return len(row) == 1
        return count_filled(row) == 1 or re.match(r"#+ +\D", first) is not None

    def _is_footnote(self, row: Row, above: Sequence[Row], numbers: list[int]) -> bool:
        column, first = next((at, cell) for at, cell in enumerate(row) if is_filled(cell))
        if is_number(first) or is_blank(as_text(first)):
            return False
        if any(other[column : column + 1] == row[column : column + 1] for other in above):
            return False
        numbers_in_place = [at < len(row) and is_number(row[at]) for at in self.header.numeric]
        if count_filled(row) == 1:
            stands_apart = len(numbers) > 2 and numbers[-1] - numbers[-2] > numbers[1] - numbers[0]
            return stands_apart or not self._is_lone_class(row, column, above)
        if len(row) == self.width and numbers_in_place and all(numbers_in_place):
            return False
        if _FOOTNOTE.match(as_text(first).strip()):
            return True
        return len(row) != self.width and bool(numbers_in_place) and not any(map(is_number, row))

    def _is_lone_class(self, row: Row, column: int, above: Sequence[Row]) -> bool:
        """Whether a row's only cell is a class, like those above it, of an example with no known features."""
        if column != self.target_at or column in self.header.numeric or len(row) != self.width:
            return False
        label = as_text(row[column]).strip()
        words = max(
            (len(as_text(other[column]).split()) for other in above if column < len(other)), default=0
        )
        return len(label.split()) <= words and not _FOOTNOTE.match(label)

    def _store(self, rows: list[Row], numbers: list[int]) -> None:
        if not rows:
            return
        self.count += len(rows)
        check_size(self.source, self.count, self.width)
        if set(map(len, rows)) != {self.width}:
            rows = [self._fit(row, number) for row, number in zip(rows, numbers, strict=True)]
        columns = list(zip(*rows, strict=True))
        if not self.first_name_spellings.isdisjoint(columns[self.first_named]):
            self._refuse_second_header(rows, numbers)
        for packed, cells in zip(self.columns, columns, strict=True):
            packed.extend(cells)
        self.row_numbers.append(np.array(numbers, dtype=np.intp))

    def _fit(self, row: Row, number: int) -> Row:
        """The row at the header's width, where that cannot put a cell under the wrong name."""
        if len(row) >= self.width:
            if not any(map(is_filled, row[self.width :])):
                return row[: self.width]
            fix = f"Name every column, and put quotes around a value with {self.separator!r} in it."
        else:
            lost = {at for at in range(len(row), self.width) if self.header.names[at]}
            # If only text is lost, a cell left out earlier would push a word into the numbers and be noticed.
            if not lost or (self.header.numeric and not lost & self.header.numeric):
                self.padded += [number] if lost else []
                return [*row, *[""] * (self.width - len(row))]
            fix = "Give it a cell for every column, empty where the value is missing."
        model = "the header in row" if self.header.rows else "row"
        raise InputError(
            f"{self.source}, row {number} has {len(row)} cell{'s' if len(row) > 1 else ''}, "
            f"but {model} {self.header.rows.start + 1} has {self.width}. {fix}"
        )

    def _refuse_second_header(self, rows: list[Row], numbers: list[int]) -> None:
        names = [fold(as_text(cell)) for cell in self.header.cells]
        for row, number in zip(rows, numbers, strict=True):
            if (
                row[self.first_named] in self.first_name_spellings
                and [fold(as_text(cell)) for cell in row] == names
            ):
                raise InputError(
                    f"{self.source}, row {number} repeats the header ({quoted(row[self.first_named])}, ...). "
                    "Delete that row, or keep one table in each file."
                )
