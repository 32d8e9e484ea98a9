"""Features, scales and dots are chosen so that real tables show each visual's idea, and stay true."""

import numpy as np
import pytest
from support.pictures import story_of, texts

from treereel import InputError
from treereel.cart import Rules, Samples, fit
from treereel.graphics.marks import Shape, labels, within
from treereel.graphics.paths import marker
from treereel.graphics.scale_choice import column_scale
from treereel.story.dot_sample import dot_sample

RANDOM = np.random.RandomState(3)
N = 400
SIZE, AGE, NOISE = RANDOM.rand(3, N)
MEMBER = RANDOM.rand(N) < 0.5
PRICE = 30 * MEMBER + 20 * SIZE + 12 * AGE + RANDOM.randn(N)
SHOP = {
    "member": np.where(MEMBER, "Yes", "No"),
    "noise": NOISE,
    "size": SIZE,
    "bulk": SIZE * 3 + RANDOM.randn(N) / 100,
    "age": AGE,
    "price": PRICE,
}
FARE = np.append(np.exp(RANDOM.randn(N - 9) * 1.2 + 3).round(2), [0] * 9)
FARES = {"fare": FARE, "tip": np.log1p(FARE) + 3 + NOISE}


def features_of(story):
    return story.facts()["data"]["features"]


def words_in(sheet, group):
    return [label.text.replace("\u00a0", " ") for label in labels(within(sheet.marks, group))]


def points_in(sheet, group):
    shapes = [mark for mark in within(sheet.marks, group) if isinstance(mark, Shape)]
    return np.concatenate([shape.curves[:, [0, 3]] for shape in shapes])


@pytest.mark.parametrize("visual", ["threshold-sweep", "staircase", "forest-smoothing"])
def test_one_axis_takes_an_informative_feature_with_many_values(visual):
    story = story_of(visual, data=SHOP, target="price")
    (name,) = features_of(story)
    assert name in ("size", "bulk")
    assert f"Fitted to “{name}” only" in story.footnote


def test_a_plane_takes_features_that_do_not_repeat_each_other():
    table = {name: column for name, column in SHOP.items() if name != "member"} | {"price": SIZE + AGE / 5}
    assert set(features_of(story_of("partition-growth", data=table, target="price"))) in (
        {"size", "age"},
        {"bulk", "age"},
    )


@pytest.mark.parametrize(
    ("visual", "features", "why"),
    [
        ("staircase", ["member"], "only 2 value"),
        ("staircase", ["noise"], "better than chance"),
        ("partition-growth", ["size", "bulk"], "repeat each other"),
        ("partition-growth", ["size", "age"], None),
    ],
)
def test_a_notice_says_why_a_picture_will_be_dull(visual, features, why):
    notices = story_of(visual, data=SHOP, target="price", feature=features).notices
    dull = [notice for notice in notices if "Try another" in notice]
    assert [why in notice for notice in dull] == ([True] if why else [])


def test_a_skewed_column_gets_a_log_axis_that_says_so():
    (sheet,) = story_of("staircase", data=FARES, target="tip", depths="2").sheets([1])
    assert "fare (log scale)" in texts(sheet)
    ticks = {label.text: label.x for label in labels(within(sheet.marks, "x-ticks"))}
    assert ticks["100"] - ticks["10"] == pytest.approx(ticks["10"] - ticks["1"], abs=0.5)
    (sheet,) = story_of("staircase", data=FARES, target="tip", depths="2", scale="fare=linear").sheets([1])
    assert "fare" in texts(sheet)


def test_insets_and_colours_say_that_they_are_logarithmic():
    (sheet,) = story_of("tree-diagram", data=FARES, target="tip", nodes="data", max_depth=1).sheets()
    assert "log scale" in texts(sheet) and "log" not in texts(sheet)
    (sheet,) = story_of("tree-diagram", data=FARES, target="fare", max_depth=1).sheets()
    assert "fare (log scale)" in words_in(sheet, "legend")


@pytest.mark.parametrize(
    ("scale", "message"),
    [
        ("size=cubic", "size=log"),
        ("member=log", "categories"),
        ("loss=log", "negative"),
        ("sise=log", "size"),
    ],
)
def test_a_scale_that_cannot_be_is_refused(scale, message):
    with pytest.raises(InputError, match=message):
        story_of("tree-diagram", data=SHOP | {"loss": NOISE - 0.5}, target="price", scale=scale)


