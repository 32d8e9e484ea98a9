"""The pictures of many trees, read back. Boosting is worked out afresh; a forest supplies only its trees."""

from dataclasses import replace

import numpy as np
import pytest

import treereel
from chart_checks import check_curve, check_dots, check_regions, check_stairs
from charts import charts
from keys import ClassKey, entry, readings
from pictures import story_of
from printed import lines, mentions, numbers, shows, text_of
from reference import grow
from shapes import corners, dots, shapes
from shown import Shown
from treereel.components import ensemble_map
from treereel.graphics.marks import labels, within


def with_target(rows, values):
    names = {name: own for name, own in rows.names.items() if name != rows.target}
    return replace(rows, columns=rows.columns | {rows.target: values}, names=names)


def table_of(shown, rows):
    return np.column_stack([rows[name] for name in shown.features])


def test_each_small_tree_fits_the_residuals_and_a_part_of_it_is_added():
    shown = Shown("boosting", "cars", feature="weight", trees=5, learning_rate=0.4)
    train, test, trees = shown.train, shown.test, []

    def after(count):
        return lambda rows: sum(
            (0.4 * t.predict(rows) for t in trees[:count]), np.full(len(rows), train.y.mean())
        )

    for count in range(5):
        trees.append(shown.grow(with_target(train, train.y - after(count)(train)), max_depth=2))
    for step, count in (("drop", 0), ("add", 1), ("tree-3", 3), ("verdict", 5)):
        marks = shown.marks(step)
        above, below, errors = charts(marks)
        check_stairs(above, shown.table, "weight", after(count))
        left = with_target(train, train.y - after(count)(train))
        check_dots(marks, below, shown.table, left, ["weight", "mpg"])
        assert below.y.puts(np.zeros(1), np.unique(shapes(below.marks("errors"))[0].curves[:, 0, 1].round(3)))
        assert shows(readings(marks)["Trees added"], count)
    scores = [test.losses(after(count)(test)).mean() for count in (0, 1, 2, 3, 5)]
    check_curve(errors, entry(marks, "Test")[1], (0, 1, 2, 3, 5), scores)
    assert [stage["test"]["mse"] for stage in shown.facts["stages"]] == pytest.approx(scores[1:])
    check_stairs(charts(shown.marks("fit"))[1], shown.table, "weight", trees[0].predict)
    check_stairs(charts(shown.marks("shrink"))[1], shown.table, "weight", lambda r: 0.4 * trees[0].predict(r))
    value, mean, residual = numbers(text_of(shown.marks("residuals"), "example").replace(" − ", " "))
    assert mean.shows(train.y.mean())
    assert residual == pytest.approx(value - mean, abs=0.11)


def test_for_classes_a_dots_area_is_its_residual():
    shown = Shown("boosting", "passengers", feature=["Age", "Fare"], trees=3, test_size=0.7)
    train, marks = shown.train, shown.marks("add")
    chance = np.full(len(train), train.y.mean())
    tree = grow(with_target(train, train.y - chance), shown.features, "squared_error", max_depth=2)
    odds = np.log(chance / (1 - chance)) + 0.3 * tree.predict(train) / (chance * (1 - chance))
    left = np.abs(train.y - 1 / (1 + np.exp(-odds)))
    assert shows(entry(marks, "Training")[0], -np.log(1 - left).mean())
    key, found = ClassKey(marks, train), dots(within(marks, "residuals"))
    for kind in (0, 1):
        areas, own = (
            np.sort([d.radius**2 for d in found if key.read(d.colour) == kind]),
            np.sort(left[train.y == kind]),
        )
        assert areas / areas[0] == pytest.approx(own / own[0], rel=0.01)


def test_the_cards_votes_and_jury_are_those_of_the_forest():
    shown = Shown("forest-vote", "birds", trees=15)
    content, rows, marks = shown.story.content, shown.table, shown.marks("left-out")
    forest, times = content.forest, content.forest.times[0]

    def cards(name):
        return sorted(int(label.text) - 1 for label in labels(within(marks, name)))

    assert cards("sample") == np.arange(len(content.cards)).repeat(times[content.cards]).tolist()
    assert cards("left-out") == np.flatnonzero(times[content.cards] == 0).tolist()
    assert mentions(shown.captions["left-out"], len(rows) - len(forest.trees[0].samples), len(rows))
    offered = [label.text for label in labels(within(shown.marks("offer"), "offered"))]
    assert len(offered) == 2
    assert shown.features[forest.trees[0].root.question.feature] in offered

    marks, votes = (
        shown.marks("result"),
        [rows.classes[int(t.predict([content.row])[0])] for t in forest.trees],
    )
    assert shown.facts["votes"] == votes
    assert [text_of(marks, f"sapling-{number}/answer") for number in range(1, 7)] == votes[:6]
    names = labels(within(marks, "tally/name"))
    for name, count in zip(names, labels(within(marks, "tally/count")), strict=True):
        own = [
            d for d in dots(within(marks, "tally/votes")) if min(names, key=lambda n: abs(n.y - d.y)) == name
        ]
        assert len(own) == int(count.text) == votes.count(name.text)
    assert max(rows.classes, key=votes.count) in text_of(marks, "result")

    answers, unseen = forest.answers(table_of(shown, rows)), forest.times == 0
    row, marks = content.cards[content.jury.card], shown.marks("out-of-bag")
    key = ClassKey(marks, rows)
    assert sorted(key.read(d.colour) for d in dots(within(marks, "jury"))) == sorted(
        answers[unseen[:, row], row]
    )
    tallies = np.array([((answers == kind) & unseen).sum(axis=0) for kind in range(3)])
    wrong, marks = (tallies.argmax(axis=0) != rows.y)[unseen.any(axis=0)], shown.marks("score")
    assert sum(dot.hollow for dot in dots(within(marks, "forest-error"))) == wrong.sum()
    assert shows(readings(marks)["Forest: wrong answers"], wrong.mean())


