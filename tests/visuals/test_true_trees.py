"""Following a drawn tree's questions and answers gives the model's prediction, and its cards are true."""

import re

import numpy as np
import pytest

from chart_checks import check_cut, check_dots
from charts import charts
from keys import ClassKey, sample_size, table
from ordinary import CLASSES, TABLES
from printed import answer_yes, answering, lines, mentions, numbers, predicts, shows, text_of, which
from reference import gains, splits
from shapes import bounds, contours, dots, holds, level_lines, middle, outside, shapes, width
from shown import Shown, cases
from treereel.graphics.marks import labels, within
from trees import REASONS, check_bar, check_notes, check_path, check_tree, dots_in

diagram = cases(
    "tree-diagram",
    TABLES,
    ("passengers", {"ask": "more-than", "criterion": "entropy"}),
    ("passengers", {"feature": ["Age", "Embarked"]}),
    ("meals", {"max_depth": 4, "show_depth": 2}),
)
anatomy = cases("tree-anatomy", TABLES, ("passengers", {"feature": ["Age", "Fare"], "ask": "more-than"}))
descent = cases("prediction-path", TABLES, ("passengers", {"feature": ["Age", "Fare"], "query": "Age="}))
walk = cases("cart-walkthrough", TABLES)
flow = cases("sample-flow", CLASSES)


def test_a_diagram_is_the_fitted_tree(diagram):
    pairs = check_tree(diagram.marks(), diagram.tree)
    assert len(pairs) == len(diagram.tree.cut(diagram.visual.show_depth).nodes)
    assert all(len(drawn.notes) >= 2 for drawn, _ in pairs)
    assert all(drawn.answer for drawn, _ in pairs[1:])
    assert mentions(diagram.story.caption, len(diagram.train), len(diagram.tree.leaves))


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("birds", {}, "pure"),
        ("cars", {"max_depth": 2}, "max_depth"),
        ("meals", {"max_depth": None, "min_samples_split": 70}, "min_samples_split"),
        ("meals", {"max_depth": None, "min_samples_leaf": 25}, "min_samples_leaf"),
        ("cars", {"max_depth": None, "max_leaf_nodes": 5}, "max_leaf_nodes"),
        ("passengers", {"max_depth": None, "feature": ["Sex", "Pclass"]}, "no_question"),
        ("birds", {"max_depth": None, "ccp_alpha": 0.02}, "pruned"),
    ],
)
def test_a_leaf_prints_why_it_stopped(name, options, reason):
    shown = Shown("tree-diagram", name, **options)
    leaves = [drawn for drawn, node in check_tree(shown.marks(), shown.tree) if not node.children]
    assert reason in [REASONS[leaf.notes[-1]] for leaf in leaves]


def test_a_skeleton_has_the_trees_shape_and_classes():
    shown = Shown("tree-diagram", "passengers", max_depth=7, size="1920x1080")
    assert len(check_tree(shown.marks(), shown.tree)) < len(shown.tree.nodes)


def test_a_diagram_lights_the_new_rows_path():
    shown = Shown("tree-diagram", "cars", query=["weight=3900", "model_year=71"])
    path = shown.tree.path(shown.new_row)
    check_path(check_tree(shown.marks(), shown.tree), path)
    assert mentions(shown.story.caption, path[-1].value)


def test_a_nodes_histogram_has_its_classes_on_each_side_of_the_cut():
    shown = Shown("tree-diagram", "birds", nodes="data", max_depth=2, feature=["bill_length_mm", "island"])
    key = ClassKey(shown.marks(), shown.table)
    for drawn, node in check_tree(shown.marks(), shown.tree):
        cuts = [s for s in shapes(drawn.marks) if not s.fill and np.ptp(s.curves[0, :, 1]) > 30]
        assert len(cuts) == bool(node.children)
        if not cuts or node.split.is_category:
            continue
        heights = np.zeros((2, len(node.rows.classes)))
        for bars in (shape for shape in shapes(drawn.marks) if shape.fill in key.colours.values()):
            for left, top, _, bottom in map(bounds, contours(bars)):
                heights[int(left > cuts[0].curves[0, 0, 0]), key.read(bars.fill)] += bottom - top
        counts = np.array([child.rows.counts for child in node.children])
        assert heights / heights.sum() == pytest.approx(counts / counts.sum(), abs=2.5 / len(node.rows))


