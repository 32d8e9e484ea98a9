"""The engine against scikit-learn, and trees taken over from it."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from cart_tables import CRITERIA, ICE_CREAM, TEN_FLATS, random_rules, random_table, table, their_settings
from treereel import cart
from treereel.cart import Rules
from treereel.errors import InputError

every_criterion = pytest.mark.parametrize("criterion", CRITERIA)


def their_fit(samples, **settings):
    kind = DecisionTreeClassifier if samples.n_classes else DecisionTreeRegressor
    return kind(random_state=0, **settings).fit(samples.x, samples.y, samples.weights)


def groups(leaf_of_row):
    return {tuple(np.flatnonzero(leaf_of_row == leaf)) for leaf in set(leaf_of_row)}


@every_criterion
@pytest.mark.parametrize("blanks", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_each_of_their_splits_is_among_our_best(seed, blanks, criterion):
    samples, rules = random_table(seed, criterion, 80, blanks=blanks), random_rules(seed, criterion)
    model = their_fit(samples, **their_settings(rules))
    theirs, reached = model.tree_, model.decision_path(samples.x).toarray().astype(bool)
    waiting = [(0, 0)]
    for node, depth in waiting:
        depth_left = 0 if depth == rules.max_depth else 1
        ours = cart.fit(samples.take(reached[:, node]), replace(rules, max_depth=depth_left)).root
        assert ours.impurity == approx(theirs.impurity[node], abs=1e-9)
        children = [theirs.children_left[node], theirs.children_right[node]]
        assert ours.is_leaf == (children[0] < 0)
        if not ours.is_leaf:
            after = theirs.impurity[children] @ theirs.n_node_samples[children] / ours.n
            assert ours.gain == approx(theirs.impurity[node] - after, abs=1e-9)
            waiting += [(child, depth + 1) for child in children]


@pytest.mark.parametrize("limits", [{}, {"max_depth": 4}, {"min_samples_leaf": 7}])
@pytest.mark.parametrize("leaves", [2, 3, 9, 40, 1000])
def test_best_first_growth(leaves, limits):
    samples = random_table(leaves, "squared_error", 200, repeats=False)
    tree = cart.fit(samples, Rules(max_leaf_nodes=leaves, **limits))
    model = their_fit(samples, max_leaf_nodes=leaves, **limits)
    assert groups(tree.apply(samples.x)) == groups(model.apply(samples.x))


@every_criterion
@pytest.mark.parametrize("seed", range(4))
def test_pruning_and_importance_of_the_same_tree(seed, criterion):
    samples = random_table(seed, criterion, 150, repeats=False)
    model = their_fit(samples, criterion=criterion)
    tree = cart.from_sklearn(model, samples)
    assert cart.impurity_importance(tree) == approx(model.feature_importances_)

    path, theirs = cart.pruning_path(tree), model.cost_complexity_pruning_path(samples.x, samples.y)
    last_of_a_tie = np.append(np.diff(theirs.ccp_alphas) > 1e-9 * theirs.ccp_alphas[1:], True)
    assert [step.alpha for step in path] == approx(theirs.ccp_alphas[last_of_a_tie])
    assert [step.impurity for step in path] == approx(theirs.impurities[last_of_a_tie], abs=1e-9)
    assert path[0].folded == ()
    folded = tree
    for step in path:
        folded = folded.fold(step.folded)
        assert folded.n_leaves == step.leaves
        assert folded.leaves == cart.prune(tree, step.alpha).leaves


@pytest.mark.parametrize("alpha", [0.001, 0.01, 0.05, 9])
def test_fitting_with_ccp_alpha(alpha):
    samples = random_table(0, "squared_error", 200, repeats=False)
    tree = cart.fit(samples, Rules(ccp_alpha=alpha))
    assert groups(tree.apply(samples.x)) == groups(their_fit(samples, ccp_alpha=alpha).apply(samples.x))
    assert {leaf.stopped for leaf in tree.leaves} <= {"pure", "pruned"}


def test_a_branch_that_gains_nothing_outlives_alpha_zero_only():
    tree = cart.fit(table([1, 1, 2, 2], [0, 1, 0, 1], 2), Rules())
    assert [(step.alpha, step.leaves) for step in cart.pruning_path(tree)] == [(0, 2), (0, 1)]
    assert (cart.prune(tree, 0).n_leaves, cart.prune(tree, 1e-12).n_leaves) == (2, 1)


def test_permutation_importance_finds_the_feature_that_matters():
    x = np.random.RandomState(0).rand(400, 2)
    samples = table(x, x[:, 1] > 0.5, 2)
    tree = cart.fit(samples, Rules())
    drops = cart.permutation_importance(tree, samples, seed=1, repeats=7)
    assert drops.shape == (7, 2)
    assert drops.mean(axis=0) == approx([0, 0.5], abs=0.03)
    assert np.array_equal(drops, cart.permutation_importance(tree, samples, seed=1, repeats=7))


@pytest.mark.parametrize(("n", "size"), [(150, 0.3), (10, 0.25), (100, 0.07), (2, 0.5)])
def test_held_out_rows(n, size):
    theirs = train_test_split(np.arange(n), test_size=size, random_state=42)
    assert [rows.tolist() for rows in cart.train_test_rows(n, size, 42)] == [rows.tolist() for rows in theirs]


def test_no_held_out_rows():
    assert [rows.tolist() for rows in cart.train_test_rows(3, 0, 42)] == [[0, 1, 2], []]


def test_class_scores():
    actual, predicted, labels = [0, 0, 1, 1, 2, 2, 2], [0, 1, 1, 1, 0, 1, 0], [0, 1, 2, 3]
    matrix = cart.confusion_matrix(table(actual, actual, 4), predicted)
    assert np.array_equal(matrix, metrics.confusion_matrix(actual, predicted, labels=labels))
    theirs = metrics.precision_recall_fscore_support(actual, predicted, labels=labels, zero_division=0)
    assert np.array(cart.class_report(matrix)) == approx(np.array(theirs))


def test_a_constant_target_has_a_finite_r2():
    samples = table([1, 2, 3], [22.7] * 3)
    assert [cart.score(samples, [guess] * 3)["r2"] for guess in (22.7, 20)] == [1, 0]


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
        ({"splitter": "random", "max_features": 1}, "pure"),
    ],
)
def test_an_adopted_tree_is_that_very_tree(settings, reason, criterion):
    samples = random_table(5, criterion, 150, blanks=True, repeats=False)
    samples = replace(samples, x=samples.x / 7)
    model = their_fit(samples, criterion=criterion, **settings)
    tree = cart.from_sklearn(model, samples)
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


def test_an_adopted_tree_tells_pruned_leaves_from_those_never_split():
    samples = table(range(8), [0, 0, 0, 1, 100, 100, 200, 200])
    tree = cart.from_sklearn(their_fit(samples, max_leaf_nodes=2, ccp_alpha=5), samples)
    assert [leaf.stopped for leaf in tree.leaves] == ["max_leaf_nodes"] * 2
    tree = cart.from_sklearn(their_fit(samples, max_leaf_nodes=4, ccp_alpha=5), samples)
    assert [leaf.stopped for leaf in tree.leaves] == ["pruned", "pure", "pure"]


def test_adopted_classes_are_positions():
    model = DecisionTreeClassifier().fit([[1], [2]], ["z", "a"])
    assert cart.from_sklearn(model, table([1, 2], [1, 0], 2)).predict([[1]]) == [1]


def test_values_that_float32_merges_leave_no_question():
    samples = table([1e9, 1e9 + 1], [0, 1], 2)
    assert cart.from_sklearn(their_fit(samples), samples).root.stopped == "no_question"


def test_an_adopted_cut_between_two_codes_is_a_category_question():
    samples = table([0, 0, 1], [1, 2, 9], 0, (True,))
    assert cart.from_sklearn(their_fit(samples), samples).root.question.category == 0


THREE_CATEGORIES = table([0, 1, 2], [1, 2, 9], 0, (True,))


@pytest.mark.parametrize(
    ("model", "samples", "message"),
    [
        (DecisionTreeRegressor(), ICE_CREAM, "not been fitted"),
        (RandomForestRegressor(), ICE_CREAM, "not a single decision tree"),
        (DecisionTreeRegressor().fit(TEN_FLATS.x, TEN_FLATS.x), TEN_FLATS, "2 targets"),
        (their_fit(ICE_CREAM, criterion="absolute_error"), ICE_CREAM, "absolute_error"),
        (their_fit(TEN_FLATS, class_weight={0: 2, 1: 1}), TEN_FLATS, "weights its rows"),
        (their_fit(ICE_CREAM, monotonic_cst=[-1]), ICE_CREAM, "monotonic_cst"),
        (their_fit(ICE_CREAM, min_impurity_decrease=50), ICE_CREAM, "min_impurity_decrease"),
        (their_fit(ICE_CREAM), TEN_FLATS, "fitted for regression"),
        (their_fit(TEN_FLATS), TEN_FLATS.select([0]), "2 features"),
        (their_fit(ICE_CREAM), ICE_CREAM.take([0, 1]), "6 rows"),
        (their_fit(ICE_CREAM), replace(ICE_CREAM, y=ICE_CREAM.y + 1), "not the rows"),
        (their_fit(ICE_CREAM), replace(ICE_CREAM, x=ICE_CREAM.x - 99), "not the rows"),
        (their_fit(TEN_FLATS), replace(TEN_FLATS, y=1 - TEN_FLATS.y), "not the rows"),
        (their_fit(TEN_FLATS), TEN_FLATS.select([1, 0]), "not the rows"),
        (their_fit(THREE_CATEGORIES), THREE_CATEGORIES, "categories"),
    ],
)
def test_a_model_that_cannot_be_shown_truthfully_is_refused(model, samples, message):
    with pytest.raises(InputError, match=message):
        cart.from_sklearn(model, samples)
