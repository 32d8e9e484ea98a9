"""Along one feature, each dot is at its row's values and each tread at the tree's prediction."""

import re

import numpy as np
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline

from chart_checks import check_curve, check_dots, check_staircase, check_stairs, check_sticks
from charts import charts
from keys import entry, headings, readings
from ordinary import NUMBERS
from printed import mentions, numbers, shows, text_of
from shapes import dots, level_lines
from shown import Shown, cases

climb = cases(
    "staircase",
    NUMBERS,
    ("cars", {"feature": "horsepower", "depths": "0-3"}),
    ("gems", {"feature": "y", "depths": "0-3"}),
    ("gems", {"feature": "cut", "depths": "0-2"}),
)
grid = cases("staircase-grid", ["meals"], ("cars", {"feature": "cylinders", "depths": "1,2"}))
forest = cases("forest-smoothing", [], *((name, {"trees": 5, "max_depth": 3}) for name in ("cars", "meals")))
rivals = cases("tree-vs-line", NUMBERS, ("cars", {"feature": "horsepower"}))


def test_the_staircase_is_the_tree_of_the_depth_beside_it(climb):
    whole = climb.grow(max_depth=climb.visual.depths[-1])
    steps = list(climb.captions)
    for step in {*steps[:2], *steps[-2:]}:
        marks = climb.marks(step)
        tiles = readings(marks)
        tree = whole.cut(*numbers(tiles["Depth"]))
        check_staircase(marks, charts(marks)[0], climb, tree)
        check_sticks(charts(marks)[0])
        assert shows(tiles["Steps"], len(tree.leaves))
        assert shows(entry(marks, "Training ", but="Training rows")[0], tree.error(climb.train))
    marks = climb.marks()
    chart, columns = charts(marks)[0], [*climb.features, climb.table.target]
    check_dots(marks, chart, climb.table, climb.test, columns, dots=dots(chart.marks("test-rows")))
    assert mentions(climb.captions["rows"], climb.train.y.mean())


def test_a_new_row_is_read_off_at_its_step():
    shown = Shown("staircase-grid", "cars", query="weight=3000", depths="1,3")
    for chart, depth in zip(charts(shown.marks()), (1, 3), strict=True):
        (value,) = shown.grow(max_depth=depth).predict(shown.new_row)
        x, y = chart.marks("new-row")[0].curves[0, 3]
        assert chart.x.puts([3000], x)
        assert chart.y.puts([value], y)
        assert shows(text_of(chart.marks("new-row")), value)


def test_each_panel_is_the_tree_of_the_depth_in_its_heading(grid):
    marks, whole = grid.marks(), grid.grow(max_depth=grid.visual.depths[-1])
    for chart, depth in zip(charts(marks), grid.visual.depths, strict=True):
        tree = whole.cut(depth)
        check_staircase(marks, chart, grid, tree)
        assert shows(" ".join(headings(marks, chart)), depth, len(tree.leaves), tree.error(grid.train))


@pytest.mark.parametrize("name", ["cars", "meals"])
def test_each_stopping_rules_staircase_is_the_tree_with_its_printed_limit(name):
    shown = Shown("stopping-rules", name, folds="none")
    marks = shown.marks()
    assert len(charts(marks)) == 4
    for chart in charts(marks):
        limits = re.findall(r"(\w+) = (\d+)", headings(marks, chart)[0])
        tree = shown.grow(**{rule: int(limit) for rule, limit in limits})
        check_staircase(marks, chart, shown, tree)
        tiles = readings(marks, chart)
        assert shows(tiles["Leaves"], len(tree.leaves))
        assert shows(tiles["Test MSE"], tree.error(shown.test))


def test_the_forests_line_is_the_mean_of_its_trees(forest):
    rows, test, limits = forest.train, forest.test, forest.limits | {"min_samples_leaf": 5}
    alone, (feature,) = forest.grow(**limits), forest.features
    draws = np.random.RandomState(forest.visual.seed).randint(len(rows), size=(5, len(rows)))
    trees = [forest.grow(rows.take(draw), **limits) for draw in draws]

    def mean_of(count):
        return lambda rows: np.mean([tree.predict(rows) for tree in trees[:count]], axis=0)

    marks = forest.marks("one-tree")
    check_staircase(marks, charts(marks)[0], forest, alone)
    for step, count in (("first-tree", 1), ("average", 2), ("compare", 5)):
        marks = forest.marks(step)
        fit, errors = charts(marks)
        assert shows(readings(marks)["Trees"], count)
        check_stairs(fit, forest.table, feature, mean_of(count))
    check_stairs(fit, forest.table, feature, alone.predict, "single-tree")
    values = np.sort(
        np.append(np.unique(rows[feature]), [n.split.at for t in trees for n in t.nodes if n.split])
    )
    along = rows.with_column(feature, values[np.isfinite(values)])
    assert shows(readings(marks)["Biggest jump"], np.abs(np.diff(mean_of(5)(along))).max())
    scores = [np.mean((mean_of(count)(test) - test.y) ** 2) for count in (1, 2, 5)]
    text, colour = entry(marks, "Forest")
    check_curve(errors, colour, (1, 2, 5), scores)
    assert shows(text, scores[-1])
    assert shows(entry(marks, "Single tree")[0], alone.error(test))
    assert errors.y.puts([alone.error(test)], level_lines(errors.marks("levels"))[:, 2])
    assert mentions(forest.captions["resample"], len(rows), len(rows) - len(set(draws[0])))


def test_both_models_are_read_beyond_the_data():
    shown = Shown("tree-vs-line", "cars", feature="weight")
    (chart,), rows = charts(shown.marks()), shown.train
    x, across = rows.matrix(shown.features), chart.marks("beyond")[0].curves[0, 0, 0]
    tick = next(value for value in range(0, 20_000, 50) if abs(chart.x.at([value])[0] - across) < 0.5)
    assert tick > np.nanmax(x)
    line = make_pipeline(SimpleImputer(), LinearRegression()).fit(x, rows.y).predict([[tick]])[0]
    assert shows(text_of(chart.marks("beyond")), line, shown.tree.predict(rows)[np.nanargmax(x)])


def test_the_straight_line_is_least_squares(rivals):
    marks, rows = rivals.marks(), rivals.train
    (chart,), x = charts(marks), rows.matrix(rivals.features)
    check_staircase(marks, chart, rivals, rivals.tree)
    model = make_pipeline(SimpleImputer(), LinearRegression()).fit(x, rows.y)
    values = np.nanquantile(x, [0.3, 0.5, 0.7, 0.9])
    curves = chart.marks("line")[0].curves
    along = curves[:, [0, 3]].reshape(-1, 2)
    assert chart.y.puts(model.predict(values[:, None]), np.interp(chart.x.at(values), *along.T))
    assert shows(entry(marks, "Straight line")[0], np.mean((model.predict(x) - rows.y) ** 2))
    assert shows(entry(marks, "Tree")[0], rivals.tree.error(rows))
