"""Rows of sums and means are refused wherever they stand; rows that match by chance are not."""

import random

import numpy as np
import pandas as pd
import pytest

from data_helpers import as_csv, refusal, saved, workbook
from treereel.data import load_table
from treereel.errors import InputError

NAMES = ["area", "rooms", "price"]
STATISTICS = {"sum": sum, "mean": lambda values: round(sum(values) / len(values), 2)}


def group(chance, label, size):
    return [
        [label, chance.randint(20, 120), chance.randint(1, 6), chance.randint(80, 500)] for _ in range(size)
    ]


def summary(label, rows, statistic):
    return [label, *(STATISTICS[statistic](column) for column in list(zip(*rows, strict=True))[1:])]


@pytest.mark.parametrize("statistic", STATISTICS)
@pytest.mark.parametrize("size", [3, 400])
@pytest.mark.parametrize("place", ["last", "first", "middle", "under a group", "over a group"])
@pytest.mark.parametrize("label", ["Yhteensä", ""])
def test_a_summary_with_any_label_in_any_place(tmp_path, statistic, size, place, label):
    chance = random.Random(size)
    north, east, south = (group(chance, name, size) for name in ("north", "east", "south"))
    rows = [*north, *east, *south]
    at, block = {
        "last": (3 * size, rows),
        "first": (0, rows),
        "middle": (size + 1, rows),
        "under a group": (2 * size, east),
        "over a group": (size, east),
    }[place]
    rows.insert(at, summary(label, block, statistic))
    message = refusal(saved(tmp_path, as_csv([["district", *NAMES], *rows])), target="price")
    assert f"row {at + 2}: " in message and f"holds the {statistic} of" in message


@pytest.mark.parametrize("features", [(), ["rooms"]])
def test_a_total_in_a_workbook_or_a_frame_with_any_features(tmp_path, features):
    rows = group(random.Random(0), "north", 3) + group(random.Random(1), "south", 3)
    rows.append(summary("합계", rows, "sum"))
    frame = pd.DataFrame(rows, columns=["district", *NAMES])[[*NAMES, "district"]]
    book = workbook(tmp_path, {"Flats": [list(frame), *frame.to_numpy().tolist()]})
    assert "row 7: '합계' holds the sum of rows 1 to 6" in refusal(frame, target="price", features=features)
    assert "row 8: '합계' holds the sum of rows 2 to 7" in refusal(book, target="price", features=features)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (
            "land,t,y\nPolska,20,160\nOpole,12,100\nŁódź,13,110\nKielce,14,120\nToruń,26,200\nEłk,27,210\nNysa,28,220\n",
            2,
        ),
        ("g,y\nMitte,120\nMitte,98\nMitte Ergebnis,218\nDorf,230\nDorf,412\nDorf Ergebnis,642\n", 4),
        ("g,y\nA,12\nA,9\nA,7\nRazem,28\nB,23\nB,41\nRazem,64\nC,5\nC,8\nRazem,13\n", 5),
        (
            "g,year,x,share,y\naa,2024,40,0.5,120\nbb,2024,62,0.7,230\naa,2024,33,0.2,98\nToplam,2024,135,0.45,448\n",
            5,
        ),
        ("g,x,y\naa,40,120\nbb,62,\naa,33,98\nbb,80,412\nTotaal,215,630\n", 6),
        ("g,x,y\naa,33.3,12.4\nbb,33.3,23.1\naa,33.3,9.8\nCelkem,100.0,45.4\n", 5),
        ("g,x,y\naa,40,120\nbb,62,230\naa,33,98\nbb,80,412\nLiczba,4,4\nŚrednia,53.8,215\n", 7),
        ("g,x,y\naa,10,100\nbb,20,200\naa,30,300\nbb,40,400\nMoyenne,25,250\n", 6),
        ("g,x,y\naa,10,100\nbb,20,200\naa,40,400\nbb,50,500\nAverage,30,300\n", 6),
    ],
    ids=[
        "nation first",
        "one column",
        "one label",
        "year and ratio",
        "blank target",
        "rounded",
        "stacked",
        "round",
        "steps",
    ],
)
def test_small_tables(tmp_path, text, row):
    assert f"row {row}: " in refusal(saved(tmp_path, text), target="y")


def fibonacci(count):
    numbers = [1, 2]
    while len(numbers) < count:
        numbers.append(sum(numbers[-2:]))
    return numbers


