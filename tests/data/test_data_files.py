"""A text file as people save it reads like the clean one, or is refused with the place and the fix."""

import pytest

from data_helpers import contents, names, refusal, saved
from treereel.data import load_table

ROWS = [
    ["area", "district", "price", "class"],
    ["40.5", "Centre", "60000", "cheap"],
    ["45.25", "Old Town", "75500", "cheap"],
    ["60", "Centre", "1250000", "expensive"],
    ["", "Suburb", "98000", "expensive"],
    ["90.1", "Suburb", "87000", "cheap"],
]
CLEAN = "".join(",".join(row) + "\n" for row in ROWS)
EXPECTED = {
    "area": [40.5, 45.25, 60, None, 90.1],
    "district": ["Centre", "Old Town", "Centre", "Suburb", "Suburb"],
    "price": [60000, 75500, 1250000, 98000, 87000],
    "class": ["cheap", "cheap", "expensive", "expensive", "cheap"],
}


def with_first_column(name, cells):
    return "".join(f"{cell},{line}\n" for cell, line in zip([name, *cells], CLEAN.splitlines(), strict=True))


VARIANTS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "no last newline": CLEAN.strip(),
    "all quoted": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in ROWS),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "invisible spaces": CLEAN.replace("Old Town", "Old\xa0Town\u200b"),
    "title": "Flats sold\n\n" + CLEAN,
    "padded title": "Flats sold,,,\n,,,\n" + CLEAN,
    "title with commas": "Flats, Kyiv, 2024\nYear,2024\n" + CLEAN,
    "title with commas over semicolons": "Flats, Kyiv, 2024\n" + CLEAN.replace(",", ";"),
    "comments": "# made by us, in May, for a lesson, once\n" + CLEAN.replace("\n60,", "\n# checked\n60,"),
    "footnotes": CLEAN + "\nSource: the registry, 2024\nPrepared by Anna,,,\n",
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n\n,,,\n"),
    "empty columns": "".join(f",{','.join(row[:2])},,{','.join(row[2:])},,\n" for row in ROWS),
    "unnamed index": with_first_column("", range(5)),
    "index saved twice": with_first_column("Unnamed: 0", range(5)),
    "identifier": with_first_column("FlatId", [17, 4, 99, 23, 8]),
    "row numbers": with_first_column("No.", range(1, 6)),
    "names": with_first_column("owner", ["Ann", "Bo", "Cy", "Di", "Ed"]),
    "notes": with_first_column("Notes", ['"two\nlines, here"', "", "fine", "fine", "3"]),
    "date serials": with_first_column("sold on", range(45300, 45350, 10)),
    **{
        f"dates like {day}": with_first_column("sold", [day.format(n) for n in (11, 11, 12, 12, 13)])
        for day in (
            "2024-03-{}",
            "{}.03.2024",
            "3/{}/24",
            "{} Mar 2024",
            '"March {}, 2024"',
            "2024年3月{}日",
            "2024-03-{}T10:30:00Z",
            "202403{}",
        )
    },
    "letter case": CLEAN.replace("87000,cheap", "87000,CHEAP").replace("60,Centre", "60,centre"),
    "full stop": CLEAN.replace("87000,cheap", "87000,cheap."),
    **{
        f"missing as {blank}": CLEAN.replace("\n,", f"\n{blank},")
        for blank in ("NA", "n/a", "NaN", "null", "None", "?", "-", "—", "#N/A", "#DIV/0!", " ", "欠損")
    },
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_reads_like_the_clean_file(tmp_path, variant):
    assert contents(load_table(saved(tmp_path, VARIANTS[variant]), target="class")) == EXPECTED


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CLEAN + "70,Centre,5000\x00,cheap\n", ["--encoding"]),
        ("", ["is empty"]),
        ("area,class\n", ["no rows"]),
        ("area class\n1 a\n", ["only one column", "semicolons"]),
        (CLEAN.partition("\n")[2], ["row 1 looks like data"]),
        (CLEAN.replace("75500", "75,500"), ["row 3 has 5 cells", "quotes"]),
        (CLEAN + "70,Centre\n", ["row 7 has 2 cells"]),
        (CLEAN.replace("Old", '"Old'), ["row 3", "quote mark"]),
        (CLEAN.replace("Old", "Old" * 50_000), ["row 3", "Shorten it"]),
        (CLEAN.replace("75500", "ask"), ["row 3, column 'price'", "'ask' is not a number", "--feature"]),
        ("Title\n\n" + CLEAN.replace("75500", "inf"), ["row 5, column 'price'"]),
        (CLEAN.replace("75500", "1e999"), ["row 3, column 'price'", "limit"]),
        (CLEAN.replace("price", "area"), ["column 'area'", "Rename"]),
        (CLEAN + CLEAN, ["row 7 repeats the header"]),
        ("colour,class\nred,a\nblue,b\nColour, Class\nred,b\n", ["row 4 repeats the header"]),
        (CLEAN.replace("class", "clas"), ["Did you mean 'clas'?"]),
        ("area,class\n1,\n2,NA\n", ["column 'class'", "Every cell is blank"]),
        ("id,class\n1,a\n2,b\n", ["'id' (an identifier)", "--feature"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_refusals_name_the_file_the_place_and_the_fix(tmp_path, text, said):
    message = refusal(saved(tmp_path, text), target="class")
    assert [part for part in ["table.csv", *said] if part not in message] == []


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("x,y\n1,2\n3,4\n5,6\nTotal,12\n", 5),
        ("x,y\n1,2\n3,4\n5,6\n9,12\n", 5),
        ("n,x,y\na,1,2\nb,3,4\na,5,6\nРазом,9,12\n", 5),
        ("n,x,y\na,1,2\na,3,4\nSubtotal,4,6\nb,5,6\nb,1,1\n", 4),
        ("n,x,y\na,1,2\nb,3,4\na,5,9\nAverage,3,5\n", 5),
        ("n,x,y\na,1,2\nb,3,4\na,8,9\nMean,4,5\nMedian,3,4\n", 5),
        ("n,x,y\na,1,2\nb,3,4\na,8,9\nMedian,3,4\n", 5),
        ("n,x,y\na,1,9\nb,3,4\na,8,2\nMax,8,9\n", 5),
        ("a,b,c,y\n1,1,2,u\n2,1,3,v\n3,1,,Total\n5,5,5,u\n", 4),
        ("n,x,y\nTotal,9000,18000\n" + "a,1,2\n" * 9000, 2),
        ("n,x,y\n" + "a,1,2\n" * 9000 + "Total,9000,18000\n", 9002),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_row_of_totals_is_refused(tmp_path, text, row):
    message = refusal(saved(tmp_path, text), target="y")
    assert f"row {row}:" in message and "Delete that row" in message and "--feature" not in message


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,a\n2,a\n3,a\n4,b\n5,b\n15,b\n",
        "grade,x,y\nPoor,1,2\nAverage,3,4\nGood,5,6\nAverage,3,4\n",
        "brand,x,y\nShell,1,2\nBP,3,4\nShell,9,9\nTotal,5,7\n",
        "name,x,y\nAnn,1,9\nBo,3,4\nAnn,2,2\nMax,3,5\n",
        "x,y\n1,a\n2,a\n3,a\n,b\n",
        "y,x\na,1\na,2\na,3\nb,\n",
        "x,y\n#1,a\n#2,b\n#1,a\n",
        "2020,2021,y\n1,2,a\n3,4,b\n",
    ],
)
def test_rows_that_only_resemble_totals_or_notes_are_kept(tmp_path, text):
    assert len(load_table(saved(tmp_path, text), target="y").y) == text.count("\n") - 1


