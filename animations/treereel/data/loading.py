"""The way in for an author's own table."""

import os
from collections.abc import Iterable
from pathlib import Path

from treereel.data.blanks import drop_blank_rows, note_blanks
from treereel.data.dataset import Dataset
from treereel.data.delimited import read_delimited
from treereel.data.fitted import fitted_names, is_fitted, prepare_as_fitted
from treereel.data.limits import MAX_FILE_BYTES
from treereel.data.memory import read_memory
from treereel.data.names import as_names, quoted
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
    model: object = None,
) -> Dataset:
    """A data set from a CSV, TSV, xlsx or ARFF file, a pandas or polars frame, a dict of columns or an array.

    `target` is a column's name or, for data in memory, the values themselves. With no `features`, every
    usable column is one. A fitted scikit-learn `model` settles the task, the features and the class order.
    """
    check_task(task)
    if decimal not in (None, ".", ","):
        raise InputError(f"--decimal must be . or , and not {quoted(decimal)}.")
    if not isinstance(source, str | os.PathLike):
        table, name = read_memory(source, target, fitted_names(model), no_header=no_header)
    elif target is None or isinstance(target, str | int):
        name = None if target is None else str(target)
        path = Path(os.path.expanduser(source))  # noqa: PTH111 (never raises)
        table = _read_file(path, name, encoding, sheet, no_header)
    else:
        raise InputError(f"The target in {source} must be given as the name of a column.")
    if not is_fitted(model):
        dataset = prepare(table, name, as_names(features), task, decimal, as_names(categories))
        return drop_blank_rows(dataset) if drop_blanks else note_blanks(dataset)
    if as_names(categories):
        raise InputError("A fitted model takes every feature as a number. Leave out --category.")
    dataset = prepare_as_fitted(table, name, as_names(features), model, decimal)
    if task not in (None, dataset.task):
        raise InputError(f"The model was fitted for {dataset.task}, not {task}. Leave out the task.")
    return drop_blank_rows(dataset, keep_classes=True) if drop_blanks else dataset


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
