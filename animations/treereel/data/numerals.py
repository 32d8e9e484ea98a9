"""Numbers as people write them: either decimal mark, thousands separators, currency signs and units."""

import math
import re
import unicodedata
from typing import NamedTuple

from treereel.data.names import tidy

# Japanese and Korean code pages keep the yen and the won where others have the backslash.
_CURRENCY = r"(?:[a-z]{0,2}\$|[€£¥₴₽₹₩₪₺\\]|usd|eur|gbp|jpy|uah|chf|pln|грн\.?)"
_UNIT = rf"{_CURRENCY}|[%‰]|°[cf]?|[千万億]?円|zł|kč|kr\.?|[kcm]?m[23]?|[km]?g|[ксм]?м[23]?|к?г|[個人歳]"
_NUMERAL = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY})? ?(?P<late_sign>[-+]?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?[.,]?)(?P<exponent>e[-+]?[0-9]+)?"
    rf"(?: ?(?P<after>{_UNIT})| (?P<word>[^\W\d][\w./]*))?",
    re.IGNORECASE,
)
_PLAIN_SIGNS = str.maketrans("−–’▲△", "--'--")  # Japanese accounts mark a loss with a triangle


def _digits_pattern(mark: str, separator: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?P<gap>[{separator}' ])\d{{3}}(?:(?P=gap)\d{{3}})*"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if separator == "," else ""
    return re.compile(rf"(?:\d*|{thousands}{lakhs})(?:[{mark}]\d*)?")


_WITH_POINT, _WITH_COMMA = _digits_pattern(".", ","), _digits_pattern(",", ".")


class Numeral(NamedTuple):
    point: float  # the value if the decimal mark is a point; NaN if it cannot be
    comma: float
    unit: str = ""
    known_unit: bool = True  # False for any other word after the number, as in "3 rooms"


def is_optional_unit(unit: str) -> bool:
    """Whether a row that lacks this unit means the same by its number. 2M beside 900 does not."""
    return (
        re.fullmatch(rf"{_CURRENCY}|°[cf]?|zł|kč|kr\.?|[mм][23]|[円個人歳]", unit, re.IGNORECASE) is not None
    )


def read_numeral(text: str) -> Numeral | None:
    text = tidy(text)
    if guarded := re.fullmatch("'([^']+)'?|=\"(.+)\"", text):  # how spreadsheets keep a number as text
        text = guarded[1] or guarded[2]
    if not text.isascii():
        if re.search("[0-9][⁰¹²³⁴-⁹]", text):  # normalising would turn 10² into 102
            return None
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS)
    if bracketed := re.fullmatch(r"([^\d(]{0,3})\(([^-+]+)\)", text):  # an accountant's minus
        text = f"-{bracketed[1]}{bracketed[2]}"
    parts = _NUMERAL.fullmatch(text)
    if parts is None or (parts["sign"] and parts["late_sign"]):
        return None
    digits, exponent = parts["digits"], parts["exponent"] or ""
    sign = parts["sign"] or parts["late_sign"]
    bare = digits.replace(" ", "").replace("'", "")
    point = comma = math.nan
    if _WITH_POINT.fullmatch(digits):
        point = float(sign + bare.replace(",", "") + exponent)
    if _WITH_COMMA.fullmatch(digits):
        comma = float(sign + bare.replace(".", "").replace(",", ".") + exponent)
    if exponent and not (math.isnan(point) or math.isnan(comma)):  # 1.234e5 has no thousands
        point, comma = (math.nan, comma) if "," in digits else (point, math.nan if "." in digits else comma)
    if math.isnan(point) and math.isnan(comma):
        return None
    unit = (parts["before"] or "") + (parts["after"] or parts["word"] or "")
    return Numeral(point, comma, unit, parts["word"] is None)


def parse_number(text: str, *, units: bool = True) -> float | None:
    """A number typed in an option. A point is a decimal mark; "1,234" could be either, so it is None."""
    numeral = read_numeral(text)
    if numeral is None or not numeral.known_unit or (numeral.unit and not units):
        return None
    if math.isnan(numeral.point):
        value = numeral.comma
    elif "," in text and not math.isnan(numeral.comma):
        return None
    else:
        value = numeral.point
    return value if math.isfinite(value) else None
