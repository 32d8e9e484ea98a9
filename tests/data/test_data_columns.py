"""What a column is, by its structure: thousands, codes, counters, errors, categories and durations."""

import datetime
import random

import numpy as np
import pandas as pd
import polars as pl
import pytest

from data_helpers import as_csv, contents, names, refusal, saved
from treereel.data import load_table


def file_of(folder, separator=",", **columns):
    return saved(folder, as_csv([list(columns), *zip(*columns.values(), strict=True)], separator))


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "prices", [["1.200", "2.300", "980"], ["1.234", "25.678", "45"], ["12.345", "600.125", "980"]]
)
def test_a_point_beside_whole_numbers_may_mark_thousands(tmp_path, separator, prices):
    path = file_of(tmp_path, separator, x=["40.5", "62", "33"], y=prices)
    assert "--decimal" in refusal(path, target="y")
    assert load_table(path, target="y", decimal=".").y.tolist() == list(map(float, prices))


@pytest.mark.parametrize(
    "prices", [["1.125", "2.375", "3"], ["1.500", "2.250", "3.000"], ["293.125", "301", "180"]]
)
def test_three_decimals_are_ordinary(tmp_path, prices):
    assert load_table(file_of(tmp_path, x=[4, 9, 2], y=prices), target="y").y.tolist() == list(
        map(float, prices)
    )


@pytest.mark.parametrize(
    "other",
    [
        ["01.2024", "02.2024"],
        ["10.2024", "11.2024"],
        ["2024.10", "2024.11"],
        ["9.30", "14.15"],
        ["24.12", "31.12"],
        ["1.2", "2.1"],
    ],
)
def test_dates_times_and_versions_prove_no_decimal_point(tmp_path, other):
    path = file_of(tmp_path, ";", when=other, x=[40, 62], y=["1.200", "2.300"])
    assert "--decimal" in refusal(path, target="y")
    assert load_table(path, target="y", decimal=",", features=["x"]).y.tolist() == [1200, 2300]


def test_months_are_dates(tmp_path):
    path = file_of(tmp_path, month=["10.2024", "11.2024", "01.2025"], x=[4, 9, 2], y="aba")
    assert "'month' (dates)" in " ".join(load_table(path, target="y").notices)


@pytest.mark.parametrize("suffix", ["M", "m", "K", "k", "bn", " Mio.", " млн", "万", " kg", "km"])
@pytest.mark.parametrize("plain", [1, 3])
def test_a_suffix_on_some_rows_is_refused(tmp_path, suffix, plain):
    cells = ["900", "300", "50"][:plain] + [f"{number}{suffix}" for number in (2, 4, 7)]
    assert f"row {plain + 2}, column 'x'" in refusal(
        file_of(tmp_path, x=cells, y=[1] * len(cells)), target="y"
    )


@pytest.mark.parametrize("separator", [",", "\t"])
def test_yen_written_as_a_backslash(tmp_path, separator):
    text = as_csv([["面積", "価格"], [40, "\\1,200"], [62, "-\\2,300"], [33, "\\980"]], separator)
    assert load_table(saved(tmp_path, text.encode("cp932")), target="価格", encoding="cp932").y.tolist() == [
        1200,
        -2300,
        980,
    ]


@pytest.mark.parametrize(
    "error",
    [
        "#NV",
        "#WERT!",
        "#¡DIV/0!",
        "#¿NOMBRE?",
        "#N/D",
        "#ЗНАЧ!",
        "#Н/Д",
        "#YOK",
        "#HIÁNYZIK",
        "#NENÍ_K_DISPOZICI",
        "#DEEL/0!",
        "Err:502",
        "#####",
    ],
)
def test_an_error_in_any_language_is_a_blank(tmp_path, error):
    path = file_of(tmp_path, x=[error, 5, 9, 2], c=["u", error, "v", "u"], y=["a", "b", "a", error])
    assert contents(load_table(path, target="y")) == {
        "x": [None, 5, 9],
        "c": ["u", None, "v"],
        "y": list("aba"),
    }


