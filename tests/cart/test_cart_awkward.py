"""Blanks, categories, ties, extreme numbers and extreme shapes."""

from dataclasses import replace
from math import nan

import numpy as np
import pytest
from pytest import approx

from cart_tables import ICE_CREAM, TEN_FLATS, outline, random_table, table
from treereel import cart
from treereel.cart import Rules, Samples
from treereel.errors import InputError


def root_of(*arguments, **rules):
    return cart.fit(table(*arguments), Rules(**rules)).root


def test_blanks_join_their_better_side():
    root = root_of([1, 2, 3, 4, nan, nan], [0, 0, 1, 1, 0, 0], 2)
    assert (root.question.threshold, root.question.missing_left, root.question.saw_missing) == (
        2.5,
        True,
        True,
    )
    assert (root.left.n, root.right.n) == (4, 2)


def test_being_blank_is_a_question_of_its_own():
    question = root_of([1, 2, 3, 4, nan, nan], [0, 0, 0, 0, 1, 1], 2).question
    assert question.kind == "missing"
    assert np.isnan(question.threshold)
    assert question.goes_left([1, 1e300, nan]).tolist() == [True, True, False]


@pytest.mark.parametrize(("y", "answer"), [([0, 0, 0, 1], 0), ([0, 1, 1, 1], 1), ([0, 0, 1, 1], 1)])
def test_an_unforeseen_blank_goes_to_the_larger_child(y, answer):
    assert cart.fit(table([1, 2, 3, 4], y, 2), Rules()).predict([[nan]]) == [answer]


def test_a_category_stands_against_the_rest():
    question = root_of([0, 0, 1, 2], [75, 77, 45, 43], 0, (True,)).question
    assert (question.kind, question.category) == ("category", 0)
    assert question.goes_left([0, 1, 7]).tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("samples", "reason"),
    [
        (table([1, 2, 3], [22.7] * 3), "pure"),
        (table([1], [5]), "pure"),
        (table([1, 2], [1, 1], 2), "pure"),
        (table([3, 3], [0, 1], 2), "no_question"),
        (table([nan, nan], [0, 1], 2), "no_question"),
        (table([nan, nan], [0, 1], 2, (True,)), "no_question"),
        (Samples(np.zeros((2, 0)), np.arange(2.0), 2), "no_question"),
    ],
)
def test_a_single_leaf_says_why(samples, reason):
    tree = cart.fit(samples, Rules())
    assert (tree.depth, tree.n_leaves, tree.root.stopped, tree.root.value) == (0, 1, reason, samples.y[0])
    assert len(cart.pruning_path(tree)) == 1
    assert not cart.impurity_importance(tree).any()


@pytest.mark.parametrize(("value", "categorical"), [(3, False), (nan, False), (3, True), (nan, True)])
def test_a_constant_feature_has_an_empty_scan(value, categorical):
    scan = cart.scan(table([value] * 2, [0, 1], 2, (categorical,)), Rules(), 0)
    assert (len(scan), len(scan.ties), scan.counts_left.shape) == (0, 0, (0, 2))
    assert cart.best_scan([scan]) is None


def test_a_constant_target_ties_everywhere():
    scan = cart.scan(table([1, 2, 3], [22.7] * 3), Rules(), 0)
    assert (scan.gain.tolist(), scan.sse.tolist(), scan.ties.tolist()) == ([0, 0], [0, 0], [0, 1])


def test_thresholds_are_midpoints():
    assert root_of([1, 1, 4], [0, 0, 1], 2).question.threshold == 2.5
    assert root_of([0, 99, 100], [0, 0, 1], 2).question.threshold == 99.5


@pytest.mark.parametrize("start", [1.0, 1e-9, 1e12, -1e12, 0.0, 1.7e308])
def test_adjacent_floats_are_told_apart(start):
    x = [start]
    for _ in range(5):
        x.append(np.nextafter(x[-1], np.inf))
    samples = table(x, np.arange(6) % 2, 2)
    assert cart.fit(samples, Rules()).predict(samples.x).tolist() == samples.y.tolist()


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e9), (1, -1e12), (1e-9, 0), (1e12, 0), (1e-100, 0)])
def test_the_unit_of_the_target_does_not_matter(scale, offset):
    samples = random_table(0, "squared_error", 200)
    samples = replace(samples, y=np.rint(samples.y * 4))  # whole numbers, for plenty of exact ties
    moved = replace(samples, y=samples.y * scale + offset)
    tree, plain = cart.fit(moved, Rules()), cart.fit(samples, Rules())
    assert outline(tree) == outline(plain)
    assert tree.root.impurity / scale**2 == approx(plain.root.impurity, rel=1e-12)


def test_a_huge_node_does_not_blur_its_tiny_neighbour():
    samples = table(np.arange(12), [*(ICE_CREAM.y * 1e12 + 1e15), *(ICE_CREAM.y * 1e-9)])
    root = cart.fit(samples, Rules()).root
    assert (root.left.question.threshold, root.right.question.threshold) == (1.5, 7.5)


def test_squared_error_survives_groups_that_lie_far_apart():
    assert cart.scan(table([1, 2, 3, 4], [0, 1, 1e9, 1e9 + 1]), Rules(), 0).sse[1] == 1


def test_ties_go_to_the_first_feature_and_lowest_threshold():
    samples = table([(4, 1), (3, 2), (2, 3), (1, 4)], [0.1, 0.7, 0.7, 0.1])
    question = cart.fit(samples, Rules()).root.question
    assert (question.feature, question.threshold) == (0, 1.5)
    assert cart.scan(samples, Rules(), 1).ties.tolist() == [0, 2]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_split_that_gains_nothing_is_made(criterion):
    tree = cart.fit(table([(0, 0), (0, 1), (1, 0), (1, 1)] * 3, [0, 1, 1, 0] * 3, 2), Rules(criterion))
    assert (tree.root.gain, tree.root.value, tree.n_leaves) == (0, 0, 4)


def test_hundreds_of_classes():
    samples = table(np.arange(600), np.arange(600) // 2, 300)
    assert cart.fit(samples, Rules("entropy")).predict(samples.x).tolist() == samples.y.tolist()


def test_a_tree_five_thousand_deep():
    samples = table(np.arange(5001), np.arange(5001) % 2, 2)
    tree = cart.fit(samples, Rules())
    assert (tree.depth, len(tree.path([5000])), tree.cut(4000).depth) == (5000, 5001, 4000)
    assert tree.leaves[-1].rows.tolist() == [5000]
    assert cart.depth_scores(tree, [None])[0].train == {"accuracy": 1}
    assert cart.pruning_path(tree)[-1].leaves == 1


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Rules("ginni"), "Did you mean 'gini'"),
        (lambda: Rules(min_samples_leaf=0), "min_samples_leaf must be 1 or more"),
        (lambda: Rules(ccp_alpha=nan), "ccp_alpha must be 0 or more"),
        (lambda: cart.fit(TEN_FLATS, Rules("squared_error")), "needs a numeric target"),
        (lambda: cart.fit(TEN_FLATS.take([]), Rules()), "no rows"),
        (lambda: cart.train_test_rows(1, 0.2, 0), "to learn from"),
        (lambda: cart.train_test_rows(9, 1, 0), "less than 1"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()
