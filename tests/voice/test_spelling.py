"""Sentences as they are written for the ear."""

import random
import re

import pytest

from treereel.registry import visual_or_material
from treereel.visuals import NAMES
from treereel.voice.phrases import LONGEST, phrases
from treereel.voice.spelling import speller_for

SPEAKABLE = {
    "en": r"[A-Za-z ,.:?!'-]*",
    "uk": r"[А-яІіЇїЄєҐґ ,.:?!'-]*",
    "ja": r"[ぁ-ヿ一-龯々0-9.、。？！]*",
}


@pytest.mark.parametrize(
    ("lang", "written", "spoken"),
    [
        (
            "en",
            "“bill_length_mm\xa0≤\xa0−0.5?” Yes.",
            "bill length in millimeters at most minus zero point five? Yes.",
        ),
        (
            "en",
            "“HouseAge > 1,200?” gains 0.712.",
            "The question, House Age more than one thousand two hundred, gains zero point seven one two.",
        ),
        (
            "en",
            "1 km, 51 m², 100.0% and -3 °C",
            "one kilometer, fifty-one square meters, one hundred percent and minus three degrees Celsius",
        ),
        ("en", "3.2 × $100,000", "three point two times one hundred thousand dollars"),
        ("en", "R² = 2×10⁻⁵", "R squared equals two times ten to the power minus five"),
        ("en", "−p × log₂ p, at 6:2.", "minus p times log base two of p, at six to two."),
        ("en", "Sex = male (α) [[x]]", "Sex is male, alpha, x"),
        (
            "uk",
            "1 квартира, 2 квартири, 2 листки, 1 питання",
            "одна квартира, дві квартири, два листки, одне питання",
        ),
        ("uk", "робить 21 помилку", "робить двадцять одну помилку"),
        ("uk", "від 1 до 362", "від одного до трьохсот шістдесяти двох"),
        ("uk", "із 21 нової квартири", "із двадцяти однієї нової квартири"),
        ("uk", "з 3 листками у 2 кроках", "з трьома листками у двох кроках"),
        ("uk", "між 2 і 5", "між двома і п'ятьма"),
        (
            "uk",
            "до 1%, 22%, 2,5%",
            "до одного відсотка, двадцять два відсотки, дві цілих п'ять десятих відсотка",
        ),
        ("uk", "«Площа ≤ −1,01?» Так.", "Площа щонайбільше мінус одна ціла одна сота? Так."),
        (
            "uk",
            "22\xa0тис. $ за 12\xa0001\xa0м²",
            "двадцять дві тисячі доларів за дванадцять тисяч один квадратний метр",
        ),
        ("uk", "α = 0, 2-го, 0,3958", "альфа дорівнює нулю, другого, нуль кома три дев'ять п'ять вісім"),
        ("uk", "body_mass_g", "боді мас у грамах"),
        ("ja", "「面積\xa0≤\xa0−7.5？」は決定木の値。", "面積がマイナス7.5以下は決定ギのアタイ。"),
        ("ja", "予測値は12,345\xa0m²、内訳は6:2", "予測値は12345平方メートル、内訳は6対2"),
        ("ja", "答えは「はい」。max_depth ≥ 3", "答えは、はい。マックスデプスが3以上"),
        ("ja", "しきい値", "しきいチ"),
        ("de", "Haus_Alter: −3,5 %", "Haus Alter: -3,5 %"),
    ],
)
def test_spelling(lang, written, spoken):
    assert speller_for(lang, {}).spell(written) == spoken


def test_the_letter_a_is_told_from_the_article():
    respelt = speller_for("en", {}).respell("A has a row. A question about Class A is next.")
    assert respelt == "eigh has a row. A question about Class eigh is next."


def test_long_sentences_are_cut_at_commas_and_lose_nothing():
    first, second = "one " * 12 + "end,", "two " * 25 + "end."
    assert [phrase for _, phrase in phrases(f"{first} {second} Yes! ...")] == [first, second, "Yes!"]
    pieces = [phrase for _, phrase in phrases("あ" * 1000)]
    assert "".join(pieces) == "あ" * 1000 and max(map(len, pieces)) <= LONGEST


def test_an_authors_readings_come_first_and_take_whole_words():
    speller = speller_for("en", {"SibSp": "siblings", "≤": "up to", "Par": "no"})
    assert speller.spell("SibSp≤2, Parch") == "siblings up to two, Parch"


def test_a_symbol_without_a_reading_is_reported():
    assert speller_for("de", {}).unspoken("a ≤ 2") == ["≤"]
    assert speller_for("de", {"≤": "höchstens"}).unspoken("a ≤ 2") == []


@pytest.mark.parametrize("lang", SPEAKABLE)
def test_every_default_sentence_can_be_spoken_whole(lang):
    speller = speller_for(lang, {})
    for name in (*NAMES, "lesson"):
        story = visual_or_material(name)(lang=lang).story()
        for caption in [step.caption for step in story.steps] or [story.caption]:
            assert not speller.unspoken(caption), f"give the symbol a reading in voice/spelling: {caption}"
            assert re.fullmatch(SPEAKABLE[lang], speller.spell(caption)), caption


@pytest.mark.parametrize("lang", [*SPEAKABLE, "de"])
def test_any_text_is_spelt_without_an_error(lang):
    pieces = [*"0123456789.,:-−≤=%$²⁻₂_ ()“”?ж値aA\\\n\0٣", "9" * 40, "-го", "th", " м²", " квартира", "log"]
    chance, speller = random.Random(0), speller_for(lang, {})
    for _ in range(300):
        spoken = speller.spell("".join(chance.choices(pieces, k=8)))
        assert "≤" not in spoken and "−" not in spoken
