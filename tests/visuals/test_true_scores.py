"""Curves, bars, tables and matrices of scores have the values that the raw table gives."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from chart_checks import check_curve, check_dots
from charts import charts
from keys import entry, readings, table
from ordinary import CLASSES, NUMBERS
from printed import class_named, mentions, numbers, shows
from shapes import bounds, level_lines, middle, outside, shapes
from shown import Shown, cases
from treereel.graphics.marks import labels, within

matrix = cases("scorecard", CLASSES)
scatter = cases("scorecard", NUMBERS)
importance = cases("feature-importance", ["passengers", "fungi", "cars", "gems"])
validation = cases(
    "validation-curve", ["birds"], ("passengers", {"depths": "1-6"}), ("meals", {"depths": "1-5"})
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
    tiles = readings(marks)
    assert shows(tiles["Test accuracy"], metrics.accuracy_score(test.y, predicted))
    assert shows(tiles["Training accuracy"], matrix.tree.score(matrix.train))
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


def _check_curves(marks, chart, shown, settings, trees, measure):
    for name, rows in (("Training", shown.train), ("Test", shown.test)):
        colour = entry(marks, name, but=f"{name} rows")[1]
        check_curve(chart, colour, settings, [measure(tree, rows) for tree in trees])
    (_, star) = shapes(chart.marks("star"))
    return round((star.curves[:, 0, 0].mean() - chart.left) / (chart.right - chart.left) * len(trees) - 0.5)


def test_the_validation_curves_are_each_depths_scores(validation):
    marks, depths = validation.marks(), validation.visual.depths
    whole = validation.grow(max_depth=depths[-1])
    trees = [whole.cut(depth) for depth in depths]
    starred = _check_curves(marks, *charts(marks), validation, depths, trees, type(whole).score)
    assert depths[starred] == validation.facts["best_depth"]
    lines = table(within(marks, "table"))[1:]
    assert len(lines) == (len(depths) if len(depths) <= 8 else 0)
    for line, depth, tree in zip(lines, depths, trees, strict=False):
        train, test = tree.score(validation.train), tree.score(validation.test)
        assert shows(" ".join(line), depth, len(tree.leaves), train, test, train - test)


def test_the_linear_models_levels_are_scikit_learns():
    shown = Shown("validation-curve", "meals", feature=["total_bill", "size"], depths="1-3", table="models")
    marks, (train, test) = shown.marks(), (rows.matrix(shown.features) for rows in (shown.train, shown.test))
    (chart,), lines = charts(marks), {name: " ".join(rest) for name, *rest in table(within(marks, "table"))}
    ridge = make_pipeline(StandardScaler(), PolynomialFeatures(2), Ridge())
    for name, model in (("Linear regression", LinearRegression()), ("Degree-2 ridge", ridge)):
        model.fit(train, shown.train.y)
        score, misses = model.score(test, shown.test.y), model.predict(test) - shown.test.y
        text, colour = entry(marks, name)
        assert shows(text.removeprefix(name), score)
        level = [shape for shape in chart.marks("levels") if shape.stroke == colour]
        assert chart.y.puts([score], level_lines(level)[:, 2])
        sizes = np.abs(misses).mean(), np.sqrt(np.mean(misses**2))
        assert shows(lines[name], model.score(train, shown.train.y), score, *sizes)


@pytest.mark.parametrize(
    ("name", "table"), [("overfitting", "passengers"), ("overfitting", "meals"), ("staircase", "cars")]
)
def test_the_error_curves_are_each_depths_errors(name, table):
    shown = Shown(name, table, depths="1-6")
    marks, whole, depths = shown.marks(), shown.grow(max_depth=6), range(1, 7)
    trees, chart = [whole.cut(depth) for depth in depths], charts(marks)[1]
    assert (
        depths[_check_curves(marks, chart, shown, depths, trees, type(whole).error)]
        == shown.facts["best_depth"]
    )
    (cursor,) = chart.marks("cursor")
    assert middle(cursor.curves)[0] == pytest.approx(chart.x.ticks[readings(marks)["Depth"]])


@pytest.mark.parametrize("table", ["birds", "cars"])
def test_the_pruning_curves_are_each_prices_errors(table):
    shown = Shown("pruning", table, max_depth=4)
    prices = [
        numbers(readings(shown.marks(step))["Leaf price α"])[0] for step in ["grow", *shown.steps("fold")]
    ]
    trees, marks = list(map(shown.tree.pruned, prices)), shown.marks()
    sizes = [len(tree.leaves) for tree in trees]
    starred = _check_curves(marks, charts(marks)[1], shown, sizes, trees, type(shown.tree).error)
    assert shows(readings(marks)["Leaves"], sizes[starred])
