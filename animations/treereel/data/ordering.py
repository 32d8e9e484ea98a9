"""Categories that have an order, such as low, mid and high."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from treereel.data.cells import Numbers, as_cell, as_text
from treereel.data.dataset import Column, Dataset
from treereel.data.names import fold, listed, match_name, quoted, tidy
from treereel.errors import InputError

Orders = Mapping[str, Sequence[str]]


def read_orders(pairs: Sequence[str], names: Sequence[str]) -> dict[str, list[str]]:
    """From COLUMN=low,mid,high, where a value that holds a comma is quoted as in a CSV file."""
    orders = {}
    for pair in pairs:
        exact = [name for name in names if pair.startswith(name + "=")]
        typed = max(exact, key=len) if exact else pair.partition("=")[0]
        name = names[match_name(typed.strip(), names, "column for --order")]
        (orders[name],) = csv.reader([tidy(pair[len(typed) + 1 :])], skipinitialspace=True)
    return orders


def declared_orders(source: Any) -> dict[str, list[str]]:
    """Those of pandas' ordered Categoricals and polars' Enums."""
    if hasattr(source, "get_columns"):
        columns = [(series.name, series) for series in source.get_columns()]
    else:
        columns = list(source.items()) if isinstance(source, Mapping) or hasattr(source, "columns") else []
    dtypes = ((name, getattr(values, "dtype", None)) for name, values in columns)
    return {
        tidy(str(name)): [as_text(as_cell(value)) for value in dtype.categories]
        for name, dtype in dtypes
        if dtype is not None and (getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum")
    }


def in_order(column: Column, codes: Numbers, order: Sequence[str]) -> tuple[Column, Numbers]:
    """The column with its categories in this order, which may also hold values that no row has."""
    name = quoted(column.name)
    if column.categories is None:
        raise InputError(
            f"--order is for categories, but {name} holds numbers. Leave it out, or add --category."
        )
    if len(set(order)) < len(order):
        raise InputError(f"--order names a value of {name} twice. Name each once.")
    places = {fold(value): at for at, value in enumerate(order)} | {
        value: at for at, value in enumerate(order)
    }
    ranks = [places.get(value, places.get(fold(value), -1)) for value in column.categories]
    if absent := [quoted(value) for value, rank in zip(column.categories, ranks, strict=True) if rank < 0]:
        raise InputError(f"--order leaves out {listed(absent, 5)} of {name}. Name every value, lowest first.")
    olds = np.argsort(ranks, kind="stable")
    categories = tuple(column.categories[old] for old in olds)
    return replace(column, categories=categories, ordered=True), recoded(codes, olds.argsort().tolist())


def recoded(codes: Numbers, new_codes: Sequence[int]) -> Numbers:
    return np.array([*new_codes, np.nan])[np.nan_to_num(codes, nan=-1).astype(np.intp)]


def with_orders(dataset: Dataset, orders: Orders) -> Dataset:
    """An order for the target sorts its classes. One for a column that is not used does nothing."""
    if not orders:
        return dataset
    x, features = dataset.x.copy(), list(dataset.features)
    for at, column in enumerate(features):
        if column.name in orders:
            features[at], x[:, at] = in_order(column, x[:, at], orders[column.name])
    target, y = dataset.target, dataset.y
    if target.name in orders:
        target, y = in_order(target, y, orders[target.name])
    return replace(dataset, x=x, y=y, features=tuple(features), target=target)
