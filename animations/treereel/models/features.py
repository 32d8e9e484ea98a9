"""The author's own columns, and how each column that the estimator sees follows from one of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from treereel.cart.arrays import Floats, Ints
from treereel.data import Column


@dataclass(frozen=True, eq=False)
class Feature:
    column: Column
    values: Floats  # for every row: a number or a category's code; NaN for a blank
    # All that the estimator would see, for rows with other values here. None if a step refuses them.
    probe: Callable[[Floats], Floats | None] | None = None
    is_imputed: bool = False  # its blanks hold what an imputer made of the other columns

    @cached_property
    def distinct(self) -> tuple[Floats, Ints]:
        """The values in increasing order, without the blank, and a row that has each."""
        values, rows = np.unique(self.values, return_index=True)
        return values[~np.isnan(values)], rows[~np.isnan(values)]

    @cached_property
    def blank_rows(self) -> Ints:
        return np.flatnonzero(np.isnan(self.values))


@dataclass(frozen=True, eq=False)
class Inputs:
    features: list[Feature]
    seen: Floats  # (rows, the estimator's columns)
    sources: list[int]  # for each of those columns, the feature that alone settles it
    notices: list[str] = field(default_factory=list)
