"""Headers of several rows or none, second tables, and Weka's and Orange's formats."""

import pytest

import treereel
from data_helpers import as_csv, contents, names, refusal, saved, workbook
from treereel.data import load_table

WORDS = "sun,weak,no\nrain,strong,no\nsun,weak,yes\nrain,weak,yes\nrain,weak,yes\nsun,strong,no\n"
NUMBERS = "40,1,120\n62,2,230\n33,1,98\n80,3,412\n51,2,177\n45,1,150\n"


def both_kinds(folder, text):
    rows = [
        [float(cell) if cell.isdigit() else cell for cell in line.split(",")] for line in text.splitlines()
    ]
    return saved(folder, text), workbook(folder, {"Sheet": rows})


@pytest.mark.parametrize(
    ("text", "target", "features"),
    [
        ("Weather,,play\nsky,wind,\n" + WORDS, "play", ["sky", "wind"]),
        ("Weather,Weather,play\nsky,wind,play\n" + WORDS, "play", ["sky", "wind"]),
        ("sky,Later,\n,wind,play\n" + WORDS, "play", ["sky", "wind"]),
        ("Flat,,price\narea,rooms,\n" + NUMBERS, "price", ["area", "rooms"]),
        ("Flat,,Sale\narea,rooms,price\n" + NUMBERS, "price", ["area", "rooms"]),
        ("area,rooms,price\nm²,,€\n" + NUMBERS, "price", ["area", "rooms"]),
        ("area,rooms,price\n面積,部屋,価格\n(m²),(室),(万円)\n" + NUMBERS, "price", ["area", "rooms"]),
        ("Flat,House,Sale\nsize,size,price\n" + NUMBERS, "price", ["Flat size", "House size"]),
        ("sky,wind,play\nd,d,d\n,,class\n" + WORDS, "play", ["sky", "wind"]),
        ("sky,wind,play\nsun rain,discrete,no yes\n,meta,class\n" + WORDS, "play", ["sky"]),
        ("area,rooms,price\nc,d,c\n,,class\n" + NUMBERS, "price", ["area", "rooms"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_header_of_several_rows(tmp_path, text, target, features):
    for path in both_kinds(tmp_path, text):
        dataset = load_table(path, target=target)
        assert (names(dataset), len(dataset.y), dataset.classes or ("no", "yes")) == (
            features,
            6,
            ("no", "yes"),
        )


def test_merged_names_in_a_workbook(tmp_path):
    def merge(sheet, plain):
        sheet.merge_range("A2:B2", "Weather", plain)
        sheet.merge_range("C2:C3", "play", plain)

    rows = [["Games"], [], ["sky", "wind"], *(line.split(",") for line in WORDS.split())]
    dataset = load_table(workbook(tmp_path, {"Sheet": rows}, edit=merge), target="play")
    assert (names(dataset), len(dataset.y), dataset.classes) == (["sky", "wind"], 6, ("no", "yes"))


def test_repeated_names_are_told_apart_by_the_row_under_them(tmp_path):
    text = "Saved today\n\n,甲,甲,甲,甲\nday,heat,heat,sun,sun\n,,grade,,grade\n"
    text += "".join(f"2019/7/{day},{20 + day},8,{day * day},{day % 2}\n" for day in range(1, 5))
    dataset = load_table(saved(tmp_path, text), target="heat")
    assert contents(dataset) == {"sun": [1, 4, 9, 16], "sun grade": [1, 0, 1, 0], "heat": [21, 22, 23, 24]}


def test_a_second_row_of_names_over_words_is_refused(tmp_path):
    for path in both_kinds(tmp_path, "sky,wind,play\n空,風,遊ぶ\n" + WORDS):
        assert "row 2 ('空', ...)" in refusal(path, target="play")


@pytest.mark.parametrize(
    ("rest", "row"),
    [
        ("\ncode,meaning,source\nsun,clear sky,met\nrain,wet,met\n", 9),
        (",,\nLegende,,\nKürzel,Sinn,Quelle\nsun,klar,DWD\n", 10),
        ("code,meaning,source\nsun,clear sky,met\nrain,wet,met\n", 8),
        ("\nyear,games,won\n" + "2020,12,1\n2021,14,0\n" * 2, 9),
    ],
    ids=["gap", "title", "no gap", "numbers"],
)
def test_a_second_table_underneath_is_refused(tmp_path, rest, row):
    for path in both_kinds(tmp_path, "sky,wind,play\n" + WORDS + rest):
        assert f"row {row}" in refusal(path, target="play")


@pytest.mark.parametrize(
    "rest",
    [
        "\nfog,calm,maybe\nfog,calm,maybe\n",
        "\nfog,calm,maybe\nsun,weak,no\nrain,weak,yes\n",
        "fog,calm,maybe\n",
    ],
)
def test_new_values_further_down_are_examples(tmp_path, rest):
    dataset = load_table(saved(tmp_path, "sky,wind,play\n" + WORDS + rest), target="play")
    assert len(dataset.y) == 6 + len(rest.split())


def test_a_second_table_named_by_years_is_refused(tmp_path):
    text = "area,rooms,price\n" + NUMBERS + "\n2022,2023,2024\n500,700,650\n"
    assert "row 9: A second table" in refusal(saved(tmp_path, text), target="price")


def test_a_word_in_the_first_example_does_not_make_it_a_header(tmp_path):
    text = "x,y\n{},c\n2,a\n7,b\n4,a\n"
    assert "row 2, column 'x'" in refusal(saved(tmp_path, text.format("ask")), target="y")
    assert contents(load_table(saved(tmp_path, text.format("unknown")), target="y"))["x"] == [None, 2, 7, 4]


def test_a_second_table_at_the_side_is_left_out(tmp_path):
    side = ["code,factor", "a,2", "b,5", *[","] * 4]
    lines = ["area,rooms,price", *NUMBERS.split()]
    for path in both_kinds(tmp_path, "".join(f"{a},,{b}\n" for a, b in zip(lines, side, strict=True))):
        dataset = load_table(path, target="price")
        assert names(dataset) == ["area", "rooms"]
        assert "'factor' (another table)" in " ".join(dataset.notices)


@pytest.mark.parametrize("title", ["", "Flats sold\n\n"])
def test_no_header(tmp_path, title):
    for path in both_kinds(tmp_path, title + NUMBERS):
        assert "--no-header" in refusal(path, target="3")
        assert contents(load_table(path, target=3, no_header=True))["1"] == [40, 62, 33, 80, 51, 45]
    sparse = load_table(saved(tmp_path, title + "1,,,,a\n" + "2,3,4,5,b\n" * 3), target="5", no_header=True)
    assert len(sparse.y) == 4
    dataset = load_table(saved(tmp_path, title + WORDS), target="3", no_header=True)
    assert (names(dataset), len(dataset.y)) == (["1", "2"], 6)


def test_the_reading_options_reach_a_picture(tmp_path):
    path = saved(tmp_path, "1,a\n2,b\n3,a\n2,b\n,a\n")
    picture = treereel.render(
        "tree-diagram", data=path, target="2", no_header=True, category="1", drop_blanks=True
    )
    tree = picture.facts["tree"]
    assert (tree["feature"], tree["categories"], tree["rows"]) == ("1", ["2"], 4)


def test_no_header_numbers_the_columns_of_an_array():
    assert contents(load_table([[1, 5], [2, 7]], target="2", no_header=True)) == {"1": [1, 2], "2": [5, 7]}


ARFF = r"""% Made up. It's "fruit", 100%
@RELATION 'some fruit'

@ATTRIBUTE	'skin type'	{ smooth, 'very rough' , "it's, odd", 'l\'autre'}
@attribute 重さ REAL % grams
@attribute seeds{1,2}
@attribute picked date "yyyy-MM-dd HH:mm:ss"
@attribute kind {яблуко,'50% pear'}

@data
smooth,140,1,"2024-03-01 10:00:00",яблуко
% checked
'very rough' , 130.5 , 2 , '2024-03-02 10:00:00' , '50% pear'
"it's, odd",?,1,?,яблуко % odd
'l\'autre',170,?,"2024-03-04 10:00:00",'50% pear'
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_arff_as_weka_spells_it(tmp_path, ending):
    assert contents(load_table(saved(tmp_path, ARFF.replace("\n", ending), "fruit.arff"), target="kind")) == {
        "skin type": ["smooth", "very rough", "it's, odd", "l'autre"],
        "重さ": [140, 130.5, None, 170],
        "seeds": ["1", "2", "1", None],
        "kind": ["яблуко", "50% pear"] * 2,
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ARFF + "гладка,1,1,?,яблуко\n", "гладка"),
        (ARFF + "smooth,1\n", "2 values"),
        (ARFF + "smooth,1,5,1,?,яблуко\n", "6 values"),
        (ARFF + "{0 smooth, 1 5}\n", "sparse"),
        (ARFF.replace("REAL", "string"), "string"),
        (ARFF.partition("smooth,140")[0], "no rows"),
        ("", "not valid ARFF"),
        (as_csv([["x", "kind"], [1, 2]]), "not valid ARFF"),
    ],
    ids=lambda value: value[-12:],
)
def test_arff_refusals(tmp_path, text, said):
    assert said in refusal(saved(tmp_path, text, "fruit.arff"), target="kind")
