"""Boosting equals scikit-learn's stage by stage; forests, whose draws differ, equal its on average."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.metrics import log_loss

from cart_tables import outline, random_table
from treereel import cart
from treereel.cart import Rules, Samples
from treereel.cart.boosting import log_losses


def clues(classes, rows=300, seed=0):
    """Five features, each a weaker clue than the one before; the last is noise."""
    random = np.random.RandomState(seed)
    x = random.randint(10**6, size=(rows, 5)).astype(float)
    y = x @ [4, 3, 2, 1, 0] / 1e6 + random.randn(rows) / 2
    return Samples(x, y.argsort().argsort() * classes // rows if classes else y, classes)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("classes", [0, 2, 3])
def test_boosting_equals_scikit_learn_at_every_stage(classes, weighted):
    rows = clues(classes)
    rows = replace(rows, weights=np.random.RandomState(1).rand(len(rows)) + 0.1 if weighted else None)
    ours = cart.fit_boosted(rows, Rules(max_depth=2, min_samples_leaf=15), 20, 0.3)
    kind = ensemble.GradientBoostingClassifier if classes else ensemble.GradientBoostingRegressor
    theirs = kind(n_estimators=20, learning_rate=0.3, max_depth=2, min_samples_leaf=15, random_state=0)
    theirs.fit(rows.x, rows.y, rows.weights)
    staged = (theirs.staged_predict_proba if classes else theirs.staged_predict)(rows.x)
    for mine, expected in zip(ours.opinions(rows.x, range(1, 21)), staged, strict=True):
        np.testing.assert_allclose(mine, expected.reshape(mine.shape), atol=1e-9)
    np.testing.assert_allclose(ours.predict(rows.x), theirs.predict(rows.x), atol=1e-9)
    np.testing.assert_allclose(cart.impurity_importance(ours), theirs.feature_importances_, atol=1e-9)
    if classes:
        assert log_losses(rows, mine).mean() == pytest.approx(log_loss(rows.y, expected))


def test_boosting_stays_finite_when_a_class_is_absent_or_certain():
    rows = replace(clues(2, 40), n_classes=3)
    model = cart.fit_boosted(rows, Rules(max_depth=None), 60, 1.0)
    assert np.isfinite(next(model.opinions(rows.x, [60]))).all()
    assert (model.predict(rows.x) == rows.y).all()


@pytest.mark.parametrize("offered", [1, 2, None])
@pytest.mark.parametrize("classes", [0, 2])
def test_forests_score_as_scikit_learns_do(classes, offered):
    rows, test = clues(classes), clues(classes, 1500, seed=1)
    ours = cart.fit_forest(rows, Rules(), 120, 0, offered)
    kind = ensemble.RandomForestClassifier if classes else ensemble.RandomForestRegressor
    theirs = kind(120, max_features=offered, oob_score=True, random_state=0).fit(rows.x, rows.y)
    metric = "accuracy" if classes else "r2"
    expected = theirs.score(test.x, test.y)
    assert cart.score(test, ours.predict(test.x))[metric] == pytest.approx(expected, abs=0.015)
    assert cart.score(rows, ours.out_of_bag([120])[0])[metric] == pytest.approx(theirs.oob_score_, abs=0.03)
    # From seed to seed the difference has a standard deviation of up to 0.014.
    np.testing.assert_allclose(cart.impurity_importance(ours), theirs.feature_importances_, atol=0.045)
    leaves = np.mean([tree.get_n_leaves() for tree in theirs.estimators_])
    assert np.mean([tree.n_leaves for tree in ours.trees]) == pytest.approx(leaves, rel=0.04)


@pytest.mark.parametrize("seed", range(6))
def test_each_split_is_the_best_of_the_features_on_offer(seed):
    criterion = ("gini", "squared_error")[seed % 2]
    rows = random_table(seed, criterion, 30, blanks=True, categories=True)
    forest = cart.fit_forest(rows, Rules(criterion), 3, seed, 1)
    for member, tree in enumerate(forest.trees):
        assert tree.root.weight == len(rows) == forest.times[member].sum()
        for node in (node for node in tree.nodes if not node.is_leaf):
            offered = forest.offered(member, node)
            assert offered[node.question.feature]
            best = cart.fit(tree.samples.take(node.rows).select(offered), Rules(criterion, max_depth=1))
            assert node.gain == pytest.approx(best.root.gain, abs=1e-9)


def test_a_larger_forest_begins_with_the_same_trees():
    small, large = (cart.fit_forest(clues(2, 60), Rules(), count, 5, 2) for count in (2, 7))
    assert list(map(outline, small.trees)) == list(map(outline, large.trees[:2]))


def test_only_trees_that_never_drew_a_row_vote_on_it_out_of_bag():
    rows = clues(0, 50)
    forest = cart.fit_forest(rows, Rules(), 4, 0, 2)
    answers = np.ma.masked_array(forest.answers(rows.x), forest.times > 0)
    expected = [answers[:count].mean(axis=0).filled(np.nan) for count in (1, 4)]
    np.testing.assert_allclose(forest.out_of_bag([1, 4]), expected)