@pytest.mark.parametrize("kind", [None, "log", "linear", "straight"])
@pytest.mark.parametrize("values", [[1, 2, 3], [3, 4, 5, 6, 8], [0, 1, 2, 500], FARE, FARE - 40, -FARE])
def test_every_dot_is_on_its_true_side_of_every_cut(values, kind):
    column = np.random.RandomState(0).choice(np.array(values, dtype=float), 300)
    scale, distinct = column_scale(column, kind=kind, bands=True), np.unique(column)
    # A cut between two values can fall on a third, which the node happens to lack.
    thresholds = np.concatenate([(distinct[1:] + distinct[:-1]) / 2, (distinct[2:] + distinct[:-2]) / 2])
    places, cuts = scale.scattered(column)[:, None], scale.cuts(thresholds)
    on_the_cut = np.isclose(column[:, None], thresholds) & (column[:, None] != thresholds)  # by rounding
    assert ((places <= cuts) == (column[:, None] <= thresholds))[~on_the_cut].all()
    assert places.min() >= 0 and places.max() <= 1
    if kind is None:
        assert len(np.unique((places * 40).round())) > 20


def test_the_straight_line_is_true_on_a_log_axis():
    story = story_of("tree-vs-line", data=FARES, target="tip", scale="fare=log")
    (sheet,), line = story.sheets(), story.facts()["line"]
    across = {label.text: label.x for label in labels(within(sheet.marks, "x-ticks"))}
    up = [(label.y, float(label.text)) for label in labels(within(sheet.marks, "y-ticks"))]
    x, y = points_in(sheet, "line").mean(axis=1).T
    fares = 10 ** (1 + (x - across["10"]) / (across["100"] - across["10"]))
    tips = np.polyval(np.polyfit(*zip(*up[:3], strict=True), 1), y)
    assert tips == pytest.approx(line["intercept"] + line["slope"] * fares, rel=0.01)
    assert "curved" in story.caption


def with_blanks(count):
    return {"size": np.where(np.arange(N) < count, np.nan, SIZE), "price": SIZE + NOISE / 5}


def test_a_few_blanks_are_fitted_and_counted_but_not_drawn():
    story = story_of("tree-vs-line", data=with_blanks(3), target="price")
    assert story.facts()["tree"]["rows"] == N
    assert len(story.content.drawn) == N - 3
    assert "3 rows with blanks" in story.footnote
    assert "blank" not in texts(story.sheets()[0])
    asked = story_of("tree-vs-line", data=with_blanks(3), target="price", query="size=")
    assert "blank" in texts(asked.sheets()[0]) and not asked.footnote


@pytest.mark.parametrize("visual", ["tree-vs-line", "forest-smoothing"])
def test_no_line_runs_into_the_band_for_blanks(visual):
    sheet = story_of(visual, data=with_blanks(60), target="price").sheets()[-1]
    blank = next(label.x for label in labels(sheet.marks) if label.text == "blank")
    pieces = points_in(sheet, "stairs")
    (level,) = pieces[pieces[:, :, 0].max(axis=1) > blank]
    assert level[0, 1] == level[1, 1]
    assert (pieces[:, :, 0].max(axis=1) > level[0, 0] - 10).sum() == 1


def test_the_category_asked_about_is_labelled_among_many():
    shops = np.arange(N) % 40
    table = {"shop": [f"S{shop:02}" for shop in shops], "price": NOISE + 5 * (shops == 23)}
    story = story_of("threshold-sweep", data=table, target="price")
    assert words_in(story.sheets([story.poster])[0], "x-ticks").count("S23") == 2
    assert "S23" in texts(story_of("tree-diagram", data=table, target="price", nodes="data").sheets()[0])


@pytest.mark.parametrize("visual", ["tree-diagram", "prediction-surface", "tree-vs-line"])
def test_a_constant_target_has_no_range(visual):
    (sheet,) = story_of(visual, data={"a": SIZE, "b": AGE, "y": [22.7] * N}, target="y").sheets()
    numbers = {float(text) for text in texts(sheet) if text.replace(".", "").isdigit()}
    assert {number for number in numbers if number > 2} <= {22.7}


@pytest.mark.parametrize("seed", range(12))
def test_a_sample_of_dots_keeps_every_nodes_leaders(seed):
    random = np.random.RandomState(seed)
    x, classes = random.rand(700, 2), 2 + seed % 2
    samples = Samples(x, (x[:, 0] * classes + random.randn(700)).round().clip(0, classes - 1), classes)
    tree = fit(samples, Rules(max_depth=3))
    rows = dot_sample(samples, 80, seed, tree)
    assert 76 <= len(set(rows.tolist())) == len(rows) <= 80
    for node in tree.nodes:
        dots = np.bincount(samples.y[np.intersect1d(node.rows, rows)].astype(int), minlength=classes)
        assert dots.any()
        assert ((dots == dots.max()) == (node.counts == node.counts.max())).all()
        assert (np.count_nonzero(dots) > 1) == (np.count_nonzero(node.counts) > 1)


