"""Small tools shared by the tests of the data layer."""

import csv
import io

import numpy as np
import pytest
import xlsxwriter

from treereel import cart
from treereel.data import load_table
from treereel.errors import InputError


def samples(dataset):
    categorical = tuple(column.categories is not None for column in dataset.features)
    return cart.Samples(dataset.x, dataset.y, len(dataset.classes or ()), categorical)


def grow(dataset, **rules):
    return cart.fit(samples(dataset), cart.Rules(**rules))


def names(dataset):
    return [column.name for column in dataset.features]


def contents(dataset):
    """Each column by name, as numbers, labels and None for blanks."""
    columns = zip((*dataset.features, dataset.target), (*dataset.x.T, dataset.y), strict=True)
    return {
        column.name: [
            None if np.isnan(value) else column.categories[int(value)] if column.categories else value
            for value in values.tolist()
        ]
        for column, values in columns
    }


def saved(folder, text, name="table.csv"):
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def workbook(folder, sheets, corner=(0, 0), edit=None):
    path = folder / "book.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "dd.mm.yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(corner[0] + at, corner[1], row)
        if edit:
            edit(sheet, book.add_format())
    return path


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows(rows)
    return text.getvalue()


def refusal(source, **options):
    """The message for a table that must be refused, which is never more than two lines."""
    with pytest.raises(InputError) as caught:
        load_table(source, **options)
    message = str(caught.value)
    assert 1 <= len(message.splitlines()) <= 2
    return message
