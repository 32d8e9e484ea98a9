"""A table made ready for the engine: numbers, category codes and the names behind them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

UNNAMED_CATEGORY = "(other)"  # the rows that none of a model's dummy columns marks


@dataclass(frozen=True)
class Column:
    name: str
    categories: tuple[str, ...] | None = None  # sorted; the column's values are positions in it
    ordered: bool = False  # whether the categories are sorted by rank, and so are cut like numbers
    scale: str | None = None  # "log" or "linear", if the author has chosen how it is drawn
    hides_blanks: bool = False  # whether its few blanks go without a band on an axis


@dataclass(frozen=True, eq=False)
class Dataset:
    x: NDArray[np.float64]  # a row for each example, a column for each feature; NaN is a blank
    y: NDArray[np.float64]  # the target: a number, or a position in `target.categories`
    features: tuple[Column, ...]
    target: Column
    builtin: str | None = None  # the name under which a built-in set's words are translated
    notices: tuple[str, ...] = ()  # whatever was guessed or left out
    truth: Callable[[NDArray[np.float64]], NDArray[np.float64]] | None = None  # noise-free y for rows of x
    unused: tuple[str, ...] = ()  # the table's columns that are neither features nor the target
    weights: NDArray[np.float64] | None = None  # how much each row counts
    weighted_by: str | None = None  # the column that the weights came from
    n_test: int = 0  # so many rows at the end are the author's own test rows

    @property
    def classes(self) -> tuple[str, ...] | None:
        return self.target.categories

    def select(self, features: Sequence[int]) -> "Dataset":
        """These features, in that order; the others become unused."""
        dropped = (column.name for at, column in enumerate(self.features) if at not in features)
        columns = tuple(self.features[at] for at in features)
        return replace(
            self, x=self.x[:, features], features=columns, unused=(*self.unused, *dropped), truth=None
        )

    @property
    def task(self) -> str:
        return "regression" if self.classes is None else "classification"
