"""What spelling for the ear has in common in every language."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import ClassVar

RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
# Python's \b sees no boundary between a Latin word and the kana beside it.
LETTER = r"[0-9A-Za-zÀ-ÖØ-öø-ɏЀ-ӿ]"
START, END = f"(?<!{LETTER})", f"(?!{LETTER})"

Rule = tuple[str, str | Callable[[re.Match[str]], str]]  # a pattern, and what replaces it


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for whole words, the longest first."""
    return "|".join(
        START * bool(re.match(LETTER, phrase)) + re.escape(phrase) + END * bool(re.match(LETTER, phrase[-1]))
        for phrase in sorted(filter(None, phrases), key=len, reverse=True)
    )


def longest_first(units: Iterable[str]) -> str:
    """A pattern for any of them, even inside a word."""
    return "|".join(map(re.escape, sorted(units, key=len, reverse=True)))


def is_read_by_letter(word: str) -> bool:
    """For a word in Latin letters: an abbreviation, or one that cannot be sounded."""
    return len(word) == 1 or (word.isupper() and len(word) < 5) or not re.search("(?i)[aeiouy]", word)


def replaced(text: str, readings: Mapping[str, str]) -> str:
    return re.sub(any_of(readings) or "(?!)", lambda match: readings[match[0]], text)


def rewritten(text: str, rules: Iterable[Rule]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


@dataclass(frozen=True)
class Speller:
    """For a language without rules of its own, numbers are left to the engine and symbols to the author."""

    code: str
    readings: tuple[tuple[str, str], ...] = ()  # the author's, which come first

    modules: ClassVar[tuple[str, ...]] = ()  # that it imports
    signs: ClassVar[Mapping[str, str]] = {}  # read the same wherever they stand
    name_units: ClassVar[Mapping[str, str]] = {}  # that may end a column's name
    left_to_engine: ClassVar[str] = "%°$€£+=&"

    def spell(self, text: str) -> str:
        kept = (" " if self._is_lost(character) else character for character in self._worded(text))
        return self.punctuated("".join(kept))

    def unspoken(self, text: str) -> list[str]:
        return [character for character in self._worded(text) if self._is_lost(character)]

    def respell(self, spoken: str) -> str:
        """Spellings that only an engine should see."""
        return spoken

    def in_words(self, text: str) -> str:
        """Formulas, numbers and units."""
        return text.replace("−", "-")

    def punctuated(self, text: str) -> str:
        """Only marks that a voice turns into a pause or a tune."""
        # A question quoted inside a sentence must not end it.
        text = re.sub(r"[?!][”»\"](?=\s*(\S))", lambda m: m[0] if m[1].isupper() else ",", text)
        return rewritten(
            text,
            [
                (r"[“”„«»\"*]|(?<!\w)[‘’']|[‘’'](?!\w)", ""),
                ("’", "'"),
                (r"\s*(?:[()\[\]{};]|\s[-–—]\s|[–—])\s*", ", "),
                (r"[/\\_#@]", " "),
                ("…", "."),
                (r"\s+", " "),
                (r" (?=[,.:?!])", ""),
                (r"[,:]+(?=[,.:?!])|(?<=[.?!:])[,.:]+|^[ ,.:]+|[ ,]+$", ""),
            ],
        )

    def _is_lost(self, character: str) -> bool:
        category = unicodedata.category(character)
        return (category[0] == "S" or category == "No") and character not in self.left_to_engine

    def _worded(self, text: str) -> str:
        text = "".join(c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c) != "Cf")
        text = re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}(?!\d))", "", text)  # thousands
        text = re.sub(r"[\s\x00-\x1f]+", " ", text)
        spaced = {old: new if re.match(r"\w", old) else f" {new} " for old, new in self.readings}
        text = self._names(replaced(text, spaced))
        text = rewritten(
            text,
            [
                ("<=|≦", "≤"),
                (">=|≧", "≥"),
                ("!=", "≠"),
                ("＝", "="),
                ("％", "%"),
                ("℃", "°C"),
                (rf"{START}-(?=\d)", "−"),
            ],
        )
        return replaced(self.in_words(text), {sign: f" {word} " for sign, word in self.signs.items()})

    def _names(self, text: str) -> str:
        """bill_length_mm, Sepal.Length and HouseAge become words."""
        if self.name_units:
            units = "|".join(map(re.escape, self.name_units))
            ending = rf"(?<=\w)(?:_({units}){END}| ?\(({units})\))"
            text = re.sub(ending, lambda match: " " + self.name_units[match[1] or match[2]], text)
        return rewritten(
            text,
            [
                (r"_+|(?<=[A-Za-z]{2})\.(?=[A-Za-z]{2})", " "),
                (r"(?<=[a-zа-яіїє])(?=[A-ZА-ЯІЇЄ])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|(?<=[A-Za-z])(?=\d)", " "),
            ],
        )


def with_plain_digits(text: str, power: str, logarithm: str) -> str:
    """Raised and lowered digits, put into the two templates."""
    text = re.sub("log ?([₀-₉]+)", lambda match: logarithm.format(match[1].translate(LOWERED)), text)
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda match: power.format(match[0].translate(RAISED)), text)
    return re.sub("[₀-₉]+", lambda match: " " + match[0].translate(LOWERED), text)