def test_a_nodes_level_lines_are_the_means_of_its_sides():
    shown = Shown("tree-diagram", "cars", nodes="data", max_depth=2, feature=["weight", "model_year"])
    means, heights = [], []
    for drawn, node in check_tree(shown.marks(), shown.tree):
        (levels,) = [shape for shape in shapes(drawn.marks) if shape.stroke == shown.story.look.theme.fit]
        floor = max(level_lines([s for s in shapes(drawn.marks) if not s.fill])[:, 2])
        means += [side.value for side in node.children or [node]]
        heights += [floor - y for _, _, y in sorted(level_lines([levels]).tolist())]
    assert np.corrcoef(means, heights)[0, 1] > 0.9999


def test_the_rules_beside_a_tree_predict_as_it_does(anatomy):
    check_tree(anatomy.marks(), anatomy.tree)
    rows, rules = anatomy.train, iter(table(within(anatomy.marks(), "rules"))[1:])

    def follow(here):
        keyword, text = next(rules)
        if keyword == "IF":
            question, *blanks = text.partition(" or blank")
            yes = answering(question, "Yes" + "".join(blanks), rows)
            follow(here & yes)
            assert next(rules) == ["ELSE"]
            follow(here & ~yes)
        else:
            (value,) = np.unique(anatomy.tree.predict(rows.take(here)))
            assert predicts(text.rpartition("=")[2], rows, value)

    follow(np.ones(len(rows), dtype=bool))
    assert next(rules, None) is None


def test_each_callout_points_at_the_part_that_it_names(anatomy):
    marks = anatomy.marks()
    pairs, leaders = check_tree(marks, anatomy.tree), [s for s in shapes(marks, "callouts") if s.stroke]
    parts = {}
    for name in (label for label in labels(within(marks, "callouts")) if label.bold):
        x, y = min(leaders, key=lambda leader: abs(leader.curves[0, 0, 1] - name.y)).curves[-1, 3]
        parts[name.text] = [node for drawn, node in pairs if holds(np.add(drawn.box, [-1, -1, 1, 1]), x, y)]
    kinds = {name: [(bool(n.depth), bool(n.children)) for n in nodes] for name, nodes in parts.items()}
    assert kinds == {
        "Root": [(False, True)],
        "Branch": [],
        "Decision node": [(True, True)],
        "Leaf": [(True, False)],
    }


def test_a_close_up_is_of_the_node_that_the_answers_lead_to():
    shown = Shown("tree-anatomy", "passengers", node="no")
    marks = shown.marks()
    (node,) = [n for drawn, n in check_tree(marks, shown.tree) if n.depth == 1 and drawn.answer == "No"]
    card = outside(marks, "tree", "callouts", "legend", "title", "caption", "footnote")
    assert answer_yes(text_of(card, "question"), node.rows)[0] == node.split.feature
    notes = lines(outside(card, "question"))
    assert len(notes) == 3
    check_notes(notes, node)
    check_bar(card, node.rows, ClassKey(marks, node.rows))


def test_a_new_row_ends_at_the_leaf_that_its_printed_values_lead_to(descent):
    marks, row, rows = descent.marks("prediction"), descent.new_row, descent.table
    card = [line for line in table(outside(within(marks, "new-row"), "token", "answer")) if len(line) == 2]
    assert card
    for name, text in card:
        (value,) = row[name := which(name, rows.columns)]
        names = rows.names.get(name)
        assert (
            text == "blank" if np.isnan(value) else text == names[int(value)] if names else shows(text, value)
        )
    path = descent.tree.path(row)
    check_path(check_tree(marks, descent.tree), path)
    assert predicts(text_of(marks, "answer/new-row").rpartition(":")[2], rows, path[-1].value)
    assert mentions(descent.captions["prediction"], len(path[-1].rows))


def test_each_question_on_the_way_shows_its_rows_and_the_true_answer(descent):
    row = descent.new_row
    for step, node in zip(descent.steps("question"), descent.tree.path(row)[:-1], strict=True):
        marks, feature, caption = descent.marks(step), node.split.feature, descent.captions[step]
        (strip,) = charts(marks)
        check_dots(marks, strip, descent.table, node.rows, [feature], part=True, shaded=False)
        check_cut(strip.x, descent.table, node.rows, node.split, strip.marks("cut")[0].curves[:, 0, 0])
        low, high = strip.x.cells(descent.table, feature, row[feature])
        assert any(low <= label.x <= high for label in labels(strip.marks("token")))
        if not np.isnan(row[feature][0]):
            column, (yes,) = answer_yes(re.search("“(.*?)”", caption)[1], row)
            assert column == feature
            assert re.findall(r"\b(Yes|No)[:,]", caption)[-1] == ("Yes" if yes else "No")