def test_a_rare_node_on_the_path_has_dots():
    amount = np.append(RANDOM.rand(5000) * 100, [390, 395, 405, 410])
    table = {"amount": amount, "fraud": np.where((amount > 300) & (amount < 400), "yes", "no")}
    story = story_of("prediction-path", data=table, target="fraud", query="amount=400")
    assert np.isin([5000, 5001, 5002, 5003], story.content.drawn[-1]).all()
    assert story.sheets()


def test_thousands_of_cuts_leave_the_colours_visible():
    x, z, y = np.random.RandomState(1).rand(3, 3000)
    table = {"x": x, "z": z, "y": y + x}
    (sheet,) = story_of("prediction-surface", data=table, target="y", max_depth=16).sheets()
    ink = sum(
        np.abs(cut.curves[:, 3] - cut.curves[:, 0]).sum() * cut.width * cut.opacity
        for cut in within(sheet.marks, "plane/cuts")
    )
    corners = points_in(sheet, "plane/regions").reshape(-1, 2)
    assert 0 < ink < 0.15 * np.ptp(corners, axis=0).prod()  # unfaded, they cover over a third


def test_trees_that_hardly_differ_are_not_called_different():
    story = story_of("instability", data={"a": SIZE, "b": AGE, "big": SIZE > 0.5}, target="big")
    assert story.title == "Does the tree change with its rows?"
    assert any("hardly differ" in notice for notice in story.notices)
    assert not any("hardly differ" in notice for notice in story_of("instability").notices)


def test_spread_dots_keep_their_side_of_the_linear_boundary():
    rooms = np.arange(N) % 4 + 1.0
    table = {"rooms": rooms, "size": SIZE, "dear": np.where(rooms / 4 + SIZE > 1.1, "a", "b")}
    story = story_of("tree-vs-line", data=table, target="dear", feature=["rooms", "size"])
    (sheet,) = story.sheets()
    start, end = next(m for m in within(sheet.marks, "plane/regions") if m.stroke).curves[0, [0, 3]]
    fill = story.look.theme.of_class(0)
    corners = np.concatenate([m.curves[:, 0] for m in within(sheet.marks, "dots") if m.fill == fill])
    centres = corners.reshape(-1, len(marker(0)), 2).mean(axis=1)
    along, off = end - start, centres[centres[:, 0] < sheet.canvas.x] - start
    sides = along[0] * off[:, 1] - along[1] * off[:, 0] > 0
    answers = story.content.line.predict(story.content.tree.samples.x)[table["dear"] == "a"]
    assert sorted([sides.sum(), (~sides).sum()]) == sorted([answers.sum(), (1 - answers).sum()])


def test_the_plane_is_cut_both_ways_unless_the_depth_is_given():
    options = {"data": {"size": SIZE, "age": AGE, "y": SIZE + 0.4 * AGE}, "target": "y"}
    assert story_of("partition-growth", **options).content.tree.depth == 3
    story = story_of("partition-growth", **options, max_depth=2)
    assert story.content.tree.depth == 2
    assert any("parallel" in notice for notice in story.notices)


@pytest.mark.parametrize("visual", ["threshold-sweep", "staircase-grid", "stopping-rules"])
def test_a_yes_or_no_that_tells_nearly_everything_is_still_no_axis(visual):
    table = {"member": SHOP["member"], "size": SIZE, "price": 40 * MEMBER + SIZE + NOISE}
    assert features_of(story_of(visual, data=table, target="price")) == ["size"]


def test_the_grid_has_no_panels_past_the_trees_own_depth():
    table = {"grade": np.arange(N) % 4, "price": np.arange(N) % 4 + NOISE / 10}
    for options, depths in (({}, [0, 1, 2]), ({"depths": "0-8"}, list(range(9)))):
        facts = story_of("staircase-grid", data=table, target="price", **options).facts()
        assert [one["depth"] for one in facts["depths"]] == depths


def test_no_dot_is_drawn_beyond_the_data_and_the_lone_number_is_named():
    table = {"year": 1931 + np.arange(N) % 2, "member": SHOP["member"], "price": PRICE}
    story = story_of("tree-vs-line", data=table, target="price")
    (sheet,) = story.sheets()
    panels = [mark for mark in sheet.marks if getattr(mark, "fill", None) == story.look.theme.panel]
    before, after = sorted(
        (zone.curves[..., 0] for zone in panels if np.ptp(zone.curves[..., 1]) > 400), key=np.min
    )
    across = points_in(sheet, "dots")[..., 0]
    assert before.max() - 15 < across.min() and across.max() < after.min() + 15  # but for a dot's radius
    assert "Fitted to “year” only" in story.footnote


