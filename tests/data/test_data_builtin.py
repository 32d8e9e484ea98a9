"""Each built-in set teaches what it is there to teach, as the engine finds it."""

import sys
import tomllib
from importlib.resources import files
from urllib.error import URLError

import numpy as np
import pytest
from pytest import approx

from data_helpers import contents, grow, names, samples
from treereel import cart
from treereel.data import DATASETS, load_builtin
from treereel.errors import InputError

OFFLINE = [name for name in DATASETS if name != "california"]
CRITERIA = ["gini", "entropy"]


def split(name, test_size=0.2):
    whole = samples(load_builtin(name))
    return [whole.take(rows) for rows in cart.train_test_rows(len(whole), test_size, 42)]


def curves(name, score, depths, **rules):
    """The training and the test score, each by depth."""
    train, test = split(name)
    scores = cart.depth_scores(cart.fit(train, cart.Rules(**rules)), depths, test)
    return {at.depth: at.train[score] for at in scores}, {at.depth: at.test[score] for at in scores}


def words(language):
    path = files("treereel").joinpath(f"resources/messages/{language}/datasets.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("name", "sse"),
    [("ice-cream", [1339.2, 528.0, 533.3, 573.0, 1299.2]), ("four-flats", [1866.7, 250.0, 1400.0])],
)
def test_the_worked_sums_of_squares(name, sse):
    assert cart.scan(samples(load_builtin(name)), cart.Rules(), 0).sse == approx(sse, abs=0.05)


def test_ice_cream_at_the_threshold_goes_left():
    assert grow(load_builtin("ice-cream"), max_depth=1).predict([[25]]).tolist() == [40]


def test_ten_flats_ask_about_rooms_then_area():
    root = grow(load_builtin("ten-flats"), criterion="entropy").root
    assert (root.question.feature, root.gain) == (1, approx(0.3958, abs=5e-5))
    assert (root.right.n, root.right.question.threshold) == (7, 75)


def test_flat_areas_have_one_clear_peak_and_a_little_overlap():
    dataset = load_builtin("flat-areas")
    scan = cart.scan(samples(dataset), cart.Rules("entropy"), 0)
    assert len(dataset.y) == 40
    assert np.delete(scan.gain, scan.best).max() < 0.9 * scan.gain.max()
    assert np.delete(scan.gain, range(scan.best - 2, scan.best + 3)).max() < 0.7 * scan.gain.max()
    assert 1 <= (grow(dataset, criterion="entropy", max_depth=1).predict(dataset.x) != dataset.y).sum() <= 4


@pytest.mark.parametrize("criterion", CRITERIA)
def test_flats_make_four_pure_cells_with_expensive_below(criterion):
    dataset = load_builtin("flats")
    root = grow(dataset, criterion=criterion).root
    assert (root.n, names(dataset)[root.question.feature]) == (52, "area")
    for side in (root.left, root.right):
        assert names(dataset)[side.question.feature] == "distance"
        cells = [(leaf.stopped, dataset.classes[int(leaf.value)]) for leaf in (side.left, side.right)]
        assert cells == [("pure", "expensive"), ("pure", "cheap")]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_noisy_flats_are_best_at_depth_three_and_memorised_by_fourteen(criterion):
    train, test = curves("noisy-flats", "accuracy", range(1, 15), criterion=criterion)
    best = test.pop(3)
    assert best > max(test.values()) + 0.04
    assert train[14] == 1
    assert test[14] < best - 0.1


def test_wave_has_eight_visible_steps_at_depth_three():
    for rows in (samples(load_builtin("wave")), split("wave")[0]):
        tree = cart.fit(rows, cart.Rules(max_depth=3))
        cuts = sorted(node.question.threshold for node in tree.nodes if not node.is_leaf)
        widths = np.diff([rows.x.min(), *cuts, rows.x.max()])
        assert len(widths) == 8
        assert widths.min() >= 0.04 * np.ptp(rows.x)


def test_wave_overfits_by_depth_eight():
    train, test = curves("wave", "mse", range(9))
    assert min(test, key=test.get) == 3
    assert test[8] > 1.5 * test[3]
    assert train[8] < train[3] / 4


