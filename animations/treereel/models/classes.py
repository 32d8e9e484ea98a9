"""A table's target as a fitted classifier's classes, in the classifier's order."""

from typing import Any

import numpy as np

from treereel.data.cells import Cell, Numbers, as_cell, as_text, factorize, is_blank
from treereel.data.column_reader import ColumnReader
from treereel.data.names import quoted
from treereel.data.numerals import parse_number
from treereel.data.text_columns import meaning


def class_labels(classes: Any, cells: list[Cell]) -> list[str]:
    """The model's own. But a forest's tree knows them only as 0, 1, 2, for the labels in sorted order."""
    labels = [as_text(as_cell(label)) for label in classes]
    given = {as_text(cell) for cell in set(cells) if not is_blank(as_text(cell))}
    are_positions = labels == [str(at) for at in range(len(given))]
    if not are_positions or set(map(meaning, given)) == set(map(meaning, labels)):
        return labels
    numbers = {label: number for label in given if (number := parse_number(label)) is not None}
    return sorted(given, key=numbers.__getitem__) if len(numbers) == len(given) else sorted(given)


def read_classes(reader: ColumnReader, at: int, labels: list[str]) -> Numbers:
    exact = {label: code for code, label in enumerate(labels)}
    loose = {meaning(label): code for label, code in exact.items()}
    distinct, rows = factorize(reader.cells(at))
    codes = np.full(len(distinct), np.nan)
    for index, cell in enumerate(distinct):
        if (code := exact.get(as_text(cell), loose.get(meaning(cell)))) is not None:
            codes[index] = code
        elif not is_blank(as_text(cell)):
            raise reader.table.error(
                f"{quoted(as_text(cell))} is not one of the model's classes, such as {quoted(labels[0])}. "
                "Pass the very target that was given to model.fit().",
                row=int(np.argmax(rows == index)),
                column=at,
            )
    return reader.keep_filled(at, codes[rows])
