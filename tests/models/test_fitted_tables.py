"""A table is read as its model saw it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from treereel.errors import InputError
from treereel.story.splitting import samples_of
from treereel.visuals.tree_diagram import TreeDiagram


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


def load_table(source, target, model, features=(), task=None):
    return TreeDiagram(data=source, target=target, model=model, feature=features, task=task).load()


def names(dataset):
    return [column.name for column in dataset.features]


def saved(folder, text):
    (folder / "table.csv").write_text(text, "utf-8")
    return folder / "table.csv"


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        load_table(source, **options)
    return str(caught.value)


def assert_is_the_models(model, dataset, x):
    assert np.array_equal(dataset.x, np.asarray(x, dtype=float), equal_nan=True)
    predicted = dataset.fitted.on(samples_of(dataset)).predict(dataset.x)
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
