"""Weights, the author's own split and scikit-learn's spellings, from the options to the facts."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import treereel
from treereel.cli.commands import run

RANDOM = np.random.RandomState(3)
X = pd.DataFrame(RANDOM.rand(240, 2).round(4), columns=["a", "b"])
# Shown as apple, Banana, class 2, class 10; scikit-learn sorts them otherwise.
KINDS = np.array(["apple", "Banana", "class 2", "class 10"])
Y = pd.Series(KINDS[np.digitize(X.a + X.b / 2 + RANDOM.randn(240) / 5, [0.7, 1, 1.2])], name="kind")
W = pd.Series(RANDOM.randint(1, 40, 240) / 10, name="w")
TABLE = X.assign(w=W, kind=Y)


def scorecard(**options):
    return treereel.render("scorecard", **{"data": TABLE.drop(columns="w"), "target": "kind"} | options).facts


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_scorecard_agrees_with_the_notebook(weighted, class_weight):
    train, test = train_test_split(TABLE, test_size=0.25, random_state=7, stratify=Y)
    settings = {
        "max_depth": 3,
        "criterion": "log_loss",
        "min_samples_leaf": 0.13,
        "class_weight": class_weight,
    }
    model = DecisionTreeClassifier(**settings).fit(
        train[["a", "b"]], train.kind, train.w if weighted else None
    )
    assert (np.diff(np.sort(model.tree_.value[:, 0])[model.apply(X)])[:, -1] > 0).all()  # no leaf is a tie
    accuracy = model.score(test[["a", "b"]], test.kind, test.w if weighted else None)
    options = settings | ({"weight": "w"} if weighted else {"feature": ["a", "b"]})
    for rows in (
        {"data": TABLE, "test_size": 0.25, "seed": 7, "stratify": True},
        {"data": train, "test_data": test},
    ):
        facts = scorecard(**options, **rows)
        assert facts["scores"]["test"]["accuracy"] == approx(accuracy)
        assert facts["data"]["features"] == ["a", "b"]
        assert facts["tree"].get("weight", 180) == approx(model.tree_.weighted_n_node_samples[0])
        assert ("weight" in facts["tree"]) == bool(weighted or class_weight)
        matrix = metrics.confusion_matrix(
            test.kind,
            model.predict(test[["a", "b"]]),
            labels=KINDS,
            sample_weight=test.w if weighted else None,
        )
        assert np.array(facts["confusion"]) == approx(matrix)


def test_sample_flow_scores_by_weight_as_the_scorecard_does():
    options = {"data": X, "target": Y, "weight": W}
    flow = treereel.render("sample-flow", **options).facts
    assert flow["test"]["accuracy"] == approx(scorecard(**options)["scores"]["test"]["accuracy"])
    assert flow["test"]["accuracy"] != approx(flow["test"]["right"] / flow["test"]["rows"])


def test_test_rows_from_a_file_are_coded_as_the_training_rows(tmp_path):
    train, test, out = (tmp_path / name for name in ("train.csv", "test.csv", "out.json"))
    train.write_text("seats,sold\n" + "2,no\n4,yes\nmore,yes\n" * 2, "utf-8")
    test.write_text("sold,seats\nyes,4\nno,2\nmaybe,6\n", "utf-8")
    arguments = ["--data", train, "--target", "sold", "--test-data", test, "-o", out]
    assert not run(["scorecard", *map(str, arguments)])
    facts = json.loads(out.read_text("utf-8"))
    assert facts["data"]["classes"] == ["no", "yes", "maybe"]
    assert facts["confusion"] == [[1, 0, 0], [0, 1, 0], [0, 1, 0]]


def test_rows_that_weigh_nothing_are_left_out_after_the_split():
    weights = np.where(np.arange(240) % 3, 1.5, 0)
    train, test = train_test_split(weights, test_size=0.2, random_state=42)
    rows = scorecard(weight=weights)["data"]
    assert (rows["train_rows"], rows["test_rows"]) == (np.count_nonzero(train), np.count_nonzero(test))


def test_stopping_rules_shows_a_share_as_rows():
    facts = treereel.render("stopping-rules", data=X, target=Y, min_samples_leaf=0.1, test_size=0.25).facts
    assert {fit["rule"]: fit["limit"] for fit in facts["fits"]}["min_samples_leaf"] == 18


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weight": "kind"}, "needs numbers"),
        ({"weight": "mass"}, "no column for --weight 'mass'"),
        ({"weight": [1, 2]}, "each of the 240 rows"),
        ({"weight": W.mask(W.index == 4)}, "row 5: The weight is blank"),
        ({"weight": -W}, "row 1: The weight is -"),
        ({"weight": 0 * W}, "Every weight is 0"),
        ({"target": "a", "class_weight": "balanced"}, "needs classes"),
        ({"target": "a", "stratify": True}, "read as numbers"),
        ({"stratify": True, "test_size": 0}, "--test-size above 0"),
        ({"stratify": True, "test_size": 0.01}, "each of 4 classes"),
        ({"test_data": TABLE, "test_size": 0.5}, "leave out --test-size"),
        ({"test_data": TABLE.drop(columns="b")}, "no column 'b'"),
        ({"test_data": TABLE.assign(b="high")}, "text such as 'high' in the test rows"),
        ({"data": X, "target": Y, "test_data": X}, "test_target"),
        ({"min_samples_leaf": 1.5}, "share between 0 and 1"),
        ({"order": "a=1,2"}, "holds numbers"),
        ({"order": "kind=apple,Banana"}, "leaves out 'class 2', 'class 10'"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(treereel.InputError, match=message):
        scorecard(**options)
