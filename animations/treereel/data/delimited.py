"""Reading CSV and TSV files."""

import codecs
import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

from treereel.data.grid import HEAD_ROWS, read_grid
from treereel.data.header import find_name
from treereel.data.limits import MAX_ROWS
from treereel.data.names import quoted
from treereel.data.table import Table, check_size
from treereel.errors import InputError

_SEPARATORS = "\t;|,"  # a tie goes to the first: commas also turn up inside numbers and names
_ENCODING_FIX = "Save it as CSV UTF-8, or name its --encoding, such as cp932, cp1251 or utf-16."


def read_delimited(path: Path, target: str | None, encoding: str | None, no_header: bool) -> Table:
    with open_text(path, encoding) as file:
        head = list(islice(file, HEAD_ROWS))
        if any("\0" in line for line in head):  # UTF-16 without a byte-order mark is valid UTF-8
            raise UnicodeError
        if head and (declared := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', head[0], re.IGNORECASE)):
            separator, head[0] = declared[1], "\n"
        else:
            separator = _find_separator(head, None if no_header else target)

        def read(lines: Iterable[str]) -> Table:
            return read_grid(str(path), _records(path, lines, separator), target, separator, no_header)

        if path.stat().st_size * len(head) > sum(map(len, head)) * MAX_ROWS / 2:
            _refuse_too_long(path, encoding, head, read)
        return read(chain(head, file))


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[TextIO]:
    try:
        with path.open(encoding=_codec(encoding), newline="") as file:
            yield file
    except UnicodeError:
        raise InputError(f"{path} is not {encoding or 'UTF-8'} text. {_ENCODING_FIX}") from None
    except LookupError as error:
        if type(error) is not LookupError:
            raise
        raise InputError(
            f"There is no text --encoding {quoted(encoding)}. Try cp932, cp1251 or utf-16."
        ) from None


def _refuse_too_long(
    path: Path, encoding: str | None, head: list[str], read: Callable[[Iterable[str]], Table]
) -> None:
    """Counting lines is far quicker than reading them. Where the count is in doubt, it errs low."""
    count, text, quotes, tail = 0, "", 0, ""
    with open_text(path, encoding) as file:
        while count <= MAX_ROWS + 2 * HEAD_ROWS and (text := file.read(2**20) + file.readline()):
            outside = text.split('"')[quotes % 2 :: 2]
            count += _count_rows("q".join(outside))
            quotes += text.count('"')
            tail = tail[-(2**16) :] + text
    if count > MAX_ROWS and not text:  # titles, the header and notes may make the difference
        ends = [*head, *tail[-(2**16) :].splitlines(keepends=True)[1:][-HEAD_ROWS:]]
        try:
            count -= _count_rows("".join(ends)) - len(read(ends).row_numbers)
        except InputError:
            return
    check_size(str(path), count, 1)


def _count_rows(text: str) -> int:
    """The lines that are neither empty nor comments."""
    ending = "\n" if "\n" in text else "\r"
    return text.count(ending) + 1 - len(re.findall(rf"{ending}(?=[ \t,;|]*(?:[#\r\n]|\Z))", ending + text))


def _codec(encoding: str | None) -> str:
    if encoding is not None and not (isinstance(encoding, str) and encoding.isprintable()):
        raise LookupError(encoding)
    return "utf-8-sig" if encoding is None or codecs.lookup(encoding).name == "utf-8" else encoding


def _find_separator(lines: list[str], target: str | None) -> str:
    """The separator that gives a header with the target in it, and the most rows of one width."""

    def merit(separator: str) -> tuple[bool, int]:
        try:
            rows = [
                row for row in csv.reader(lines, delimiter=separator, skipinitialspace=True) if len(row) > 1
            ]
        except csv.Error:
            return False, 0
        widths = Counter(map(len, rows))
        return any(find_name(row, target) is not None for row in rows[:20]), max(widths.values(), default=0)

    text = "".join(lines)
    present = [separator for separator in _SEPARATORS if separator in text] or [","]
    return present[0] if len(present) == 1 else max(present, key=merit)


def _records(path: Path, lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return chain.from_iterable(_batches(path, lines, separator))


def _batches(path: Path, lines: Iterable[str], separator: str) -> Iterator[list[list[str]]]:
    # Strict mode would refuse a stray space after a closing quote, so open quotes are looked for here.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    done = width = 0
    while True:
        batch: list[list[str]] = []
        line = reader.line_num
        try:
            batch.extend(islice(reader, HEAD_ROWS))
        except csv.Error:  # a cell beyond the module's size limit
            raise InputError(
                f"{path}, row {done + len(batch) + 1}: a cell runs on for over {csv.field_size_limit():,} "
                'characters. Shorten it, or close the quote mark (") that opens it.'
            ) from None
        if not batch:
            return
        has_long_cells = reader.line_num - line > len(batch)
        for number, record in enumerate(batch if has_long_cells else batch[-1:], done + 1):
            if not any("\n" in cell or "\r" in cell for cell in record):
                width = len(record) or width
            elif width > 1 and any(_holds_rows(cell, separator, width) for cell in record):
                raise _open_quote(path, number)
        done += len(batch)
        yield batch


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a quoted cell of several lines has swallowed rows of the table."""
    first, *others = cell.strip("\r\n").splitlines() or [""]
    if not others:
        return False
    if cell.endswith(("\r", "\n")) and others[-1].count(separator) >= width - 1:  # open until the file ends
        return True
    unlike_prose = len(re.findall(re.escape(separator) + "(?! )", first + "".join(others)))
    return unlike_prose >= (width - 1) * sum(map(bool, others))


def _open_quote(path: Path, number: int) -> InputError:
    return InputError(
        f'{path}, row {number}: a quote mark (") opens a cell that runs on. Close it or remove it.'
    )
