"""English for the ear."""

import re
from typing import ClassVar

from treereel.voice.spelling.speller import (
    END,
    START,
    Speller,
    longest_first,
    replaced,
    rewritten,
    with_plain_digits,
)

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
LONGEST = 15  # digits; a longer number is read digit by digit
UNITS = {
    "%": "percent|percent",
    "mm": "millimeter|millimeters",
    "cm": "centimeter|centimeters",
    "m": "meter|meters",
    "km": "kilometer|kilometers",
    "m²": "square meter|square meters",
    "m2": "square meter|square meters",
    "km²": "square kilometer|square kilometers",
    "sqft": "square foot|square feet",
    "m³": "cubic meter|cubic meters",
    "km/h": "kilometer an hour|kilometers an hour",
    "mph": "mile an hour|miles an hour",
    "mg": "milligram|milligrams",
    "g": "gram|grams",
    "kg": "kilogram|kilograms",
    "lb": "pound|pounds",
    "lbs": "pound|pounds",
    "ml": "milliliter|milliliters",
    "°": "degree|degrees",
    "°C": "degree Celsius|degrees Celsius",
    "°F": "degree Fahrenheit|degrees Fahrenheit",
    "k$": "thousand dollars|thousand dollars",
    "$": "dollar|dollars",
    "usd": "dollar|dollars",
    "€": "euro|euros",
    "£": "pound|pounds",
}
UNIT = longest_first(UNITS)
TERMS = {"CART": "cart", "vs": "versus", "vs.": "versus", "e.g.": "for example", "i.e.": "that is"}
FORMULAS = [
    (r"(^|(?<=[.?!] ))(?=“[^”]*\?” [a-z])", "The question, "),  # the ear has no quotation marks
    (r"(?<=\d):(\d+)(?= [a-z])", r" to \1,"),
    (r"(?<=\d):(?=\d)|(?<=\d)[-–](?=\d)", " to "),
    (r"(?<=\d) ?/ ?(?=\d)", " over "),
    (r"× ?\((.*?)\)", r"times, \1"),
    (r" = (?=[^\W\d])", " is "),
    (r"(?<=[^\d\s])²(?![⁰-⁹¹²³])", " squared"),
]
# An engine takes a lone A for the article.
LETTER_A = (
    rf"(?<=[\w,] )A{END}(?!')|{START}A(?=[,.:?!]|$| (?:has|is|was|goes|gets|lands|starts|answers|and|or)\b)"
)


class English(Speller):
    modules = ("num2words",)
    name_units: ClassVar = {unit: "in " + forms.split("|")[1] for unit, forms in UNITS.items()}
    left_to_engine = ""
    signs: ClassVar = {
        "≤": "at most",
        "≥": "at least",
        "<": "less than",
        ">": "more than",
        "=": "equals",
        "≠": "is not",
        "≈": "is about",
        "~": "about",
        "−": "minus",
        "+": "plus",
        "±": "plus or minus",
        "×": "times",
        "·": ",",
        "÷": "divided by",
        "√": "the square root of",
        "→": "to",
        "∈": "is one of",
        "&": "and",
        "%": "percent",
        "$": "dollars",
        "°": "degrees",
        "α": "alpha",
        "∞": "infinity",
        "Σ": "the sum of",
        "★": "the star",
    }

    def in_words(self, text: str) -> str:
        text = re.sub(rf"([$€£])({NUMBER})", r"\2 \1", replaced(text, TERMS))
        text = re.sub(rf"({NUMBER}) ?({UNIT}){END}", _with_unit, text)
        text = with_plain_digits(rewritten(text, FORMULAS), " to the power {}", "log base {} of ")
        return re.sub(rf"(\d{{1,6}})(?:st|nd|rd|th){END}|{NUMBER}", _number, text)

    def respell(self, spoken: str) -> str:
        return re.sub(LETTER_A, "eigh", spoken)


def _with_unit(match: re.Match[str]) -> str:
    return f"{match[1]} {UNITS[match[2]].split('|')[match[1] != '1']}"


def _number(match: re.Match[str]) -> str:
    from num2words import num2words

    if match[1]:
        return str(num2words(match[1], to="ordinal"))
    whole, _, decimals = match[0].replace(",", "").partition(".")
    words = [num2words(part) for part in (whole if len(whole) > LONGEST else [whole])]
    if decimals := decimals.rstrip("0"):
        words += ["point", *map(num2words, decimals)]
    joined = " ".join(words).replace(",", "").replace(" and ", " ")
    return joined + " " * match.string[match.end() :][:1].isalnum()
