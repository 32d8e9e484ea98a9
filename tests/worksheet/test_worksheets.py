"""Worksheets as files: paper, languages, awkward tables, refusals, and the three ways in."""

import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import awkward
import treereel
from ordinary import TABLES
from pictures import faults, texts
from processes import poppler, render
from treereel import InputError
from treereel.backends import cairo
from treereel.graphics.colours import rgb
from treereel.graphics.marks import Label, labels, within
from treereel.worksheet.arithmetic import half_up
from treereel.worksheet.worksheet import Worksheet

BIRDS = {"data": TABLES["birds"], "target": "species"}


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize(("table", "turn"), [(table, turn) for turn, table in enumerate(awkward.TABLES)])
def test_awkward_tables_give_legible_grey_pages_or_say_why_not(table, turn):
    options = awkward.options_for(Worksheet, table) | {"lang": ("en", "ja", "uk")[turn % 3]}
    try:
        asked = Worksheet(**options, paper=("a4", "letter")[turn % 2]).story()
    except InputError as error:
        assert awkward.TABLES[table].thin
        assert re.search("cannot give a fair exercise|same|nothing", str(error))
        return
    stories = [asked, replace(asked, content=replace(asked.content, answers=True))]
    json.dumps(stories[0].facts(), allow_nan=False)
    for sheet in (sheet for story in stories for sheet in story.sheets()):
        assert faults(sheet, "#FFFFFF") == []
        assert not any("…" in text for text in texts(sheet._replace(marks=within(sheet.marks, "question"))))
        inks = {ink for m in sheet.marks for ink in ([m.colour] if isinstance(m, Label) else m[1:3]) if ink}
        assert all(len(set(rgb(ink))) == 1 for ink in inks)


@pytest.mark.parametrize(
    ("lang", "paper", "size"), [("en", "a4", "A4"), ("ja", "a4", "A4"), ("uk", "letter", "letter")]
)
def test_the_pdf_looks_like_its_marks_and_its_text_can_be_copied(tmp_path, lang, paper, size):
    picture = treereel.render(
        "worksheet",
        dataset="flats",
        lang=lang,
        paper=paper,
        answers=True,
        exercise="follow-a-row,draw-the-regions",
    )
    (file,) = picture.save(tmp_path / "key.pdf")
    assert f"({size})" in poppler("pdfinfo", file)
    story, copied = picture._story, squeezed(poppler("pdftotext", "-raw", file, "-"))
    sheets = story.sheets()
    assert all(squeezed(text) in copied for sheet in sheets for text in texts(sheet))

    width, height = sheets[-1].pixels
    poppler(
        "pdftoppm",
        "-gray",
        "-f",
        len(sheets),
        "-singlefile",
        "-scale-to-x",
        width,
        "-scale-to-y",
        height,
        file,
        tmp_path / "page",
    )
    expected = Image.fromarray(cairo.to_pixels(story.look, sheets[-1])[..., :3]).convert("L")
    seen, wanted = (
        np.asarray(page.reduce(12), float) for page in (Image.open(tmp_path / "page.pgm"), expected)
    )
    assert np.abs(seen - wanted).max() < 40


def test_the_students_file_holds_no_answer(tmp_path):
    files = [
        treereel.render("worksheet", **BIRDS, answers=key, exercise=["impurity", "best-split"]).save(
            tmp_path / f"{key}.pdf"
        )[0]
        for key in (False, True)
    ]
    sheet, key = (poppler("pdftotext", file, "-") + poppler("pdfinfo", file) for file in files)
    assert len(re.findall(r"\b0\.\d{3}\b", key)) > 20
    assert not re.findall(r"\b0\.\d{3}\b", sheet)


def test_a_seed_fixes_the_sheets_whatever_else_is_asked(tmp_path):
    def exercises(**options):
        return treereel.render("worksheet", **BIRDS, **options).facts["exercises"]

    usual = exercises(variants=2)
    assert exercises(variants=3, answers=True, lang="uk", paper="letter")[:10] == usual
    assert exercises(variants=2, exercise="best-split") == [
        one for one in usual if one["kind"] == "best-split"
    ]
    assert exercises(variants=2, seed=1) != usual
    first, second = (treereel.render("worksheet").save(tmp_path / name)[0] for name in ("a.pdf", "b.pdf"))
    assert first.read_bytes() == second.read_bytes()


