"""The author's own test rows, put after the training rows and coded as they are."""

from dataclasses import replace

import numpy as np

from treereel.data.cells import Numbers
from treereel.data.dataset import Column, Dataset
from treereel.data.names import fold, quoted
from treereel.data.ordering import recoded
from treereel.errors import InputError


def with_test_rows(train: Dataset, test: Dataset) -> Dataset:
    """`test` has the same columns in the same order."""
    ours, theirs = (np.column_stack([part.x, part.y]) for part in (train, test))
    columns = [*train.features, train.target]
    for at, other in enumerate((*test.features, test.target)):
        columns[at], theirs[:, at] = _merged(columns[at], other, theirs[:, at])
    both = np.concatenate([ours, theirs])
    return replace(
        train,
        x=np.ascontiguousarray(both[:, :-1]),
        y=both[:, -1].copy(),
        features=tuple(columns[:-1]),
        target=columns[-1],
        weights=joined_weights(train.weights, test.weights, len(test.y)),
        n_test=len(test.y),
        notices=(*train.notices, *(f"In the test rows: {notice}" for notice in test.notices)),
    )


def joined_weights(train: Numbers | None, test: Numbers | None, n_test: int) -> Numbers | None:
    """Test rows that have no weights count once each."""
    return None if train is None else np.concatenate([train, np.ones(n_test) if test is None else test])


def _merged(column: Column, other: Column, values: Numbers) -> tuple[Column, Numbers]:
    """Values that only test rows have come last, so that they change no tie in the tree."""
    if column.categories is None:
        if other.categories is not None:
            raise InputError(
                f"{quoted(column.name)} holds numbers in the training rows, but text such as "
                f"{quoted(other.categories[-1])} in the test rows. Correct it, or empty the cell."
            )
        return column, values
    categories = list(column.categories)
    places = {fold(name): at for at, name in enumerate(categories)} | {
        n: at for at, n in enumerate(categories)
    }
    codes = []
    for name in other.categories or ():
        codes.append(places.get(name, places.get(fold(name), len(categories))))
        categories += [name] if codes[-1] == len(categories) else []
    return replace(column, categories=tuple(categories)), recoded(values, codes)
