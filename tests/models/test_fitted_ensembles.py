"""A fitted ensemble is drawn as it is: every score is the model's own."""

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble as sk
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import treereel

RANDOM = np.random.RandomState(3)
X = pd.DataFrame({"age": RANDOM.randint(80, size=200) * 1.0, "fare": RANDOM.rand(200).round(3) * 90})
X["port"] = RANDOM.choice(["Cork", "Hull", "Oslo"], 200)
SCORE = X.age / 40 + X.fare / 45 + (X.port == "Hull") + RANDOM.randn(200) / 2
X.loc[::9, "age"] = np.nan
TARGETS = {
    "number": SCORE.rename("y"),
    "two": pd.Series(np.where(SCORE > 2.6, "saved", "lost"), name="y"),
    "three": pd.Series(pd.qcut(SCORE, 3, labels=False), name="y").map({0: "low", 1: "mid", 2: "high"}),
}
PLAIN = pd.get_dummies(X.fillna(30), dtype=float)
FEW = {"n_estimators": 6, "random_state": 0}
MODELS = [
    ("two", sk.RandomForestClassifier(**FEW)),
    ("three", sk.RandomForestClassifier(max_depth=3, class_weight="balanced_subsample", **FEW)),
    ("two", sk.RandomForestClassifier(class_weight={"saved": 3, "lost": 1}, max_samples=0.5, **FEW)),
    ("number", sk.RandomForestRegressor(criterion="absolute_error", max_depth=3, **FEW)),
    ("two", sk.ExtraTreesClassifier(min_samples_leaf=3, class_weight="balanced", **FEW)),
    ("number", sk.ExtraTreesRegressor(**FEW)),
    ("three", sk.BaggingClassifier(DecisionTreeClassifier(max_depth=4), max_features=0.6, **FEW)),
    ("number", sk.BaggingRegressor(bootstrap=False, max_samples=0.7, bootstrap_features=True, **FEW)),
    ("number", sk.GradientBoostingRegressor(**FEW)),
    ("number", sk.GradientBoostingRegressor(loss="huber", subsample=0.6, **FEW)),
    ("two", sk.GradientBoostingClassifier(loss="exponential", n_iter_no_change=2, **FEW)),
    ("three", sk.GradientBoostingClassifier(**FEW)),
]


def prepared():
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return make_column_transformer((numbers, ["age", "fare"]), (OneHotEncoder(), ["port"]))


def split(table, target):
    return train_test_split(table, TARGETS[target], test_size=0.2, random_state=42)


def facts(visual, model, table, target, **options):
    return treereel.render(visual, model=model, data=table, target=TARGETS[target], **options).facts


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(("target", "model"), MODELS)
def test_scores_are_the_models_own(target, model, piped):
    table, model = (X, make_pipeline(prepared(), model)) if piped else (PLAIN, model)
    x, unseen, y, truth = split(table, target)
    found = facts("scorecard", model.fit(x, y), table, target)
    metric = "r2" if target == "number" else "accuracy"
    assert found["data"]["features"] == ["age", "fare", "port"]
    assert found["scores"]["train"][metric] == pytest.approx(model.score(x, y), abs=1e-9)
    assert found["scores"]["test"][metric] == pytest.approx(model.score(unseen, truth), abs=1e-9)


@pytest.mark.parametrize("kind", [sk.RandomForestRegressor, sk.GradientBoostingRegressor])
@pytest.mark.parametrize("weighted", [False, True])
def test_importances_are_the_models_own(kind, weighted):
    table, weights = PLAIN[["age", "fare"]], 1 + np.arange(200) % 3 if weighted else None
    x, _, y, _ = split(table, "number")
    model = kind(**FEW).fit(x, y, sample_weight=weights[x.index] if weighted else None)
    found = facts("feature-importance", model, table, "number", weight=weights)["importances"]
    assert [one["impurity"] for one in found] == pytest.approx(model.feature_importances_)


