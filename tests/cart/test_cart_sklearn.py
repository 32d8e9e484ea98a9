"""The engine against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.model_selection import train_test_split

from cart_models import groups, read_tree, their_fit
from cart_tables import CRITERIA, random_rules, random_table, table, their_settings
from treereel import cart
from treereel.cart import Rules

every_criterion = pytest.mark.parametrize("criterion", CRITERIA)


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
    tree = read_tree(model, samples)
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