def test_numbers_fall_on_a_line_around_their_average():
    shown = Shown("forest-vote", "cars", trees=9)
    marks, votes = shown.marks("result"), shown.facts["votes"]
    assert charts(marks)[0].x.puts(sorted(votes), np.sort([d.x for d in dots(within(marks, "tally/votes"))]))
    assert shows(lines(marks, "tally/average")[0], np.mean(votes))
    assert shown.facts["prediction"]["value"] == pytest.approx(np.mean(votes))


def test_the_plane_has_the_colour_of_the_majority():
    shown = Shown("forest-smoothing", "birds", trees=5)
    trees, marks = shown.story.content.forest.trees, shown.marks("trees-5")

    def majority(rows):
        answers = np.array([tree.predict(table_of(shown, rows)) for tree in trees])
        tallies = np.array([(answers == kind).sum(axis=0) for kind in range(3)])
        return np.where(tallies.max(axis=0) > 2, tallies.argmax(axis=0), np.nan)

    check_regions(marks, charts(marks)[0], shown.table, shown.features, majority)
    assert shows(entry(marks, "Single tree")[0], shown.grow().error(shown.test))


def test_each_curve_ends_at_its_scorecards_error():
    shown = Shown("ensemble-curve", "cars", trees=6)
    marks = shown.marks()
    (chart,) = charts(marks)
    for method, name in (("bagging", "Bagging"), ("forest", "Random forest"), ("boosting", "Boosting")):
        card = Shown("scorecard", "cars", method=method, trees=6, test_size=0.3).facts["scores"]["test"]
        (label,) = [label for label in labels(within(marks, "legend")) if label.text.startswith(name)]
        (line,) = [shape for shape in shapes(marks, f"curves/{method}") if shape.stroke]
        assert shows(label.text, card["mse"])
        assert chart.y.puts([card["mse"]], corners(line.curves)[-1:, 1])


def test_a_forest_claims_a_win_only_beyond_noise_and_otherwise_offers_a_reason():
    assert treereel.render("forest-vote", trees=30).facts["out_of_bag"]["against_one_tree"] == "better"
    x = np.random.RandomState(0).rand(200, 3)
    facts = treereel.render("forest-vote", data=x, target=np.where(x[:, 0] > 0.5, "a", "b"), trees=20).facts
    assert facts["out_of_bag"]["against_one_tree"] != "better"
    assert "One tree may already be" in facts["steps"][-1]["caption"]


@pytest.mark.parametrize(("method", "part"), [("forest", "forest.votes"), ("boosting", "boosting.shrink")])
def test_a_lesson_follows_its_method(method, part):
    steps = {
        step["id"]: step["caption"]
        for step in treereel.render("lesson", method=method, trees=5).facts["steps"]
    }
    assert part in steps
    assert {"forest": "forest", "boosting": "boosted"}[method] in steps["score.caption"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"trees": 5}, "--trees needs --method"),
        ({"method": "forest", "learning_rate": 0.5}, "needs --method boosting"),
        ({"method": "forest", "max_features": 9}, "more than the 4"),
    ],
)
def test_an_option_without_effect_is_refused(options, message):
    with pytest.raises(treereel.InputError, match=message):
        treereel.render("scorecard", dataset="iris", **options)


def test_the_line_up_keeps_long_names_whole_and_outlines_the_other_trees():
    values = np.random.RandomState(0).rand(60)
    table = {"flipper_length_mm": (170 + 60 * values).round(2), "kind": np.where(values < 0.5, "a", "b")}
    story = story_of("forest-vote", data=table, target="kind", trees=9)
    marks = story.staging().sheet("trees", 1).marks
    assert lines(marks, "sapling-1/question")[0] == "flipper_length_mm"
    assert text_of(marks, "other-trees") == "And 3 more trees"
    (outlines,) = shapes(marks, "other-trees")
    assert len(outlines.curves) == 3 * 2  # one cut parts the classes


@pytest.mark.parametrize(("trees", "poster"), [(100, "trees-10"), (5, "verdict")])
def test_boostings_poster_is_a_grown_model_that_does_not_overfit(trees, poster):
    story = story_of("boosting", trees=trees)
    assert story.steps[story.poster - 1].id == poster


def test_a_plane_is_the_same_from_a_few_leaves_at_a_time(monkeypatch):
    def shades():
        marks = within(
            story_of("forest-smoothing", dataset="noisy-flats", trees=5).sheets()[-1].marks, "regions"
        )
        return [(mark.fill, mark.curves.tolist()) for mark in marks]

    whole = shades()
    monkeypatch.setattr(ensemble_map, "LEAVES_AT_ONCE", 7)
    assert len(whole) > 2
    assert shades() == whole
