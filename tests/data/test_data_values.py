"""What the cells mean: numbers in every style, labels, blanks, and the tree that comes of them."""

import random

import numpy as np
import pytest

from data_helpers import contents, grow, refusal, saved
from treereel.data import load_table, parse_number
from treereel.story.parsers import number


def column_file(folder, cells, separator=";"):
    rows = [f'"{cell}"{separator}{"ab"[at % 2]}\n' for at, cell in enumerate(cells)]
    return saved(folder, f"x{separator}y\n" + "".join(rows))


def table(folder, x, y, **options):
    rows = "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True))
    return load_table(saved(folder, "x,y\n" + rows), target="y", **options)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1,234.5", "60,000"], [1234.5, 60000]),
        (["1.234,5", "60.000"], [1234.5, 60000]),
        (["60.000", "1.250.000"], [60000, 1250000]),
        (["60.000", "75.5"], [60, 75.5]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1 234,5", "60\xa0000", "7\u202f000"], [1234.5, 60000, 7000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$1,200.50", "", "$-3.00"], [1200.5, None, -3]),
        (["-$5", "($1,200.50)", "$7"], [-5, -1200.5, 7]),
        (["12,5 €", "1.200 €"], [12.5, 1200]),
        (["12,5 грн.", "7 грн."], [12.5, 7]),
        (["50%", "12.5 %"], [50, 12.5]),
        (["−3", "+4", "１２", "▲5"], [-3, 4, 12, -5]),
        (["1,5e-9", "2E+12"], [1.5e-9, 2e12]),
        (["40 m²", "55 m²"], [40, 55]),
        (["1 room", "2 rooms"], [1, 2]),
        (["'1", "'2.5"], [1, 2.5]),
        (['=""1""', '=""2""'], [1, 2]),
    ],
)
def test_number_styles(tmp_path, cells, numbers):
    assert contents(load_table(column_file(tmp_path, cells), target="y"))["x"] == numbers


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (["60.000", "75.500"], ";"),
        (["60.000", "75.500"], "\t"),
        (["€60.000", "€75.500"], ","),
        (["60,000", "75,500"], ","),
    ],
)
def test_sixty_or_sixty_thousand_is_never_guessed(tmp_path, cells, separator):
    path = column_file(tmp_path, cells, separator)
    message = refusal(path, target="y")
    assert "row 2, column 'x'" in message and "--decimal" in message
    readings = {load_table(path, target="y", decimal=mark).x[1, 0] for mark in ".,"}
    assert readings == {75.5, 75500}


@pytest.mark.parametrize(("area", "prices"), [("40,5", [60000, 75500]), ("40.5", [60, 75.5])])
def test_another_column_settles_the_decimal_mark(tmp_path, area, prices):
    path = saved(tmp_path, f"area;price\n{area};60.000\n50;75.500\n")
    assert load_table(path, target="price").y.tolist() == prices


@pytest.mark.parametrize(
    ("cells", "options", "said"),
    [
        (["1.5", "2.5", "3,5"], {}, "row 4, column 'x': '3,5' does not fit the decimal point"),
        (["1.5", "2.5"], {"decimal": ","}, "change --decimal"),
        (["$5", "€6"], {}, "Use one unit"),
        (["50%", "0.5"], {}, "Write them all the same way"),
        (["1", "2", "<5"], {}, "'<5' is not a number"),
    ],
)
def test_mixed_styles_are_refused(tmp_path, cells, options, said):
    assert said in refusal(column_file(tmp_path, cells), target="y", **options)


def test_the_fast_way_agrees_with_reading_each_cell(monkeypatch):
    chance = random.Random(0)
    digits = [
        "1",
        "950",
        "-3",
        "0.125",
        "1.250",
        "1,250",
        "2,5",
        "1,234.5",
        "1.234,5",
        "1 234",
        "1,23,4",
        "1e3",
    ]
    styles = ["{}", "{}", "${}", "{} €", "{}%", "({})", "-{}", "{} грн.", " {} ", "{}."]
    cases = []
    for _ in range(600):
        style = chance.choice(styles)
        cells = [*(style.format(each) for each in chance.sample(digits, 2)), chance.choice(["", "NA", "7"])]
        cases.append((chance.sample(cells, 3), chance.choice([None, None, ".", ","])))

    def outcome(cells, decimal):
        try:
            return contents(load_table({"x": cells}, target=list("aba"), features="x", decimal=decimal))
        except ValueError as error:
            return str(error)

    fast = [outcome(*case) for case in cases]
    monkeypatch.setattr("treereel.data.column_reader.read_bulk", lambda *_: None)
    assert [case for case, result in zip(cases, fast, strict=True) if outcome(*case) != result] == []


