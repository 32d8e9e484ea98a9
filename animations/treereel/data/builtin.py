"""The data sets that `--dataset` names."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.data import made_up, published
from treereel.data.cells import Numbers
from treereel.data.dataset import Column, Dataset
from treereel.data.names import as_names, choose_columns, match_name, unused_names
from treereel.data.target import as_target, check_task

Truth = Callable[[Numbers], Numbers]


class _Builtin(NamedTuple):
    summary: str
    columns: Callable[[], made_up.Columns]
    truth: Truth | None = None


_SETS = {
    "ice-cream": _Builtin("6 days: ice-cream sales by temperature (made up)", made_up.ice_cream),
    "four-flats": _Builtin("4 flats: price by area (made up)", made_up.four_flats),
    "ten-flats": _Builtin("10 flats: cheap or expensive by area and rooms (made up)", made_up.ten_flats),
    "flat-areas": _Builtin("40 flats: cheap or expensive by area (made up)", made_up.flat_areas),
    "flats": _Builtin("52 flats: cheap or expensive by area and distance (made up)", made_up.flats),
    "noisy-flats": _Builtin("300 flats, some with the wrong class (made up)", made_up.noisy_flats),
    "wave": _Builtin("120 noisy points on a smooth curve (made up)", made_up.wave, made_up.wave_truth),
    "hills": _Builtin(
        "400 points: height on a map of two hills (made up)", made_up.hills, made_up.hills_truth
    ),
    "house-prices": _Builtin("400 houses: price by area, district and age (made up)", made_up.house_prices),
    "melons": _Builtin("400 watermelons: ripe or not by six weak clues (made up)", made_up.melons),
    "iris": _Builtin("150 irises: species by four measurements (Fisher, 1936)", published.iris),
    "california": _Builtin(
        "20,640 districts: house values (needs scikit-learn; downloads once)", published.california
    ),
}

DATASETS = {name: entry.summary for name, entry in _SETS.items()}


def load_builtin(
    name: str, *, target: str | None = None, features: Sequence[str] = (), task: str | None = None
) -> Dataset:
    """A built-in set. Any of its columns may be the target; the others are then the features."""
    check_task(task)
    name = list(_SETS)[match_name(name, _SETS, "data set")]
    raw = _SETS[name].columns()
    names = list(raw)
    columns, values = zip(*(_encode(*item) for item in raw.items()), strict=True)
    target_at, chosen = choose_columns(
        names, names[-1] if target is None else str(target), as_names(features)
    )
    chosen = chosen or [at for at in range(len(names)) if at != target_at]
    task = task or ("regression" if columns[target_at].categories is None else "classification")
    target_column, y = as_target(columns[target_at], values[target_at], task)
    used = tuple(columns[at] for at in chosen)
    return Dataset(
        x=np.column_stack([values[at] for at in chosen]),
        y=y,
        features=used,
        target=target_column,
        builtin=name,
        truth=_truth_for(_SETS[name].truth, chosen, len(names) - 1),
        unused=unused_names(names, [column.name for column in (*used, target_column)]),
    )


def _encode(name: str, values: NDArray[Any]) -> tuple[Column, Numbers]:
    if values.dtype.kind != "U":
        return Column(name), values.astype(np.float64)
    categories, codes = np.unique(values, return_inverse=True)
    return Column(name, tuple(categories.tolist())), codes.astype(np.float64)


def _truth_for(truth: Truth | None, chosen: list[int], n_features: int) -> Truth | None:
    """The true curve holds only for the set's own features, all of them, in whatever order."""
    if truth is None or sorted(chosen) != list(range(n_features)):
        return None
    order = np.argsort(chosen)
    return partial(_in_order, truth, order)


def _in_order(truth: Truth, order: NDArray[np.intp], x: NDArray[np.float64]) -> NDArray[np.float64]:
    return truth(x[:, order])
