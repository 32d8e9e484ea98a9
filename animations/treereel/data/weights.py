"""How much each row counts."""

from typing import Any

import numpy as np

from treereel.data.cells import Numbers
from treereel.data.column_reader import ColumnReader
from treereel.data.limits import MAX_MAGNITUDE
from treereel.data.names import quoted
from treereel.data.table import Table
from treereel.errors import InputError


def weight_column(table: Table, weight: object) -> int | None:
    """Its position, if `weight` is a column's name and not the values themselves."""
    return table.find(str(weight), "column for --weight") if isinstance(weight, str | int) else None


def read_weights(reader: ColumnReader, weight: Any) -> Numbers | None:
    """For the rows that the reader keeps."""
    table = reader.table
    if weight is None:
        return None
    if (at := weight_column(table, weight)) is not None:
        column, weights, _ = reader.read(at)
        if column.categories is not None:
            text = quoted(column.categories[-1])
            raise table.error(f"It holds text such as {text}, and --weight needs numbers.", column=at)
    else:
        try:
            weights = np.asarray(weight, dtype=np.float64).reshape(len(reader.kept))[reader.kept]
        except (TypeError, ValueError):
            raise InputError(
                f"weight must be a column's name, or one number for each of the {len(reader.kept):,} rows."
            ) from None
    if (bad := ~((weights >= 0) & (weights <= MAX_MAGNITUDE))).any():
        first = int(bad.argmax())
        found = "blank" if np.isnan(weights[first]) else f"{weights[first]:g}"
        raise table.error(
            f"The weight is {found}. Give every row a number from 0 to {MAX_MAGNITUDE:g}.",
            row=int(np.flatnonzero(reader.kept)[first]),
            column=at,
        )
    if not weights.any():
        raise table.error("Every weight is 0. Give some rows more, or leave out --weight.", column=at)
    return weights