@pytest.mark.parametrize("labels", [["#AI", "#ML"], ["#AI", "#python"], ["#FFFFFF", "red"]])
def test_tags_and_colours_are_not_errors(tmp_path, labels):
    assert contents(load_table(file_of(tmp_path, x=[4, 9], y=labels), target="y"))["y"] == labels


SHUFFLED = random.Random(0).sample(range(1, 21), 20)
ROOMS = {"rooms": [2, 3, 4, 3] * 5, "y": [100, 110, 125, 112] * 5}


@pytest.mark.parametrize(
    "cells",
    [
        range(1, 21),
        range(20),
        range(20, 0, -1),
        range(1001, 1021),
        SHUFFLED,
        [*range(1, 9), *range(11, 23)],
        [f"0{n * 7919}" for n in SHUFFLED],
        [526_000_000 + n * 7919 for n in SHUFFLED],
    ],
    ids=["from 1", "from 0", "down", "from 1001", "shuffled", "with gaps", "leading zero", "serial"],
)
def test_numbers_that_name_rows_are_left_out_unless_alone_or_named(tmp_path, cells):
    for source in (file_of(tmp_path, lfd=cells, **ROOMS), pd.DataFrame({"lfd": cells, **ROOMS})):
        assert names(load_table(source, target="y")) == ["rooms"]
        assert load_table(source, target="y", features=["lfd", "rooms"]).x[:, 0].tolist() == list(
            map(int, cells)
        )
    assert load_table({"lfd": cells}, target=ROOMS["y"]).x[:, 0].tolist() == list(map(int, cells))


@pytest.mark.parametrize(
    "cells", [range(2001, 2021), range(18, 38), range(10, 210, 10), [n * 3_000_000 + 10**7 for n in SHUFFLED]]
)
def test_years_ages_steps_and_amounts_stay(cells):
    assert names(load_table({"x": cells, **ROOMS}, target="y")) == ["x", "rooms"]


def test_a_leading_zero_makes_a_code(tmp_path):
    codes = ["10115", "01067", "80331", "01067"] * 2
    path = file_of(tmp_path, post=codes, y=["007", "12"] * 4)
    assert contents(load_table(path, target="y")) == {"post": codes, "y": ["007", "12"] * 4}
    named = load_table(path, target="y", features=["post"], task="regression")
    assert (named.x[1, 0], named.y[0]) == (1067, 7) and "--category" in " ".join(named.notices)


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (["3.1", "3.10", "3.9"], ("3.1", "3.9", "3.10")),
        (["3.10", "3.11"], ("3.10", "3.11")),
        (["0.5", "0.25", "10", "-1"], ("-1", "0.25", "0.5", "10")),
        (["1", "1", "1.0", "1.5"], ("1", "1.5")),
    ],
)
def test_classes_are_as_written(tmp_path, cells, classes):
    for source in (file_of(tmp_path, x=range(len(cells)), y=cells), {"x": range(len(cells)), "y": cells}):
        assert load_table(source, target="y", task="classification").classes == classes


def test_versions_read_as_one_number_are_pointed_out(tmp_path):
    dataset = load_table(file_of(tmp_path, x=["3.1", "3.10", "3.9"], y="aba"), target="y")
    assert "read 3.1 and 3.10 as one number. --category" in " ".join(dataset.notices)


@pytest.mark.parametrize("steps", [["2", "4", "more"], ["2", "3", "4", "5more"], ["0", "1", "багато"]])
def test_numbers_and_a_word_in_regular_use_are_categories(tmp_path, steps):
    assert (
        contents(load_table(file_of(tmp_path, x=steps * 2, y="ab" * len(steps)), target="y"))["x"]
        == steps * 2
    )


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"x": [10, 2, 30, 4], "y": [50, 70, 50, 90]}).astype("category"),
        pl.DataFrame({"x": ["10", "2", "30", "4"], "y": ["50", "70", "50", "90"]}).cast(pl.Categorical),
    ],
    ids=["pandas", "polars"],
)
def test_a_frames_categories_are_always_categories(frame):
    dataset = load_table(frame, target="y")
    assert (dataset.features[0].categories, dataset.classes) == (("2", "4", "10", "30"), ("50", "70", "90"))


