"""Languages, numbers, direction and line breaking."""

import numpy as np
import pytest

from treereel import InputError
from treereel.text.language import LANGUAGES, Language
from treereel.text.numbers import Numbers
from treereel.text.typeface import Typeface
from treereel.text.wrapping import _units, wrap


@pytest.mark.parametrize(
    ("code", "forms", "written"),
    [
        ("en", {0: "b", 1: "a", 21: "b"}, "12,345.5"),
        ("uk", {1: "a", 3: "b", 11: "c", 21: "a", 25: "c"}, "12\u00a0345,5"),
        ("ja", {1: "a", 2: "a"}, "12,345.5"),
        ("pl", {1: "a", 21: "c", 22: "b"}, "12\u00a0345,5"),
        ("fr", {0: "a", 2: "b", 1_000_000: "b"}, "12\u202f345,5"),
        ("pt-BR", {1: "a", 2: "b"}, "12.345,5"),
    ],
)
def test_a_code_is_enough_for_plurals_and_numbers(code, forms, written):
    language = Language(code)
    assert {n: language.format("{n:a|b|c}", n=n) for n in forms} == forms
    assert language.numbers.fixed(12345.5, 1) == written


def test_an_unknown_code_is_refused():
    with pytest.raises(InputError, match="not a language code"):
        Language("qq").plural(1)


def test_rounding_noise_adds_no_digits():
    assert Numbers().apart([0.09, 0.08999999999999994, 0.08999999999999989])(0.08999999999999989) == "0.0900"
    assert Numbers().apart([0.09, 0.0900001])(0.0900001) == "0.0900001"


def left_to_right(text):
    """The characters behind the glyphs, as they stand in the picture."""
    seen = ""
    for run in Typeface().runs(text, False):
        behind = {run.font.shaper.get_nominal_glyph(ord(c)): c for c in text + "()≤≥"}
        seen += "".join(behind[glyph] for glyph, *_ in run.glyphs)
    return seen


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("שטח 75 דירות", "תוריד 75 חטש"),
        ("עץ (CART) קטן", "ןטק (CART) ץע"),
        ("Tree עץ קטן 2", "Tree 2 ןטק ץע"),
        ("שטח ≤ 75?", "?75 ≥ חטש"),
    ],
)
def test_right_to_left_text_is_in_its_order(text, seen):
    assert left_to_right(text) == seen


def test_a_right_to_left_name_leaves_its_sentence_in_order():
    sentence = LANGUAGES["en"].format("{name} gains {gain}.", name="שטח דירה", gain="5")
    assert left_to_right(sentence) == "הריד חטש gains 5."


def test_arabic_letters_join():
    (run,) = Typeface().runs("بيت", False)
    alone = {run.font.shaper.get_nominal_glyph(ord(letter)) for letter in "بيت"}
    assert not alone & {glyph for glyph, *_ in run.glyphs}


@pytest.mark.parametrize("width", range(4, 32))
def test_japanese_lines_neither_end_in_an_opening_nor_start_with_a_closing(width):
    text = "第３回の授業で扱う決定木による住宅価格の予測【東京都内の中古物件】、《まとめ》と〔例〕。ちょっと…"
    lines = wrap(text, width, len)
    assert "".join(lines) == text and max(map(len, lines)) <= width
    assert not any(line[-1] in "【《〔" or line[0] in "】》〕、。…" for line in lines)


def test_names_break_at_their_joints_only_if_they_must():
    assert wrap("the flipper_length_mm is", 17, len) == ["the", "flipper_length_mm", "is"]
    assert wrap("flipper_length_mm", 10, len) == ["flipper_", "length_mm"]
    assert wrap("total floor area of the flat, metres", 12, len, 2) == ["total floor", "area…metres"]
    assert wrap("speed (km/h)", 10, len) == ["speed", "(km/h)"]
    assert wrap("MonthlyCharges", 10, len) == ["Monthly", "Charges"]
    assert wrap("住宅価格の予測を見る", 7, len) == ["住宅価格の", "予測を見る"]


def test_the_shortcut_for_plain_words_breaks_where_the_library_does():
    from uniseg.linebreak import line_break_units

    pieces = ["a", "Zq", "ї", "7", "_", " ", " ", " ", ".", ",", ":", "“", "”", "(", "-", "%", "木", "\u00a0"]
    for picks in np.random.RandomState(0).choice(pieces, (400, 12)):
        text = "".join(picks)
        assert _units(text) == tuple(line_break_units(text))
