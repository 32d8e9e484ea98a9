"""Curves, bars, tables and matrices of scores have the values that the raw table gives."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from chart_checks import check_curve, check_dots
from charts import charts
from keys import entry, readings, table, tiles
from ordinary import CLASSES, NUMBERS
from printed import class_named, mentions, numbers, shows
from shapes import bounds, holds, level_lines, middle, outside, runs, shapes
from shown import Shown, cases
from treereel.graphics.marks import labels, within
from trees import check_tree

matrix = cases("scorecard", CLASSES)
scatter = cases("scorecard", NUMBERS)
importance = cases("feature-importance", ["passengers", "fungi", "cars", "gems"])
validation = cases(
    "validation-curve",
    [],
    ("birds", {"folds": "none"}),
    ("passengers", {"depths": "0-3", "folds": 2}),
    ("meals", {"depths": "1-5", "folds": 2}),
)


def test_the_confusion_matrix_counts_actual_down_and_predicted_across(matrix):
    marks, test = matrix.marks(), matrix.test
    predicted = matrix.tree.predict(test)
    heading, *down = labels(within(marks, "class-names"))
    top, *texts = labels(within(marks, "matrix"))
    across, cells = texts[: len(down)], texts[len(down) :]
    assert (heading.text, top.text, len(cells)) == ("Actual", "Predicted", len(test.classes) ** 2)
    for cell in cells:
        actual = class_named(min(down, key=lambda name: abs(name.y - cell.y)).text, test)
        guess = class_named(min(across, key=lambda name: abs(name.x - cell.x)).text, test)
        assert shows(cell.text, np.sum((test.y == actual) & (predicted == guess)))
    assert shows(readings(marks)["Test accuracy"], metrics.accuracy_score(test.y, predicted))
    assert shows(readings(marks)["Training accuracy"], matrix.tree.score(matrix.train))
    assert mentions(matrix.story.caption, np.sum(predicted == test.y), len(test))


def test_each_classs_scores_are_scikit_learns(matrix):
    marks, test = matrix.marks(), matrix.test
    report = metrics.classification_report(test.y, matrix.tree.predict(test), output_dict=True)
    header, *lines = table(within(marks, "class-names") + within(marks, "table"))
    assert header == ["Actual", "Precision", "Recall", "F1", "Rows"]
    assert len(lines) == len(test.classes) + 2
    for name, *values in lines:
        key = {"Average": "macro avg", "Weighted": "weighted avg"}.get(name) or f"{class_named(name, test)}.0"
        assert shows(" ".join(values), *report[key].values())


def test_each_test_row_is_at_its_actual_and_predicted_value(scatter):
    marks, test = scatter.marks(), scatter.test
    predicted, (chart,) = scatter.tree.predict(test), charts(marks)
    assert (chart.x.title.split(":")[0], chart.y.title.split(":")[0]) == ("Actual", "Predicted")
    both = test.with_column("predicted", predicted)
    check_dots(marks, chart, both, both, [test.target, "predicted"])
    scores = {
        "Test R²": metrics.r2_score(test.y, predicted),
        "Training R²": scatter.tree.score(scatter.train),
        "Gap": scatter.tree.score(scatter.train) - scatter.tree.score(test),
        "Test MAE": metrics.mean_absolute_error(test.y, predicted),
        "Test RMSE": metrics.root_mean_squared_error(test.y, predicted),
    }
    assert readings(marks).keys() == scores.keys()
    assert all(shows(text, scores[name]) for name, text in readings(marks).items())


def _bars(shown, chart):
    """For each feature that is asked about: its bar's ends, its number, and the dots along it."""
    marks = shown.marks()
    names = [
        label for label in labels(outside(marks, "bars", "title", "caption")) if label.text in shown.features
    ]
    found = {}
    for bar in (shape for shape in shapes(outside(chart.marks("bars"), "dots")) if shape.fill):
        left, top, right, bottom = bounds(bar.curves)
        (name,) = [label.text for label in names if top < label.y < bottom]
        beside = [
            label for label in labels(within(marks, "bars")) if top < label.y < bottom and label.x > left
        ]
        trials = [dot.x for dot in chart.dots if top < dot.y < bottom]
        found[name] = np.array([left, right]), min(beside, key=lambda label: label.x).text, np.sort(trials)
    assert found.keys() == {node.split.feature for node in shown.tree.nodes if node.children}
    return found


