"""The numbers and sentences of the visuals that build one tree, or need no table."""

import math
from itertools import pairwise

import numpy as np
import pytest

import treereel
from awkward import TABLES
from pictures import faults, story_of, texts


def facts(name, **options):
    return treereel.render(name, **options).facts


def captions(name, **options):
    return [step["caption"].replace("\u00a0", " ") for step in facts(name, **options)["steps"]]


def assert_legible(story):
    assert not [fault for sheet in story.sheets() for fault in faults(sheet, story.look.theme.background)]


@pytest.mark.parametrize("items", [4, 5, 64, 100, 101, 1024])
def test_halving_takes_log2_questions(items):
    found = facts("twenty-questions", items=items)
    assert found["questions"] == math.ceil(math.log2(items))
    left = [turn["halving"] for turn in found["turns"]]
    assert all(abs(after - before / 2) <= 0.5 for before, after in pairwise(left))
    assert (left[-1], found["turns"][-1]["guessing"]) == (1, items - found["questions"])
    assert "20 good questions" in found["steps"][-1]["caption"]
    assert_legible(story_of("twenty-questions", items=items))


def test_the_urn_shows_the_lessons_entropies_and_never_minus_zero():
    mixes = facts("entropy-urn")["mixes"]
    assert [mix["counts"] for mix in mixes] == [[6, 2], [5, 5], [9, 1], [10, 0]]
    assert [mix["impurity"] for mix in mixes] == pytest.approx([0.8113, 1, 0.4690, 0], abs=5e-5)
    assert math.copysign(1, mixes[-1]["impurity"]) == 1
    drawn = texts(story_of("entropy-urn").sheets()[3])
    assert {"−0.75 × log₂ 0.75 = 0.3113", "H = 0.3113 + 0.5000", "= 0.8113 bits"} <= set(drawn)
    assert facts("entropy-urn", criterion="gini")["mixes"][0]["impurity"] == 0.375


@pytest.mark.parametrize("size", [None, "1080x1080"])
@pytest.mark.parametrize("counts", ["1,0", "5,5", "0,7", "97,3", "3,7,0,12", "20,20,20,20,20"])
def test_any_urn_is_legible(counts, size):
    assert_legible(
        story_of("entropy-urn", counts=counts, size=size, lang="uk", label={"A": "Дуже довга назва " * 4})
    )


@pytest.mark.parametrize("counts", ["6", "0,0", "6,-2", "99,99", "a,b", "1,1,1,1,1,1"])
def test_impossible_counts_are_refused(counts):
    with pytest.raises(treereel.InputError, match="--counts"):
        facts("entropy-urn", counts=counts)


@pytest.mark.parametrize("counts", ["9,1", "5,5", "0,3"])
def test_a_mix_is_marked_on_both_curves(counts):
    share = int(counts[0]) / (int(counts[0]) + int(counts[2]))
    assert facts("impurity-curves", counts=counts)["mixes"][-1]["gini"] == pytest.approx(
        2 * share * (1 - share)
    )
    assert_legible(story_of("impurity-curves", counts=counts))


def test_the_two_questions_about_ten_flats():
    story = story_of("split-comparison", split=["area=70", "rooms=2.5"], ask="more-than")
    assert [one["gain"] for one in story.facts()["candidates"]] == pytest.approx([0.2781, 0.3958], abs=5e-5)
    assert {"Area > 70?", "Rooms ≥ 3?", "Gain = 1.0000 − 0.6042 = 0.3958"} <= set(texts(story.sheets()[0]))


