"""Subset questions, a branch for each value, ordered categories and weights, in the pictures."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import treereel
from cart_tables import WEATHER
from pictures import faults, story_of, texts
from treereel.graphics.marks import labels
from treereel.visuals import NAMES, visual_named

ID3 = {"data": WEATHER, "target": "Play", "categories": "each"}
RANDOM = np.random.RandomState(0)
SMELLS = ["almond", "anise", "fishy", "foul", "musty", "none", "spicy"]
SIZES = ["small", "medium", "large", "huge"]
SMELL, SIZE = RANDOM.choice(SMELLS, 90), RANDOM.randint(4, size=90)
TASTE = 3 * np.isin(SMELL, ["almond", "anise", "none"]) + (SIZE > 1) + RANDOM.rand(90)
FUNGI = pd.DataFrame({"odor": SMELL, "size": pd.Categorical.from_codes(SIZE, SIZES, ordered=True)})
SAFE = np.where(TASTE > 3, "edible", "poisonous")
WEIGHTS = RANDOM.rand(90) + 0.2


def test_the_weather_table_gives_the_textbook_tree():
    root = treereel.render("tree-diagram", criterion="entropy", **ID3).facts["tree"]
    assert (root["feature"], round(root["gain"], 3)) == ("Outlook", 0.247)
    assert "left" not in root
    below = {child["branch"]: child for child in root["children"]}
    assert below.pop("Overcast")["value"] == "Yes"
    assert {
        name: {leaf["branch"]: leaf["value"] for leaf in node["children"]} for name, node in below.items()
    } == {
        "Sunny": {"High": "No", "Normal": "Yes"},
        "Rain": {"Strong": "No", "Weak": "Yes"},
    }


def test_each_value_stands_over_the_card_that_it_leads_to():
    shown = labels(story_of("tree-diagram", **ID3).sheets()[0].marks)

    def under(value):
        (tag,) = (label for label in shown if label.text == value)
        beneath = (label for label in shown if label.y > tag.y and abs(label.x - tag.x) < 2)
        return min(beneath, key=lambda label: label.y).text

    expected = {"Overcast": "Play: Yes", "Rain": "Wind?", "Sunny": "Humidity?", "High": "Play: No"}
    assert {value: under(value).replace("\u00a0", " ") for value in expected} == expected


def test_rules_paths_and_nodes_go_by_values():
    rules = treereel.render("tree-anatomy", **ID3).facts["rules"]
    assert rules[:4] == [
        "IF Outlook = Overcast",
        "    → Play = Yes",
        "ELSE IF Outlook = Rain",
        "    IF Wind = Strong",
    ]
    assert treereel.render("tree-anatomy", node="sunny,High", **ID3).facts["node"]["counts"] == [3, 0]
    facts = treereel.render("prediction-path", query={"Outlook": "Sunny", "Humidity": None}, **ID3).facts
    assert facts["prediction"]["path"] == ["Sunny", "High"]
    assert "has no branch here" in facts["steps"][2]["caption"]


@pytest.mark.parametrize("options", [ID3, {"data": FUNGI, "target": SAFE, "weight": WEIGHTS}])
def test_the_printed_sums_of_a_comparison_add_up(options):
    story = story_of("split-comparison", **options)
    printed = " ".join(texts(story.sheets()[0]))
    sums = re.findall(r"((?:(?:\+ )?[\d.]+/[\d.]+ × [\d.]+ )+)([=≈]) ([\d.]+)", printed)
    assert len(sums) == len(story.content.trials)
    for line, sign, result in sums:
        part, whole, impurity = np.array(re.findall(r"([\d.]+)/([\d.]+) × ([\d.]+)", line), dtype=float).T
        assert part.sum() == approx(whole[0])
        assert part @ impurity / whole[0] == approx(float(result), abs=5.1e-5 if sign == "=" else 5e-4)


def test_a_weighted_card_shows_rows_and_weight():
    story = story_of("tree-diagram", data=FUNGI, target=SAFE, weight=WEIGHTS, max_depth=0)
    printed = " · ".join(texts(story.sheets()[0]))
    (weight,), (counts,) = (
        re.findall(r"90 rows · weight ([\d.]+)", printed),
        re.findall(r"([\d.]+) : ([\d.]+)", printed),
    )
    assert float(weight) == approx(WEIGHTS.sum(), abs=0.005) == sum(map(float, counts))
    assert float(counts[0]) == approx(WEIGHTS[SAFE == "edible"].sum(), abs=0.01)
    assert "Rows count by their weights" in printed


@pytest.mark.parametrize("seed", range(8))
def test_the_printed_weights_of_children_add_up_to_their_parents(seed):
    weights = np.random.RandomState(seed).rand(90)
    story = story_of("tree-diagram", data=FUNGI, target=TASTE, weight=weights, categories="each", max_depth=1)
    root, *children = map(float, re.findall(r"weight ([\d.]+)", " ".join(texts(story.sheets()[0]))))
    assert children == approx([weights[smell == SMELL].sum() for smell in SMELLS], abs=0.01)
    assert sum(children) == approx(root, abs=1e-9)


@pytest.mark.parametrize("target", [SAFE, TASTE])
def test_the_sweep_finds_the_trees_own_subset(target):
    options = {"data": FUNGI, "target": target, "feature": "odor", "categories": "subsets"}
    root, swept = (treereel.render(name, **options).facts for name in ("tree-diagram", "threshold-sweep"))
    assert root["tree"]["categories"] == sorted(swept["tree"]["categories"]) == ["almond", "anise", "none"]
    assert len(swept["candidates"]) == len(SMELLS) - 1
    assert "odor in almond, anise, none?" in root["alt"]


def test_any_grouping_can_be_compared():
    named = ["odor=almond,none", "odor=*", "size=medium"]
    facts = treereel.render("split-comparison", data=FUNGI, target=SAFE, split=named).facts
    subset, each, ordered = facts["candidates"]
    assert subset["left"]["rows"] == np.isin(SMELL, ["almond", "none"]).sum()
    assert [child["branch"] for child in each["children"]] == SMELLS
    assert (ordered["categories"], ordered["left"]["rows"]) == (SIZES[:2], (SIZE < 2).sum())


@pytest.mark.parametrize(
    "table",
    [
        {"data": FUNGI},
        {"data": FUNGI.astype(str), "order": "size=small,medium,large,huge"},
        {"data": FUNGI.astype(str), "order": {"size": SIZES}},
    ],
)
def test_ordered_categories_keep_their_order_and_are_cut_like_numbers(table):
    options = table | {"target": (SIZE > 1) + TASTE / 10, "feature": "size"}
    story = story_of("threshold-sweep", **options)
    shown = labels(story.sheets()[0].marks)
    ticks = sorted((label for label in shown if label.text in SIZES), key=lambda label: label.x)
    assert [label.text for label in ticks[:4]] == SIZES
    assert "size ≤ medium?" in texts(story.sheets()[-1])
    assert "size ≥ large?" in texts(story_of("tree-diagram", ask="more-than", **options).sheets()[0])


KINDS = {
    "each": ({"categories": "each"}, "en"),
    "subsets": ({"categories": "subsets"}, "ja"),
    "weights": ({"weight": WEIGHTS}, "uk"),
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", [name for name in NAMES if "categories" in visual_named(name).options()])
def test_every_visual_draws_them_legibly(name, kind):
    options, lang = KINDS[kind]
    only = getattr(visual_named(name), "only_task", None)
    noisy = np.where(np.arange(90) % 7, SAFE, SAFE[::-1])
    story = story_of(name, data=FUNGI, target=TASTE if only == "regression" else noisy, lang=lang, **options)
    assert not faults(story.sheets()[-1], story.look.theme.background)
