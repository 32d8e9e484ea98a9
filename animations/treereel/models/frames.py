"""Tables as a pipeline's steps take and give them: every value just as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.cart.arrays import Floats
from treereel.data import Column
from treereel.data.cells import as_cell, as_text, factorize
from treereel.data.limits import MAX_CELLS
from treereel.data.names import quoted
from treereel.data.text_columns import natural_order
from treereel.errors import InputError

Values = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Frame:
    names: Sequence[str]
    columns: Sequence[Values]
    library: str | None = None  # "pandas" or "polars"; None for an array
    dtypes: Sequence[Any] = ()  # pandas' own, where a numpy array loses them

    @classmethod
    def of(cls, table: Any, names: Sequence[str] = ()) -> "Frame":
        """From a frame, which has its own names, or from an array or a sparse matrix."""
        if hasattr(table, "get_columns"):
            return cls(table.columns, [series.to_numpy() for series in table.get_columns()], "polars")
        if hasattr(table, "dtypes"):
            columns = [series.to_numpy() for _, series in table.items()]
            dtypes = [None if isinstance(dtype, np.dtype) else dtype for dtype in table.dtypes]
            return cls([str(name) for name in table.columns], columns, "pandas", dtypes)
        if hasattr(table, "toarray"):
            if table.shape[0] * table.shape[1] > 2 * MAX_CELLS:
                raise InputError(
                    f"The pipeline makes {table.shape[1]:,} columns of {table.shape[0]:,} rows, and the "
                    f"limit is {2 * MAX_CELLS:,} cells. Fit it to fewer rows or categories."
                )
            table = table.toarray()
        columns = list(np.asarray(table).reshape(len(table), -1).T)
        return cls(names if len(names) == len(columns) else [f"x{at}" for at in range(len(columns))], columns)

    def __len__(self) -> int:
        return len(self.columns[0])

    def pick(self, positions: Sequence[int]) -> "Frame":
        def picked(items: Sequence[Any]) -> list[Any]:
            return [items[at] for at in positions] if len(items) else []

        return Frame(picked(self.names), picked(self.columns), self.library, picked(self.dtypes))

    def take(self, rows: NDArray[Any]) -> "Frame":
        return replace(self, columns=[column[rows] for column in self.columns])

    def followed_by(self, other: "Frame") -> "Frame":
        columns = [np.concatenate(pair) for pair in zip(self.columns, other.columns, strict=True)]
        dtypes = [
            a if a is not None and a == b else None for a, b in zip(self.dtypes, other.dtypes, strict=False)
        ]
        return replace(self, columns=columns, dtypes=dtypes)

    def varying(self, at: int, values: Floats) -> "Frame":
        """The first row, over and over, with these values in one column."""
        frame = self.take(np.zeros(len(values), dtype=np.intp))
        columns = [values if index == at else column for index, column in enumerate(frame.columns)]
        dtypes = [None if index == at else dtype for index, dtype in enumerate(self.dtypes)]
        return replace(frame, columns=columns, dtypes=dtypes)

    def native(self) -> Any:
        """What a step takes. It is a copy, since a step may change it."""
        if self.library == "polars":
            import polars

            lists = (column.tolist() if column.dtype == object else column for column in self.columns)
            return polars.DataFrame(dict(zip(self.names, lists, strict=True)))
        if self.library == "pandas":
            import pandas

            frame = pandas.DataFrame(dict(zip(self.names, self.columns, strict=True)))
            own = zip(self.names, self.dtypes, strict=False)
            return frame.astype({name: dtype for name, dtype in own if dtype is not None})
        numeric = all(column.dtype.kind in "biuf" for column in self.columns)
        return np.column_stack([column if numeric else column.astype(object) for column in self.columns])

    def numbers(self, at: int) -> Floats:
        values = self.columns[at]
        try:
            if values.dtype == object:
                values = np.array([np.nan if _is_blank(value) else value for value in values], dtype=object)
            return values.astype(np.float64, copy=False)
        except (ValueError, TypeError):
            raise InputError(
                f"{quoted(self.names[at])} holds text, but the model was fitted to numbers. "
                "Pass the encoded columns that were given to model.fit(), or the whole Pipeline."
            ) from None

    def read(self, at: int) -> tuple[Column, Floats]:
        """One column as numbers or category codes. No values are merged: the model told them apart."""
        name, values = self.names[at], self.columns[at]
        dtype = self.dtypes[at] if self.dtypes else None
        if values.dtype.kind in "iuf" and not hasattr(dtype, "categories"):
            return Column(name), values.astype(np.float64)
        distinct, codes = factorize(values.tolist())
        labels = [None if _is_blank(value) else as_text(as_cell(value)) for value in distinct]
        present = [value for value, label in zip(distinct, labels, strict=True) if label is not None]
        if not hasattr(dtype, "categories") and all(map(_is_number, present)):
            return Column(name), np.array([float(label or "nan") for label in labels])[codes]
        categories = tuple(sorted({label for label in labels if label is not None}, key=natural_order))
        position = {label: float(code) for code, label in enumerate(categories)}
        coded = np.array([np.nan if label is None else position[label] for label in labels])[codes]
        return Column(name, categories), coded


def _is_blank(value: Any) -> bool:
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
