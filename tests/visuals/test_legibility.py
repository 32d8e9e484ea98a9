"""Every visual, in every language, on every awkward table: the text at the end of each step can be read."""

import json
import re

import pytest

from awkward import TABLES, options_for
from pictures import faults, texts
from treereel.errors import InputError
from treereel.graphics.box import Box
from treereel.graphics.marks import Label, Shape, Sheet
from treereel.graphics.paths import rounded
from treereel.output.texts import facts_json
from treereel.visuals import NAMES, visual_named

LANGUAGES = ("en", "ja", "uk")
SIZES = (None, "1280x720", "1440x1080", "1080x1080", "3840x2160")
CASES = [
    (name, table) for name in NAMES for table in TABLES if options_for(visual_named(name), table) is not None
]


def check(story):
    for number, sheet in enumerate(story.sheets(), 1):
        assert not faults(sheet, story.look.theme.background), f"step {number}"


@pytest.mark.parametrize("size", [None, "1440x1080", "1080x1080", "1080x1920"])
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_default_data(name, lang, size):
    check(visual_named(name)(lang=lang, size=size, theme="dark" if size == "1440x1080" else "light").story())


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("name", "table"), CASES)
def test_awkward_table(name, table, lang):
    # Sizes and themes take turns, so that each table meets several without multiplying the cases.
    turn = list(TABLES).index(table) + 2 * LANGUAGES.index(lang)
    visual = visual_named(name)
    look = {"lang": lang, "size": SIZES[turn % len(SIZES)], "theme": ("light", "dark")[turn % 4 // 3]}
    try:
        story = visual(**options_for(visual, table), **look).story()
    except InputError as refusal:
        assert TABLES[table].thin, refusal
        assert "--" in str(refusal), "a refusal names the option that would fix it"
        return
    check(story)
    if lang == "en":
        assert json.loads(facts_json(story))["data"]["rows"] == len(
            next(iter(TABLES[table].columns.values()))
        )


def test_the_check_notices_each_kind_of_fault():
    canvas, ink = Box(0, 0, 500, 500), "#000000"
    marks = [
        Label("first", 100, 100, 80, 24, ink),
        Label("second", 150, 110, 80, 24, ink),
        Label("outside", 490, 200, 80, 24, ink),
        Label("small", 100, 200, 80, 20, ink),
        Label("pale", 100, 300, 80, 24, "#BBBBBB"),
        Shape(rounded(Box(280, 380, 320, 420), 8), "#EEEEEE"),
        Label("wide", 300, 400, 80, 24, ink),
    ]
    found = faults(Sheet(canvas, (500, 500), marks), "#FFFFFF")
    assert [fault.split("'")[1] for fault in found] == ["first", "outside", "small", "pale", "wide"]


@pytest.mark.parametrize("name", ["partition-growth", "sample-flow", "tree-vs-line"])
def test_shortened_class_names_stay_apart(name):
    visual = visual_named(name)
    drawn = texts(visual(**options_for(visual, "twenty-classes")).story().sheets()[0])
    assert all(any(re.search(rf"[ …]{index}( |…)", text) for text in drawn) for index in range(20))
