"""Fitted models as people have them. Following the picture must give model.predict for every row."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    KBinsDiscretizer,
    MinMaxScaler,
    Normalizer,
    OneHotEncoder,
    OrdinalEncoder,
    PowerTransformer,
    StandardScaler,
    TargetEncoder,
)
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treereel
from notebook import NUMBERS, WORDS, follow_facts, follow_print, passengers, printed_tree, questions_of

X, FATE, LUCK = passengers()
X_TRAIN, X_TEST, Y_TRAIN, Y_TEST = train_test_split(X, FATE, test_size=0.3, random_state=1, stratify=FATE)
OWN_SPLIT = {"data": X_TRAIN, "target": Y_TRAIN, "test_data": X_TEST, "test_target": Y_TEST}
FULL = X[["Class", "Age", "Fare"]].fillna(30)


def tree(**settings):
    return DecisionTreeClassifier(**{"random_state": 0} | settings)


def prepared(numbers, words, *more):
    return make_column_transformer((make_pipeline(*numbers), NUMBERS), (make_pipeline(*words), WORDS), *more)


def usual():
    fill = SimpleImputer(strategy="most_frequent")
    return prepared([SimpleImputer(strategy="median"), StandardScaler()], [fill, OneHotEncoder()])


def facts(model, visual="tree-diagram", **options):
    return treereel.render(visual, model=model, **options).facts


def assert_follows(model, rows, predicted=None, **options):
    predicted = model.predict(rows).tolist() if predicted is None else list(predicted)
    expected = predicted if isinstance(predicted[0], str) else approx(predicted)
    printed, root = printed_tree(model, **options), facts(model, **options)["tree"]
    records = rows.to_dict("records")
    assert [follow_print(printed, row) for row in records] == expected
    assert [follow_facts(root, row) for row in records] == expected
    return questions_of(printed)


PREPARATIONS = {
    "usual": usual,
    "blanks-kept": lambda: prepared([MinMaxScaler()], [OneHotEncoder(drop="first")]),
    "ordinal": lambda: prepared(["passthrough"], [OrdinalEncoder()], ("passthrough", ["Class"])),
    "indicators": lambda: prepared(
        [SimpleImputer(add_indicator=True), PowerTransformer()],
        [SimpleImputer(strategy="constant"), OneHotEncoder(max_categories=3)],
    ),
    "numbers-as-labels": lambda: prepared(
        [SimpleImputer(strategy="constant", fill_value=-1), FunctionTransformer(np.negative)],
        [OneHotEncoder(sparse_output=False)],
        (OneHotEncoder(sparse_output=False), ["Class"]),
    ),
    "bins": lambda: prepared([SimpleImputer(), KBinsDiscretizer(encode="ordinal")], [OneHotEncoder()]),
    "sparse-and-selected": lambda: make_pipeline(
        make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["Name", *WORDS])), SelectKBest(k=9)
    ),
    "frames-between": lambda: make_pipeline(
        prepared([SimpleImputer()], [OneHotEncoder(sparse_output=False)]), StandardScaler()
    ).set_output(transform="pandas"),
}


@pytest.mark.parametrize("name", PREPARATIONS)
def test_following_the_picture_gives_the_models_prediction(name):
    model = make_pipeline(PREPARATIONS[name](), tree()).fit(X_TRAIN, Y_TRAIN)
    questions = assert_follows(model, X, **OWN_SPLIT)
    assert {question.split()[0] for question in questions} <= set(X.columns)


def test_questions_are_in_the_authors_terms():
    x = pd.DataFrame({"Sex": ["female", "male"] * 8, "Age": np.arange(16) // 2 + 3})
    y = np.where((x.Sex == "female") | (x.Age < 7), "saved", "lost")
    steps = make_column_transformer((StandardScaler(), ["Age"]), (OneHotEncoder(), ["Sex"]))
    model = make_pipeline(steps, tree()).fit(x, y)
    asked = set(questions_of(printed_tree(model, data=x, target=y)))
    assert asked in ({"Sex = female?", "Age ≤ 6.5?"}, {"Sex = male?", "Age ≤ 6.5?"})


def test_a_threshold_under_a_bent_scale_holds_for_new_rows():
    model = make_pipeline(FunctionTransformer(np.log), tree(max_depth=5)).fit(FULL, FATE)
    root, new = facts(model, data=FULL, target=FATE)["tree"], FULL * 1.0137
    assert [follow_facts(root, row) for row in new.to_dict("records")] == model.predict(new).tolist()


def test_an_encoders_own_order_is_kept():
    x = pd.DataFrame({"size": ["small", "medium", "large", "huge"] * 2})
    encoder = OrdinalEncoder(categories=[["small", "medium", "large", "huge"]])
    model = make_pipeline(encoder, tree()).fit(x, ["a", "a", "b", "b"] * 2)
    assert printed_tree(model, data=x, target=["a", "a", "b", "b"] * 2)[0] == "size ≤ medium?"


def test_blanks_filled_from_other_columns_keep_the_columns_units():
    x = X[NUMBERS]
    imputer = KNNImputer().fit(x)
    steps = make_column_transformer((make_pipeline(KNNImputer(), StandardScaler()), NUMBERS))
    model = make_pipeline(steps, tree(max_depth=4)).fit(x, FATE)
    filled = pd.DataFrame(imputer.transform(x), columns=NUMBERS)
    assert_follows(model, filled, model.predict(x), data=x, target=FATE)
    assert any(
        "imputer" in n for n in treereel.render("tree-diagram", model=model, data=x, target=FATE).notices
    )


def test_a_step_that_cannot_be_undone_keeps_its_names():
    model = make_pipeline(StandardScaler(), PCA(2), MinMaxScaler(), tree(max_depth=4)).fit(FULL, FATE)
    components = pd.DataFrame(model[:2].transform(FULL), columns=["pca0", "pca1"])
    assert_follows(model, components, model.predict(FULL), data=FULL, target=FATE)


def test_a_changed_column_never_goes_by_its_old_name():
    model = make_pipeline(Normalizer(), tree(max_depth=2)).fit(FULL, FATE)
    assert facts(model, data=FULL, target=FATE)["data"]["features"][1] == "Age (Normalizer)"


def test_a_search_gives_its_best_model_and_the_notebooks_score():
    grid = {"decisiontreeclassifier__max_depth": [1, 3]}
    search = GridSearchCV(make_pipeline(usual(), tree(class_weight="balanced")), grid, cv=2)
    search.fit(X_TRAIN, Y_TRAIN)
    assert_follows(search, X, **OWN_SPLIT)
    whole = {"data": X, "target": FATE, "test_size": 0.3, "seed": 1, "stratify": True}
    for options in (OWN_SPLIT, whole):
        scores = facts(search, "scorecard", **options)["scores"]
        assert scores["test"]["accuracy"] == approx(accuracy_score(Y_TEST, search.predict(X_TEST)))
        assert scores["train"]["accuracy"] == approx(search.score(X_TRAIN, Y_TRAIN))


def test_a_pipeline_reads_files_polars_frames_and_arrays(tmp_path):
    model = make_pipeline(usual(), tree(max_depth=3)).fit(X, FATE)
    X.assign(Fate=FATE).to_csv(tmp_path / "all.csv", index=False)
    expected = facts(model, data=X, target=FATE)["tree"]
    assert facts(model, data=tmp_path / "all.csv", target="Fate")["tree"] == expected
    scaled = make_pipeline(StandardScaler(), tree(max_depth=3)).fit(FULL, FATE)
    expected = facts(scaled, data=FULL, target=FATE)["tree"]
    for data in (pl.DataFrame(FULL.to_dict("list")), FULL.to_numpy()):
        assert facts(scaled, data=data, target=FATE.tolist())["tree"] == expected


@pytest.mark.parametrize("settings", [{}, {"drop_first": True}, {"dummy_na": True, "dtype": int}])
def test_dummy_columns_read_as_the_column_they_came_from(settings):
    raw = X.drop(columns="Name").rename(columns={"Port": "home_port"}).assign(is_crew=X.Class == 3)
    raw = raw if settings.get("dummy_na") else raw.fillna({"home_port": "S"})
    dummies = pd.get_dummies(raw, **settings)
    model = tree().fit(dummies, FATE)
    questions = assert_follows(model, raw, model.predict(dummies), data=dummies, target=FATE)
    assert {"Sex = female?", "Sex = male?"} & set(questions)
    assert "home_port = S?" in questions


@pytest.mark.parametrize("criterion", ["absolute_error", "poisson"])
@pytest.mark.parametrize("weight", [None, FULL.Class])
def test_other_criteria(criterion, weight):
    y = LUCK.abs()
    model = DecisionTreeRegressor(criterion=criterion, max_depth=3, random_state=0).fit(FULL, y, weight)
    assert_follows(model, FULL, data=FULL, target=y, weight=weight)
    assert facts(model, data=FULL, target=y, weight=weight)["tree"]["impurity"] == approx(
        model.tree_.impurity[0]
    )
    caption = facts(model, "prediction-path", data=FULL, target=y, weight=weight)["steps"][-1]["caption"]
    assert ("median" in caption) == (criterion == "absolute_error")


def test_sample_and_class_weights():
    model = tree(max_depth=3, class_weight={"saved": 3}).fit(FULL, FATE, FULL.Fare)
    assert_follows(model, FULL, data=FULL, target=FATE, weight=FULL.Fare)
    root = facts(model, data=FULL, target=FATE, weight="Fare")["tree"]
    assert (root["rows"], root["weight"]) == approx((300, model.tree_.weighted_n_node_samples[0]))
    with pytest.raises(treereel.InputError, match="sample_weight as weight"):
        facts(model, data=FULL, target=FATE)


@pytest.mark.parametrize(
    "settings",
    [{}, {"max_samples": 0.5}, {"class_weight": "balanced"}, {"class_weight": "balanced_subsample"}],
)
def test_one_tree_of_a_forest(settings):
    forest = RandomForestClassifier(2, max_depth=4, random_state=0, **settings).fit(FULL, FATE)
    member = forest.estimators_[1]
    predicted = forest.classes_[member.predict(FULL.to_numpy()).astype(int)]
    assert_follows(member, FULL, predicted, data=FULL, target=FATE)
    assert facts(member, data=FULL, target=FATE)["tree"]["rows"] == member.tree_.n_node_samples[0] < 300


def test_a_model_is_never_tested_on_a_split_that_is_not_its_own():
    model = tree(max_depth=3).fit(FULL, FATE)
    with pytest.raises(treereel.InputError, match="test_data"):
        facts(model, "scorecard", data=FULL, target=FATE)
    model = make_pipeline(usual(), tree()).fit(X_TRAIN, Y_TRAIN)
    with pytest.raises(treereel.InputError, match=r"train_test_split\(test_size=0.3, random_state=1\)"):
        facts(model, "scorecard", data=X, target=FATE, test_size=0.3, seed=1)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (make_pipeline(StandardScaler(), LogisticRegression()), "A LogisticRegression is not"),
        (GridSearchCV(RandomForestClassifier(2), {}, cv=2), r"RandomForestClassifier.*member=1"),
        (GradientBoostingClassifier(n_estimators=2), "GradientBoostingClassifier"),
        (TransformedTargetRegressor(DecisionTreeRegressor()), "TransformedTargetRegressor"),
        (GridSearchCV(tree(), {}, cv=2, refit=False), "refit=False"),
        (tree(monotonic_cst=[1, 0, 0]), "monotonic_cst"),
    ],
)
def test_what_cannot_be_drawn_is_refused_by_its_real_name(model, message):
    y = (FATE == "saved").astype(int)
    with pytest.raises(treereel.InputError, match=message):
        facts(model.fit(FULL, y), data=FULL, target=y)


def test_an_encoder_that_cross_fits_is_named():
    model = make_pipeline(make_column_transformer((TargetEncoder(), WORDS)), tree()).fit(X, FATE)
    with pytest.raises(treereel.InputError, match="TargetEncoder"):
        facts(model, data=X, target=FATE)


def test_the_authors_own_step_is_followed_as_far_as_it_can_be():
    def add_columns(rows):
        title = rows.Name.map(lambda name: "Dr" if name.endswith(" 7") else "Mr" if name[-1] < "5" else "Ms")
        return rows.assign(Title=title, Spent=rows.Fare * rows.Class)

    steps = make_column_transformer((StandardScaler(), ["Spent", "Fare"]), (OneHotEncoder(), ["Title"]))
    model = make_pipeline(FunctionTransformer(add_columns), steps, tree()).fit(X, FATE)
    questions = assert_follows(model, add_columns(X), model.predict(X), data=X, target=FATE)
    assert {question.split()[0] for question in questions} == {"Spent", "Fare", "Title"}


@pytest.mark.parametrize("model", [make_pipeline(StandardScaler(), tree()), GridSearchCV(tree(), {})])
def test_an_unfitted_model_is_refused(model):
    with pytest.raises(treereel.InputError, match="not been fitted"):
        facts(model, data=FULL, target=FATE)


def test_a_frequent_value_keeps_its_column_beside_many_infrequent_ones():
    cabins = pd.DataFrame({"Cabin": ["B5"] * 20 + [f"C{number}" for number in range(60)] + ["D1"] * 20})
    model = make_pipeline(OneHotEncoder(min_frequency=5), DecisionTreeClassifier())
    y = np.where(cabins.Cabin == "B5", "lived", "died")
    picture = treereel.render("tree-diagram", model=model.fit(cabins, y), data=cabins, target=y)
    assert "Cabin = B5?" in picture.facts["alt"].replace("\u00a0", " ")
