"""What one cell may hold, apart from a number: nothing, or a date."""

import datetime
import re
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from treereel.data.names import fold

Cell = str | float  # a float was stored as a number, so no decimal mark applies to it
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
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#н/д"}
)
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
_DATE = "|".join(
    (
        r"\d{4}[-/.]\d\d?[-/.]\d\d?",
        r"\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?",
        r"(?:19|20)\d\d[-/](?:0\d|1[012])",
        r"(?:\w{0,2}\d{1,4}年)?\d\d?月\d\d?日|\d{4}年\d\d?月",
        rf"{_DAY}[-. ]+{_MONTH}(?:[-, ]+\d{{2,4}})?(?: р\.)?",
        rf"{_MONTH}[- ]{_DAY}(?:,? \d{{2,4}})?|{_MONTH}[- ]\d{{4}}",
    )
)
_MOMENT = rf"(?:[a-z]{{3,9}},? )?(?:{_DATE})(?:,?[ t]{_TIME})?|{_TIME}"


def is_blank(text: str) -> bool:
    """Whether the text is one of the usual spellings of a missing value."""
    return fold(text) in _BLANKS


def is_blank_among_numbers(text: str) -> bool:
    return (folded := fold(text)) in _BLANKS or folded in _BLANKS_AMONG_NUMBERS


def is_date(text: str) -> bool:
    return re.fullmatch(_MOMENT, fold(text)) is not None


def is_filled(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


def as_cell(value: object) -> Cell:
    """A value from a workbook or a frame."""
    if isinstance(value, str):
        return str(value)
    if isinstance(value, bool | np.bool_ | np.timedelta64):
        return str(value)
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
