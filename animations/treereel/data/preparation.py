"""From a table of cells to a data set: the target, the features, and what was guessed on the way."""

from collections.abc import Sequence

import numpy as np

from treereel.data.cells import Numbers, as_text
from treereel.data.column_reader import ColumnReader
from treereel.data.dataset import Column, Dataset
from treereel.data.features import read_named, read_usable
from treereel.data.names import listed, quoted, tidy, unused_names
from treereel.data.numerals import read_numeral
from treereel.data.table import Table
from treereel.data.target import as_target, guess_task
from treereel.data.totals import refuse_totals
from treereel.errors import InputError


def prepare(
    table: Table, target: str | None, features: Sequence[str], task: str | None, decimal: str | None
) -> Dataset:
    target_at, named = table.choose(target, features)
    reader = ColumnReader(table, decimal)
    as_read, y = reader.read_target(target_at, labels=task == "classification")
    chosen = [read_named(reader, at) for at in named] if named else read_usable(reader, target_at)
    refuse_totals(table, reader.kept, [*chosen, (as_read, y)], target_at)
    try:
        target_column, y = as_target(as_read, y, task or guess_task(as_read, y))
    except InputError as error:
        raise table.error(str(error)) from None
    if target_column != as_read:
        target_column = _with_units(reader, target_at, target_column, y)

    notices = reader.notices
    if task is None:
        notices.append(_task_notice(target_column))
    gaps = [
        f"{quoted(column.name)} ({count:,})" for column, values in chosen if (count := np.isnan(values).sum())
    ]
    if gaps:
        notices.append(f"Blank cells stay in as missing values: {listed(gaps)}.")
    x = np.column_stack([values for _, values in chosen])
    used = tuple(column for column, _ in chosen)
    unused = unused_names(table.names, [column.name for column in (*used, target_column)])
    return Dataset(x, y, used, target_column, notices=tuple(notices), unused=unused)


def _task_notice(target: Column) -> str:
    if target.categories is None:
        return f"Predicting {quoted(target.name)} as a number (regression). --task changes that."
    classes = listed([quoted(label) for label in target.categories], 5)
    return f"Predicting {quoted(target.name)} as a class (classification): {classes}."


def _with_units(reader: ColumnReader, at: int, target: Column, codes: Numbers) -> Column:
    """Classes that were read as numbers get their units back: "50%" and "2 stars", not 50 and 2."""
    cells = reader.cells(at)
    labels = []
    for code, label in enumerate(target.categories or ()):
        written = tidy(as_text(cells[int(np.argmax(codes == code))]))
        numeral = read_numeral(written)
        labels.append(written if numeral and numeral.unit else label)
    return Column(target.name, tuple(labels))
