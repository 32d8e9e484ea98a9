"""Reading frames, dicts and arrays. pandas and polars are recognised by their methods, never imported."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from treereel.data.cells import Numbers, as_cell
from treereel.data.names import quoted, tidy
from treereel.data.table import PackedCells, Table, check_size
from treereel.errors import InputError

_SOURCE = "The table"
_RUN = 2_000  # cells packed together, so that a few can be had without unpacking all


def read_memory(
    source: Any, target: Any, array_names: Sequence[str] = (), *, no_header: bool = False
) -> tuple[Table, str | None]:
    """The table, with the target's values as one more column if they came apart, and the target's name."""
    named = [(tidy(str(name)), values) for name, values in _named_columns(source)]
    if isinstance(source, np.ndarray | list | tuple) and [name for name, _ in named] == [
        f"x{at}" for at in range(len(array_names))
    ]:
        named = [(tidy(name), values) for name, (_, values) in zip(array_names, named, strict=True)]
    if no_header:
        named = [(str(number), values) for number, (_, values) in enumerate(named, 1)]
    if target is not None and not isinstance(target, str):
        target = str(target) if np.isscalar(target) else _add_target(named, target)
    if not named:
        raise InputError(f"{_SOURCE} has no columns.")
    lengths = [_length(name, values) for name, values in named]
    for (name, _), length in zip(named, lengths, strict=True):
        if length != lengths[0]:
            raise InputError(
                f"{quoted(name)} has {length:,} values but {quoted(named[0][0])} has {lengths[0]:,}. "
                "Every column needs one value for each row."
            )
    if not lengths[0]:
        raise InputError(f"{_SOURCE} has no rows.")
    check_size(_SOURCE, lengths[0], len(named))
    columns = [_column(name, values) for name, values in named]
    names = ["" if name.startswith("Unnamed: ") else name for name, _ in named]
    # Text in a frame follows the conventions of a comma-separated file.
    table = Table(_SOURCE, names, columns, np.arange(1, lengths[0] + 1), ",")
    for at, (_, values) in enumerate(named):
        kind = str(getattr(values, "dtype", "")).lower()
        if kind.startswith(("categor", "enum")):  # as pandas and polars spell them
            table.categorical.add(at)
        elif kind.startswith(("timedelta", "duration")) or (
            kind in ("", "object") and _holds_durations(values)
        ):
            table.durations.add(at)
    return table, target


def _holds_durations(values: Any) -> bool:
    return any(isinstance(value, datetime.timedelta | np.timedelta64) for value in islice(values, 1000))


def _named_columns(source: Any) -> list[tuple[object, Any]]:
    if isinstance(source, Mapping):
        return list(source.items())
    if hasattr(source, "get_columns"):  # a polars frame
        return [(series.name, series) for series in source.get_columns()]
    if hasattr(source, "to_numpy"):
        if hasattr(source, "columns") and hasattr(source, "items"):  # a pandas frame
            return list(source.items())
        return [(getattr(source, "name", None) or "x0", source)]
    if isinstance(source, list | tuple):
        return _columns_of_rows(source)
    if isinstance(source, np.ndarray) and source.ndim in (1, 2):
        if source.dtype.names:
            return [(name, source[name]) for name in source.dtype.names]
        columns = (
            [source] if source.ndim == 1 else (np.asarray(source) if type(source) is np.matrix else source).T
        )
        return [(f"x{at}", column) for at, column in enumerate(columns)]
    kind = (
        f"an array of {source.ndim} dimensions" if isinstance(source, np.ndarray) else type(source).__name__
    )
    raise InputError(
        "The data must be a path, a pandas or polars DataFrame, a dict of columns "
        f"or a 1-D or 2-D array, not {kind}."
    )


def _columns_of_rows(rows: Sequence[Any]) -> list[tuple[object, Any]]:
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = dict.fromkeys(name for row in rows for name in row)
        return [(name, [row.get(name) for row in rows]) for name in names]
    widths = [len(row) if _is_nested(row) else None for row in rows]
    if len(set(widths)) > 1:
        odd = next(at for at, width in enumerate(widths) if width != widths[0])
        raise InputError(
            f"{_SOURCE}, row {odd + 1} is not as long as row 1. Give it a value for every column."
        )
    columns = zip(*rows, strict=True) if rows and widths[0] is not None else [rows]
    return [(f"x{at}", column) for at, column in enumerate(columns)]


def _is_nested(value: object) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _add_target(named: list[tuple[str, Any]], values: Any) -> str:
    if hasattr(values, "columns") and len(inner := _named_columns(values)) == 1:
        values = inner[0][1]
    taken = [name for name, _ in named]
    own_name = getattr(values, "name", None)
    name = tidy(own_name) if isinstance(own_name, str) else ""
    if name in taken:  # `frame, target=frame["price"]`: the answer must not be a feature as well
        del named[taken.index(name)]
    elif not name:
        name = "y"
        while name in taken:
            name = "target" if name == "y" else name + "_"
    named.append((name, values))
    return name


def _length(name: str, values: Any) -> int:
    if (
        isinstance(values, str | bytes | Mapping | set)
        or not hasattr(values, "__len__")
        or getattr(values, "ndim", 1) == 0
        or hasattr(values, "toarray")  # a sparse matrix has no length
    ):
        raise InputError(f"{quoted(name)} must be a list, array or Series with one value for each row.")
    return len(values)


def _column(name: str, values: Any) -> PackedCells | Numbers:
    if hasattr(values, "to_numpy"):
        values = values.to_numpy()
    elif isinstance(values, list | tuple) and _is_nested(values[0]):
        if not all(_is_nested(row) and len(row) == 1 and not _is_nested(row[0]) for row in values):
            raise InputError(f"{quoted(name)} holds lists. It needs one value for each row.")
        values = [row[0] for row in values]
    if isinstance(values, np.ndarray):
        if values.size != len(values):
            raise InputError(f"{quoted(name)} has the shape {values.shape}. It needs one value for each row.")
        values = values.reshape(-1)
        if values.dtype.kind == "m":
            values = values / np.timedelta64(1, "s")
        if values.dtype.kind in "fiu":
            return np.asarray(np.ma.filled(values.astype(np.float64, copy=False), np.nan), dtype=np.float64)
        values = (values.astype("datetime64[s]").astype(str) if values.dtype.kind == "M" else values).tolist()
    cells = list(values)
    if set(map(type, cells)) != {str}:
        cells = [value if type(value) is str else as_cell(value) for value in cells]
    packed = PackedCells()
    for start in range(0, len(cells), _RUN):
        packed.extend(cells[start : start + _RUN])
    return packed
