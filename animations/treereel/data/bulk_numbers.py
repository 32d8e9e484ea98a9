"""The fast way through a column of regular numbers. In any doubt, each cell is read singly instead."""

import re
from contextlib import suppress

import numpy as np

from treereel.data.cells import Numbers
from treereel.data.decimal_mark import DecimalMark
from treereel.data.numerals import read_numeral
from treereel.data.table import JOINT

_COMMON_BLANKS = dict.fromkeys(("", "NA", "N/A", "NaN", "nan", "null", "NULL", "?", "-"), "nan")
_PLAIN = b"0123456789eE+- \0"
# A mark that cannot be separating thousands, given that the cell has no other.
_CERTAIN_DECIMAL = re.compile(r"[.,](?:(?!\d{3} *\0)|(?<=\d{4}.)|(?<=\D.)|(?<=\D0.))")
_WHOLE_NUMBER = re.compile(r"\0[ +-]*\d+ *\0")
_THOUSANDS = {".": ", \xa0\u202f", ",": ". \xa0\u202f"}  # by decimal mark


def read_bulk(text: str, marks: DecimalMark) -> Numbers | None:
    """The numbers in a column's joined cells."""
    plain = _read_plain(text, marks)
    return plain if plain is not None else _read_formatted(text, marks)


def _read_plain(text: str, marks: DecimalMark) -> Numbers | None:
    """Digits with one kind of decimal mark and nothing else."""
    others = text.encode(errors="replace").translate(None, _PLAIN)
    if others.translate(None, b".,NAa/nulUL?") or (b"," in others and b"." in others):
        return None
    if written := "," if b"," in others else "." if b"." in others else None:
        certain = not marks.option and _CERTAIN_DECIMAL.search(f"\0{text}\0")
        if not certain and _settle(text, written, marks) != written:
            return None
    return _to_floats(text.replace(",", "."))


def _settle(text: str, written: str, marks: DecimalMark) -> str | None:
    if not marks.option and _WHOLE_NUMBER.search(f"\0{text}\0"):
        return None
    sample = map(read_numeral, text.split(JOINT, 30)[:30])
    return marks.settle(written, [numeral for numeral in sample if numeral])


def _read_formatted(text: str, marks: DecimalMark) -> Numbers | None:
    """A spreadsheet's number format: the same currency or unit in every cell, and thousands separators."""
    first = text[:1000].lstrip(JOINT).partition(JOINT)[0]
    if not (parts := re.fullmatch(r"([^\d.,-]*)-?\d(?:.*\d)?((?![.,])\D*)", first)):
        return None
    before, after = parts.groups()
    if (one := read_numeral(f"{before}1{after}")) is None or one.point != 1 or not one.known_unit:
        return None
    fitting = [mark for mark in marks.option or ".," if _all_fit(text, before, mark, after)]
    bare = text.replace(JOINT + before, JOINT).replace(after + JOINT, JOINT)
    bare = bare.removeprefix(before).removesuffix(after)
    if not fitting or (len(fitting) > 1 and ("." in bare or "," in bare)):
        return None
    for separator in _THOUSANDS[fitting[0]]:
        bare = bare.replace(separator, "")
    return _to_floats(bare.replace(",", "."))


def _all_fit(text: str, before: str, mark: str, after: str) -> bool:
    grouped = "|".join(f"(?:[{separator}][0-9]{{3}})+" for separator in _THOUSANDS[mark])
    number = f"-?(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{grouped}))(?:[{mark}][0-9]+)?"
    odd_cell = f"\0(?!(?:{re.escape(before)}{number}{re.escape(after)})?(?:\0|\\Z))"
    return re.search(odd_cell, JOINT + text) is None


def _to_floats(text: str) -> Numbers | None:
    if text.strip():
        with suppress(ValueError):  # twice as fast as float(), but it takes no blanks
            return np.loadtxt([text.replace(JOINT, ",")], delimiter=",", ndmin=1)
    cells = text.split(JOINT)
    try:
        return np.fromiter(map(float, map(_COMMON_BLANKS.get, cells, cells)), np.float64, len(cells))
    except ValueError:
        return None
