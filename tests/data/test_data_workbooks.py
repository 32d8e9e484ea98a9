"""Excel workbooks."""

import datetime
import zipfile

import pytest
import xlsxwriter

from data_helpers import contents, refusal, saved
from treereel.data import load_table

ROWS = [["area", "district", "price"], [40.5, "Centre", 60.125], [None, "Centre", 75.5], [60, "Suburb", 41]]
EXPECTED = {"area": [40.5, None, 60], "district": ["Centre", "Centre", "Suburb"], "price": [60.125, 75.5, 41]}


def workbook(folder, sheets, corner=(0, 0), edit=None):
    path = folder / "book.xlsx"
    with xlsxwriter.Workbook(path, {"default_date_format": "dd.mm.yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(corner[0] + at, corner[1], row)
        if edit:
            edit(sheet, book.add_format())
    return path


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
