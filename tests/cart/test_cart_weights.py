"""Weighted rows, against the slow splitter, against repeated rows and against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import cart_oracle as oracle
from cart_tables import CRITERIA, outline, random_rules, random_table, table, their_settings, with_weights
from treereel import cart
from treereel.cart import Rules
from treereel.cart.growth import fit_together
from treereel.errors import InputError

every_criterion = pytest.mark.parametrize("criterion", CRITERIA)


def their_fit(samples, rules):
    kind = DecisionTreeClassifier if samples.n_classes else DecisionTreeRegressor
    return kind(random_state=0, **their_settings(rules)).fit(samples.x, samples.y, samples.weights)


@every_criterion
@pytest.mark.parametrize("seed", range(9))
def test_every_weighted_node_is_the_first_of_the_best(seed, criterion):
    samples = with_weights(random_table(seed, criterion, 30, blanks=seed % 2, categories=seed % 4), seed)
    rules = random_rules(seed, criterion)
    for node in cart.fit(samples, rules).nodes:
        assert (node.n, node.weight) == approx((len(node.rows), samples.weights[node.rows].sum()))
        assert node.impurity == approx(oracle.mix_of(samples, node.rows, criterion), abs=1e-12)
        assert node.stopped == oracle.reason_to_stop(samples, rules, node.rows, node.depth)
        if not node.is_leaf:
            split = oracle.best_splits(samples, rules, node.rows)[0]
            assert (node.question.feature, node.left.rows.tolist()) == (split.feature, split.left)
            scan = cart.scan(samples, rules, split.feature, node.rows)
            alone = cart.evaluate(samples, rules, node.question, node.rows)
            assert [node.gain, scan.gain[scan.best], alone.gain[0]] == approx([split.gain] * 3)
            sides = scan.branches(scan.best)
            assert (sides.weight[0], sides.impurity(rules.criterion)[1]) == approx(
                (node.left.weight, node.right.impurity)
            )


@every_criterion
@pytest.mark.parametrize("categories", ["one", "subsets", "each"])
def test_a_whole_weight_is_a_repeated_row(categories, criterion):
    samples = random_table(4, criterion, 120, categories=True)
    times = np.random.RandomState(0).randint(4, size=120)
    rules = Rules(criterion, categories=categories, ccp_alpha=0.004)
    weighted = cart.fit(replace(samples, weights=times), rules)
    repeated = cart.fit(samples.take(np.arange(120).repeat(times)), rules)
    assert weighted.root.n == np.count_nonzero(times)
    assert [node.weight for node in weighted.nodes] == [node.n for node in repeated.nodes]
    assert weighted.predict(samples.x) == approx(repeated.predict(samples.x))


@every_criterion
@pytest.mark.parametrize(
    "limits",
    [
        {"max_depth": 3, "min_samples_leaf": 0.05},
        {"min_samples_split": 0.3, "min_samples_leaf": 9},
        {"max_leaf_nodes": 6},
        {"ccp_alpha": 0.02},
        {"min_impurity_decrease": 0.02},
    ],
)
def test_weighted_growth_pruning_and_importance(limits, criterion):
    samples = with_weights(random_table(2, criterion, 300, repeats=False), 1)
    rules = Rules(criterion, class_weight="balanced" if samples.n_classes else None, **limits)
    samples = samples.take((samples.y != 0) | (np.arange(300) % 2 == 0))
    tree, model = cart.fit(samples, rules), their_fit(samples, rules)
    assert tree.n_leaves == model.get_n_leaves() > 2
    assert tree.predict(samples.x) == approx(model.predict(samples.x))
    assert cart.impurity_importance(tree) == approx(model.feature_importances_)
    if "max_depth" in limits:
        theirs = model.cost_complexity_pruning_path(samples.x, samples.y, samples.weights)
        assert [step.alpha for step in cart.pruning_path(tree)] == approx(theirs.ccp_alphas)
        assert [step.impurity for step in cart.pruning_path(tree)] == approx(theirs.impurities)


def test_scores_follow_row_weights_and_not_class_weights():
    samples = with_weights(random_table(1, "gini", 90), 1)
    tree = cart.fit(samples, Rules(max_depth=2, class_weight=(1.0, 9.0, 1.0, 1.0, 1.0)))
    guess, weighed = tree.predict(samples.x), {"sample_weight": samples.weights}
    accuracy = metrics.accuracy_score(samples.y, guess, **weighed)
    assert cart.depth_scores(tree, [2])[0].train == approx({"accuracy": accuracy})
    theirs = metrics.precision_recall_fscore_support(samples.y, guess, zero_division=0, **weighed)
    assert np.array(cart.class_report(cart.confusion_matrix(samples, guess))) == approx(np.array(theirs))


def test_weighted_errors_and_lines():
    samples = with_weights(random_table(1, "squared_error", 90), 2)
    guess, weighed = cart.fit_linear(samples).predict(samples.x), {"sample_weight": samples.weights}
    assert guess == approx(LinearRegression().fit(samples.x, samples.y, **weighed).predict(samples.x))
    scores = cart.score(samples, guess)
    theirs = metrics.mean_squared_error, metrics.mean_absolute_error, metrics.r2_score
    assert [scores[name] for name in ("mse", "mae", "r2")] == approx(
        [measure(samples.y, guess, **weighed) for measure in theirs]
    )


def test_balanced_classes_tie_at_the_root_whatever_the_rounding():
    for rare in range(1, 12):
        root = cart.fit(table(range(29), np.arange(29) < rare, 2), Rules(class_weight="balanced")).root
        assert (root.tied, root.value, root.weighted) == (True, 0, True)


def test_tables_fitted_together_keep_their_own_shares_and_weights():
    samples = with_weights(random_table(3, "gini", 100), 1)
    tables = [samples.take(range(60)), samples.take(range(20, 100))]
    for rules in (Rules(class_weight="balanced", min_impurity_decrease=0.01), Rules(min_samples_leaf=0.1)):
        assert list(map(outline, fit_together(tables, rules))) == [
            outline(cart.fit(t, rules)) for t in tables
        ]


@pytest.mark.parametrize("size", [0, 1.5, -0.1, float("nan")])
def test_a_minimum_size_is_rows_or_a_share(size):
    with pytest.raises(InputError, match="share between 0 and 1"):
        Rules(min_samples_leaf=size)


@pytest.mark.parametrize("seed", range(40))
def test_a_stratified_split_is_that_of_scikit_learn(seed):
    random = np.random.RandomState(seed)
    y = random.permutation(np.arange(4).repeat(random.choice([5, 5, 10, 33], 4)))
    size = random.choice([0.2, 0.25, 0.33, 0.5])
    theirs = train_test_split(np.arange(len(y)), test_size=size, random_state=seed, stratify=y)
    assert [rows.tolist() for rows in cart.train_test_rows(len(y), size, seed, y)] == [
        rows.tolist() for rows in theirs
    ]
