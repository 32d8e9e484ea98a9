"""The linear baselines."""

from dataclasses import replace
from math import nan

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from cart_tables import random_table, table
from treereel import cart
from treereel.cart import linear


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_ridge_is_the_usual_pipeline(degree, monkeypatch):
    monkeypatch.setattr(linear, "_CHUNK_CELLS", 100)
    samples = random_table(0, "squared_error")
    theirs = make_pipeline(StandardScaler(), PolynomialFeatures(degree), Ridge(2.0)).fit(samples.x, samples.y)
    assert cart.fit_ridge(samples, degree, 2.0).predict(samples.x * 2) == approx(
        theirs.predict(samples.x * 2)
    )


def test_categories_are_one_hot_and_blanks_take_the_mean():
    x = [(0, 1), (0, 3), (1, 1), (1, 3), (2, 1), (2, 3), (2, nan)]
    model = cart.fit_linear(table(x, [11, 13, 51, 53, 21, 23, 22], 0, (True, False)))
    assert model.predict([(1, 10), (0, nan)]) == approx([60, 12])


def test_a_line_through_extreme_constant_and_empty_columns():
    x = [(1e12 + step, 22.7, nan) for step in range(5)]
    model = cart.fit_linear(table(x, 1e9 + 2 * np.arange(5)))
    assert model.predict([(1e12 + 10, 30, 1)]) - 1e9 == approx([20])


def test_a_wide_table_keeps_only_the_powers():
    x = np.random.RandomState(0).randn(1000, 100)
    samples = table(x, x[:, 7] ** 2)
    model = cart.fit_ridge(samples)
    assert len(model.coefficients) == 200
    assert cart.score(samples, model.predict(x))["r2"] > 0.999


def test_logistic_is_the_usual_pipeline_in_the_original_units():
    samples = random_table(1, "squared_error", 200)
    samples = replace(samples, y=np.digitize(samples.y, np.quantile(samples.y, [0.3, 0.7])), n_classes=3)
    theirs = make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)).fit(samples.x, samples.y)
    model = cart.fit_logistic(samples)
    scores = samples.x @ model.weights.T + model.intercepts
    assert scores == approx(theirs.decision_function(samples.x), abs=1e-4)
    assert np.array_equal(model.predict(samples.x), scores.argmax(axis=1))


def test_logistic_with_separable_rows_and_an_absent_class():
    samples = table([1, 2, 8, 9], [0, 0, 2, 2], 3)
    model = cart.fit_logistic(samples)
    assert model.predict(samples.x).tolist() == [0, 0, 2, 2]
    assert np.isfinite(model.intercepts).all()
