"""Settling whether 60.000 is sixty or sixty thousand."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from treereel.data.cells import is_blank_among_numbers
from treereel.data.numerals import Numeral, read_numeral
from treereel.data.table import PackedCells, Table

_POINT_CURRENCIES = ("$", "£", "¥", "円")  # written with a decimal point nearly everywhere
_COMMA_CURRENCY = re.compile(r"[€₴₽₺]|r\$|eur|uah|pln|грн\.?|zł|kč|kr\.?", re.IGNORECASE)


def proven_mark(numeral: Numeral) -> str | None:
    """The only decimal mark that this number can have been written with."""
    return "," if math.isnan(numeral.point) else "." if math.isnan(numeral.comma) else None


class DecimalMark:
    """What the option, or else the rest of the table, says about a column that reads both ways."""

    def __init__(self, table: Table, option: str | None) -> None:
        self._table, self.option = table, option

    def settle(self, written: str, numerals: Iterable[Numeral] = ()) -> str | None:
        """The decimal mark of a column in which `written` always comes before three digits."""
        if self.option:
            return self.option
        if len(self._proven) == 1:
            return next(iter(self._proven))
        if self._table.separator != ",":
            return None
        if written == ".":  # but a price of €60.000 is hardly sixty
            return None if any(_COMMA_CURRENCY.fullmatch(numeral.unit) for numeral in numerals) else "."
        # "1,200" is a thousand and more beside a plain 950, or with a dollar sign.
        in_thousands = any(
            (numeral.point == numeral.comma and 100 <= numeral.point < 1000)
            or numeral.unit in _POINT_CURRENCIES
            for numeral in numerals
        )
        return "." if in_thousands else None

    @cached_property
    def _proven(self) -> set[str]:
        marks: set[str] = set()
        for column in self._table.columns:
            if isinstance(column, PackedCells):
                marks |= _marks_in([cell for cell in column.unpack(slice(3))[:300] if isinstance(cell, str)])
        return marks


def _marks_in(texts: Sequence[str]) -> set[str]:
    marks = set()
    for text in dict.fromkeys(texts):
        if (numeral := read_numeral(text)) is not None:
            if mark := proven_mark(numeral):
                marks.add(mark)
        elif not is_blank_among_numbers(text):
            return set()  # a column of words that happens to hold "2.5" proves nothing
    return marks
