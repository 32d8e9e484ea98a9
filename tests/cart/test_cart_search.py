"""Fits and scans against the slow splitter."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import cart_oracle as oracle
from cart_tables import CRITERIA, ICE_CREAM, outline, random_rules, random_table
from treereel import cart
from treereel.cart import Question, Rules, frontier

pytestmark = pytest.mark.parametrize("criterion", CRITERIA)


def awkward_table(seed, criterion):
    return random_table(seed, criterion, 40, blanks=seed % 2, categories=seed % 3)


def assert_same(question, split):
    at = {"threshold": question.threshold, "category": question.category, "missing": None}[question.kind]
    assert (question.feature, question.kind, at, question.missing_left) == split[:4]


@pytest.mark.parametrize("seed", range(18))
def test_every_node_is_the_first_of_the_best(seed, criterion):
    samples, rules = awkward_table(seed, criterion), random_rules(seed, criterion)
    for node in cart.fit(samples, rules).nodes:
        y = samples.y[node.rows]
        assert node.n == len(y)
        assert node.impurity == approx(oracle.mix(y.tolist(), criterion))
        assert node.value == approx(np.bincount(y.astype(int)).argmax() if samples.n_classes else y.mean())
        assert node.stopped == oracle.reason_to_stop(samples, rules, node.rows, node.depth)
        if not node.is_leaf:
            split = oracle.best_splits(samples, rules, node.rows)[0]
            assert_same(node.question, split)
            assert (node.left.rows.tolist(), node.right.rows.tolist()) == (split.left, split.right)
            assert node.gain == approx(split.gain)
            assert node.question.saw_missing == np.isnan(samples.x[node.rows, split.feature]).any()
            winner = cart.best_scan(cart.scan(samples, rules, feature, node.rows) for feature in (2, 0, 1))
            assert winner.question(winner.best) == node.question


def assert_describes(scan, index, split, samples, criterion):
    left, right = samples.y[split.left], samples.y[split.right]
    assert (scan.n_left[index], scan.n_right[index]) == (len(left), len(right))
    mixes = [oracle.mix(side.tolist(), criterion) for side in (left, right)]
    sides = scan.branches(index)
    assert [scan.gain[index], *sides.impurity(criterion)] == approx([split.gain, *mixes])
    if samples.n_classes:
        counts = [[(side == code).sum() for code in range(samples.n_classes)] for side in (left, right)]
        assert (sides.counts.tolist(), scan.counts_left[index].tolist()) == (counts, counts[0])
    else:
        assert sides.mean == approx((left.mean(), right.mean()))
        assert scan.sse[index] == approx(mixes[0] * len(left) + mixes[1] * len(right))


@pytest.mark.parametrize("seed", range(12))
def test_a_scan_lists_every_candidate(seed, criterion):
    samples, rules, rows = awkward_table(seed, criterion), random_rules(seed, criterion), np.arange(5, 30)
    for feature in range(3):
        scan, splits = cart.scan(samples, rules, feature, rows), oracle.splits(samples, rules, rows, feature)
        assert len(scan) == len(splits)
        assert [splits[index] for index in scan.ties] == oracle.tied(splits, scan.impurity)
        for index, split in enumerate(splits):
            question = scan.question(index)
            assert_same(question, split)
            np.testing.assert_equal(scan.thresholds[index], question.threshold)
            assert rows[question.goes_left(samples.x[rows, feature])].tolist() == split.left
            assert_describes(scan, index, split, samples, criterion)
            assert_describes(cart.evaluate(samples, rules, question, rows), 0, split, samples, criterion)


def test_a_question_that_separates_nothing_gains_nothing(criterion):
    samples = (
        ICE_CREAM if criterion == "squared_error" else replace(ICE_CREAM, y=np.arange(6) % 2, n_classes=2)
    )
    scan = cart.evaluate(samples, Rules(criterion), Question(0, "threshold", 99))
    assert (scan.gain[0], scan.n_left[0], scan.n_right[0]) == (0, 6, 0)
    assert scan.branches(0).impurity(criterion)[1] == 0


def test_the_block_size_does_not_change_the_tree(criterion, monkeypatch):
    samples = random_table(1, criterion, 200, blanks=True, categories=True)
    whole = cart.fit(samples, Rules(criterion))
    monkeypatch.setattr(frontier, "_BLOCK_CELLS", 150)
    assert outline(cart.fit(samples, Rules(criterion))) == outline(whole)


@pytest.mark.parametrize("limits", [{}, {"max_leaf_nodes": 6}, {"ccp_alpha": 0.02}, {"max_depth": 0}])
def test_bootstrap_trees_are_the_fits_of_their_own_rows(criterion, limits):
    samples, rules = awkward_table(1, criterion), Rules(criterion, **limits)
    trees = cart.bootstrap_trees(samples, rules, cart.bootstrap_draws(len(samples), 6, seed=3))
    assert len({tree.samples.y.tobytes() for tree in trees}) == 6
    for tree in trees:
        assert len(tree.samples) == len(samples)
        assert outline(tree) == outline(cart.fit(tree.samples, rules))
    fewer = cart.bootstrap_trees(samples, rules, cart.bootstrap_draws(len(samples), 2, seed=3))
    assert outline(fewer[1]) == outline(trees[1])