def test_the_walkthrough_follows_the_recursion():
    said = captions("cart-walkthrough", ask="more-than")
    assert "“Rooms ≥ 3?” gains most: 0.3958" in said[1]
    assert said[2].endswith("Yes: 7 flats. No: 3 flats.")
    assert ["pure" in said[3], "Area > 75?" in said[4], "depth limit" in said[6], "pure" in said[7]] == [
        True
    ] * 4


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"min_samples_split": 8}, "too few rows"),
        ({"min_samples_leaf": 4}, "too small a leaf"),
        ({"max_leaf_nodes": 2}, "gain more elsewhere"),
        ({"ccp_alpha": 0.35}, "not worth its price"),
        ({"data": {"x": [1, 1, 2, 2], "y": list("abbb")}, "target": "y"}, "nothing left to ask"),
    ],
)
def test_each_leaf_gives_its_true_reason(options, reason):
    assert any(reason in caption for caption in captions("cart-walkthrough", **options))
    assert_legible(story_of("cart-walkthrough", **options))


@pytest.mark.parametrize("table", ["blanks-classes", "thirty-features", "deep-numbers"])
def test_the_winner_of_each_contest_is_the_trees_question(table):
    columns = TABLES[table].columns
    walk = story_of("cart-walkthrough", data=columns, target=list(columns)[-1]).content
    assert all(
        walk.rankings[key].winners[0].question == walk.tree.node(key).question for key in walk.rankings
    )


def test_a_value_beyond_the_data_gets_the_edge_leafs_answer():
    options = {"dataset": "ice-cream", "max_depth": 1}
    far = facts("prediction-path", query={"temperature": 40}, **options)
    assert (far["prediction"]["value"], far["prediction"]["beyond"]["edge"]) == (74, 32)
    assert "same answer as 32" in far["steps"][-1]["caption"]
    assert "beyond" not in facts("prediction-path", query={"temperature": 32}, **options)["prediction"]


def test_a_blank_in_the_new_row_is_said_to_be_one():
    assert "has a blank" in captions("prediction-path", query={"petal_length": None})[1]


@pytest.mark.parametrize("table", [None, "large-classes", "twenty-classes", "deep-classes"])
def test_the_piles_hold_the_engines_counts(table):
    columns = table and TABLES[table].columns
    story = story_of(
        "sample-flow", **({"data": columns, "target": list(columns)[-1], "max_depth": 7} if table else {})
    )
    flow, found = story.content, story.facts()
    ends = [leaf.n for leaf in flow.tree.cut(flow.depth).leaves]
    assert [pile["train_rows"] for pile in found["piles"]] == ends
    assert sum(pile["test_rows"] for pile in found["piles"]) == found["data"]["test_rows"]
    assert found["train"]["right"] == sum(leaf.counts.max() for leaf in flow.tree.leaves)
    if len(flow.train.piles) == found["data"]["train_rows"]:
        assert np.bincount(flow.train.piles).tolist() == ends
        assert flow.train.wrong.sum() == found["train"]["rows"] - found["train"]["right"]


def test_the_piles_counts_are_written_in_the_picture():
    drawn = texts(story_of("sample-flow").sheets()[-1])
    assert {"40", "36", "35", "115 of 120 right", "95.8%", "30 of 30 right"} <= set(drawn)


def test_no_dot_jumps_between_frames_at_60_fps():
    story = story_of("sample-flow", fps=60)
    scene = story.screenplay(story)
    step = next(step for step in story.steps if step.id == "training")
    times = np.linspace(0, 1, step.still_from - step.start)
    places = np.array([scene.train.places(scene._training_shares(2, time)) for time in times])
    assert np.hypot(*np.diff(places, axis=0).T).max() < 20


@pytest.mark.parametrize("size", [None, "1280x720", "1080x1080"])
@pytest.mark.parametrize("table", TABLES)
def test_nodes_that_show_data_are_legible(table, size):
    columns, task, options, _ = TABLES[table]
    depth, lang = options.get("max_depth", 2), ("en", "ja", "uk")[len(table) % 3]
    source = {"data": columns, "target": list(columns)[-1], "task": task}
    story = story_of("tree-diagram", nodes="data", max_depth=depth, size=size, lang=lang, **source)
    assert_legible(story)
