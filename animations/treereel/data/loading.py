"""The way in for an author's own table."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from treereel.data.blanks import drop_blank_rows, note_blanks
from treereel.data.dataset import Dataset
from treereel.data.delimited import read_delimited
from treereel.data.limits import MAX_FILE_BYTES
from treereel.data.memory import read_memory
from treereel.data.names import as_names, quoted
from treereel.data.own_test_rows import following, with_test_rows
from treereel.data.preparation import prepare
from treereel.data.table import Table
from treereel.data.target import check_task
from treereel.errors import InputError

_WORKBOOKS = {".xlsx", ".xlsm"}
_OTHER_FORMATS = {
    ".xls",
    ".xlsb",
    ".ods",
    ".numbers",
    ".parquet",
    ".feather",
    ".json",
    ".pkl",
    ".zip",
    ".gz",
    ".pdf",
}


@dataclass(frozen=True)
class Layout:
    """How a table is written."""

    encoding: str | None = None
    decimal: str | None = None
    sheet: str | int | None = None
    no_header: bool = False


def load_table(
    source: object,
    *,
    target: object,
    features: Iterable[str] | None = (),
    task: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | int | None = None,
    no_header: bool = False,
    categories: Iterable[str] | None = (),
    drop_blanks: bool = False,
    weight: object = None,
    test: tuple[object, object] | None = None,
) -> Dataset:
    """A data set from a CSV, TSV, xlsx or ARFF file, a pandas or polars frame, a dict of columns or an array.

    `target` is a column's name or, for data in memory, the values themselves; so is `weight`. With no
    `features`, every usable column is one. `test` is a second table and its target, with the test rows.
    """
    check_task(task)
    layout = Layout(encoding, decimal, sheet, no_header)
    table, name = read_table(source, target, layout)
    dataset = prepare(table, name, as_names(features), task, decimal, as_names(categories), weight)
    dataset = drop_blank_rows(dataset) if drop_blanks else note_blanks(dataset)
    if test is None:
        return dataset
    names = [column.name for column in dataset.features]
    test_table, name = read_table(*test, layout, names)
    table = following(table, test_table, [*names, dataset.target.name])
    labels = [column.name for column in dataset.features if column.categories is not None]
    weight = dataset.weighted_by if dataset.weighted_by in table.names else None
    held = prepare(table, name, names, dataset.task, decimal, labels, weight)
    return with_test_rows(dataset, drop_blank_rows(held) if drop_blanks else held)


def read_table(
    source: object, target: object, layout: Layout, array_names: Sequence[str] = ()
) -> tuple[Table, str | None]:
    """The cells, and the name of the target among them."""
    if layout.decimal not in (None, ".", ","):
        raise InputError(f"--decimal must be . or , and not {quoted(layout.decimal)}.")
    if not isinstance(source, str | os.PathLike):
        return read_memory(source, target, array_names, no_header=layout.no_header)
    if not (target is None or isinstance(target, str | int)):
        raise InputError(f"The target in {source} must be given as the name of a column.")
    name = None if target is None else str(target)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (never raises)
    return _read_file(path, name, layout.encoding, layout.sheet, layout.no_header), name


def _read_file(
    path: Path, target: str | None, encoding: str | None, sheet: str | int | None, no_header: bool
) -> Table:
    suffix = path.suffix.lower()
    try:
        if "\0" in str(path):
            raise FileNotFoundError
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(
                f"{path} is larger than {MAX_FILE_BYTES // 10**6} MB, the limit. Use a sample of the rows."
            )
        if suffix in _OTHER_FORMATS:
            raise InputError(f"{path}: {suffix} files cannot be read. Save the table as CSV or .xlsx.")
        if suffix in _WORKBOOKS:
            from treereel.data.workbook import read_workbook

            return read_workbook(path, target, sheet, no_header)
        if sheet is not None:
            raise InputError(f"{path} is not an .xlsx workbook, so it has no sheets. Leave out --sheet.")
        if suffix == ".arff":
            from treereel.data.arff import read_arff

            if no_header:
                raise InputError(f"{path} names its own columns. Leave out --no-header.")
            return read_arff(path, encoding)
        return read_delimited(path, target, encoding, no_header)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}. Check the name and the folder.") from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be read: {error.strerror}. Name a CSV, TSV or .xlsx file that you can open."
        ) from None
