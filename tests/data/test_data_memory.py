"""Frames, dicts and arrays, on their own and with a fitted scikit-learn model."""

import datetime

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from data_helpers import contents, names, refusal, samples, saved
from treereel import cart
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


@pytest.fixture
def frame():
    """Columns that would be left out, or read as categories, if there were no model."""
    random = np.random.RandomState(0)
    return pd.DataFrame(
        {
            "id": np.arange(60),
            "date": 20240101 + random.randint(0, 28, 60),
            "constant": 1.0,
            "empty": np.nan,
            "garden": random.rand(60) < 0.5,
            "area": np.where(random.rand(60) < 0.2, np.nan, random.rand(60).round(4)),
        }
    )


def assert_is_the_models(model, dataset, x):
    assert all(column.categories is None for column in dataset.features)
    assert np.array_equal(dataset.x, np.asarray(x, dtype=float), equal_nan=True)
    predicted = cart.from_sklearn(model, samples(dataset)).predict(dataset.x)
    if dataset.classes:
        assert model.classes_[predicted.astype(int)].tolist() == model.predict(x).tolist()
    else:
        assert predicted == pytest.approx(model.predict(x))


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["apple", "Banana", "class 10", "class 2"], ("Banana", "apple", "class 10", "class 2")),
        (["a", "A", "NA", "?"], ("?", "A", "NA", "a")),
        (["10", "2", "02"], ("02", "10", "2")),
        ([100, 20, -3], ("-3", "20", "100")),
        ([True, False], ("False", "True")),
    ],
)
def test_a_classifier_keeps_its_columns_and_its_classes(tmp_path, frame, labels, classes):
    y = np.random.RandomState(1).choice(labels, 60)
    model = DecisionTreeClassifier(max_depth=4, random_state=0).fit(frame, y)
    shuffled = frame.iloc[:, ::-1].assign(kind=y, note="left over")
    for source in (shuffled, saved(tmp_path, shuffled.to_csv())):
        dataset = load_table(source, target="kind", model=model)
        assert (names(dataset), dataset.classes, dataset.unused) == (list(frame), classes, ("note",))
        assert_is_the_models(model, dataset, frame)


def test_a_regressor_fitted_to_arrays(frame):
    x, y = frame.to_numpy(dtype=float), np.arange(60) % 3  # a target that would be guessed to be classes
    model = DecisionTreeRegressor(max_depth=3, random_state=0).fit(x, y)
    for source in (x, frame):
        assert_is_the_models(model, load_table(source, target=y, model=model), x)


def test_an_array_takes_the_models_names(frame):
    model = DecisionTreeRegressor(max_depth=2).fit(frame, frame["id"] * 2.0)
    assert names(load_table(frame.to_numpy(), target=np.arange(60) * 2.0, model=model)) == list(frame)
    given = load_table(frame, target=np.arange(60) * 2.0, features=model.feature_names_in_, model=model)
    assert_is_the_models(model, given, frame)


def test_a_model_fitted_to_a_saved_index(tmp_path, frame):
    path = saved(tmp_path, frame[["garden", "id"]].to_csv())
    x = pd.read_csv(path).drop(columns="id")
    model = DecisionTreeRegressor(max_depth=2).fit(x, frame["id"])
    assert_is_the_models(model, load_table(path, target="id", model=model), x)


def test_data_that_is_not_the_models():
    model = DecisionTreeClassifier().fit([[0], [1]], ["a", "b"])
    assert "fitted to 1 features, but the data has 2" in refusal(np.eye(2), target=["a", "b"], model=model)
    assert "Pass the encoded columns" in refusal(["u", "v"], target=["a", "b"], model=model)
    assert "row 2, column 'y': 'c' is not one of" in refusal([0, 1], target=["a", "c"], model=model)
    assert "fitted for classification" in refusal([0, 1], target=["a", "b"], model=model, task="regression")