@pytest.mark.parametrize("cells", [["$1.2M", "$900K"], ["1/2", "3/4"], ["18-25", "26-35"]])
def test_quantities_read_as_categories_are_pointed_out(tmp_path, cells):
    dataset = load_table(column_file(tmp_path, cells * 2), target="y")
    assert contents(dataset)["x"] == cells * 2
    assert any("'x' as categories" in notice for notice in dataset.notices)


@pytest.mark.parametrize("labels", [["None", "Attached"], ["NA", "EU"], ["+", "-"], ["AA", "Aa", "aa"]])
def test_categories_that_resemble_blanks_or_each_other(tmp_path, labels):
    assert contents(load_table(column_file(tmp_path, labels * 2), target="y"))["x"] == labels * 2


def test_awkward_names_and_labels_come_through_exactly(tmp_path):
    labels = ["Ціна $30 до $45", "_id", "a<b & c", "50%", "{x}", "-->", "</script>", "Дорога", "x" * 60]
    assert contents(table(tmp_path, range(9), labels))["y"] == labels
    for name in [*labels, "気温"]:
        path = saved(tmp_path, f"{name},y\n1,Дорога\n2,Дешева\n")
        assert contents(load_table(path, target="y", features=[name])) == {
            name: [1, 2],
            "y": ["Дорога", "Дешева"],
        }


def test_numeric_classes_keep_their_units_and_their_order(tmp_path):
    dataset = table(tmp_path, range(3), ["50%", "100%", "5%"], task="classification")
    assert dataset.classes == ("5%", "50%", "100%")


@pytest.mark.parametrize(
    ("y", "task"),
    [
        ([0, 1, 1, 0], "classification"),
        ([1, 2, 3, 1, 2, 3], "classification"),
        (["TRUE", "FALSE"], "classification"),
        ([75, 77, 45, 43], "regression"),
        ([0.5, 1, 1, 0.5], "regression"),
    ],
)
def test_the_task_is_guessed(tmp_path, y, task):
    assert table(tmp_path, range(len(y)), y).task == task


def test_blanks_go_down_one_side(tmp_path):
    root = grow(table(tmp_path, [1, 2, 3, 4, "", ""], [0, 0, 1, 1, 0, 0])).root
    assert (root.question.threshold, root.left.n, root.right.n) == (2.5, 4, 2)


def test_being_blank_can_be_the_question(tmp_path):
    assert grow(table(tmp_path, [1, 2, 3, 4, "", ""], [0, 0, 0, 0, 1, 1])).root.question.kind == "missing"


@pytest.mark.parametrize(
    ("x", "threshold"),
    [
        (['"1"', '"1"', '"4"'], 2.5),
        ([0, 99, 100], 99.5),
        (["1e-9", "2e-9", "4e-9"], 3e-9),
        ([10**12, 10**12 + 1, 10**12 + 2], 10**12 + 1.5),
        (["1.00000000001", "1.00000000002", "1.00000000004"], 1.00000000003),
    ],
)
def test_the_cut_falls_between_the_values_as_written(tmp_path, x, threshold):
    assert np.isclose(grow(table(tmp_path, x, "aab")).root.question.threshold, threshold, rtol=1e-15, atol=0)


def test_a_category_question(tmp_path):
    dataset = table(tmp_path, ["Centre", "Centre", "Suburb", "Village"], [75, 77, 45, 43])
    assert dataset.features[0].categories[grow(dataset).root.question.category] == "Centre"


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [
        ([1, 2, 3], [22.7] * 3, "pure"),
        ([1], [5.5], "pure"),
        ([1, 2], "aa", "pure"),
        ([1, 1], "ab", "no_question"),
    ],
)
def test_nothing_to_split_is_a_single_leaf(tmp_path, x, y, reason):
    assert grow(table(tmp_path, x, y)).root.stopped == reason


def test_the_first_of_two_tied_columns_wins(tmp_path):
    assert grow(load_table(saved(tmp_path, "b,a,y\n1,1,u\n2,2,v\n"), target="y")).root.question.feature == 0


def test_numbers_typed_in_options():
    typed = ["25", "2,5", "1.234", "$30", "1,234", "1e999", "warm"]
    assert [parse_number(text) for text in typed] == [25, 2.5, 1.234, 30, None, None, None]
    assert [number(0)(value) for value in ("0,25", 1e-05, " 3 ")] == [0.25, 1e-05, 3]
    for text in ("1,234", "0.5%", "nan"):
        with pytest.raises(ValueError):
            number(0)(text)
