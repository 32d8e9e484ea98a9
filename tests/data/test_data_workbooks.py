"""Excel workbooks."""

import datetime
import zipfile

import pytest
import xlsxwriter

from data_helpers import contents, names, refusal, saved, workbook
from treereel.data import load_table

ROWS = [["area", "district", "price"], [40.5, "Centre", 60.125], [None, "Centre", 75.5], [60, "Suburb", 41]]
EXPECTED = {"area": [40.5, None, 60], "district": ["Centre", "Centre", "Suburb"], "price": [60.125, 75.5, 41]}


@pytest.mark.parametrize(
    ("sheets", "options"),
    [
        ({"Flats": ROWS}, {}),
        ({"Flats": ROWS}, {"corner": (3, 2)}),
        ({"Flats": [["Flats sold"], [], *ROWS, [], ["Source: the registry"]]}, {}),
        ({"Empty": [], "Notes": [["About", "flats"]], "Flats": ROWS}, {}),
        ({"Flats": ROWS, "Old": ROWS[:2]}, {"edit": lambda sheet, _: sheet.hide()}),
        ({"Flats": [ROWS[0], ["40,5", *ROWS[1][1:]], ["n/a", *ROWS[2][1:]], ROWS[3]]}, {}),
        ({"Flats": [["sold", *ROWS[0]], *([datetime.date(2024, 3, 1), *row] for row in ROWS[1:])]}, {}),
        ({"Flats": ROWS}, {"edit": lambda sheet, plain: sheet.merge_range("B2:B3", "Centre", plain)}),
        ({"Flats": ROWS}, {"edit": lambda sheet, plain: sheet.write_formula("C4", "=40+1", plain, 41)}),
    ],
    ids=["plain", "offset", "title", "sheets", "hidden", "numbers as text", "dates", "merged", "formula"],
)
def test_reads_like_the_clean_table(tmp_path, sheets, options):
    assert contents(load_table(workbook(tmp_path, sheets, **options), target="price")) == EXPECTED


def test_two_likely_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path, {"Spring": ROWS[:3], "Autumn": ROWS})
    assert "--sheet: 'Spring', 'Autumn'" in refusal(path, target="price")
    for sheet in ("autumn", "2", 2):
        assert contents(load_table(path, target="price", sheet=sheet)) == EXPECTED
    assert "Did you mean 'Autumn'?" in refusal(path, target="price", sheet="Autum")


def test_a_slip_is_placed_by_sheet_and_by_the_row_that_excel_shows(tmp_path):
    path = workbook(tmp_path, {"Notes": [], "Flats": [*ROWS, [70, "Suburb", "ask"]]}, corner=(3, 2))
    assert "sheet 'Flats', row 8, column 'price'" in refusal(path, target="price")


def test_a_far_off_cell_is_refused_before_it_fills_the_memory(tmp_path):
    path = workbook(tmp_path, {"Flats": ROWS}, edit=lambda sheet, _: sheet.write("XFD1048576", 1))
    assert "XFD1048576" in refusal(path, target="price")


def test_damaged_and_empty_workbooks(tmp_path):
    whole = workbook(tmp_path, {"Flats": ROWS}).read_bytes()
    for content in (b"", b"area,price\n1,2\n", whole[: len(whole) // 2]):
        assert "damaged" in refusal(saved(tmp_path, content, "bad.xlsx"), target="price")
    with zipfile.ZipFile(tmp_path / "other.xlsx", "w") as archive:
        archive.writestr("notes.txt", "hello")
    assert "not a workbook" in refusal(tmp_path / "other.xlsx", target="price")
    assert "is empty" in refusal(workbook(tmp_path, {"Flats": []}), target="price")


def rewritten(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    return path


def with_formulas(folder, results):
    def add(sheet, plain):
        sheet.write("F3", "twice")
        for row, result in enumerate(results, 4):
            sheet.write_formula(f"F{row}", f"=C{row}*2", plain, result)

    return workbook(folder, {"Flats": ROWS}, corner=(2, 2), edit=add)


@pytest.mark.parametrize("stored", [b"<v>0</v>", b"<v></v>", b"<v/>", b""])
def test_formulas_that_were_never_calculated(tmp_path, stored):
    path = rewritten(with_formulas(tmp_path, [0, 0, 0]), b"</f><v>0</v>", b"</f>" + stored)
    for target in ("price", "twice"):
        assert "cell F4: its formula has never been calculated" in refusal(path, target=target)
    assert names(load_table(path, target="price", features=["area"])) == ["area"]


def test_formulas_that_give_zero(tmp_path):
    assert load_table(with_formulas(tmp_path, [81, 0, 120]), target="twice").y.tolist() == [81, 0, 120]
    saved_by_excel = rewritten(with_formulas(tmp_path, [0, 0, 0]), b' fullCalcOnLoad="1"', b"")
    assert load_table(saved_by_excel, target="twice").y.tolist() == [0, 0, 0]


def test_hidden_rows_and_columns_are_announced(tmp_path):
    def hide(sheet, _):
        sheet.set_row(4, options={"hidden": True})
        sheet.set_column("D:D", options={"hidden": True})

    dataset = load_table(workbook(tmp_path, {"Flats": ROWS}, corner=(2, 2), edit=hide), target="price")
    assert contents(dataset) == EXPECTED
    assert "hidden row 5, and the hidden column 'district'" in dataset.notices[0]


@pytest.mark.parametrize("style", ["mm:ss", "m:ss.0", "[h]:mm:ss", "[mm]:ss", 45, "hh:mm"])
def test_durations_are_seconds_but_times_of_day_are_left_out(tmp_path, style):
    with xlsxwriter.Workbook(path := tmp_path / "laps.xlsx") as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(ROWS):
            sheet.write_row(at, 1, row)
        sheet.write("E1", "lap")
        sheet.write_column("E2", [205 / 86400, 61.5 / 86400, 0.5], book.add_format({"num_format": style}))
    dataset = load_table(path, target="price")
    assert contents(dataset).get("lap") == (None if style == "hh:mm" else [205, 61.5, 43_200])
    assert ("'lap' (dates)" if style == "hh:mm" else "'lap' as seconds") in " ".join(dataset.notices)


@pytest.mark.parametrize("sheet", [None, "1"])
@pytest.mark.parametrize("value", [None, 1])
def test_another_sheets_far_corner_does_no_harm(tmp_path, sheet, value):
    path = workbook(
        tmp_path,
        {"Flats": ROWS, "Notes": [["x"]]},
        edit=lambda last, plain: last.write("XFD2000", value, plain),
    )
    assert contents(load_table(path, target="price", sheet=sheet)) == EXPECTED


def test_a_code_formatted_with_leading_zeros(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "codes.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column("A1", ["post", 1067, 10115, 1067], book.add_format({"num_format": "00000"}))
        sheet.write_column("B1", ["price", 50, 70, 55])
    assert contents(load_table(path, target="price"))["post"] == ["01067", "10115", "01067"]


def test_formatting_far_from_the_table_does_no_harm(tmp_path):
    path = workbook(tmp_path, {"Flats": ROWS}, edit=lambda sheet, plain: sheet.write("XFD2000", None, plain))
    assert contents(load_table(path, target="price")) == EXPECTED
