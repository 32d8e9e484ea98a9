"""Reading a table as a fitted scikit-learn model saw it: nothing is guessed, merged or left out."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from treereel.data.cells import Cell, Numbers, as_cell, as_text, factorize, is_blank
from treereel.data.column_reader import ColumnReader
from treereel.data.dataset import Column, Dataset
from treereel.data.names import fold, quoted, unused_names
from treereel.data.numerals import parse_number
from treereel.data.table import Table
from treereel.data.target import as_target
from treereel.errors import InputError

_TRUTH_VALUES = {"false": 0.0, "true": 1.0}


def is_fitted(model: Any) -> bool:
    """Any other model is for the engine to refuse, since it can say why."""
    return hasattr(model, "n_features_in_") and getattr(model, "n_outputs_", 1) == 1


def fitted_names(model: Any) -> list[str]:
    return [str(name) for name in getattr(model, "feature_names_in_", ())]


def prepare_as_fitted(
    table: Table, target: str | None, features: Sequence[str], model: Any, decimal: str | None
) -> Dataset:
    """The model's features in its order, all numeric, and its classes in its order."""
    wanted = features or fitted_names(model)
    # A model may have been fitted to an index column too, under the name that pandas gave it.
    unnamed = {at: name for at in range(len(table.names)) if (name := f"Unnamed: {at}") in wanted}
    table = replace(table, names=[name or unnamed.get(at, "") for at, name in enumerate(table.names)])
    target_at, positions = table.choose(target, wanted)
    positions = positions or [at for at, name in enumerate(table.names) if name and at != target_at]
    if len(positions) != model.n_features_in_:
        raise table.error(
            f"The model was fitted to {model.n_features_in_} features, but the data has {len(positions)}. "
            "Pass the very columns that were given to model.fit(), or name them in that order."
        )
    reader = ColumnReader(table, decimal)
    if hasattr(model, "classes_"):
        task, (column, y) = "classification", _read_classes(reader, target_at, model.classes_)
    else:
        task, (column, y) = "regression", reader.read_target(target_at, labels=False)
    try:
        column, y = as_target(column, y, task)
    except InputError as error:
        raise table.error(str(error)) from None
    x = np.column_stack([_read_feature(reader, at) for at in positions])
    names = [table.names[at] for at in positions]
    unused = unused_names(table.names, [*names, column.name])
    return Dataset(x, y, tuple(map(Column, names)), column, notices=tuple(reader.notices), unused=unused)


def _read_feature(reader: ColumnReader, at: int) -> Numbers:
    column, values, _ = reader.read(at)
    if not column.categories:
        return values
    if words := [label for label in column.categories if fold(label) not in _TRUTH_VALUES]:
        raise reader.table.error(
            f"It holds text such as {quoted(words[0])}, but the model was fitted to numbers. "
            "Pass the encoded columns that were given to model.fit().",
            column=at,
        )
    numbers = np.array([*(_TRUTH_VALUES[fold(label)] for label in column.categories), np.nan])
    return numbers[np.nan_to_num(values, nan=-1).astype(np.intp)]


def _read_classes(reader: ColumnReader, at: int, classes: Any) -> tuple[Column, Numbers]:
    labels = [as_text(as_cell(label)) for label in classes]
    exact = {label: code for code, label in enumerate(labels)}
    loose = {_meaning(label): code for label, code in exact.items()}
    distinct, rows = factorize(reader.cells(at))
    codes = np.full(len(distinct), np.nan)
    for index, cell in enumerate(distinct):
        if (code := exact.get(as_text(cell), loose.get(_meaning(cell)))) is not None:
            codes[index] = code
        elif not is_blank(as_text(cell)):
            raise reader.table.error(
                f"{quoted(as_text(cell))} is not one of the model's classes, such as {quoted(labels[0])}. "
                "Pass the very target that was given to model.fit().",
                row=int(np.argmax(rows == index)),
                column=at,
            )
    return Column(reader.table.names[at], tuple(labels)), reader.keep_filled(at, codes[rows])


def _meaning(cell: Cell) -> str | float:
    """The same for 1, "1.0" and "TRUE", since a file does not keep the type that the model saw."""
    text = fold(as_text(cell))
    return _TRUTH_VALUES.get(text, text) if (number := parse_number(text)) is None else number
