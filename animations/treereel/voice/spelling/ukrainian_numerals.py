"""Ukrainian numerals and units, in the gender and case that their sentence asks for."""

import re
from typing import NamedTuple

CASES = NOMINATIVE, GENITIVE, DATIVE, ACCUSATIVE, INSTRUMENTAL, LOCATIVE = range(6)
CASE_NAMES = ("nominative", "genitive", "dative", "accusative", "instrumental", "locative")
LONGEST = 15  # digits; a longer number is read digit by digit


class Noun(NamedTuple):
    """The six cases of the singular, then those of the plural."""

    forms: list[str]
    gender: str = "masc"

    def counted(self, count: int | None, case: int) -> str:
        """`count` is None for a fraction."""
        if count is None:
            return self.forms[GENITIVE]
        last = 0 if count % 100 // 10 == 1 else count % 10
        if last == 1:
            return self.forms[case]
        takes_genitive = not count or (case in (NOMINATIVE, ACCUSATIVE) and last not in (2, 3, 4))
        return self.forms[6 + (GENITIVE if takes_genitive else case)]

    def followed_by(self, word: str) -> "Noun":
        return self._replace(forms=[f"{form} {word}" for form in self.forms])

    def described_as(self, stem: str) -> "Noun":
        endings = "ий,ого,ому,ий,им,ому,і,их,им,і,ими,их"
        return Noun([f"{a} {b}" for a, b in zip(_declined(stem, endings), self.forms, strict=True)])


def _declined(stem: str, endings: str) -> list[str]:
    return [stem + ending for ending in endings.split(",")]


def _masculine(stem: str) -> Noun:
    return Noun(_declined(stem, ",а,у,,ом,і,и,ів,ам,и,ами,ах"))


def _fraction(stem: str) -> Noun:
    return Noun(_declined(stem, "а,ої,ій,у,ою,ій,их,их,им,их,ими,их"), "femn")


THOUSAND = Noun(_declined("тисяч", "а,і,і,у,ею,і,і,,ам,і,ами,ах"), "femn")
UNITS = {
    spelling: noun
    for spellings, noun in {
        "%": Noun(_declined("відсот", "ок,ка,ку,ок,ком,ку,ки,ків,кам,ки,ками,ках")),
        "мм|mm": _masculine("міліметр"),
        "см|cm": _masculine("сантиметр"),
        "м|m": _masculine("метр"),
        "км|km": _masculine("кілометр"),
        "м²|m²": _masculine("метр").described_as("квадратн"),
        "км²|km²": _masculine("кілометр").described_as("квадратн"),
        "м³|m³": _masculine("метр").described_as("кубічн"),
        "мг|mg": _masculine("міліграм"),
        "г|g": _masculine("грам"),
        "кг|kg": _masculine("кілограм"),
        "мл|ml": _masculine("мілілітр"),
        "°": _masculine("градус"),
        "°C": _masculine("градус").followed_by("Цельсія"),
        "$": _masculine("долар"),
        "€": Noun(["євро"] * 12),
        "грн|₴": Noun(_declined("грив", "ня,ні,ні,ню,нею,ні,ні,ень,ням,ні,нями,нях"), "femn"),
        "тис.": THOUSAND,
        "тис. $": THOUSAND.followed_by("доларів"),
        "шт.": Noun(_declined("шту", "ка,ки,ці,ку,кою,ці,ки,к,кам,ки,ками,ках"), "femn"),
        "р.": Noun(_declined("р", "ік,оку,оку,ік,оком,оці,оки,оків,окам,оки,оками,оках")),
    }.items()
    for spelling in spellings.split("|")
}
WHOLE = _fraction("ціл")
PLACES = [_fraction(stem) for stem in ("десят", "сот", "тисячн")]
ZERO = _declined("нул", "ь,я,ю,ь,ем,і")


def cardinal(count: int, case: int = NOMINATIVE, gender: str = "masc") -> str:
    from num2words import num2words

    if not count:
        return ZERO[case]
    kind = "feminine" if gender == "femn" else "masculine"
    words = str(num2words(count, lang="uk", case=CASE_NAMES[case], gender=kind))
    words = re.sub(r"хста\b", "хсот", words)  # num2words has двохста for the genitive двохсот
    return words.removesuffix("ин") + "не" if gender == "neut" and words.endswith("один") else words


def numeral(whole: str, decimals: str, case: int, gender: str) -> str:
    """4,7 is read as a fraction, 'four wholes, seven tenths'; longer ones go digit by digit."""
    if len(whole) > LONGEST:
        return " ".join(filter(None, [_digits(whole), decimals and "кома", _digits(decimals)]))
    if not decimals:
        return cardinal(int(whole), case, gender)
    if len(decimals) > len(PLACES):
        return f"{cardinal(int(whole), case)} кома {_digits(decimals)}"
    parts = (int(whole), WHOLE), (int(decimals), PLACES[len(decimals) - 1])
    return " ".join(f"{cardinal(count, case, 'femn')} {noun.counted(count, case)}" for count, noun in parts)


def _digits(digits: str) -> str:
    return " ".join(cardinal(int(digit)) for digit in digits)