@pytest.mark.parametrize(
    ("encoding", "word"), [("cp932", "気温"), ("cp1251", "Дорога"), ("utf-16", "Дорога")]
)
def test_other_encodings_are_named_and_never_guessed(tmp_path, encoding, word):
    path = saved(tmp_path, f"{word},y\n1,a\n2,b\n".encode(encoding))
    assert "--encoding, such as cp932, cp1251 or utf-16" in refusal(path, target="y")
    assert names(load_table(path, target="y", encoding=encoding)) == [word]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"encoding": "klingon"}, "no text --encoding 'klingon'"),
        ({"encoding": "hex"}, "no text --encoding"),
        ({"encoding": 8}, "no text --encoding"),
        ({"decimal": ";"}, "--decimal must be . or ,"),
        ({"sheet": "one"}, "Leave out --sheet"),
        ({"task": "regresion"}, "Did you mean 'regression'?"),
        ({"task": "regression"}, "regression needs numbers"),
        ({"target": None}, "--target: 'area', 'district', 'price', 'class'"),
        ({"target": [1, 2]}, "name of a column"),
        ({"features": ["aera"]}, "Did you mean 'area'?"),
        ({"features": ["class"]}, "is the target"),
        ({"features": ["area", "Area"]}, "given twice"),
    ],
)
def test_bad_options(tmp_path, options, said):
    assert said in refusal(saved(tmp_path, CLEAN), **{"target": "class", **options})


def test_paths_that_are_not_tables(tmp_path):
    assert "There is no file" in refusal(tmp_path / "gone.csv", target="y")
    assert "There is no file" in refusal(tmp_path / "a\0.csv", target="y")
    assert "cannot be read" in refusal(tmp_path, target="y")
    assert "Save the table as CSV" in refusal(saved(tmp_path, CLEAN, "table.pkl"), target="y")


def test_names_are_found_in_any_case_and_features_keep_their_order(tmp_path):
    dataset = load_table(saved(tmp_path, CLEAN), target=" CLASS", features=["Price", "area"])
    assert list(contents(dataset)) == ["price", "area", "class"]
    assert dataset.unused == ("district",)


def test_every_guess_has_a_notice(tmp_path):
    text = "Title\n" + with_first_column("id", range(5)).replace("60,Centre", "60,centre") + "5,7,Suburb,1,\n"
    dataset = load_table(saved(tmp_path, text), target="class")
    notices = "\n".join(dataset.notices)
    for said in (
        "Skipped row 1",
        "Dropped 1 row with no 'class': row 8",
        "'centre' as 'Centre'",
        "'id' (an identifier)",
        "(classification)",
        "missing values: 'area' (1)",
    ):
        assert said in notices
    assert dataset.unused == ("id",)


def test_an_edited_file_is_read_afresh(tmp_path):
    before = load_table(saved(tmp_path, CLEAN), target="class")
    after = load_table(saved(tmp_path, CLEAN.replace("40.5", "41.5")), target="class")
    assert (before.x[0, 0], after.x[0, 0]) == (40.5, 41.5)


@pytest.mark.parametrize(
    ("target", "rows", "classes"),
    [("Species", 344, 3), ("sex", 333, 2), ("Island", 344, 3), ("Body Mass (g)", 342, 0)],
)
def test_raw_penguins(public_data, target, rows, classes):
    dataset = load_table(public_data / "penguins_raw.csv", target=target)
    assert (dataset.x.shape, len(dataset.classes or ())) == ((rows, 10), classes)
    assert dataset.unused == ("Sample Number", "Region", "Stage", "Individual ID", "Date Egg", "Comments")
    assert contents(dataset)["Culmen Length (mm)"][:3] == [39.1, 39.5, 40.3]
