"""Frames, dicts and arrays, on their own and with a fitted scikit-learn model."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest

from data_helpers import contents, refusal
from treereel.data import load_table

COLUMNS = {"area": [40.5, None, 60.0], "district": ["Centre", None, "Suburb"], "price": [60.0, 75.5, 41.0]}
DATED = {**COLUMNS, "sold": [datetime.datetime(2024, 3, 1), None, datetime.datetime(2024, 3, 2)]}


@pytest.mark.parametrize(
    "source",
    [
        DATED,
        pd.DataFrame(DATED),
        pd.DataFrame(DATED).convert_dtypes(),
        pd.DataFrame(DATED, index=[7, 3, 5]).astype({"district": "category"}),
        pl.DataFrame(DATED),
        pl.DataFrame(DATED).cast({"district": pl.Categorical, "sold": pl.Date}),
        pl.DataFrame(DATED).to_dicts(),
    ],
    ids=["dict", "pandas", "nullable", "categorical", "polars", "polars categorical", "records"],
)
def test_named_columns(source):
    dataset = load_table(source, target="price")
    assert (contents(dataset), dataset.unused) == (COLUMNS, ("sold",))


@pytest.mark.parametrize("frame", [pd.DataFrame(COLUMNS), pl.DataFrame(COLUMNS)])
def test_a_target_taken_from_the_frame_is_not_a_feature_too(frame):
    assert contents(load_table(frame, target=frame["price"])) == COLUMNS
    assert contents(load_table(frame, target=frame[["price"]])) == COLUMNS


@pytest.mark.parametrize(
    "x", [np.array([[1, 5], [2, 6]]), [[1, 5], [2, 6]], np.array([["1", "5"], ["2", "6"]])]
)
@pytest.mark.parametrize("y", [[7.5, 9], np.array([[7.5], [9]]), [[7.5], [9]]])
def test_arrays(x, y):
    assert contents(load_table(x, target=y, features=None)) == {"x0": [1, 2], "x1": [5, 6], "y": [7.5, 9]}


def test_the_callers_arrays_are_not_shared():
    x, y = np.array([1.0, 2.0]), np.array([7.5, 9.0])
    dataset = load_table(x, target=y)
    assert not np.shares_memory(dataset.x, x) and not np.shares_memory(dataset.y, y)


@pytest.mark.parametrize(
    ("source", "target", "said"),
    [
        (np.eye(2), [1, 2, 3], "'y' has 3 values but 'x0' has 2"),
        (np.eye(2), np.eye(2), "one value for each row"),
        (np.eye(2), [[1, 2], [3, 4]], "one value for each row"),
        (np.eye(2), iter([1, 2]), "must be a list"),
        (np.zeros((2, 2, 2)), [1, 2], "3 dimensions"),
        ([np.eye(2), np.ones((2, 3))], [1, 2], "holds lists"),
        ([[1, 2], [3]], [1, 2], "row 2 is not as long as row 1"),
        ({"x": [1, np.inf]}, [1, 2], "row 2, column 'x'"),
        ({"x": [], "y": []}, "y", "no rows"),
        ({}, "y", "no columns"),
        (object(), "y", "must be a path"),
    ],
)
def test_refusals(source, target, said):
    assert said in refusal(source, target=target)