def test_a_features_bar_is_its_share_of_the_impurity_removed(importance):
    removed = dict.fromkeys(importance.features, 0)
    for node in (node for node in importance.tree.nodes if node.children):
        removed[node.split.feature] += node.split.gain * len(node.rows)
    chart = charts(importance.marks())[0]
    for name, (ends, text, _) in _bars(importance, chart).items():
        share = removed[name] / sum(removed.values())
        assert chart.x.puts([0, share], ends)
        assert shows(text, share)


def test_a_features_dots_are_the_scores_lost_by_shuffling_it(importance):
    tree, test, chart = importance.tree, importance.test, charts(importance.marks())[1]
    random = np.random.RandomState(importance.visual.seed)
    orders = [random.permutation(len(test)) for _ in range(10)]
    for name, (ends, text, trials) in _bars(importance, chart).items():
        lost = [tree.score(test) - tree.score(test.with_column(name, test[name][order])) for order in orders]
        lost = np.sort(lost) * (100 if test.classes else 1)
        assert chart.x.puts(lost, trials)
        assert chart.x.puts(sorted([0, lost.mean()]), ends)
        assert shows(text, lost.mean())


def _unseen_name(shown):
    return "Cross-validation" if shown.facts["folds"] else "Test"


def _check_curves(shown, chart, settings, train, unseen):
    """Returns the starred setting."""
    marks = shown.marks()
    for name, values in (
        ("Training", train),
        (_unseen_name(shown), unseen),
    ):
        check_curve(chart, entry(marks, name, but=f"{name} rows")[1], settings, values)
    (_, star) = shapes(chart.marks("star"))
    return settings[int(_slots(chart, settings, star.curves[:, 0, 0].mean()))]


def _slots(chart, settings, places):
    return (places - chart.left) / (chart.right - chart.left) * len(settings)


def _check_zones(shown, chart, depths, train, unseen):
    """A band's name must be true of the errors at every depth under it."""
    best = int(np.argmin(unseen))
    named = {"Too simple": [], "Overfitting": []}
    for label in labels(chart.marks("zone")):
        (band,) = [
            box for zone in shapes(chart.marks("zone")) if holds(box := bounds(zone.curves), *label[1:3])
        ]
        for at in range(*_slots(chart, depths, band[[0, 2]]).round().astype(int)):
            assert unseen[at] > unseen[best]
            assert (train[at] < train[best]) == (label.text == "Overfitting")
            named[label.text].append(depths[at])
    assert named == {
        "Too simple": shown.facts["underfit_depths"],
        "Overfitting": shown.facts["overfit_depths"],
    }


def test_the_validation_curves_are_each_depths_scores(validation):
    marks, depths = validation.marks(), validation.visual.depths
    whole, (chart,) = validation.grow(max_depth=depths[-1]), charts(marks)
    trees, (rows, losses) = [whole.cut(depth) for depth in depths], validation.unseen_by_depth(depths)
    train, unseen = [tree.score(validation.train) for tree in trees], rows.score(losses.mean(axis=(1, 2)))
    assert _check_curves(validation, chart, depths, train, unseen) == validation.facts["best_depth"]
    _check_zones(validation, chart, depths, 1 - np.array(train), 1 - unseen)
    lines = table(within(marks, "table"))[1:]
    assert len(lines) == (len(depths) if len(depths) <= 8 else 0)
    for at, line in enumerate(lines):
        scores = train[at], unseen[at], train[at] - unseen[at]
        assert shows(" ".join(line), depths[at], len(trees[at].leaves), *scores)


