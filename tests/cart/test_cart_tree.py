"""Walking, cutting and folding a fitted tree."""

from dataclasses import replace

import numpy as np
import pytest

from cart_tables import CRITERIA, ICE_CREAM, TEN_FLATS, outline, random_rules, random_table
from treereel import cart
from treereel.cart import Rules, growth


def test_nodes_know_their_family():
    tree = cart.fit(TEN_FLATS, Rules("entropy", max_depth=2))
    root = tree.root
    assert tree.nodes == [root, root.left, root.right, root.right.left, root.right.right]
    assert tree.leaves == [root.left, root.right.left, root.right.right]
    assert tree.path([60, 3]) == [root, root.right, root.right.left]
    assert (root.parent, root.left.parent, root.counts.tolist()) == (None, root, [5, 5])
    for name in ("left", "right", "question"):
        with pytest.raises(ValueError, match="is a leaf"):
            getattr(root.left, name)


def test_leaves_run_from_left_to_right():
    samples = random_table(0, "squared_error", repeats=False).select([1])
    tree = cart.fit(samples, Rules())
    assert [leaf.id for leaf in tree.leaves] == tree.apply(np.sort(samples.x, axis=0)).tolist()


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(6))
def test_a_cut_is_a_fit_to_that_depth(seed, criterion):
    samples = random_table(seed, criterion, 90, blanks=True, categories=True)
    train, test = samples.take(np.arange(86)), samples.take(np.arange(86, 90))
    rules = replace(random_rules(seed, criterion), max_depth=None)
    tree, depths = cart.fit(train, rules), [3, 0, None, 1, 5, 99]
    for depth, scores in zip(depths, cart.depth_scores(tree, depths, test), strict=True):
        cut, refit = tree.cut(depth), cart.fit(train, replace(rules, max_depth=depth))
        assert (outline(cut), cut.rules, cut.nodes) == (outline(refit), refit.rules, refit.nodes)
        on_train, on_test = (cart.score(rows, refit.predict(rows.x)) for rows in (train, test))
        assert scores == cart.DepthScore(depth, refit.n_leaves, on_train, on_test)


def test_depth_scores_without_test_rows():
    tree = cart.fit(ICE_CREAM, Rules())
    assert (
        cart.depth_scores(tree, [1])[0].test == cart.depth_scores(tree, [1], ICE_CREAM.take([]))[0].test == {}
    )


def test_folding_keeps_ids_and_leaves_the_original_alone():
    tree = cart.fit(ICE_CREAM, Rules())
    branch, gone = tree.root.right, tree.root.right.left
    folded = tree.fold([branch.id, gone.id, tree.leaves[0].id])
    assert [leaf.stopped for leaf in folded.leaves] == ["pure", "pure", "pruned"]
    assert folded.leaves[-1] == branch
    assert (folded.leaves[-1].rows.tolist(), folded.leaves[-1].gain) == ([2, 3, 4, 5], 0)
    assert (folded.predict([[40]]), tree.predict([[40]])) == (74, 88)
    with pytest.raises(KeyError):
        folded.node(gone.id)


def test_a_leaf_budget_searches_few_more_nodes_than_it_keeps(monkeypatch):
    searched = []

    class CountingSearch(growth.Search):
        def winners(self, offer):
            searched.append(len(self.frontier.sizes))
            return super().winners(offer)

    monkeypatch.setattr(growth, "Search", CountingSearch)
    tree = cart.fit(random_table(0, "squared_error", 5000, repeats=False), Rules(max_leaf_nodes=20))
    assert [leaf.stopped for leaf in tree.leaves] == ["max_leaf_nodes"] * 20
    assert sum(searched) < 3 * len(tree.nodes)


def test_a_budget_of_one_leaf():
    assert cart.fit(ICE_CREAM, Rules(max_leaf_nodes=1)).root.stopped == "max_leaf_nodes"
