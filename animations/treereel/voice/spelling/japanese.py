"""Japanese for the ear. Digits stay, since the engine knows how each counter changes them."""

import re
from functools import cache
from threading import Lock
from typing import Any, ClassVar

from treereel.voice.spelling.speller import (
    END,
    Speller,
    is_read_by_letter,
    longest_first,
    replaced,
    rewritten,
    with_plain_digits,
)

UNITS = {
    "%": "パーセント",
    "mm": "ミリメートル",
    "cm": "センチメートル",
    "m": "メートル",
    "km": "キロメートル",
    "m²": "平方メートル",
    "km²": "平方キロメートル",
    "m³": "立方メートル",
    "mg": "ミリグラム",
    "g": "グラム",
    "kg": "キログラム",
    "ml": "ミリリットル",
    "°": "度",
    "°C": "度",
    "$": "ドル",
    "€": "ユーロ",
    "¥": "円",
}
UNIT = longest_first(UNITS)
NUMBER = r"−?\d+(?:\.\d+)?"
QUANTITY = rf"{NUMBER}(?:×10の−?\d+乗)?(?:{'|'.join(UNITS.values())})?"
KANJI = "[一-龯々]"
# Katakana, because the engine would read the hiragana は and へ as particles.
TERMS = {
    "決定木": "決定ギ",
    "回帰木": "回帰ギ",
    "分類木": "分類ギ",
    "部分木": "部分ギ",
    "一行": "1ギョウ",
    "しきい値": "しきいチ",
    "CART": "カート",
    "Gini": "ジニ",
    "R²": "アール2乗",
}
READINGS = [
    (rf"(?<!{KANJI})値(?!{KANJI}|[上下])", "アタイ"),
    (rf"(?<!{KANJI})表(?!{KANJI}|[さしすせそわれ])", "ヒョウ"),
    (rf"(?<!{KANJI})行(?=[はがをにのともで、。]|$)", "ギョウ"),
]
FORMULAS = [
    *(
        (rf" ?{sign} ?({QUANTITY})", rf"が\1{word}")
        for sign, word in (("≤", "以下"), ("≥", "以上"), ("<", "未満"))
    ),
    (rf" ?> ?({QUANTITY})", r"が\1より大きい"),
    (r"(?<=\d):(?=\d)", "対"),
    (r"(\d+)/(\d+)", r"\2分の\1"),
    (r"(?<=\d)[-–〜～](?=\d)", "から"),
    (r"(?<=\d)\.0+(?!\d)", ""),
    (r" − ", "ひく"),
    (r" ?= ?(?=[^\s\d−])", "が、"),
]
LETTER_NAMES = (
    "エー ビー シー ディー イー エフ ジー エイチ アイ ジェー ケー エル エム "
    "エヌ オー ピー キュー アール エス ティー ユー ブイ ダブリュー エックス ワイ ゼット"
)
_READING = Lock()  # e2k does not say that threads may share a model


class Japanese(Speller):
    modules = ("e2k",)
    name_units = UNITS
    left_to_engine = ""
    signs: ClassVar = {
        "≤": "小なりイコール",
        "≥": "大なりイコール",
        "<": "小なり",
        ">": "大なり",
        "=": "イコール",
        "≠": "ノットイコール",
        "≈": "およそ",
        "−": "マイナス",
        "+": "プラス",
        "＋": "プラス",
        "±": "プラスマイナス",
        "×": "かける",
        "÷": "わる",
        "√": "ルート",
        "→": "から",
        "～": "から",
        "&": "アンド",
        "%": "パーセント",
        "$": "ドル",
        "α": "アルファ",
        "∞": "無限大",
        "Σ": "シグマ",
        "★": "星",
    }

    def in_words(self, text: str) -> str:
        text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", replaced(text, TERMS))
        text = re.sub(r"([$€¥])(\d+(?:\.\d+)?)", r"\2\1", text)
        text = re.sub(rf"(?<=\d) ?({UNIT}){END}", lambda match: UNITS[match[1]], text)
        text = rewritten(with_plain_digits(text, "の{}乗", "ログ{}の"), [*FORMULAS, *READINGS])
        return re.sub("[A-Za-z]+", lambda match: _in_katakana(match[0]), text)

    def punctuated(self, text: str) -> str:
        return rewritten(
            text,
            [
                # A particle follows its word without a pause, even if that is a quoted question.
                (r"[?？]?[」』”)）](?=[はのがをとでにもやか]|なら)|[?？](?=」[、：])", ""),
                (r"[「」『』“”\"*()（）\[\]{}:：;；,/·—]", "、"),
                (r"\?", "？"),
                (r"(?<=\d) (?=\d)", "、"),
                (r"\s+", ""),
                (r"、+(?=[、。？！])|(?<=[。？！])[、。]+|^、+|、+$", ""),
            ],
        )


def _in_katakana(word: str) -> str:
    """The engine would spell an English word out, letter by letter."""
    if is_read_by_letter(word):
        return "".join(LETTER_NAMES.split()[ord(letter) - ord("A")] for letter in word.upper())
    with _READING:
        return str(_reader()(word.lower()))


@cache
def _reader() -> Any:
    from e2k import C2K

    return C2K()
