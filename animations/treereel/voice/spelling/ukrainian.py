"""Ukrainian for the ear. A numeral takes its case from the word before it, and its gender from its noun."""

import re
from functools import cache
from typing import Any, ClassVar

from treereel.voice.spelling.speller import (
    END,
    Rule,
    Speller,
    is_read_by_letter,
    longest_first,
    replaced,
    rewritten,
    with_plain_digits,
)
from treereel.voice.spelling.ukrainian_numerals import (
    ACCUSATIVE,
    CASES,
    DATIVE,
    GENITIVE,
    INSTRUMENTAL,
    LOCATIVE,
    LONGEST,
    NOMINATIVE,
    UNITS,
    numeral,
)

UNIT = longest_first(UNITS)
NUMBER = rf"(?P<whole>\d+)(?:[,.](?P<decimals>\d+))?(?: ?(?P<unit>{UNIT}){END})?"
CASE_TAGS = ("nomn", "gent", "datv", "accs", "ablt", "loct")
GOVERNS = {
    word: case
    for case, words in {
        GENITIVE: "до від з із зі для після без близько серед проти замість біля крім середнє всіх усіх цих "
        "досягає сягає вистачає",
        DATIVE: "дорівнює дорівнюють дорівнюватиме завдяки",
        ACCUSATIVE: "на за через понад про у в по",
        INSTRUMENTAL: "між над під перед",
        LOCATIVE: "при",
    }.items()
    for word in words.split()
}
TERMS = {"CART": "карт", "Gini": "Джині", "Ridge": "рідж", "R²": "ер квадрат", "т. д.": "так далі"}
FORMULAS: list[Rule] = [
    (r"(^|(?<=[.?!] ))(?=«[^»]*\?» [а-яіїє])", "Питання, "),  # the ear has no quotation marks
    (r"(?<![\d,])\d{1,3}(?: \d{3})+(?!\d)", lambda match: match[0].replace(" ", "")),
    (r"(?<=\d):(\d+)(?= \w)", r" до \1,"),
    (r"(?<=\d):(?=\d)", " до "),
    (r"(?<=\d)[-–](?=\d)", " — "),
    (r"(?<=\d) ?/ ?(?=\d)", " із "),
    (r"([$€])(\d+(?:,\d+)?)", r"\2 \1"),
    (r"× ?\((.*?)\)", r"помножити на, \1"),
    (r" ?= ?(?=[−\d])", " дорівнює "),
    (r" ?= ?", " — це "),
    (r" ?× ?", " помножити на "),
    (r"(?<=[^\d\sмm])²(?![⁰-⁹¹²³])", " у квадраті"),
]
LETTER_NAMES = "а бе це де е еф же аш і йот ка ель ем ен о пе ку ер ес те у ве дубльве ікс ігрек зет"
# Rough English sounds, for the names of columns: the voice has no English of its own.
SOUNDS = dict(
    re.findall(
        r"(\w+):(\w+)",
        "tion:шн igh:ай sch:ск sh:ш ch:ч th:т ph:ф ck:к qu:кв ee:і ea:і oo:у ou:ау ay:ей ai:ей ya:я yu:ю "
        "ye:є ce:се ci:сі cy:сі a:а b:б c:к d:д e:е f:ф g:ґ h:х i:і j:дж k:к l:л m:м n:н o:о p:п q:к r:р "
        "s:с t:т u:у v:в w:в x:кс y:і z:з",
    )
)


class Ukrainian(Speller):
    modules = ("num2words", "pymorphy3", "pymorphy3_dicts_uk")
    name_units: ClassVar = {unit: "у " + noun.counted(5, LOCATIVE) for unit, noun in UNITS.items()}
    left_to_engine = ""
    signs: ClassVar = {
        "≤": "щонайбільше",  # in "не більше ніж" the unstressed "не" is easily missed
        "≥": "щонайменше",
        "<": "менше ніж",
        ">": "більше ніж",
        "≠": "не дорівнює",
        "≈": "приблизно",
        "~": "приблизно",
        "−": "мінус",
        "+": "плюс",
        "±": "плюс-мінус",
        "·": ",",
        "÷": "поділити на",
        "√": "корінь із",
        "→": ",",
        "∈": "— одне з",
        "&": "і",
        "%": "відсотків",
        "$": "доларів",
        "№": "номер",
        "α": "альфа",
        "∞": "нескінченність",
        "Σ": "сума",
        "★": "зірка",
    }

    def in_words(self, text: str) -> str:
        text = rewritten(replaced(text, TERMS), FORMULAS)
        text = re.sub(r"(?<!\d)(\d{1,6})-(го|му|й|ий|а|ша|га|тя|е|ї|ої|ій|м|х)\b", _ordinal, text)
        text = re.sub(rf"(?<=\d) ?(?:{UNIT}){END}|([^\d\s]*[⁻⁰¹²³⁴-⁹₀-₉]+)", _with_plain_digits, text)
        return re.sub("[A-Za-z]+", lambda match: _in_cyrillic(match[0]), re.sub(NUMBER, _number, text))


