"""On a plane, each dot is at its row's values and each cell has the colour of the tree's prediction."""

import re

import numpy as np
import pytest
from matplotlib.path import Path
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from chart_checks import check_cut, check_dots, check_plane, check_regions
from charts import Ruler, charts
from keys import ShadeKey, headings, readings
from ordinary import NUMBERS, TABLES
from printed import answer_yes, lines, mentions, numbers, shows
from shapes import bounds, colours_at, contours, corners, holds, shapes
from shown import Shown, cases
from treereel.graphics.marks import labels, within
from trees import check_path, check_tree

growth = cases(
    "partition-growth",
    TABLES,
    ("passengers", {"feature": ["Age", "Fare"], "max_depth": 3}),
    ("passengers", {"feature": ["Pclass", "Embarked"], "ask": "more-than"}),
    ("gems", {"feature": ["y", "cut"]}),
    ("cars", {"feature": ["cylinders", "horsepower"], "max_depth": 3}),
)
deepening = cases("overfitting", ["passengers", "birds", "cars"])
pruning = cases("pruning", ["passengers", "birds", "fungi"], ("meals", {"max_depth": 5, "view": "plane"}))
resampled = cases("instability", [], *((name, {"resamples": 3}) for name in ("passengers", "birds", "cars")))
rivals = cases("tree-vs-line", ["passengers", "birds"])
surface = cases("prediction-surface", NUMBERS)


def test_a_grown_partition_and_its_tree_agree_with_the_model(growth):
    marks = growth.marks("leaves")
    check_plane(marks, *charts(marks), growth, growth.tree)
    check_tree(marks, growth.tree)


def test_each_cut_is_drawn_between_the_rows_that_it_parts(growth):
    (chart,) = charts(growth.marks("leaves"))
    cuts = np.concatenate([shape.curves for shape in chart.marks("cuts")])
    for node in (node for node in growth.tree.nodes if node.children):
        axis = growth.features.index(node.split.feature)
        places = cuts[np.ptp(cuts[..., axis], axis=1) == 0, 0, axis]
        check_cut((chart.x, chart.y)[axis], growth.table, node.rows, node.split, places)


def test_the_new_row_lands_at_its_values_inside_its_leafs_frame(growth):
    marks, row = growth.marks("new-row"), growth.new_row
    (chart,) = charts(marks)
    (token,) = labels(chart.marks("token"))
    for ruler, feature, place in zip((chart.x, chart.y), growth.features, token[1:3], strict=True):
        low, high = ruler.cells(growth.table, feature, row[feature])
        assert low <= place <= high
    (frame,) = shapes(marks, "plane/highlight")
    assert any(holds(bounds(outline), token.x, token.y) for outline in contours(frame))
    check_path(check_tree(marks, growth.tree), growth.tree.path(row))


def test_the_plane_shows_the_depth_and_the_rows_that_it_names(deepening):
    tree, seen = deepening.grow(), set()
    for step in deepening.captions:
        marks = deepening.marks(step)
        (depth,), testing = numbers(readings(marks)["Depth"]), "Test rows" in lines(marks, "pill")
        if (depth, testing) not in seen:
            rows = deepening.test if testing else deepening.train
            check_plane(marks, charts(marks)[0], deepening, tree.cut(depth), rows, hollow=True)
            assert shows(readings(marks)["Leaves"], len(tree.cut(depth).leaves))
        seen.add((depth, testing))
    assert len(seen) > 2


def test_the_printed_price_gives_the_tree_and_the_plane_beside_it(pruning):
    assert pruning.steps("fold-")
    for step in ["grow", *pruning.steps("fold-")[::2], "best"]:
        marks = pruning.marks(step)
        tiles = readings(marks)
        tree = pruning.tree.pruned(*numbers(tiles["Leaf price α"]))
        assert shows(tiles["Leaves"], len(tree.leaves))
        if len(pruning.features) == 2:
            check_plane(marks, charts(marks)[0], pruning, tree, hollow=True)
        check_tree(marks, tree)


def test_each_resamples_panel_is_its_own_tree_and_the_last_is_their_average(resampled):
    marks, rows = resampled.marks(), resampled.train
    *panels, last = charts(marks)
    draws = np.random.RandomState(resampled.visual.seed).randint(len(rows), size=(len(panels), len(rows)))
    trees = [resampled.grow(rows.take(draw), **resampled.limits) for draw in draws]
    for chart, tree in zip(panels, trees, strict=True):
        check_plane(marks, chart, resampled, tree, tree.rows)
        column, yes = answer_yes(headings(marks, chart)[1], tree.rows)
        assert column == tree.split.feature
        assert len(set((yes == tree.split.first(tree.rows))[~np.isnan(tree.rows[column])])) == 1

    def average(rows):
        answers = np.array([tree.predict(rows) for tree in trees])
        if not rows.classes:
            return answers.mean(axis=0)
        ordered = np.sort(answers, axis=0)
        return np.where(np.diff(ordered, axis=0).all(axis=0), np.nan, ordered[1])

    check_regions(marks, last, rows, resampled.features, average)
    spread = np.ptp([tree.predict(rows) for tree in trees], axis=0)
    assert mentions(resampled.story.caption, np.mean(spread > 0 if rows.classes else spread))


