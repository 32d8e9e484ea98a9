"""A fitted tree is drawn as that very tree, with a true reason for each leaf."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treereel
from cart_models import groups, read_tree, their_fit
from cart_tables import CRITERIA, ICE_CREAM, TEN_FLATS, random_table, table
from treereel.errors import InputError

every_criterion = pytest.mark.parametrize("criterion", CRITERIA)


@every_criterion
@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({}, "pure"),
        ({"max_depth": 3}, "max_depth"),
        ({"min_samples_split": 0.2}, "min_samples_split"),
        ({"min_samples_leaf": 0.05}, "min_samples_leaf"),
        ({"min_weight_fraction_leaf": 0.05}, "min_samples_leaf"),
        ({"max_leaf_nodes": 7}, "max_leaf_nodes"),
        ({"ccp_alpha": 0.02}, "pruned"),
        ({"min_impurity_decrease": 0.02}, "min_impurity_decrease"),
        ({"splitter": "random", "max_features": 1}, "pure"),
    ],
)
def test_a_fitted_tree_is_that_very_tree(settings, reason, criterion):
    samples = random_table(5, criterion, 150, blanks=True, repeats=False)
    samples = replace(samples, x=samples.x / 7)
    model = their_fit(samples, criterion=criterion, **settings)
    tree = read_tree(model, samples)
    assert groups(tree.apply(samples.x)) == groups(model.apply(samples.x))
    reasons = {leaf.stopped for leaf in tree.leaves}
    assert reason in reasons
    assert reasons <= {reason, "pure", "no_question"}
    questions = [(node, node.question) for node in tree.nodes if not node.is_leaf]
    for node, question in questions:
        values = samples.x[node.rows, question.feature]
        assert node.rows[question.goes_left(values)].tolist() == node.left.rows.tolist()
        assert question.saw_missing == np.isnan(values).any()
    # Rows a hair's breadth from a threshold show whether float32 rounding is reproduced.
    for nudge in (1 - 2e-8, 1, 1 + 2e-8):
        probes = samples.x[[node.rows[0] for node, _ in questions]]
        for probe, (_, question) in zip(probes, questions, strict=True):
            probe[question.feature] = question.threshold * nudge
        assert tree.predict(probes) == approx(model.predict(probes))


def test_a_fitted_tree_tells_pruned_leaves_from_those_never_split():
    samples = table(range(8), [0, 0, 0, 1, 100, 100, 200, 200])
    tree = read_tree(their_fit(samples, max_leaf_nodes=2, ccp_alpha=5), samples)
    assert [leaf.stopped for leaf in tree.leaves] == ["max_leaf_nodes"] * 2
    tree = read_tree(their_fit(samples, max_leaf_nodes=4, ccp_alpha=5), samples)
    assert [leaf.stopped for leaf in tree.leaves] == ["pruned", "pure", "pure"]


def test_fitted_classes_are_positions():
    model = DecisionTreeClassifier().fit([[1], [2]], ["z", "a"])
    assert read_tree(model, table([1, 2], [1, 0], 2)).predict([[1]]) == [1]


def test_values_that_float32_merges_leave_no_question():
    samples = table([1e9, 1e9 + 1], [0, 1], 2)
    assert read_tree(their_fit(samples), samples).root.stopped == "no_question"


@pytest.mark.parametrize(
    ("model", "samples", "message"),
    [
        (DecisionTreeRegressor(), ICE_CREAM, "not been fitted"),
        (RandomForestRegressor(), ICE_CREAM, "not been fitted"),
        (DecisionTreeRegressor().fit(TEN_FLATS.x, TEN_FLATS.x), TEN_FLATS, "2 targets"),
        (their_fit(ICE_CREAM, monotonic_cst=[-1]), ICE_CREAM, "monotonic_cst"),
        (their_fit(TEN_FLATS), TEN_FLATS.select([0]), "2 features"),
        (their_fit(ICE_CREAM), ICE_CREAM.take([0, 1]), "6 rows"),
        (their_fit(ICE_CREAM), replace(ICE_CREAM, y=ICE_CREAM.y + 1), "not the rows"),
        (their_fit(ICE_CREAM), replace(ICE_CREAM, x=ICE_CREAM.x - 99), "not the rows"),
        (their_fit(TEN_FLATS), replace(TEN_FLATS, y=1 - TEN_FLATS.y), "not the rows"),
        (their_fit(TEN_FLATS), TEN_FLATS.select([1, 0]), "not the rows"),
    ],
)
def test_a_model_that_cannot_be_shown_truthfully_is_refused(model, samples, message):
    with pytest.raises(InputError, match=message):
        read_tree(model, samples)


def test_an_old_scikit_learn_is_named_when_rows_with_blanks_do_not_match(monkeypatch):
    x, y = np.array([[1], [2], [np.nan], [4], [5], [np.nan]]), np.array([0, 0, 1, 1, 1, 0])
    model = DecisionTreeClassifier().fit(x, y)
    monkeypatch.setattr("sklearn.__version__", "1.6.1")
    with pytest.raises(InputError, match=r"scikit-learn 1\.6\.1 miscounts"):
        treereel.render("tree-diagram", model=model, data=x, target=1 - y)


def test_classes_that_are_digits_in_text_are_stratified_as_the_model_sorts_them():
    x = np.random.RandomState(0).rand(60, 2)
    y = np.array(["10", "9", "2"])[(x[:, 0] * 3).astype(int)]
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.3, random_state=1, stratify=y)
    model = DecisionTreeClassifier(max_depth=1).fit(x_train, y_train)
    card = treereel.render("scorecard", model=model, data=x, target=y, test_size=0.3, seed=1, stratify=True)
    assert card.facts["scores"]["test"]["accuracy"] == approx(model.score(x_test, y_test))
