"""The author's own test rows, put after the training rows and coded as they are."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treereel.data.cells import Numbers, as_text, is_blank
from treereel.data.dataset import Column, Dataset
from treereel.data.header import find_name
from treereel.data.names import fold, listed, quoted
from treereel.data.numerals import is_optional_unit, read_numeral
from treereel.data.ordering import recoded
from treereel.data.table import PackedCells, Table
from treereel.data.text_columns import meaning
from treereel.errors import InputError

_SAMPLE = 100


def following(train: Table, test: Table, used: Sequence[str]) -> Table:
    """The test table, to be read as the training table is. 0.5 in one is not 50% in the other."""
    for name in used:
        ours, theirs = _unit(train, name), _unit(test, name)
        if ours is None or theirs is None or ours == theirs:
            continue
        if (ours and theirs) or not is_optional_unit(ours or theirs):
            has, had = (quoted(unit) if unit else "no unit" for unit in (theirs, ours))
            raise test.error(f"{quoted(name)} has {has}, but {had} in the training rows. Write them one way.")
    return replace(test, precedent=train)


def _unit(table: Table, name: str) -> str | None:
    """None unless the table has such a column, of numbers in one unit."""
    if (at := find_name(table.names, name)) is None:
        return None
    stored = table.columns[at]
    top = stored.between(0, _SAMPLE) if isinstance(stored, PackedCells) else stored[:_SAMPLE].tolist()
    numerals = (read_numeral(text) for text in set(map(as_text, top)) if not is_blank(text))
    units = {fold(one.unit) if one and one.known_unit else None for one in numerals}
    return units.pop() if len(units) == 1 else None


def with_test_rows(train: Dataset, test: Dataset) -> Dataset:
    """`test` has the same columns in the same order."""
    ours, theirs = (np.column_stack([part.x, part.y]) for part in (train, test))
    columns = [*train.features, train.target]
    for at, other in enumerate((*test.features, test.target)):
        columns[at], theirs[:, at] = _merged(columns[at], other, theirs[:, at])
    notices = list(test.notices)
    if unseen := (columns[-1].categories or ())[len(train.classes or ()) :]:
        notices.append(f"No training row has the class {listed([*map(quoted, unseen)])}.")
    both = np.concatenate([ours, theirs])
    return replace(
        train,
        x=np.ascontiguousarray(both[:, :-1]),
        y=both[:, -1].copy(),
        features=tuple(columns[:-1]),
        target=columns[-1],
        weights=joined_weights(train.weights, test.weights, len(test.y)),
        n_test=len(test.y),
        notices=(*train.notices, *(f"In the test rows: {notice}" for notice in notices)),
    )


def joined_weights(train: Numbers | None, test: Numbers | None, n_test: int) -> Numbers | None:
    """Test rows that have no weights count once each."""
    return None if train is None else np.concatenate([train, np.ones(n_test) if test is None else test])


def _merged(column: Column, other: Column, values: Numbers) -> tuple[Column, Numbers]:
    """Values that only test rows have come last, so that they change no tie in the tree."""
    if column.categories is None:
        if other.categories:
            raise InputError(
                f"{quoted(column.name)} holds numbers in the training rows, but text such as "
                f"{quoted(other.categories[-1])} in the test rows. Correct it, or empty the cell."
            )
        return column, values
    categories = list(column.categories)
    theirs = other.categories or ()
    exact = {name: at for at, name in enumerate(categories)}
    alike = {meaning(name): at for name, at in exact.items() if name not in theirs}  # 3.10 beside 3.1 is new
    codes = []
    for name in theirs:
        codes.append(exact.get(name, alike.get(meaning(name), len(categories))))
        categories += [name] if codes[-1] == len(categories) else []
    return replace(column, categories=tuple(categories)), recoded(values, codes)