def test_a_linear_models_regions_are_scikit_learns(rivals):
    marks, rows = rivals.marks(), rivals.train
    line, tree = charts(marks)
    check_plane(marks, tree, rivals, rivals.tree, hollow=True)
    assert shows(headings(marks, tree)[1], rivals.tree.score(rows))
    # The model has a line of weights for each class, which for two classes halves the penalty.
    logistic = LogisticRegression(C=2 if len(rows.classes) == 2 else 1, tol=1e-8)
    model = make_pipeline(SimpleImputer(), StandardScaler(), logistic)
    model.fit(rows.matrix(rivals.features), rows.y)

    def predict(rows):
        return model.predict(rows.matrix(rivals.features))

    check_regions(marks, line, rows, rivals.features, predict)
    check_dots(marks, line, rows, rows, rivals.features, mistaken=predict(rows) != rows.y)
    assert shows(headings(marks, line)[1], np.mean(predict(rows) == rows.y))


@pytest.mark.parametrize("name", ["passengers", "birds"])
def test_each_stopping_rules_plane_is_the_tree_with_its_printed_limit(name):
    shown = Shown("stopping-rules", name, folds="none")
    marks = shown.marks()
    assert len(charts(marks)) == 4
    for chart in charts(marks):
        limits = re.findall(r"(\w+) = (\d+)", headings(marks, chart)[0])
        tree = shown.grow(**{rule: int(limit) for rule, limit in limits})
        check_plane(marks, chart, shown, tree)
        tiles = readings(marks, chart)
        assert shows(tiles["Leaves"], len(tree.leaves))
        assert shows(tiles["Test accuracy"], tree.score(shown.test))


def test_rooms_from_above_have_their_heights(surface):
    marks = surface.marks()
    (chart,) = charts(marks)
    check_plane(marks, chart, surface, surface.tree)
    heights = labels(within(marks, "heights"))
    assert heights
    for label in heights:
        under = colours_at(chart.marks("regions"), np.array([label[1:3]]))
        (value, *_) = [leaf.value for leaf in surface.tree.leaves if shows(label.text, leaf.value)]
        assert ShadeKey(marks).means(under, value).all()


def _floor_axis(curves, ticks):
    """From a value to its point on an edge of the floor, by the feet of the ticks."""
    feet = [tick._replace(x=x, y=y, length=0) for tick, (x, y) in zip(ticks, curves[1:, 0], strict=True)]
    (x0, y0), (x1, y1) = curves[0, [0, 3]]
    side = np.sign(x1 - x0)
    ruler = Ruler([foot._replace(x=side * foot.x) for foot in feet], [], "", 1)
    return lambda values: np.column_stack(
        [x := side * ruler.at(values), y0 + (x - x0) * (y1 - y0) / (x1 - x0)]
    )


def test_each_block_stands_on_its_room_and_is_as_tall_as_its_prediction():
    shown = Shown("prediction-surface", "cars", feature=["weight", "model_year"], max_depth=3)
    marks, rows = shown.marks(), shown.train
    (lines_drawn,), texts = shapes(marks, "block-axes"), labels(within(marks, "block-axes"))
    titles = [at for at, label in enumerate(texts) if not numbers(label.text)]
    post, *floor = np.split(
        lines_drawn.curves, np.flatnonzero(np.ptp(lines_drawn.curves, axis=1).max(axis=1) > 50)[1:]
    )
    up = Ruler(texts[: titles[0]], [], "", -1, nudge=7)
    assert [texts[at].text for at in titles] == [rows.target, *shown.features]
    edges = [_floor_axis(floor[axis], texts[titles[axis] + 1 : titles[axis + 1]]) for axis in (0, 1)]
    near = max(floor[0][0, [0, 3]], key=lambda end: end[1])
    points = sum(edge(rows[feature]) for edge, feature in zip(edges, shown.features, strict=True)) - near
    predicted, faces, covered = shown.tree.predict(rows), shapes(marks, "blocks"), 0
    for front, top in zip(faces[::3], faces[2::3], strict=True):
        height = front.curves[3, 0, 1] - front.curves[0, 0, 1]
        inside = Path(corners(top.curves) + np.array([0, height])).contains_points(points)
        (value,) = np.unique(predicted[inside])
        assert up.puts([value], post[0, 0, 1] - height)
        assert ShadeKey(marks).means([top.fill], value).all()
        covered += inside.sum()
    assert covered == len(rows)
