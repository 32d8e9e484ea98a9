"""The numbers and sentences of the five headline visuals."""

from fractions import Fraction

import numpy as np
import pytest

from awkward import options_for
from pictures import story_of, texts
from treereel.components.chart import Chart
from treereel.components.page import Page
from treereel.components.plane import Plane, plane_axes
from treereel.errors import InputError
from treereel.graphics.box import Box
from treereel.visuals import visual_named
from treereel.visuals.threshold_sweep.ledger import Ledger


def own(name, x, y, **options):
    return story_of(name, data={"x": x, "y": y}, target="y", **options)


def captions(story):
    return " ".join(step.caption for step in story.steps).replace("\u00a0", " ")


def test_the_ice_cream_sweep_stops_at_each_cut_and_tables_it():
    story = story_of("threshold-sweep", dataset="ice-cream")
    sums = ["1339.2", "528.0", "533.3", "573.0", "1299.2"]
    assert [f"{candidate['sse']:.1f}" for candidate in story.facts()["candidates"]] == sums
    assert set(sums) <= set(texts(story.sheets()[story.poster - 1]))
    assert [number in step.caption for number, step in zip(sums, story.steps[1:], strict=False)] == [True] * 5


def test_a_tie_is_called_a_tie_and_the_first_wins():
    story = own("threshold-sweep", [1, 2, 3, 4], list("abba"))
    assert "It is a tie: 2 cuts" in captions(story)
    assert story.facts()["tree"]["threshold"] == 1.5
    assert "tie" not in captions(story_of("threshold-sweep"))


@pytest.mark.parametrize(("x", "y"), [([1, 2, 3], [22.7] * 3), ([1], ["a"]), ([1, 2], ["a", "a"])])
def test_with_nothing_to_split_a_sweep_says_so_and_a_diagram_shows_a_leaf(x, y):
    with pytest.raises(InputError, match="nothing to split"):
        own("threshold-sweep", x, y)
    assert own("tree-diagram", x, y).facts()["tree"]["stopped"] == "pure"


def test_the_sweeps_printed_arithmetic_adds_up_or_says_it_is_rounded():
    story = story_of("threshold-sweep")
    ledger = Ledger(Page(story).pen, Box(0, 0, 800, 310), story.content)
    for index in range(len(story.content.scan)):
        *terms, result = [m.text for m in ledger.after(index) if hasattr(m, "text") and "." in m.text]
        parts = (term.lstrip("− \u2007").split(" × ") for term in terms)
        worked = 0.998 - sum(Fraction(share) * float(entropy) for share, entropy in parts)
        _, sign, gain = result.split()
        assert abs(worked - float(gain)) < (0.000501 if sign == "=" else 0.0015)


def test_blanks_are_shown_going_their_way():
    x = [1, 2, 3, 4, None, None]
    story = own("tree-diagram", x, list("001100"), max_depth=1, task="classification")
    tree = story.facts()["tree"]
    assert (tree["threshold"], tree["missing"], tree["left"]["rows"], tree["right"]["rows"]) == (
        2.5,
        "left",
        4,
        2,
    )
    assert "Yes or blank" in texts(story.sheets()[0])
    assert "x is missing?" in texts(own("tree-diagram", x, list("aaaabb")).sheets()[0])


def test_a_category_question_names_its_category():
    story = own(
        "tree-diagram", ["Centre", "Centre", "Suburb", "Village"], [75, 77, 45, 43], label={"x": "district"}
    )
    assert "district = Centre?" in texts(story.sheets()[0])
    assert story.facts()["tree"]["categories"] == ["Centre"]


@pytest.mark.parametrize(
    ("x", "shown"),
    [
        ([0, 99, 100], "99.5"),
        ([1e-9, 2e-9, 3e-9], "2.5×10⁻⁹"),
        ([1.0000001, 1.0000002, 1.0000003], "1.00000025"),
        ([1e12, 1e12 + 1, 1e12 + 2], "1,000,000,000,001.5"),
    ],
)
def test_a_printed_threshold_parts_the_same_rows(x, shown):
    story = own("threshold-sweep", x, list("aab"))
    assert f"x ≤ {shown}?" in texts(story.sheets()[story.poster - 1])


def test_more_than_words_whole_numbers_with_at_least_and_swaps_the_answers():
    story = story_of("partition-growth", dataset="ten-flats", criterion="entropy", ask="more-than")
    assert "“Rooms ≥ 3?” cuts the whole plane. Yes: 7 flats. No: 3 flats." in captions(story)
    assert story.facts()["tree"]["left"]["rows"] == 3


@pytest.mark.parametrize(("temperature", "depth", "sales"), [(25, 1, 40), (25.01, 1, 74), (40, 5, 88)])
def test_equal_goes_left_and_beyond_the_data_stays_flat(temperature, depth, sales):
    asked = {"dataset": "ice-cream", "query": {"temperature": temperature}}
    for story in (
        story_of("tree-diagram", max_depth=depth, **asked),
        story_of("staircase-grid", depths=depth, **asked),
    ):
        assert story.facts()["prediction"]["value"] == sales


@pytest.mark.parametrize("table", ["blanks-classes", "deep-numbers", "outliers"])
def test_cells_tile_the_plane_and_agree_with_the_tree(table):
    options = options_for(visual_named("partition-growth"), table) | {"max_depth": 4}
    story = story_of("partition-growth", **options)
    pen, tree = Page(story).pen, story.content.tree
    plane = Plane(Chart(pen, Box(0, 0, 900, 700), *plane_axes(pen)), tree)
    area = sum(box.width * box.height for node in plane.cells.tiles() for box in plane.cells.of(node))
    assert area == pytest.approx(plane.chart.plot.width * plane.chart.plot.height)
    for (x, y), leaf in zip(plane.places(tree.samples.x), tree.apply(tree.samples.x), strict=True):
        assert any(box.inset(-1e-6).holds(Box(x, y, x, y)) for box in plane.cells.of(tree.node(leaf)))


def test_the_staircase_says_overfitting_only_when_the_test_error_rises():
    noisy = story_of("staircase")
    assert "overfitting" in captions(noisy)
    assert (
        noisy.facts()["best_depth"]
        == min(noisy.facts()["depths"], key=lambda one: one["test"]["mse"])["depth"]
    )
    x = np.linspace(0, 1, 3000)
    assert "overfitting" not in captions(own("staircase", x, x**2, depths="0-4"))


def test_a_large_table_is_fitted_whole_and_drawn_as_a_stated_sample():
    x = np.random.RandomState(0).rand(50_000)
    small, large = (own("threshold-sweep", x[:n], np.where(x[:n] > 0.4, "a", "b")) for n in (500, 50_000))
    assert large.facts()["tree"]["rows"] == 50_000
    assert "Dots: a sample of 600 from 50,000 rows" in texts(large.sheets()[0])
    assert large.steps[-1].end == pytest.approx(small.steps[-1].end, rel=0.03)
