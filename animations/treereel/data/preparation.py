"""From a table of cells to a data set: the target, the features, and what was guessed on the way."""

from collections.abc import Sequence

import numpy as np

from treereel.data.cells import Numbers, as_text
from treereel.data.column_reader import ColumnReader
from treereel.data.dataset import Column, Dataset
from treereel.data.features import read_named, read_usable
from treereel.data.limits import MAX_CLASSES
from treereel.data.names import listed, quoted, tidy, unused_names
from treereel.data.numerals import read_numeral
from treereel.data.second_table import refuse_second_table
from treereel.data.spelling import zero_padded
from treereel.data.table import Table
from treereel.data.target import as_target, guess_task
from treereel.data.totals import refuse_totals
from treereel.data.weights import read_weights, weight_column
from treereel.errors import InputError


def prepare(
    table: Table,
    target: str | None,
    features: Sequence[str],
    task: str | None,
    decimal: str | None,
    categories: Sequence[str] = (),
    weight: object = None,
) -> Dataset:
    target_at, named = table.choose(target, features)
    asked = {table.find(name, "column for --category") for name in categories}
    if task == "regression" and target_at in asked:
        raise table.error(
            "--category makes it classes, but regression needs numbers. Leave one out.", column=target_at
        )
    declared = table.categorical - {target_at} if task == "regression" else table.categorical
    reader = ColumnReader(table, decimal, asked | declared)
    as_read, y = reader.read_target(target_at, labels=task == "classification")
    weight_at = weight_column(table, weight)
    taken = [target_at] if weight_at is None else [target_at, weight_at]
    chosen = {at: read_named(reader, at) for at in named} or read_usable(reader, taken, asked)
    read = chosen | {target_at: (as_read, y)}
    refuse_second_table(table, reader.kept, read, target_at)
    reader.notices += refuse_totals(table, reader.kept, read, reader.marks)
    target_column, y = _settle_target(reader, target_at, as_read, y, task)

    notices = reader.notices
    if task is None:
        notices.append(_task_notice(target_column))
    x = np.column_stack([values for _, values in chosen.values()])
    used = tuple(column for column, _ in chosen.values())
    unused = unused_names(table.names, [column.name for column in (*used, target_column)])
    weights, weighted_by = read_weights(reader, weight), None if weight_at is None else table.names[weight_at]
    return Dataset(
        x,
        y,
        used,
        target_column,
        notices=tuple(notices),
        unused=unused,
        weights=weights,
        weighted_by=weighted_by,
    )


def _settle_target(
    reader: ColumnReader, at: int, column: Column, values: Numbers, task: str | None
) -> tuple[Column, Numbers]:
    stored = reader.table.columns[at]
    if column.categories is None and task != "regression":
        # As numbers, the classes 3.1 and 3.10 would be one, and 007 would be 7.
        keeps_spelling = zero_padded(stored) or (task == "classification" and (values % 1).any())
        if keeps_spelling and len(np.unique(values)) <= MAX_CLASSES:
            column, values, _ = reader.read_labels(at)
    try:
        settled, y = as_target(column, values, task or guess_task(column, values))
    except InputError as error:
        raise reader.table.error(str(error)) from None
    return (settled if settled == column else _with_units(reader, at, settled, y)), y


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
