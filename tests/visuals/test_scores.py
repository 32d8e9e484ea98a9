"""The visuals that score and compare trees, against scikit-learn and the lessons' California figures."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treereel

RANDOM = np.random.RandomState(5)
X = RANDOM.rand(400, 2).astype(np.float32).astype(float)
NUMBERS = np.sin(5 * X[:, 0]) + X[:, 1] + 0.3 * RANDOM.randn(400)
CLASSES = np.array(["a", "b", "c"])[np.digitize(NUMBERS, [0.2, 1.1])]


def facts(name, **options):
    return treereel.render(name, **options).facts


def split(x, y):
    return train_test_split(x, y, test_size=0.2, random_state=42)


def refit(**rules):
    """On one feature, where no two questions can tie."""
    x, unseen, y, truth = split(X[:, :1], NUMBERS)
    model = DecisionTreeRegressor(**rules).fit(x, y)
    return model.get_n_leaves(), metrics.mean_squared_error(truth, model.predict(unseen))


@pytest.mark.parametrize("alpha", [0, 0.004])
@pytest.mark.parametrize("name", ["validation-curve", "overfitting", "staircase", "staircase-grid"])
def test_each_depth_scores_as_a_new_fit_would(name, alpha):
    found = facts(name, data=X[:, :1], target=NUMBERS, depths="1-7", ccp_alpha=alpha, test_size=0.2)
    ours = [(one["leaves"], one["test"]["mse"]) for one in found["depths"]]
    np.testing.assert_allclose(ours, [refit(max_depth=depth, ccp_alpha=alpha) for depth in range(1, 8)])


def test_each_stopping_rule_means_what_it_does_in_scikit_learn():
    limits = {"max_depth": 3, "min_samples_split": 50, "min_samples_leaf": 12, "ccp_alpha": 0.01}
    fits = facts("stopping-rules", data=X[:, :1], target=NUMBERS, **limits)["fits"]
    theirs = [refit(), *(refit(**{rule: limit}) for rule, limit in limits.items())]
    np.testing.assert_allclose([(one["leaves"], one["test"]["mse"]) for one in fits], theirs)


def test_each_printed_alpha_gives_the_pruned_tree_that_is_shown():
    found = facts("pruning", data=X[:, :1], target=NUMBERS, folds="none")
    for stage in found["stages"]:
        assert (stage["leaves"], stage["test"]["mse"]) == pytest.approx(refit(ccp_alpha=stage["alpha"]))
    best = min(step["test_error"] for step in found["path"])
    assert refit(ccp_alpha=found["best_alpha"])[1] == pytest.approx(best)


def test_the_scorecard_is_scikit_learns_report():
    x, unseen, y, truth = split(X, CLASSES)
    predicted = DecisionTreeClassifier(max_depth=3).fit(x, y).predict(unseen)
    found, report = (
        facts("scorecard", data=X, target=CLASSES, max_depth=3),
        metrics.classification_report(truth, predicted, output_dict=True),
    )
    assert found["confusion"] == metrics.confusion_matrix(truth, predicted).tolist()
    for one in found["classes"]:
        assert [one[key] for key in ("precision", "recall", "f1", "support")] == pytest.approx(
            [*report[one["class"]].values()]
        )
    assert found["averages"]["weighted"]["f1"] == pytest.approx(report["weighted avg"]["f1-score"])


def test_importances_are_scikit_learns_and_an_unasked_feature_has_none():
    table = np.column_stack([X, RANDOM.rand(400)])
    x, _, y, _ = split(table, NUMBERS)
    found = facts("feature-importance", data=table, target=NUMBERS, max_depth=3)["importances"]
    theirs = DecisionTreeRegressor(max_depth=3).fit(x, y).feature_importances_
    assert [one["impurity"] for one in found] == pytest.approx(theirs)
    assert [one["permutation"] > 0 for one in found] == [True, True, False]


def test_the_line_runs_on_where_the_tree_stays_flat():
    found = facts("tree-vs-line", query={"temperature": 40}, max_depth=1)
    line = LinearRegression().fit(np.arange(22, 33, 2)[:, None], [38, 42, 60, 66, 82, 88])
    assert (found["line"]["slope"], found["line"]["intercept"]) == pytest.approx(
        (line.coef_[0], line.intercept_)
    )
    assert found["prediction"]["value"] == 74


def test_the_rooms_heights_are_the_leaves_means():
    model = DecisionTreeRegressor(max_depth=3).fit(X, NUMBERS)
    heights = facts("prediction-surface", data=X, target=NUMBERS, max_depth=3)["heights"]
    assert sorted(heights) == pytest.approx(np.unique(model.predict(X)))


def test_the_forests_error_is_that_of_the_average_of_its_trees():
    story = treereel.render("forest-smoothing", data=X[:, :1], target=NUMBERS, trees=10)._story
    _, unseen, _, truth = split(X[:, :1], NUMBERS)
    mean = np.mean([tree.predict(unseen) for tree in story.content.forest.trees], axis=0)
    assert story.facts()["forests"][-1]["test"]["mse"] == pytest.approx(
        metrics.mean_squared_error(truth, mean)
    )


def test_resampling_changes_the_root_only_where_the_data_are_noisy():
    assert facts("instability")["root_questions"] > 1
    clean = facts("instability", data={"x": [1, 2] * 40, "y": ["a", "b"] * 40}, target="y")
    assert (clean["root_questions"], clean["disputed_rows"]) == (1, 0)


@pytest.mark.parametrize("name", ["overfitting", "validation-curve"])
def test_overfitting_is_named_only_where_the_test_error_rises(name):
    def said(found):
        return " ".join([found["title"], found["alt"], *(step["caption"] for step in found.get("steps", []))])

    assert "overfit" in said(facts(name, dataset="noisy-flats")).lower()
    assert facts(name, dataset="noisy-flats")["best_depth"] == 3
    assert "overfit" not in said(facts(name, data=X[:, :1], target=X[:, 0] ** 2, depths="1-5")).lower()


def test_iris_as_the_lesson_splits_it():
    assert facts("scorecard", dataset="iris", test_size=0.3, max_depth=3)["scores"]["test"]["accuracy"] == 1


def test_california(public_data):
    source = {"data": public_data / "california.csv", "target": "MedHouseVal"}
    curve = facts("validation-curve", **source)
    r2 = [(curve["depths"][at]["train"]["r2"], curve["depths"][at]["test"]["r2"]) for at in (0, 2, 4)]
    np.testing.assert_allclose(r2, [(0.3170, 0.2795), (0.5379, 0.5098), (0.6377, 0.5997)], atol=5e-5)
    assert curve["best_depth"] == 9
    assert [one["test"]["r2"] for one in curve["baselines"]] == pytest.approx([0.5758, 0.65], abs=0.005)
    test = facts("scorecard", max_depth=5, **source)["scores"]["test"]
    assert (test["mae"], test["rmse"]) == pytest.approx((0.5223, 0.7242), abs=5e-5)