def test_a_boundary_that_crosses_a_squeezed_end_is_explained():
    for size, bent in ((SIZE, False), (np.append(SIZE[2:], [90, 99]), True)):
        story = story_of("tree-vs-line", data={"a": size, "b": AGE, "big": size + AGE > 1}, target="big")
        assert ("look bent" in story.caption) == bent


def test_the_sweeps_winning_group_is_never_squeezed():
    district = np.arange(78) // 3
    table = {
        "district": [f"d{at}" for at in district],
        "price": 100 + np.arange(78) % 3 + 200 * (district == 9),
    }
    story = story_of("threshold-sweep", data=table, target="price")
    said = texts(story.sheets([story.poster])[0])
    assert "200" in said and not any("squeezed" in text for text in said)


def test_a_large_table_gives_each_unstable_tree_a_small_sample():
    a, b, luck = np.random.RandomState(0).rand(3, 4000)
    source = {
        "data": {"a": a, "b": b, "y": a + b + luck / 4 > 1.1, "rare": luck < 0.03},
        "feature": ["a", "b"],
    }

    def sizes(target="y", **options):
        return {
            tree.root.n for tree in story_of("instability", **source, target=target, **options).content.trees
        }

    assert (sizes(), sizes(sample_size="all"), sizes(sample_size=30)) == ({200}, {4000}, {30})
    assert min(sizes("rare")) > 200
    story = story_of("instability", **source, target="y")
    assert "only 200\u00a0rows" in story.caption and "Slightly" not in story.title
    with pytest.raises(InputError, match="4,000 rows"):
        sizes(sample_size=4001)


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("visual", ["tree-diagram", "table-tour"])
def test_ten_digits_have_ten_keys_and_ten_colours(visual, theme):
    table = {"ink": SIZE, "digit": (SIZE * 10).astype(int)}
    story = story_of(visual, data=table, target="digit", task="classification", theme=theme)
    keys = [mark.fill for mark in within(story.sheets()[-1].marks, "legend") if isinstance(mark, Shape)]
    assert len(set(keys)) == 10


@pytest.mark.parametrize("visual", ["cart-walkthrough", "partition-growth"])
def test_a_numeric_legend_has_the_shades_of_both_leaves_and_dots(visual):
    story = story_of(visual, data=SHOP, target="price")
    keys = [mark for mark in within(story.sheets()[-1].marks, "legend") if isinstance(mark, Shape)]
    pale, solid = ([key.fill for key in keys if bool(key.stroke) == outlined] for outlined in (False, True))
    theme = story.look.theme
    assert theme.tint(theme.fit, 0.04 + 0.56 * 47 / 48) in pale
    dots = {mark.fill for mark in within(story.sheets()[-1].marks, "dots")}
    assert len(dots & set(solid)) >= 3


def test_the_tour_rounds_computed_values_and_keeps_typed_ones():
    table = {"rooms": 44 / 6.3 + np.arange(N) % 2, "fare": 71.2833 + np.arange(N) % 3, "price": PRICE.round()}
    said = texts(story_of("table-tour", data=table, target="price").sheets()[-1])
    assert {"6.98413", "71.2833"} <= set(said)


def test_a_small_nodes_rows_spread_over_the_gauge():
    table = {"size": 100 * SIZE, "price": SIZE}
    story = story_of("prediction-path", data=table, target="price", query="size=10")
    (sheet,) = story.sheets([story.step_number("question-3")])
    ticks = [float(text) for text in (label.text for label in labels(within(sheet.marks, "x-ticks")))]
    assert min(ticks) < 10 < max(ticks) < 35


def test_the_limits_bite_on_a_large_table_with_a_small_tree():
    table = {"size": SIZE, "age": AGE, "kind": np.where((SIZE * 5).astype(int) % 2, "a", "b")}
    free, by_depth, *_ = story_of("stopping-rules", data=table, target="kind").facts()["fits"]
    assert by_depth["leaves"] < free["leaves"] == 5


def test_a_linear_model_of_categories_has_its_boundary_drawn():
    table = {"cap": list("aabbcc") * 5, "gill": list("xy") * 15, "kind": list("ppqqqq") * 5}
    (sheet,) = story_of("tree-vs-line", data=table, target="kind", feature=["cap", "gill"]).sheets()
    (border,) = [mark for mark in within(sheet.marks, "regions") if mark.stroke]
    assert len(border.curves) == 2 and np.ptp(border.curves[..., 0]) == 0