def _with_plain_digits(match: re.Match[str]) -> str:
    """A unit such as м² is kept whole."""
    return (
        with_plain_digits(match[0], " у степені {}", "логарифм за основою {} від") if match[1] else match[0]
    )


def _number(match: re.Match[str]) -> str:
    whole, decimals = match["whole"], (match["decimals"] or "").rstrip("0")
    before, after = match.string[: match.start()], match.string[match.end() :]
    case, gap = _governed_case(before), " " * after[:1].isalnum()
    count = None if decimals or len(whole) > LONGEST else int(whole)
    if unit := UNITS.get(match["unit"]):
        ends = "." * (match["unit"].endswith(".") and (not after or after[1:2].isupper()))
        return f"{numeral(whole, decimals, case, unit.gender)} {unit.counted(count, case)}{ends}"
    case, gender = (case, "masc") if count is None else _agreement(count, case, after)
    return numeral(whole, decimals, case, gender) + gap


def _governed_case(before: str) -> int:
    # The second number of 'between 2 and 5' takes the case of the first.
    words = re.search(
        r"(?:(між) [−\d,]+ (?:і|й|та)|(\w+)(?: лише| тільки| майже)?) −?$", before[-60:].lower()
    )
    return GOVERNS.get(words[1] or words[2], NOMINATIVE) if words else NOMINATIVE


def _agreement(count: int, case: int, after: str) -> tuple[int, str]:
    """The case and gender that the counted noun shows, where there is one."""
    is_one = count % 10 == 1 and count % 100 != 11
    following = re.match(r"(?: «?[\w’'-]+»?){1,3}", after)
    for word in re.findall(r"[\w’'-]+", following[0] if following else ""):
        readings = _morphology().parse(word.replace("’", "'"))
        nouns = [one for one in readings if one.tag.POS == "NOUN" and ("plur" in one.tag) != is_one]
        kinds = {one.tag.POS for one in readings}
        if kinds & {"PREP", "CONJ", "PRCL"} or not (nouns or kinds & {"ADJF", "NPRO"}):
            break
        if nouns:
            shown = [one for one in CASES if any(CASE_TAGS[one] in noun.tag for noun in nouns)]
            # After five and more, the genitive plural stands for the nominative and the accusative too.
            fits = case in shown or (not is_one and GENITIVE in shown and case in (NOMINATIVE, ACCUSATIVE))
            return case if fits or not shown else shown[0], _gender(nouns[0])
    return case, "masc"


def _gender(noun: Any) -> str:
    """A plural form carries none."""
    return next((str(form.tag.gender) for form in (noun, *noun.lexeme) if form.tag.gender), "masc")


def _ordinal(match: re.Match[str]) -> str:
    from num2words import num2words

    *first, last = str(
        num2words(int(match[1]), lang="uk", to="ordinal") if int(match[1]) else "нульовий"
    ).split()
    forms = (
        form.word
        for reading in _morphology().parse(last)
        if reading.tag.POS != "NOUN"
        for form in reading.lexeme
    )
    return " ".join([*first, next((form for form in (last, *forms) if form.endswith(match[2])), last)])


def _in_cyrillic(word: str) -> str:
    if is_read_by_letter(word):
        letters = "-".join(LETTER_NAMES.split()[ord(letter) - ord("a")] for letter in word.lower())
        return letters.upper() if word == "A" else letters
    sounded = rewritten(word.lower(), [(r"age$", "ейдж"), (r"a([^aeiour])e$", r"ей\1"), (r"ce$", "s")])
    sounded = rewritten(sounded, [(r"(?<=..[^aeiou])e$", ""), (r"([a-z])\1(?<![eo])", r"\1")])
    return re.sub("|".join(SOUNDS), lambda match: SOUNDS[match[0]], sounded)


@cache
def _morphology() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer(lang="uk")
