"""Digits that are not plain numbers, known by how they are written: 007, 01.2024, 0:03:25, 3.10."""

import re

import numpy as np

from treereel.data.cells import MONTH_AND_YEAR, Numbers, as_text, factorize, is_blank
from treereel.data.table import JOINT, PackedCells

_SAMPLE = 300
_LEADING_ZERO = re.compile(r"\x000\d+ *(?:\0|\Z)")
_DURATION = re.compile(r"(?:(\d{1,9}) days?,? )?(\d{1,9}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)")
_MONTH = re.compile(MONTH_AND_YEAR)


def written_sample(stored: PackedCells | Numbers) -> list[str]:
    """The distinct texts near the top of a column."""
    cells = stored.between(0, _SAMPLE) if isinstance(stored, PackedCells) else []
    return [cell.strip() for cell in dict.fromkeys(cells) if isinstance(cell, str) and cell]


def are_months(sample: list[str]) -> bool:
    return any(map(_MONTH.fullmatch, sample)) and all(
        _MONTH.fullmatch(text) or is_blank(text) for text in sample
    )


def as_seconds(stored: PackedCells | Numbers, sample: list[str]) -> Numbers | None:
    """Durations such as 0:03:25. Times of day reach beyond the small hours, and stop before 24."""
    if not isinstance(stored, PackedCells) or not any(map(_DURATION.fullmatch, sample[:5])):
        return None
    if any(6 <= _seconds(text) / 3600 < 24 for text in sample) and not any(
        _seconds(text) >= 86_400 for text in sample
    ):
        return None
    distinct, codes = factorize(stored.unpack())
    texts = [as_text(cell).strip() for cell in distinct]
    seconds = np.array([_seconds(text) for text in texts])
    is_all = all(is_blank(texts[at]) for at in np.flatnonzero(np.isnan(seconds)))
    return seconds[codes] if is_all and not 6 * 3600 <= np.nanmax(seconds) < 86_400 else None


def _seconds(text: str) -> float:
    if not (parts := _DURATION.fullmatch(text)):
        return np.nan
    days, hours, minutes, seconds = (float(part.replace(",", ".")) for part in parts.groups("0"))
    return ((days * 24 + hours) * 60 + minutes) * 60 + seconds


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