def test_house_prices_ask_about_the_centre_near_the_top():
    district = load_builtin("house-prices").features[1]
    for rows in (samples(load_builtin("house-prices")), split("house-prices")[0]):
        asked = [node.question for node in cart.fit(rows, cart.Rules(max_depth=2)).nodes if not node.is_leaf]
        assert "centre" in [district.categories[each.category] for each in asked if each.feature == 1]


def test_house_prices_have_a_validation_peak():
    train, test = curves("house-prices", "r2", range(1, 21))
    assert max(test, key=test.get) == 5
    assert test[5] > max(test[3], test[20]) + 0.07
    assert train[20] > 0.99


def test_hills_need_both_features_and_the_high_room_holds_the_summit():
    dataset = load_builtin("hills")
    tree = grow(dataset, max_depth=4)
    assert min(cart.impurity_importance(tree)) > 0.25
    assert cart.score(samples(dataset), tree.predict(dataset.x))["r2"] > 0.7
    assert tree.predict([[7, 6.8]])[0] == max(leaf.value for leaf in tree.leaves)


@pytest.mark.parametrize(
    ("name", "features", "noise"), [("wave", [], 0.5), ("hills", [], 15), ("hills", ["north", "east"], 15)]
)
def test_the_true_curve_leaves_only_the_noise(name, features, noise):
    dataset = load_builtin(name, features=features)
    assert np.std(dataset.y - dataset.truth(dataset.x)) == approx(noise, rel=0.15)


def test_there_is_no_true_curve_for_other_columns():
    assert load_builtin("hills", features=["east"]).truth is None
    assert load_builtin("wave", target="x").truth is None


def test_iris_is_scikit_learns_and_scores_full_marks():
    from sklearn.datasets import load_iris

    dataset, theirs = load_builtin("iris"), load_iris()
    assert np.array_equal(dataset.x, theirs.data) and np.array_equal(dataset.y, theirs.target)
    train, test = split("iris", 0.3)
    assert cart.score(test, cart.fit(train, cart.Rules(max_depth=3)).predict(test.x)) == {"accuracy": 1}


def test_any_column_may_be_the_target_and_the_rest_are_known():
    dataset = load_builtin("House-Prices", target="District", features=["price", "AREA"])
    assert list(contents(dataset)) == ["price", "area", "district"]
    assert (dataset.task, dataset.unused, dataset.builtin) == ("classification", ("age",), "house-prices")
    assert load_builtin("iris").unused == ()


def test_misspelt_names_get_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'flats'"):
        load_builtin("flatz")
    with pytest.raises(InputError, match="Did you mean 'area'"):
        load_builtin("flats", features=["aera"])


@pytest.mark.parametrize("language", ["en", "ja", "uk"])
def test_every_column_and_value_has_its_words(language):
    catalogue, english = words(language), words("en")
    assert list(catalogue) == list(DATASETS)
    assert list(catalogue["california"]["columns"]) == list(english["california"]["columns"])
    for name in OFFLINE:
        dataset, entry = load_builtin(name), catalogue[name]
        columns = (*dataset.features, dataset.target)
        assert list(entry["columns"]) == [column.name for column in columns]
        assert set(entry.get("values", ())) == {value for each in columns for value in each.categories or ()}
        assert entry["credit"] and "{n}" in entry["rows"]
        assert DATASETS[name].startswith(f"{len(dataset.y)} ")


def test_california_gives_the_lessons_numbers(public_data, monkeypatch):
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(public_data / "sklearn-home"))
    dataset = load_builtin("california")
    assert [*names(dataset), dataset.target.name] == list(words("en")["california"]["columns"])
    train, test = curves("california", "r2", [1, 3, 5], max_depth=5)
    assert list(train.values()) == approx([0.3170, 0.5379, 0.6377], abs=5e-5)
    assert list(test.values()) == approx([0.2795, 0.5098, 0.5997], abs=5e-5)


def test_california_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.datasets", None)
    with pytest.raises(InputError, match="pip install scikit-learn"):
        load_builtin("california")


@pytest.mark.parametrize(
    "failure", [URLError("no route"), OSError("checksum differs\nfrom the expected\none")]
)
def test_california_without_the_network(monkeypatch, failure):
    def fetch():
        raise failure

    monkeypatch.setattr("sklearn.datasets.fetch_california_housing", fetch)
    with pytest.raises(InputError, match="connect to the internet, or set SCIKIT_LEARN_DATA") as caught:
        load_builtin("california")
    assert len(str(caught.value).splitlines()) == 2
