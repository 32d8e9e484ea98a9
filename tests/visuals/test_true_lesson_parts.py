"""The table's tour and the search for a depth show what the raw table gives."""

import numpy as np
import pytest

from chart_checks import check_curve
from charts import charts
from keys import entry, readings
from pictures import story_of
from printed import lines, mentions, shows
from shown import Shown
from treereel.graphics import paths
from treereel.graphics.marks import Shape, bounds, within
from trees import check_tree


@pytest.mark.parametrize("table", ["passengers", "cars"])
def test_the_tour_shows_real_rows_and_the_guess_to_beat(table):
    shown = Shown("table-tour", table)
    marks, train, rows = shown.marks(), shown.train, shown.table
    *names, _ = lines(marks, "table/header")
    for at in shown.story.content.rows.tolist():
        *cells, target = lines(marks, f"table/row-{at}")
        assert shows(target, rows.y[at])
        for name, cell in zip(names, cells, strict=True):
            value = rows[name][at]
            if np.isnan(value):
                assert cell == "blank"
            else:
                assert cell == rows.names[name][int(value)] if name in rows.names else shows(cell, value)
    assert shows(" ".join(lines(marks, "split")), len(train), len(shown.test))
    guess = (
        [train.counts.max() / len(train)]
        if rows.classes
        else [train.y.mean(), np.abs(train.y - train.y.mean()).mean()]
    )
    assert mentions(shown.captions["guess"], *guess)


def test_the_search_draws_each_depths_errors_and_the_trees_that_it_names():
    shown = Shown("depth-search", "birds", folds=2, from_depth=1)
    depths = [one["depth"] for one in shown.facts["depths"]]
    whole, marks = shown.grow(max_depth=depths[-1]), shown.marks()
    train = [whole.cut(depth).error(shown.train) for depth in depths]
    unseen = shown.unseen_by_depth(depths)[1].mean(axis=(1, 2))
    for name, values in (("Training", train), ("Cross-validation", unseen)):
        check_curve(*charts(marks), entry(marks, name)[1], depths, values)
    check_tree(shown.marks("start"), whole.cut(1))
    check_tree(marks, whole.cut(int(readings(marks)["Depth"])))
    assert mentions(shown.captions["deeper"], depths[-1], len(whole.leaves), train[-1])
    assert mentions(shown.captions["deepest"], unseen[-1])


def test_the_shallowest_tree_is_called_enough_only_when_it_is_chosen():
    doubtful = 0
    for seed in range(12):
        random = np.random.RandomState(seed)
        a, b, noise = random.rand(3, 120)
        table = {"a": a, "b": b, "y": np.where(a + 0.8 * b + 0.7 * noise > 1.25, "p", "q")}
        facts = story_of("depth-search", data=table, target="y").facts()
        said = next(step["caption"] for step in facts["steps"] if step["id"] == "simplest")
        assert ("No deeper tree" in said) == (facts["best_depth"] == 1)
        doubtful += facts["best_depth"] > 1 and not facts["underfit_depths"]
    assert doubtful


def test_each_round_of_validation_hides_another_part_and_gives_its_error():
    shown = Shown("depth-search", "cars", folds=3)
    marks, deepest = shown.marks("validate"), shown.facts["depths"][-1]["depth"]
    (losses,) = shown.unseen_by_depth([deepest])[1]
    for at, part in enumerate(np.array_split(losses, 3, axis=1), 1):
        assert shows(lines(marks, f"rounds/round-{at}")[-1], part.mean())
    assert shows(lines(marks, "rounds/total")[-1], losses.mean())
    hidden = [bounds([part]) for part in within(marks, "hidden")]
    assert hidden[0].x < hidden[1].x < hidden[2].x
    assert lines(shown.marks("start"), "counted-path") == ["1", "2"]


def test_the_tours_dots_are_the_rows_and_those_that_the_guess_misses_are_hollow():
    shown = Shown("table-tour", "birds")
    marks, train = shown.marks(), shown.train
    assert "= 1\u00a0row" in [mark.text for mark in marks if not isinstance(mark, Shape)]

    def count(name, fill):
        shapes = [shape for shape in within(marks, name) if shape.fill == fill]
        return sum(paths.contour_starts(shape.curves).sum() for shape in shapes)

    theme = shown.story.look.theme
    assert [count("crowd/training", theme.of_class(at)) for at in range(len(train.counts))] == [*train.counts]
    # Each dot has a rim in the background's colour, and a hollow one has a hole too.
    assert count("crowd/test", theme.background) == len(shown.test)
    assert count("crowd/training", theme.background) == 2 * len(train) - train.counts.max()
    assert mentions(" ".join(lines(marks, "guess")), train.counts.max() / len(train))


def test_the_recaps_bars_are_as_long_as_the_two_scores():
    shown = Shown("recap", "cars", max_depth=3)
    marks, train, test = shown.marks(), shown.train, shown.test
    misses = [np.abs(test.y - answers).mean() for answers in (shown.tree.predict(test), train.y.mean())]
    assert shows(" ".join(lines(marks, "contest/score")), *misses)
    tree, guess = (np.ptp(bar.curves[..., 0]) for bar in within(marks, "score") if isinstance(bar, Shape))
    assert tree / guess == pytest.approx(misses[0] / misses[1])


def test_the_recap_of_a_large_tree_has_a_card_for_every_node_drawn():
    shown = Shown("recap", "cars", max_depth=6)
    cards = check_tree(shown.marks(), shown.tree, whole=False)
    assert len(shown.tree.leaves) > 24 and len(cards) >= 7
    assert all(child.marks for card, _ in cards for child in card.children)
