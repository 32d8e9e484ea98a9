"""Rows with a blank feature: kept as missing values, or dropped on request."""

from dataclasses import replace

import numpy as np

from treereel.data.cells import Numbers
from treereel.data.dataset import Column, Dataset
from treereel.data.names import listed, quoted
from treereel.errors import InputError


def note_blanks(dataset: Dataset) -> Dataset:
    if not (where := _list_blanks(dataset)):
        return dataset
    notice = f"Blank cells stay in as missing values: {where}. --drop-blanks drops their rows."
    return replace(dataset, notices=(*dataset.notices, notice))


def drop_blank_rows(dataset: Dataset) -> Dataset:
    """Only the complete rows, and only the categories and classes that they hold."""
    complete = ~np.isnan(dataset.x).any(axis=1)
    if complete.all():
        return dataset
    where = _list_blanks(dataset)
    if not complete.any():
        raise InputError(
            f"--drop-blanks leaves no rows, since each has a blank: {where}. "
            "Name fuller columns with --feature."
        )
    x, y, target = dataset.x[complete], dataset.y[complete], dataset.target
    features, columns = zip(*map(_without_unused, dataset.features, x.T), strict=True)
    target, y = _without_unused(target, y)
    notice = f"Dropped {len(dataset.y) - len(y):,} of {len(dataset.y):,} rows for their blank cells: {where}."
    return replace(
        dataset,
        x=np.column_stack(columns),
        y=y,
        weights=None if dataset.weights is None else dataset.weights[complete],
        features=features,
        target=target,
        notices=(*dataset.notices, notice),
    )


def _list_blanks(dataset: Dataset) -> str:
    counts = zip(dataset.features, np.isnan(dataset.x).sum(axis=0), strict=True)
    return listed([f"{quoted(column.name)} ({count:,})" for column, count in counts if count])


def _without_unused(column: Column, values: Numbers) -> tuple[Column, Numbers]:
    if column.categories is None:
        return column, values
    used, codes = np.unique(values, return_inverse=True)
    return replace(column, categories=tuple(column.categories[int(at)] for at in used)), codes.astype(
        np.float64
    )
