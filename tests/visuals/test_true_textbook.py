"""Weighted, subset, many-way and fitted trees, read back: the printed questions are put to the raw rows."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, OrdinalEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import treereel
from ordinary import TABLES
from pictures import story_of
from printed import COMPARISONS, mentions, numbers, shows, text_of
from reference import impurity_of_counts
from shapes import shapes, width
from trees import read_tree

SIZES = ["small", "medium", "large", "huge"]
RANDOM = np.random.RandomState(0)
SHOPS = pd.DataFrame(
    {
        "town": RANDOM.choice(list("ABCDE"), 120),
        "size": RANDOM.choice(SIZES, 120),
        "age": RANDOM.randint(1, 60, 120),
    }
)
SALES = (
    20 * SHOPS.town.isin(["A", "D"])
    + 12 * SHOPS["size"].isin(SIZES[2:])
    + SHOPS.age / 8
    + 3 * RANDOM.randn(120)
).round(1)
BUSY = pd.Series(np.where(SALES > 22, "busy", "quiet"))
WEIGHTS = pd.Series(RANDOM.rand(120) * 3 + 0.2)


def taking(question, answer, rows):
    """Which of the rows take the branch with this answer."""
    name, sign, value = re.fullmatch(r"(.+?)(?: ([≤>≥=]|in|is) (.+))?\?", question).groups()
    cells, (word, _, blanks_too) = rows[name], answer.partition(" or ")
    if sign == "is":
        return cells.isna() == (word == "Yes")
    if sign is None:
        return cells == word
    if cells.dtype.kind in "if":
        yes = COMPARISONS[sign](cells, float(*numbers(value)))
    elif sign in ("=", "in"):
        yes = cells.isin(value.split(", "))
    else:
        yes = COMPARISONS[sign](cells.map(SIZES.index), SIZES.index(value))
    return (yes == (word == "Yes")).where(cells.notna(), bool(blanks_too)).astype(bool)


def cards(marks, rows):
    """Each card with the rows that the printed answers send to it."""
    found = [(read_tree(marks), rows)]
    for card, here in found:
        sides = [taking(card.question, child.answer, here) for child in card.children]
        assert not sides or (sum(sides) == 1).all(), f"'{card.question}' loses or repeats rows"
        found += [(child, here[side]) for child, side in zip(card.children, sides, strict=True)]
    return found


def diagram(**options):
    return story_of("tree-diagram", size="3840x1800", **options).sheets()[0].marks


def check_classes(card, y, weights):
    totals = weights.groupby(y).sum().reindex(["busy", "quiet"], fill_value=0)
    (counts,), (gini,) = ([note for note in card.notes if sign in note] for sign in (" : ", "Gini"))
    assert numbers(counts) == pytest.approx(totals.tolist(), abs=0.1)
    assert shows(gini, impurity_of_counts(totals.to_numpy(), "gini"))
    bar = np.array([width(part) for part in shapes(card.marks, "mix-bar")])
    assert bar / bar.sum() == pytest.approx((totals[totals > 0] / totals.sum()).tolist())
    assert card.children or text_of(card.marks, "prediction") == totals.idxmax()


def check_numbers(card, y, weights):
    mean = np.average(y, weights=weights)
    (error,) = (note for note in card.notes if note.startswith("MSE"))
    assert shows(error, np.average((y - mean) ** 2, weights=weights))
    assert mentions(text_of(card.marks), mean)


@pytest.mark.parametrize(
    ("target", "weighing"),
    [(BUSY, "rows"), (BUSY, "classes"), (BUSY, None), (SALES, "rows"), (SALES, None)],
    ids=["weights", "balanced", "classes", "weighted numbers", "numbers"],
)
@pytest.mark.parametrize(
    ("options", "asks"),
    [
        ({"categories": "subsets", "max_depth": 2}, "town in A, D?"),
        ({"categories": "each", "max_depth": 1}, "town?"),
        ({"order": "size=" + ",".join(SIZES), "feature": ["size", "age"], "max_depth": 2}, "size ≤ medium?"),
    ],
    ids=["subsets", "each", "ordered"],
)
def test_every_card_describes_the_rows_that_its_answers_lead_to(options, asks, target, weighing):
    weights = pd.Series(np.ones(len(target)))
    if weighing == "rows":
        weights, options = WEIGHTS, options | {"weight": WEIGHTS}
    elif weighing == "classes":
        weights = len(target) / 2 / target.map(target.value_counts())
        options = options | {"class_weight": "balanced"}
    found = cards(diagram(data=SHOPS, target=target, **options), SHOPS)
    assert found[0][0].question == asks
    for card, rows in found:
        y, own = target[rows.index], weights[rows.index]
        assert shows(next(note for note in card.notes if "row" in note), len(rows))
        printed = [numbers(note)[0] for note in card.notes if note.startswith("weight")]
        assert printed == pytest.approx([own.sum()] * bool(weighing), abs=0.1)
        (check_classes if target is BUSY else check_numbers)(card, y, own)


@pytest.mark.parametrize(
    "encoder", [OneHotEncoder(drop="first"), OneHotEncoder(min_frequency=40), OrdinalEncoder()], ids=str
)
def test_following_a_pipelines_picture_gives_its_prediction(encoder):
    rows = pd.DataFrame(TABLES["passengers"])[["Sex", "Embarked", "Age", "Fare"]]
    y = np.where(TABLES["passengers"]["Survived"], "Lived", "died")
    bent = make_pipeline(SimpleImputer(add_indicator=True), FunctionTransformer(np.log1p), StandardScaler())
    filled = make_pipeline(SimpleImputer(strategy="most_frequent"), encoder)
    prepare = make_column_transformer((filled, ["Sex", "Embarked"]), (bent, ["Age", "Fare"]))
    tree = DecisionTreeClassifier(max_depth=3, class_weight="balanced", random_state=0)
    model = make_pipeline(prepare, tree).fit(rows, y)
    for card, here in cards(diagram(model=model, data=rows, target=y), rows):
        assert card.children or set(model.predict(here)) == {text_of(card.marks, "prediction")}


@pytest.mark.parametrize(("name", "step"), [("table-tour", "guess"), ("recap", "score")])
def test_the_guess_to_beat_is_the_commonest_class_whatever_the_class_weights(name, step):
    def caption(**options):
        steps = treereel.render(name, data=SHOPS, target=BUSY, **options).facts["steps"]
        return next(one["caption"] for one in steps if one["id"] == step)

    plain, balanced = caption(), caption(class_weight="balanced")
    assert numbers(balanced)[-1] == numbers(plain)[-1] > 0.5
    assert "by weight" not in balanced
    assert "by weight" in caption(weight=WEIGHTS)
