"""Which columns a tree should not be given unless the author names them."""

import re

import numpy as np

from treereel.data.cells import Numbers, is_date
from treereel.data.dataset import Column
from treereel.data.limits import MAX_CATEGORIES
from treereel.data.names import fold

ROW_NUMBERS = "row numbers"
_FEWEST_COUNTED = 6  # a shorter run of 1, 2, 3 may be chance
_ID_NAME = re.compile(r"(?:^|[\W_])(?:id|uuid)$|^id[\W_]|[^\x00-\x7f]id$")
# These also name real quantities, such as "cylinder number", so the values must be counting rows.
_COUNTER_NAME = re.compile(
    r"(?:^|[\W_])(?:no|nr|num|number|index|idx|row|rownames|номер)\.?$|^(?:#|no\W)|番号$"
)
_DATE_NAME = re.compile(
    r"(?:^|[\W_])(?:date|datetime|timestamp|дата)(?:$|[\W_])|ed[ _](?:on|at)$|^sold[ _]on$|日付|年月日"
)
_NOTE_NAME = re.compile(r"comments?|notes?|remarks?|description|備考|コメント|メモ|коментарі?|примітк[аи]")


def holds_dates(column: Column) -> bool:
    sample = (column.categories or ())[:50]
    return 2 * sum(map(is_date, sample)) > len(sample)


def is_named_as_identifier(name: str) -> bool:
    return _ID_NAME.search(fold(re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", name))) is not None  # PassengerId too


def reason_to_leave_out(column: Column, values: Numbers, *, declared: bool = False) -> str | None:
    """`declared` categories were made so by the source, as a pandas category is."""
    present = values[~np.isnan(values)]
    if not len(present):
        return "empty"
    if is_named_as_identifier(column.name) and (column.categories or not (present % 1).any()):
        return "an identifier"
    name = fold(column.name)
    if column.categories is None:
        return _reason_for_numbers(name, present)
    distinct = len(column.categories)
    if declared and distinct <= MAX_CATEGORIES:
        return None
    if holds_dates(column):
        return "dates"
    sample = column.categories[:50]
    is_wordy = sum(label.count(" ") for label in sample) >= 4 * len(sample)
    if _NOTE_NAME.fullmatch(name) or (is_wordy and distinct > max(5, len(present) / 10)):
        return "free text"
    if len(present) > 3 and distinct > 0.85 * len(present):
        return "an identifier"
    return f"more than {MAX_CATEGORIES} categories" if distinct > MAX_CATEGORIES else None


def reason_to_doubt(values: Numbers) -> str | None:
    """Why these numbers seem to name their rows in place of describing them, whatever the column's name."""
    if len(np.unique(values[:1000])) < 0.8 * len(values[:1000]):  # spares sorting a long column
        return None
    present = values[~np.isnan(values)]
    ordered = np.sort(present)
    steps = np.diff(ordered)
    if len(present) < _FEWEST_COUNTED or (present % 1).any() or not steps.all():
        return None
    first, last = ordered[0], ordered[-1]
    in_order = (present == ordered).all() or (present == ordered[::-1]).all()
    # Ages and years may run on one by one too, but they start elsewhere.
    starts_as_a_count = (
        first in (0, 1)
        or first > 2200
        or (first >= 100 and first % 100 in (0, 1) and not 1500 < first < 2200)
    )
    if starts_as_a_count and (steps == 1).all() and (in_order or len(present) >= 2 * _FEWEST_COUNTED):
        return ROW_NUMBERS
    if starts_as_a_count and in_order and len(present) >= 2 * _FEWEST_COUNTED and np.mean(steps == 1) >= 0.8:
        return ROW_NUMBERS  # with some rows deleted
    # Amounts this large differ in length, or are rounded.
    are_serials = (
        first >= 10**7 and len(f"{first:.0f}") == len(f"{last:.0f}") and np.mean(present % 10 == 0) < 0.6
    )
    return "an identifier" if are_serials and len(present) >= 2 * _FEWEST_COUNTED else None


def _reason_for_numbers(name: str, present: Numbers) -> str | None:
    if _DATE_NAME.search(name) and present.min() > 20_000:  # 20240131, a spreadsheet's 45322 or Unix time
        return "dates"
    if len(present) > 2 and _are_compact_dates(present):
        return "dates"
    if not _COUNTER_NAME.search(name):
        return None
    counts_rows = len(present) > 2 and any(
        np.mean(np.diff(order) == 1) >= 0.8 for order in (present, np.sort(present))
    )
    return "an identifier" if counts_rows else None


def _are_compact_dates(numbers: Numbers) -> bool:
    """Whether every one reads as a day, like 20240131."""
    if numbers.min() < 1900_01_01 or numbers.max() > 2100_12_31 or (numbers % 1).any():
        return False
    months, days = numbers // 100 % 100, numbers % 100
    return bool(((months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)).all())