@pytest.mark.parametrize("folds", ["none", 2])
def test_the_linear_models_levels_are_scikit_learns(folds):
    features = ["total_bill", "size"]
    shown = Shown("validation-curve", "meals", feature=features, depths="1-3", table="models", folds=folds)
    marks, train = shown.marks(), shown.train
    (chart,), lines = charts(marks), {name: " ".join(rest) for name, *rest in table(within(marks, "table"))}
    ridge = make_pipeline(StandardScaler(), PolynomialFeatures(2), Ridge())
    for name, model in (("Linear regression", LinearRegression()), ("Degree-2 ridge", ridge)):

        def predictions(learning, rows, model=model):
            return [model.fit(learning.matrix(features), learning.y).predict(rows.matrix(features))]

        rows, losses = shown.unseen(predictions)
        score, (text, colour) = rows.score(losses.mean()), entry(marks, name)
        assert shows(text.removeprefix(name), score)
        level = [shape for shape in chart.marks("levels") if shape.stroke == colour]
        assert chart.y.puts([score], level_lines(level)[:, 2])
        on_train = metrics.r2_score(train.y, *predictions(train, train))
        assert shows(lines[name], on_train, score, np.sqrt(losses).mean(), np.sqrt(losses.mean()))


@pytest.mark.parametrize(
    ("name", "table", "options"),
    [
        ("overfitting", "passengers", {"folds": "none"}),
        ("overfitting", "meals", {"folds": 2}),
        ("staircase", "cars", {}),
    ],
)
def test_the_error_curves_are_each_depths_errors(name, table, options):
    shown, depths = Shown(name, table, depths="0-5", **options), range(6)
    marks, whole = shown.marks(), shown.grow(max_depth=5)
    chart, losses = charts(marks)[1], shown.unseen_by_depth(depths)[1]
    train, unseen = [whole.cut(depth).error(shown.train) for depth in depths], losses.mean(axis=(1, 2))
    assert _check_curves(shown, chart, depths, train, unseen) == shown.facts["best_depth"]
    if name == "overfitting":
        _check_zones(shown, chart, depths, train, unseen)
    if shown.facts["folds"]:
        noise = losses.std(axis=(1, 2)) / np.sqrt(losses.shape[2] - 1)
        edge = chart.marks("uncertainty")[0].curves[:, 0, 1]
        assert chart.y.puts([*(unseen + noise), *(unseen - noise)[::-1]], edge)
    at = int(readings(marks)["Depth"])
    assert shows(entry(marks, "Training", but="Training rows")[0], train[at])
    assert shows(entry(marks, _unseen_name(shown), but="Test rows")[0], unseen[at])
    (cursor,) = chart.marks("cursor")
    assert middle(cursor.curves)[0] == pytest.approx(chart.x.ticks[str(at)])


@pytest.mark.parametrize(("table", "folds"), [("birds", "none"), ("cars", "none"), ("cars", 2)])
def test_the_pruning_curves_are_each_prices_errors(table, folds):
    shown = Shown("pruning", table, max_depth=4, folds=folds)
    prices = [stage["alpha"] for stage in shown.facts["stages"]]
    for step in shown.steps("fold-"):  # with folds, the video passes one price without stopping
        printed = numbers(readings(shown.marks(step))["Leaf price α"])
        assert printed[0] == pytest.approx(prices[int(step.removeprefix("fold-"))])
    trees = [shown.tree.pruned(price) for price in prices]
    sizes, unseen = [len(tree.leaves) for tree in trees], [tree.error(shown.test) for tree in trees]
    if shown.facts["folds"]:  # the ends need no choice of a price for the folds' own trees
        ends = shown.unseen_by_depth([0, 4])[1].mean(axis=(1, 2))
        unseen = [ends[1], *(stage["cv"]["error"] for stage in shown.facts["stages"][1:-1]), ends[0]]
    train = [tree.error(shown.train) for tree in trees]
    starred = _check_curves(shown, charts(shown.marks())[-1], sizes, train, unseen)
    assert shows(readings(shown.marks())["Leaves"], starred)


def test_stopping_rules_as_diagrams_have_their_validation_scores():
    limits = {"max_depth": 2, "min_samples_split": 60, "min_samples_leaf": 25}
    shown = Shown("stopping-rules", "fungi", view="tree", folds=2, **limits)
    rules, marks = [{}, *({name: limit} for name, limit in limits.items())], shown.marks()
    rows, losses = shown.unseen(
        lambda learning, rows: [shown.grow(learning, **r).predict(rows) for r in rules]
    )
    scores = [text for name, text, _ in tiles(marks) if name != "Leaves"]
    assert shows(" ".join(scores), *rows.score(losses.mean(axis=(1, 2))))
    for diagram, rule in zip(runs(marks, "tree"), rules, strict=True):
        check_tree(within(marks, "legend") + diagram, shown.grow(**rule))