@pytest.mark.parametrize("kind", [sk.RandomForestRegressor, sk.GradientBoostingRegressor])
def test_member_picks_one_tree(kind):
    table = PLAIN[["age", "fare"]]
    model = kind(max_depth=2, **FEW).fit(table, TARGETS["number"])
    theirs = np.ravel(model.estimators_)[2].tree_
    root = facts("tree-diagram", model, table, "number", member=3)["tree"]
    assert (root["feature"], root["threshold"]) == (table.columns[theirs.feature[0]], theirs.threshold[0])
    assert root["left"]["left"]["value"] == pytest.approx(theirs.value[2, 0, 0])
    with pytest.raises(treereel.InputError, match="only 6 trees"):
        facts("tree-diagram", model, table, "number", member=7)


@pytest.mark.parametrize("kind", [sk.RandomForestRegressor, sk.GradientBoostingRegressor])
def test_other_rows_and_idle_options_are_refused(kind):
    x, _, y, _ = split(PLAIN, "number")
    model = GridSearchCV(kind(**FEW), {}, cv=2).fit(x, y)
    with pytest.raises(treereel.InputError, match="not the rows"):
        facts("scorecard", model, PLAIN, "number", seed=1)
    with pytest.raises(treereel.InputError, match="trees has no effect"):
        facts("scorecard", model, PLAIN, "number", trees=9)


@pytest.mark.parametrize(
    "model",
    [
        sk.AdaBoostRegressor(n_estimators=2),
        sk.HistGradientBoostingRegressor(max_iter=2),
        sk.VotingRegressor([("line", LinearRegression())]),
        sk.BaggingRegressor(LinearRegression(), 2),
        sk.GradientBoostingRegressor(n_estimators=2, init=LinearRegression()),
    ],
)
def test_other_ensembles_are_refused_by_name(model):
    with pytest.raises(treereel.InputError, match=type(model).__name__):
        facts("scorecard", model.fit(PLAIN, TARGETS["number"]), PLAIN, "number")


@pytest.mark.parametrize(("target", "model"), [MODELS[at] for at in (0, 5, 6)])
def test_votes_are_those_of_the_models_trees(target, model):
    x, _, y, _ = split(PLAIN[["age", "fare"]], target)
    found = facts("forest-vote", model.fit(x, y), PLAIN[["age", "fare"]], target, test_size=0.2)
    row = pd.DataFrame([found["prediction"]["query"]])
    columns = getattr(model, "estimators_features_", [[0, 1]] * 6)
    votes = [
        tree.predict(row.to_numpy()[:, own])[0] for tree, own in zip(model.estimators_, columns, strict=True)
    ]
    assert found["votes"] == (
        pytest.approx(votes) if target == "number" else [model.classes_[int(v)] for v in votes]
    )
    assert [found["prediction"]["value"]] == pytest.approx(model.predict(row).tolist())


@pytest.mark.parametrize(("target", "model"), [MODELS[8], MODELS[11]])
def test_stages_are_the_models_own_with_more_features_than_axes(target, model):
    x, unseen, y, truth = split(PLAIN, target)
    picture = treereel.render("boosting", model=model.fit(x, y), data=PLAIN, target=TARGETS[target])
    staged = list(model.staged_predict(unseen))
    for stage in picture.facts["stages"]:
        own = staged[stage["trees"] - 1]
        metric, values = ("mse", (own - truth) ** 2) if target == "number" else ("accuracy", own == truth)
        assert stage["test"][metric] == pytest.approx(values.mean())
    assert all(sheet.marks for sheet in picture._story.sheets())


def test_a_fitted_staircase_has_its_treads_left_of_their_thresholds():
    model = sk.GradientBoostingRegressor(**FEW).fit(PLAIN[["fare"]], TARGETS["number"])
    story = treereel.render("boosting", model=model, data=PLAIN[["fare"]], target=TARGETS["number"])._story
    panels = story.screenplay(story).panels
    drawn = panels.stairs.height_at(panels.lines[-1], panels.across)
    assert np.isclose(drawn, model.predict(PLAIN[["fare"]])).mean() > 0.97  # hairline treads are merged