def test_each_student_gets_whole_leaves_of_paper():
    story = pickle.loads(
        pickle.dumps(
            Worksheet(**BIRDS, variants=2, exercise="best-split,draw-the-regions,best-split").story()
        )
    )
    folios = [texts(sheet)[-1] for sheet in story.sheets()]
    assert folios == [f"Variant {variant} · {page} / 4" for variant in (1, 2) for page in (1, 2, 3, 4)]
    assert len({str(one["table"]) for one in story.facts()["exercises"]}) == 6


def test_halves_round_up():
    assert [half_up(value, 3) for value in (0.3125, 0.0625, 1.0005, -0.0625, 0.31249)] == [
        0.313,
        0.063,
        1.001,
        -0.063,
        0.312,
    ]


def test_a_huge_target_changes_its_unit_and_says_so():
    table = {"area": np.arange(40.0, 100), "price": np.random.RandomState(0).randint(200, 900, 60) * 1000}
    picture = treereel.render("worksheet", data=table, target="price", feature="area", exercise="impurity")
    (exercise,) = picture.facts["exercises"]
    assert {1000 * price for price in exercise["table"]["price"]} <= set(table["price"].tolist())
    assert exercise["target_unit"] == 1000
    assert "price ÷ 1000" in texts(picture._story.sheets()[0])


def test_long_names_get_stand_ins_that_the_sheet_explains():
    table = awkward.TABLES["long-classes"].columns
    (sheet,) = Worksheet(data=table, target=list(table)[-1], exercise="draw-the-regions").story().sheets()
    meanings = dict(text.split(": ") for text in texts(sheet) if re.match(r"(X\d|V\d|Y): ", text))
    assert [meanings[short] for short in ("X1", "X2", "Y")] == list(table)
    assert {label.text for label in labels(within(sheet.marks, "prediction"))} <= meanings.keys()


def test_a_notebook_shows_the_first_page():
    assert "image/png" in treereel.render("worksheet", exercise="impurity")._repr_mimebundle_()


def test_a_table_that_cannot_give_an_exercise_says_so():
    easy = {"x": np.arange(0.0, 120, 2), "kind": ["low"] * 30 + ["high"] * 30}
    with pytest.raises(InputError, match=r"fair exercise for best-split: .* at a glance"):
        treereel.render("worksheet", data=easy, target="kind", exercise="best-split")
    a, b, coin = np.random.RandomState(3).rand(3, 200).round(2)
    with pytest.raises(InputError, match="and guessing"):
        treereel.render(
            "worksheet", data={"a": a, "b": b, "y": coin > 0.5}, target="y", exercise="choose-a-depth"
        )
    with pytest.raises(InputError, match="only 1 different"):
        treereel.render("worksheet", dataset="ice-cream", exercise="best-split", variants=2)
    picture = treereel.render("worksheet", dataset="four-flats")
    assert "Left out best-split: it needs at least 6 rows." in picture.notices
    assert "best-split" not in [one["kind"] for one in picture.facts["exercises"]]


def test_the_command_and_a_project_write_the_same_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert render("worksheet", "--variants", "2", "--answers").out == ["worksheet.pdf"]
    assert render("worksheet", "-o", "sheet.png").status == 2
    assert render("worksheet", "--exercise", "essay").status == 2
    entry = '[visuals.key]\nvisual = "worksheet"\nvariants = 2\nanswers = true\n'
    Path("render.toml").write_text(f'[defaults]\ntheme = "dark"\nformats = ["png"]\n{entry}', "utf-8")
    assert render("build").status == 0
    assert next(Path().glob("*/key.pdf")).read_bytes() == Path("worksheet.pdf").read_bytes()
    assert render("build", "--check").status == 0
