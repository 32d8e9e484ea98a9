"""What one cell may hold: nothing, a number or a date."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from treereel.data.names import fold
from treereel.data.numerals import read_numeral

Cell = str | float  # a float was stored as a number, so no decimal mark applies to it
Row = Sequence[Cell]
Numbers = NDArray[np.float64]
Positions = NDArray[np.intp]

_BLANKS = frozenset(
    {
        "",
        "na",
        "n/a",
        "n.a.",
        "nan",
        "nat",
        "null",
        "<na>",
        "\\n",
        "missing",
        "(blank)",
        "н/д",
        "欠損",
        "欠測",
    }
    | {"?", ".", "..", "...", "-", "--", "–", "—", "―", "−"}
)
# A spreadsheet's error in any language: #DIV/0!, #ЗНАЧ!, #¿NOMBRE?, #N/D, #NV, LibreOffice's Err:502.
_ERROR = re.compile(r"#[¡¿]?[^\W\d][\w./ ]*[!?]|#[^\W\d]+/[^\W\d]+|#{3,}|Err:\d{3}")
_BARE_ERROR = re.compile(r"#(?!(?:[A-F]{3}){1,2}$)[^\W\d](?:[^\W\d]|\.)+")  # in capitals; #FFF is a colour
# Among words these are answers in their own right: a garage of "None".
_BLANKS_AMONG_NUMBERS = frozenset(
    {"none", "nil", "unknown", "no data", "n.d.", "不明", "なし", "немає", "невідомо"}
)

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|січ|лют|бер|кві|тра|чер|лип|сер|вер|жов|лис|гру)[^\W\d]*\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TIME = r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[+-]\d\d:?\d\d)?"
MONTH_AND_YEAR = r"(?:0?[1-9]|1[012])[./](?:19|20)\d\d|(?:19|20)\d\d[-/.](?:0[1-9]|1[012])"
_DATE = "|".join(
    (
        r"\d{4}[-/.]\d\d?[-/.]\d\d?",
        r"\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?",
        MONTH_AND_YEAR,
        r"(?:\w{0,2}\d{1,4}年)?\d\d?月\d\d?日|\d{4}年\d\d?月",
        rf"{_DAY}[-. ]+{_MONTH}(?:[-, ]+\d{{2,4}})?(?: р\.)?",
        rf"{_MONTH}[- ]{_DAY}(?:,? \d{{2,4}})?|{_MONTH}[- ]\d{{4}}",
    )
)
_MOMENT = rf"(?:[a-z]{{3,9}},? )?(?:{_DATE})(?:,?[ t]{_TIME})?|(?:\d+ days?,? )?{_TIME}"


def is_blank(text: str) -> bool:
    """Whether the text is one of the usual spellings of a missing value."""
    return fold(text) in _BLANKS or is_error(text)


def is_error(text: str) -> bool:
    text = text.strip()
    return bool(_ERROR.fullmatch(text) or (text.isupper() and _BARE_ERROR.fullmatch(text)))


def is_blank_among_numbers(text: str) -> bool:
    return is_blank(text) or fold(text) in _BLANKS_AMONG_NUMBERS


def is_date(text: str) -> bool:
    return re.fullmatch(_MOMENT, fold(text)) is not None


def is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def count_filled(row: Row) -> int:
    return sum(map(is_filled, row))


def is_number(cell: Cell) -> bool:
    return not isinstance(cell, str) or ((numeral := read_numeral(cell)) is not None and numeral.known_unit)


def as_cell(value: object) -> Cell:
    """A value from a workbook or a frame."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool | np.bool_):
        return str(value)
    if isinstance(value, np.timedelta64):
        return as_cell(value / np.timedelta64(1, "s"))
    if isinstance(value, float | Real | Decimal):
        try:
            return float(value) if value == value else ""
        except OverflowError:
            return float("inf")
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    return "" if value is None else str(value)


def as_text(cell: Cell) -> str:
    """A cell as a label: 1, never 1.0."""
    return cell if isinstance(cell, str) else repr(float(cell) + 0.0).removesuffix(".0")


def factorize(cells: Sequence[Cell]) -> tuple[list[Cell], Positions]:
    """The distinct cells in order of appearance, and each row's position among them."""
    position = {cell: at for at, cell in enumerate(dict.fromkeys(cells))}
    return list(position), np.fromiter(map(position.__getitem__, cells), np.intp, len(cells))
