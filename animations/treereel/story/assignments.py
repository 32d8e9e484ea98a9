"""Reading NAME=VALUE options against the names in a table."""

import math
from collections.abc import Sequence
from dataclasses import replace

from treereel.data import Column, Dataset, is_blank, match_name, parse_number
from treereel.errors import InputError
from treereel.story.terms import Labelled
from treereel.story.yes_no import is_zero_or_one


def split_pair(pair: str, names: Sequence[str], what: str) -> tuple[int, str]:
    """The position of the name, and the text after it."""
    for index, name in sorted(enumerate(names), key=lambda item: -len(item[1])):
        if pair.startswith(name + "="):
            return index, pair[len(name) + 1 :].strip()
    name, _, value = pair.partition("=")
    return match_name(name.strip(), names, what), value.strip()


def read_labels(pairs: Sequence[str], dataset: Dataset) -> dict[Labelled, str]:
    """COLUMN:VALUE renames one column's value. A bare value is a class if it can be, or else a category."""
    if not pairs:
        return {}
    meanings: dict[str, list[Labelled]] = {}
    for column in dataset.features:
        for value in column.categories or ():
            meanings.setdefault(value, []).append((column.name, value))
    meanings |= {value: [(dataset.target.name, value)] for value in dataset.classes or ()}
    columns = [*dataset.features, dataset.target]
    for name in (*(column.name for column in columns), *dataset.unused):
        meanings.setdefault(name, []).append(name)
    exact: dict[str, list[Labelled]] = {
        f"{column.name}:{value}": [(column.name, value)]
        for at, column in enumerate(columns)
        for value in column.categories or (("0", "1") if _is_flag(dataset, at) else ())
    }
    names, unused = list(exact | meanings), tuple(f"{name}:" for name in dataset.unused)
    of_bare: dict[Labelled, str] = {}
    of_exact: dict[Labelled, str] = {}
    for pair in (pair for pair in pairs if not pair.startswith(unused)):
        index, label = split_pair(pair, names, "column, class or COLUMN:VALUE for --label")
        known, found = (meanings, of_bare) if names[index] in meanings else (exact, of_exact)
        found |= dict.fromkeys(known[names[index]], label)
    return of_bare | of_exact


def _is_flag(dataset: Dataset, feature: int) -> bool:
    return feature < len(dataset.features) and is_zero_or_one(dataset.x[:, feature])


def with_scales(dataset: Dataset, pairs: Sequence[str]) -> Dataset:
    columns = [*dataset.features, dataset.target]
    names = [*(column.name for column in columns), *dataset.unused]
    for pair in pairs:
        index, kind = split_pair(pair, names, "column for --scale")
        name, kind = names[index], kind.lower()
        if kind not in ("log", "linear"):
            raise InputError(f"--scale {pair}: write {name}=log or {name}=linear.")
        if index >= len(columns):
            continue
        if columns[index].categories is not None:
            raise InputError(f"--scale {pair}: '{name}' holds categories, which have no scale. Leave it out.")
        values = dataset.x[:, index] if index < len(dataset.features) else dataset.y
        if kind == "log" and (values < 0).any():
            raise InputError(f"--scale {pair}: a log scale has no place for negative numbers. Use linear.")
        columns[index] = replace(columns[index], scale=kind)
    return replace(dataset, features=tuple(columns[:-1]), target=columns[-1])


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
