"""Digits that are not quantities, known by how they are written: 007, 01.2024, or 3.1 beside 3.10."""

import re

from treereel.data.cells import MONTH_AND_YEAR, Numbers, is_blank
from treereel.data.table import JOINT, PackedCells

_SAMPLE = 300
_LEADING_ZERO = re.compile(r"\x000\d+ *(?:\0|\Z)")
_MONTH = re.compile(MONTH_AND_YEAR)


def written_sample(stored: PackedCells | Numbers) -> list[str]:
    """The distinct texts near the top of a column."""
    cells = stored.between(0, _SAMPLE) if isinstance(stored, PackedCells) else []
    return [cell.strip() for cell in dict.fromkeys(cells) if isinstance(cell, str) and cell]


def are_months(sample: list[str]) -> bool:
    return any(map(_MONTH.fullmatch, sample)) and all(
        _MONTH.fullmatch(text) or is_blank(text) for text in sample
    )


def zero_padded(stored: PackedCells | Numbers) -> str | None:
    """A value such as 01234, anywhere in a column of whole numbers."""
    found = None
    for text in stored.texts() if isinstance(stored, PackedCells) else ():
        if "." in text or "," in text:
            return None
        found = found or _LEADING_ZERO.search(JOINT + text)
    return found[0].strip("\0 ") if found else None


def versions(sample: list[str]) -> tuple[str, str] | None:
    """Two spellings of one number in a column of few values, such as 3.1 and 3.10."""
    if len(sample) > 50:
        return None
    return next(
        ((text, text + "0") for text in sample if re.fullmatch(r"\d+\.[1-9]", text) and text + "0" in sample),
        None,
    )
