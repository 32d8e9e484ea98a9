"""Subset questions and a branch for each value."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

import cart_oracle as oracle
from cart_tables import CRITERIA, WEATHER, random_rules, random_table, table, with_weights
from treereel import cart
from treereel.cart import Rules, groupings

EACH, SUBSETS = Rules("entropy", categories="each"), Rules(categories="subsets")


def weather():
    *x, y = (np.unique(column, return_inverse=True)[1] for column in WEATHER.values())
    return table(np.column_stack(x), y, 2, (True,) * 4)


def gains(samples, rules, rows, feature):
    if samples.categorical[feature]:
        return oracle.grouping_gains(samples, rules, rows, feature)
    return [split.gain for split in oracle.splits(samples, rules, rows, feature)]


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("categories", ["subsets", "each"])
@pytest.mark.parametrize("seed", range(8))
def test_no_grouping_beats_the_one_chosen(seed, categories, criterion):
    samples = random_table(seed, criterion, 40, blanks=seed % 2, categories=True)
    if samples.n_classes and seed % 4 < 2:
        samples = replace(samples, y=samples.y % 2, n_classes=2)
    samples = with_weights(samples, seed) if seed % 3 else samples
    rules = replace(random_rules(seed, criterion), categories=categories)
    tree = cart.fit(samples, rules)
    assert tree.n_leaves == len(tree.leaves)
    assert sorted(row for leaf in tree.leaves for row in leaf.rows) == list(range(40))
    for node in tree.nodes:
        best = [max(gains(samples, rules, node.rows, feature), default=-1) for feature in range(3)]
        if node.is_leaf:
            assert node.stopped in ("pure", "max_depth", "min_samples_split") or max(best) == -1
            continue
        question, groups = node.question, [child.rows.tolist() for child in node.children]
        assert [node.gain, oracle.gain_of(samples, groups, criterion)] == approx([max(best)] * 2, abs=1e-9)
        branches = question.branch_of(samples.x[node.rows, question.feature])
        assert groups == [node.rows[branches == child.branch].tolist() for child in node.children]
        scan = cart.best_scan(cart.scan(samples, rules, feature, node.rows) for feature in range(3))
        assert scan.question(scan.best) == question
        assert scan.n_left[scan.best] == node.children[0].n
        assert scan.branches(scan.best).weight == approx([child.weight for child in node.children])
        assert cart.evaluate(samples, rules, question, node.rows).gain == approx([node.gain], abs=1e-9)


def test_the_weather_table_gives_quinlans_tree():
    tree = cart.fit(weather(), EACH)
    assert (tree.root.question.feature, round(tree.root.gain, 3), tree.n_leaves) == (0, 0.247, 5)
    assert [child.counts.tolist() for child in tree.root.children] == [[0, 4], [2, 3], [3, 2]]
    assert [round(cart.scan(weather(), EACH, at).gain[0], 3) for at in range(4)] == [
        0.247,
        0.029,
        0.152,
        0.048,
    ]
    assert [score.leaves for score in cart.depth_scores(tree, [0, 1, 2])] == [1, 3, 5]
    assert [tree.depth_within(most) for most in (2, 3, 4, 5)] == [0, 1, 1, 2]


def test_pruning_charges_for_every_leaf_of_a_many_way_split():
    last = cart.pruning_path(cart.fit(weather(), EACH))[-1]
    assert (last.leaves, last.alpha) == (1, approx(0.940286 / 4))


@pytest.mark.parametrize(("most", "leaves"), [(2, 1), (3, 3), (4, 4), (9, 5)])
def test_a_many_way_split_must_fit_the_leaf_budget(most, leaves):
    assert cart.fit(weather(), replace(EACH, max_leaf_nodes=most)).n_leaves == leaves


def test_a_value_without_a_branch_takes_the_largest():
    tree = cart.fit(table([0, 2, 2, 3], [5, 6, 6, 7], 0, (True,)), EACH)
    assert tree.predict([[0], [1], [3], [4], [np.nan]]).tolist() == [5, 6, 7, 6, 6]


def test_the_shorter_list_is_named_and_a_new_value_answers_no():
    tree = cart.fit(table(range(5), [0, 1, 0, 1, 0], 2, (True,)), SUBSETS)
    assert (tree.root.question.kind, tree.root.question.categories) == ("subset", (1, 3))
    assert tree.predict([[3], [9]]).tolist() == [1, 0]


def test_many_values_of_many_classes_are_ordered_by_each_class(monkeypatch):
    codes = np.arange(24).repeat(2)
    samples = table(codes, np.minimum(codes % 4, 2), 3, (True,))
    monkeypatch.setattr(groupings, "_BATCH_CELLS", 1)
    tree = cart.fit(samples, SUBSETS)
    assert tree.root.question.categories == tuple(code for code in range(24) if code % 4 < 2)
    assert tree.n_leaves == 3