@pytest.mark.parametrize(
    "table",
    [
        {"x": range(1, 8), "y": range(10, 80, 10)},
        {"x": [1, 2, 3, 5, 8], "y": [100, 200, 300, 500, 800]},
        {"x": range(30), "y": fibonacci(30)},
        {"x": range(20), "y": [2**power for power in range(20)]},
        {"a": [10, 10, 30, 30, 20], "b": [1, 3, 1, 3, 2], "y": [4.1, 5.3, 6.2, 9.9, 6.1]},
        {"a": np.sin(np.linspace(-1, 1, 41)) + 5, "y": np.linspace(-1, 1, 41) ** 3 + 7},
        {"a": [0, 0, 731, 0, 731], "b": [0, 0, 977, 0, 977], "y": [0, 0, 419, 0, 419]},
        {"a": [10**12 + row % 5 for row in range(200)], "y": [row % 3 * 1e99 for row in range(200)]},
    ],
    ids=["steps", "proportion", "fibonacci", "doubling", "centre point", "smooth", "zeros", "huge"],
)
def test_patterns_are_not_totals(table):
    assert len(load_table(table, target="y").y) == len(table["y"])


@pytest.mark.parametrize("label", ["{}", "zone {}"])
def test_labels_that_take_turns_over_a_pattern_are_not_subtotals(label):
    areas = range(30, 130, 2)
    table = {
        "zone": [label.format(area * 7 % 19) for area in areas],
        "y": [area + area * 13 % 31 for area in areas],
    }
    assert len(load_table(table, target="y", categories=["zone"]).y) == 50


def test_random_small_tables_are_read_whole(tmp_path):
    chance, wrong = random.Random(0), []
    for _ in range(400):
        count = chance.choice([3, 4, 5, 6, 8, 12, 20])
        columns = [
            [chance.randint(*bounds) for _ in range(count)]
            for bounds in chance.choices([(0, 3), (1, 9), (1, 20), (-5, 5), (0, 100)], k=chance.randint(2, 4))
        ]
        if chance.random() < 0.5:
            columns[-1] = chance.choices(["yes", "no", "maybe"], k=count)
        text = as_csv([[*"abc"[: len(columns) - 1], "y"], *zip(*columns, strict=True)])
        try:
            assert len(load_table(saved(tmp_path, text), target="y").y) == count
        except InputError:
            wrong.append(text)
    assert wrong == []


def regions(count):
    chance = np.random.RandomState(count)
    names = [f"R{'aeiou'[row % 5] * (1 + row % 3)}{chr(97 + row // 5)}" for row in range(count)]
    rates = {
        name: chance.normal(mean, mean / 6, count).round(1)
        for name, mean in (("a", 50), ("b", 12), ("y", 300))
    }
    return pd.DataFrame({"region": names, "people": chance.randint(500, 9000, count), **rates})


@pytest.mark.parametrize("count", [8, 47])
@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize(("label", "people"), [("España", "sum"), ("Suomi", "blank"), ("全国", "left out")])
def test_a_nation_whose_rates_are_weighted_means(count, first, label, people):
    table = regions(count)
    rates = np.average(table[["a", "b", "y"]], axis=0, weights=table.people).round(1)
    total = table.people.sum() if people == "sum" else np.nan
    parts = [table, pd.DataFrame([[label, total, *rates]], columns=table.columns)]
    whole = pd.concat(parts[::-1] if first else parts).drop(columns=["people"] * (people == "left out"))
    assert f"row {1 if first else count + 1}: '{label}' " in refusal(whole, target="y")


@pytest.mark.parametrize(
    "text",
    [
        "kind,y\na,12\nb,19\na,14\nb,23\na,11\nb,26\nGemiddelde,17.5\n",
        "sky,x,y\nsun,30,no\nrain,21,yes\nsun,25,yes\nrain,18,no\nsun,27,no\nrain,12,no\nToplam,133,6\n",
        "town,y\nAsh,120\nBirch,190\nCedar,140\nDeal,230\nEly,110\nFleet,260\nTotal,1213\n",
    ],
    ids=["one column", "over classes", "with rows not listed"],
)
def test_a_last_row_that_stands_for_the_others(tmp_path, text):
    assert "row 8: " in refusal(saved(tmp_path, text), target="y", features=["town"] * ("town" in text))


def test_a_row_that_may_be_the_mean_gets_a_notice():
    table = regions(16)[["region", "a", "y"]]
    table.loc[16] = ["Norge", round(table.a.mean() + 0.2, 1), round(table.y.mean() + 1.5, 1)]
    assert any(
        "Row 17: 'Norge' is near the mean" in notice for notice in load_table(table, target="y").notices
    )


def test_no_region_is_taken_for_the_nation():
    for count in range(5, 105):
        assert len(load_table(regions(count), target="y").y) == count
