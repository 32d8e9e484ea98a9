"""The numbers that the lessons print."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris

from cart_tables import FOUR_FLATS, ICE_CREAM, TEN_FLATS
from treereel import cart
from treereel.cart import Question, Rules, Samples

ENTROPY = Rules("entropy")


def test_ice_cream_candidates():
    scan = cart.scan(ICE_CREAM, Rules(), 0)
    assert scan.thresholds.tolist() == [23, 25, 27, 29, 31]
    assert scan.sse == approx([1339.2, 528.0, 533.3, 573.0, 1299.2], abs=0.05)
    assert (scan.best, scan.ties.tolist()) == (1, [1])
    assert scan.branches(1).mean == approx((40, 74))
    assert (scan.impurity, scan.gain[0]) == approx((344.9, 121.7), abs=0.05)


def test_ice_cream_steps():
    tree = cart.fit(ICE_CREAM, Rules(max_depth=5))
    assert [leaf.value for leaf in tree.leaves] == [38, 42, 60, 66, 82, 88]
    assert tree.predict([[40]]).tolist() == [88]
    assert tree.cut(1).predict([[25], [40]]).tolist() == [40, 74]


def test_four_flats():
    scan = cart.scan(FOUR_FLATS, Rules(), 0)
    assert scan.thresholds.tolist() == [50, 70, 90]
    assert scan.sse == approx([1866.7, 250, 1400], abs=0.05)


def test_ten_flats():
    area = cart.evaluate(TEN_FLATS, ENTROPY, Question(0, "threshold", 70))
    assert (area.impurity, area.gain[0]) == approx((1, 0.2781), abs=5e-5)
    root = cart.fit(TEN_FLATS, ENTROPY).root
    assert (root.question.feature, root.question.threshold) == (1, 2.5)
    assert root.gain == approx(0.3958, abs=5e-5)
    seven = root.right
    assert (seven.n, seven.question.feature, seven.question.threshold) == (7, 0, 75)
    assert (seven.impurity, seven.left.impurity) == approx((0.8631, 0.9183), abs=5e-5)
    assert (seven.left.n, seven.right.n, seven.right.stopped) == (3, 4, "pure")


def test_entropy_in_bits_is_never_minus_zero():
    bits = cart.impurity([(5, 5), (9, 1), (6, 2), (10, 0), (0, 0)], "entropy")
    assert bits == approx([1, 0.4690, 0.8113, 0, 0], abs=5e-5)
    assert not np.signbit(bits).any()
    assert cart.impurity([0.75, 0.25], "gini") == cart.impurity([6, 2], "gini") == 0.375


def test_iris():
    iris = Samples(*load_iris(return_X_y=True), 3)
    train, test = map(iris.take, cart.train_test_rows(150, 0.3, 42))
    assert cart.score(test, cart.fit(train, Rules(max_depth=3)).predict(test.x)) == {"accuracy": 1}


@pytest.fixture(scope="module")
def california(public_data):
    cells = np.loadtxt(public_data / "california.csv", delimiter=",", skiprows=1)
    samples = Samples(cells[:, :-1], cells[:, -1])
    return tuple(map(samples.take, cart.train_test_rows(len(samples), 0.2, 42)))


def test_california_tree(california):
    train, test = california
    tree = cart.fit(train, Rules())
    root = tree.root
    assert (root.n, root.question.feature) == (16_512, 0)
    assert (root.question.threshold, root.impurity, root.value) == approx((5.09, 1.34, 2.07), abs=0.005)
    scores = {entry.depth: entry for entry in cart.depth_scores(tree, [*range(1, 21), None], test)}
    for depth, r2 in {1: (0.3170, 0.2795), 3: (0.5379, 0.5098), 5: (0.6377, 0.5997)}.items():
        assert (scores[depth].train["r2"], scores[depth].test["r2"]) == approx(r2, abs=5e-5)
    assert (scores[5].test["mae"], scores[5].test["rmse"]) == approx((0.5223, 0.7242), abs=5e-5)
    assert (scores[None].train["r2"], scores[None].test["r2"]) == (1, approx(0.62, abs=0.01))
    best = max(scores.values(), key=lambda entry: entry.test["r2"])
    assert best.depth in (9, 10)
    assert best.test["r2"] == approx(0.68, abs=0.01)


def test_california_baselines(california):
    train, test = california
    assert cart.score(test, cart.fit_linear(train).predict(test.x))["r2"] == approx(0.5758, abs=5e-5)
    assert cart.score(test, cart.fit_ridge(train).predict(test.x))["r2"] == approx(0.65, abs=0.005)