def test_the_category_option(tmp_path):
    path = file_of(tmp_path, id=[3, 1, 2], size=[1, 2, "big"], y=[50, 70, 50])
    assert "--category" in refusal(path, target="y")
    assert contents(load_table(path, target="y", categories=["ID", "size", "y"])) == {
        "id": ["3", "1", "2"],
        "size": ["1", "2", "big"],
        "y": ["50", "70", "50"],
    }
    assert "Did you mean 'size'?" in refusal(path, target="y", categories=["sise"])
    assert "Leave one out" in refusal(path, target="y", categories=["y"], task="regression")
    assert "the limit is 50" in refusal({"x": range(60), "y": range(60)}, target="y", categories=["x"])


def test_dropping_blanks_drops_their_categories_and_classes_too():
    table = {"x": [5, None, 9, 2, 7], "c": ["v", "u", None, "w", "v"], "y": list("bacbd")}
    dataset = load_table(table, target="y", drop_blanks=True)
    assert contents(dataset) == {"x": [5, 2, 7], "c": ["v", "w", "v"], "y": list("bbd")}
    assert (dataset.features[1].categories, dataset.classes) == (("v", "w"), ("b", "d"))
    assert "Dropped 2 of 5 rows" in " ".join(dataset.notices)
    assert len(load_table(table, target="y", features=["x"], drop_blanks=True).y) == 4
    assert "no rows" in refusal({"a": [1, None], "b": [None, 2]}, target=[1, 2], drop_blanks=True)


LAPS = [datetime.timedelta(seconds=205), None, datetime.timedelta(seconds=61.5)]


@pytest.mark.parametrize(
    "laps",
    [
        LAPS,
        pd.Series(LAPS).astype("timedelta64[ns]"),
        pd.Series(LAPS).astype("timedelta64[ms]"),
        pl.Series(LAPS),
        np.array(LAPS, dtype="timedelta64[us]"),
        list(np.array(LAPS, dtype="timedelta64[ns]")),
        ["0:03:25", "", "0:01:01.5"],
        ["0 days 00:03:25", "NaT", "0 days 00:01:01.500000"],
    ],
    ids=["list", "pandas ns", "pandas ms", "polars", "numpy", "numpy scalars", "text", "saved by pandas"],
)
def test_durations_are_seconds_and_say_so(laps):
    dataset = load_table({"lap": laps}, target=list("aba"))
    assert contents(dataset)["lap"] == [205, None, 61.5]
    assert "Read the durations in 'lap' as seconds." in dataset.notices


@pytest.mark.parametrize(
    ("names", "kept"),
    [(["sleep", "hours"], True), (["Lernzeit (h)", "sleep"], True), (["Tag", "sleep"], False)],
    ids=["after a feature", "with a unit", "first and bare"],
)
def test_one_two_three_in_a_short_table(names, kept):
    table = {name: [7, 6, 8, 5, 7, 6, 8, 7] if name == "sleep" else range(1, 9) for name in names}
    dataset = load_table(table | {"passed": list("nnnnyyyy")}, target="passed")
    assert [column.name for column in dataset.features] == (names if kept else ["sleep"])
    assert any("(row numbers)" in notice and "--feature" in notice for notice in dataset.notices) != kept


def test_a_word_under_an_empty_row_is_no_class(tmp_path):
    text = "sky,t,go\nsun,3,no\nrain,5,yes\nsun,8,yes\nrain,1,no\n,,\n,,Key\n"
    assert load_table(saved(tmp_path, text), target="go").classes == ("no", "yes")


def test_chapter_numbers_prove_no_decimal_point(tmp_path):
    text = "Kapitel;Preis\n1.1;1.250\n1.2;1.355\n2.1;2.105\n2.2;1.875\n"
    assert "--decimal" in refusal(saved(tmp_path, text), target="Preis")
