"""Settling whether 60.000 is sixty or sixty thousand."""

import math
import re
from collections.abc import Collection, Sequence
from functools import cached_property

from treereel.data.cells import MONTH_AND_YEAR, Cell, is_blank_among_numbers
from treereel.data.numerals import Numeral, read_numeral
from treereel.data.table import PackedCells, Table

_POINT_CURRENCIES = ("$", "£", "¥", "円", "₩", "\\")  # written with a decimal point nearly everywhere
_COMMA_CURRENCY = re.compile(r"[€₴₽₺]|r\$|eur|uah|pln|грн\.?|zł|kč|kr\.?", re.IGNORECASE)
_DATE_OR_TIME = re.compile(rf"{MONTH_AND_YEAR}|[12]?\d\.[0-5]\d|[1-3]?\d\.\d\d?\.|3[01]\.[01]\d")


def proven_mark(numeral: Numeral) -> str | None:
    """The only decimal mark that this number can have been written with."""
    return "," if math.isnan(numeral.point) else "." if math.isnan(numeral.comma) else None


class DecimalMark:
    """What the option, or else the rest of the table, says about a column that reads both ways."""

    def __init__(self, table: Table, option: str | None) -> None:
        self._table, self.option = table, option

    def settle(self, written: str, numerals: Collection[Numeral]) -> str | None:
        """The decimal mark of a column in which `written` always comes before three digits."""
        if self.option:
            return self.option
        other = "." if written == "," else ","
        if self._proven == {other}:
            return other
        in_commas = self._table.separator == ","
        if written == "," and any(numeral.unit in _POINT_CURRENCIES for numeral in numerals):
            return None if self._proven == {","} else "."
        # "1,200" is a thousand and more beside a plain 950.
        if (
            written == ","
            and in_commas
            and not self._proven
            and any(100 <= value < 1000 for value in _whole(numerals))
        ):
            return "."
        if _looks_grouped(numerals):
            return None
        if self._proven == {written}:
            # 1.250 and 1.375 look like prices, so a point in what may be a version, as 2.1, is no proof.
            is_round = written == "." and not in_commas and all(each.comma % 5 == 0 for each in numerals)
            return written if not is_round or any(map(_whole, self._proofs)) else None
        # A price of €60.000 is hardly sixty.
        in_euros = any(_COMMA_CURRENCY.fullmatch(numeral.unit) for numeral in numerals)
        return "." if written == "." and in_commas and not in_euros else None

    @cached_property
    def _proofs(self) -> list[list[Numeral]]:
        """The top of each column of quantities that reads only one way."""
        stored = [*self._table.columns, *(self._table.precedent.columns if self._table.precedent else ())]
        packed = (column for column in stored if isinstance(column, PackedCells))
        columns = (_quantities(column.between(0, 300)) for column in packed)
        return [numerals for numerals in columns if any(map(proven_mark, numerals))]

    @cached_property
    def _proven(self) -> set[str]:
        return {mark for numerals in self._proofs for mark in map(proven_mark, numerals) if mark}


def _whole(numerals: Collection[Numeral]) -> list[float]:
    """The sizes of those that are written without a mark."""
    return [abs(numeral.point) for numeral in numerals if numeral.point == numeral.comma]


def _looks_grouped(numerals: Collection[Numeral]) -> bool:
    """Whether the numbers without a mark make thousands of the others, as 980 does of 1.200."""
    bare = _whole(numerals)
    marked = [min(abs(each.point), abs(each.comma)) for each in numerals if each.point != each.comma]
    if not bare or not marked:
        return False
    is_out_of_scale = max(bare) >= min(2 * max(marked), max(min(100, max(marked)), 10 * min(marked)))
    # Whoever writes 3 for 3.000 writes 1.2 for 1.200.
    return is_out_of_scale or any(round(value * 1000) % 10 == 0 for value in marked)


def _quantities(cells: Sequence[Cell]) -> list[Numeral]:
    """Nothing for words that happen to include "2.5", nor for dates, times and codes."""
    texts, numerals = [], []
    for cell in dict.fromkeys(cells):
        if isinstance(cell, str) and (numeral := read_numeral(cell)) and not re.match(r" *0\d", cell):
            texts.append(cell.strip())
            numerals.append(numeral)
        elif isinstance(cell, str) and not is_blank_among_numbers(cell):
            return []
    return [] if all(map(_DATE_OR_TIME.fullmatch, texts)) else numerals