def test_the_walk_ends_with_the_fitted_tree_and_each_leaf_holds_its_rows(walk):
    marks = walk.marks()
    leaves = [
        (drawn, node) for drawn, node in check_tree(marks, walk.tree, shaded=False) if not node.children
    ]
    held = [dots_in(marks, drawn) for drawn, _ in leaves]
    assert sum(map(len, held)) == sample_size(marks)[0]
    for own, (_, node) in zip(held, leaves, strict=True):
        if node.rows.classes:
            kinds = [ClassKey(marks, node.rows).read(dot.colour) for dot in own]
            counts = np.bincount(kinds, minlength=len(node.rows.classes))
            assert (counts <= node.rows.counts).all()
            assert counts.argmax() == node.value, "the dots tell another story than the leaf's rows"


def _visited(walk, step):
    """The node in the gold frame."""
    marks = walk.marks(step)
    frame = middle(shapes(marks, "tree/highlight")[0].curves)
    (node,) = [
        n for drawn, n in check_tree(marks, walk.tree, shaded=False, whole=False) if holds(drawn.box, *frame)
    ]
    return marks, node


def test_each_feature_offers_its_best_cut_with_its_gain(walk):
    assert walk.steps("compete")
    for step in walk.steps("compete"):
        marks, node = _visited(walk, step)
        best = {
            name: max((split.gain for split in splits(node.rows, name, walk.criterion)), default=0)
            for name in walk.features
        }
        asked = [answer_yes(text, node.rows) for text in lines(marks, "offer/question")]
        offered = [best[column] for column, _ in asked]
        assert sorted(offered) == pytest.approx(sorted(best.values())[-len(asked) :])
        assert shows(text_of(marks, "offer/gain"), *offered)
        for column, yes in asked:
            ways = [yes, yes | np.isnan(node.rows[column])]
            found = [gains(node.rows, way, walk.criterion)[0] for way in ways if 0 < way.sum() < len(way)]
            assert max(found) == pytest.approx(best[column])
        track, filled = np.reshape([width(bar) for bar in shapes(marks, "offer/gain")], (-1, 2)).T
        assert filled / track == pytest.approx(np.array(offered) / max(offered))
        assert mentions(walk.captions[step], max(offered))


def test_the_checklist_ticks_the_true_reason_to_stop(walk):
    assert walk.steps("stop")
    for step in walk.steps("stop"):
        marks, node = _visited(walk, step)
        (lit,) = [shape for shape in shapes(marks, "checklist") if shape.fill and shape.stroke]
        inside = [
            label for label in labels(within(marks, "checklist")) if holds(bounds(lit.curves), *label[1:3])
        ]
        assert {"pure": "agree", "max_depth": "depth limit"}[node.stopped] in text_of(inside)


def test_each_pile_holds_the_rows_that_reach_its_leaf(flow):
    marks, tree = flow.marks(), flow.tree
    leaves = sorted(
        ((d.x, node) for d, node in check_tree(marks, tree) if not node.children), key=lambda p: p[0]
    )
    key, every = ClassKey(marks, flow.table), dots(outside(marks, "tree"))
    lanes = [bounds(lane.curves) for lane in shapes(marks, "piles/lanes")]
    assert len(lanes) == 2 * len(tree.leaves)
    for name, rows in (("Training rows", flow.train), ("Test rows", flow.test)):
        card = labels(within(marks, "piles/score"))
        at = [label.text for label in card].index(name)
        right = (tree.predict(rows) == rows.y).sum()
        assert shows(text_of(card[at : at + 3]), right / len(rows), right, len(rows))
        ends = [id(tree.path(rows.take([row]))[-1]) for row in range(len(rows))]
        for x, leaf in leaves:
            (lane,) = [lane for lane in lanes if holds(lane, x, card[at + 1].y)]
            own = rows.y[np.equal(ends, id(leaf))]
            piled = [(key.read(dot.colour), dot.hollow) for dot in every if holds(lane, dot.x, dot.y)]
            assert sorted(piled) == sorted((kind, kind != leaf.value) for kind in own)
            counts = [label for label in labels(within(marks, "piles/counts")) if holds(lane, *label[1:3])]
            assert numbers(text_of(counts)) == [len(own)]
