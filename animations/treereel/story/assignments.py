"""Reading NAME=VALUE options against the names in a table."""

import math
from collections.abc import Sequence

from treereel.data import Column, Dataset, is_blank, match_name, parse_number
from treereel.errors import InputError


def split_pair(pair: str, names: Sequence[str], what: str) -> tuple[int, str]:
    """The position of the name, and the text after it."""
    for index, name in sorted(enumerate(names), key=lambda item: -len(item[1])):
        if pair.startswith(name + "="):
            return index, pair[len(name) + 1 :].strip()
    name, _, value = pair.partition("=")
    return match_name(name.strip(), names, what), value.strip()


def read_labels(pairs: Sequence[str], dataset: Dataset) -> dict[str, str]:
    columns = [*dataset.features, dataset.target]
    values = [category for column in columns for category in column.categories or ()]
    names = list(dict.fromkeys([*(column.name for column in columns), *values, *dataset.unused]))
    found = (split_pair(pair, names, "column or class for --label") for pair in pairs)
    return {names[index]: label for index, label in found}


def read_value(column: Column, text: str, option: str) -> float:
    """A typed value as the engine holds it: a number, a category's position, or NaN for a blank."""
    if column.categories is not None and text in column.categories:
        return float(column.categories.index(text))
    if is_blank(text):
        return math.nan
    if column.categories is not None:
        return float(match_name(text, column.categories, f"value of '{column.name}' for {option}"))
    value = parse_number(text)
    if value is None:
        raise InputError(f"{option} {column.name}={text}: give a plain number, such as 1200.5.")
    return value
