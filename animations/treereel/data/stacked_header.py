"""Headers of several rows: groups over names, units under them, and the three rows of Orange's format."""

import re
from collections import Counter
from collections.abc import Sequence

from treereel.data.cells import Row, as_text, is_blank_among_numbers, is_number
from treereel.data.names import quoted, tidy
from treereel.errors import InputError

_MOST_ROWS = 4
_ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|text|time")
_ORANGE_FLAGS = re.compile(r"(?:(?:[cimw]|class|ignore|meta|weight|\S+=\S+)(?: |$))*")


def orange_columns(rows: Sequence[Row]) -> tuple[frozenset[int], frozenset[int]] | None:
    """If these are Orange's names, types and flags: the columns that are categories, and those set aside."""
    if len(rows) < 3:
        return None
    types, flags = (_texts(row, len(rows[0])) for row in rows[1:])
    # A type may also be blank, or a list of the values. Rows of data could be single letters too.
    has_types = all(not kind or " " in kind or _ORANGE_TYPE.fullmatch(kind) for kind in types)
    is_certain = "class" in flags or ("" in flags and any(flags) and all(map(_ORANGE_TYPE.fullmatch, types)))
    if not (has_types and is_certain and all(map(_ORANGE_FLAGS.fullmatch, flags))):
        return None
    aside = {"i", "m", "w", "ignore", "meta", "weight"}
    return (
        frozenset(at for at, kind in enumerate(types) if kind in ("d", "discrete") or " " in kind),
        frozenset(at for at, words in enumerate(flags) if aside & set(words.split())),
    )


def stacked_names(
    source: str, rows: Sequence[Row], at: int, names: list[str], numeric: frozenset[int]
) -> tuple[range, list[str]]:
    """All the rows of the header whose `names` are in row `at`, and the names that they give together."""
    texts = [_texts(row, len(names)) for row in rows]
    top, end = at, at + 1
    while end - at < _MOST_ROWS and _continues_header(source, texts, at, end, numeric):
        names = _names_with_lower(names, _texts(rows[end], len(names), folded=False))
        end += 1
    used = [any(row[column] for row in texts[end:]) for column in range(len(names))]
    while (
        top
        and at - top < _MOST_ROWS
        and _are_lacking(names, used)
        and _is_row_of_groups(rows[top - 1], names)
    ):
        top -= 1
        names = _names_with_upper(names, _texts(rows[top], len(names), folded=False))
    return range(top, end), names


def _texts(row: Row, width: int, *, folded: bool = True) -> list[str]:
    texts = [as_text(cell).strip().lower() if folded else tidy(as_text(cell)) for cell in row[:width]]
    return texts + [""] * (width - len(texts))


def _continues_header(
    source: str, texts: list[list[str]], top: int, at: int, numeric: frozenset[int]
) -> bool:
    """Whether a row under the names is more of the header: it has nothing in common with the rows below."""
    below = [row for row in texts[at + 1 :] if any(row)]
    if len(below) < 2 or not any(texts[at]):
        return False
    row, upper = texts[at], texts[top]
    words = [column for column, text in enumerate(row) if not is_blank_among_numbers(text)]
    if any(is_number(row[column]) or row[column][0].isdigit() for column in words):
        return False
    columns = [Counter(filter(None, cells)) for cells in zip(*below, strict=True)]
    # A name that is merged down the header's rows is the only word that may come again, and only there.
    if any(
        columns[column][row[column]] > (row[column] == upper[column] == below[0][column]) for column in words
    ):
        return False
    fills_a_gap = any(
        (not upper[column] and column and 2 * columns[column].total() > len(below))
        or (upper[column] and (upper.count(upper[column]) > 1 or upper[column] == row[column]))
        for column in words
    )
    if numeric:  # a single word among numbers may be a slip in the first example
        over_numbers = [row[column] for column in words if column in numeric]
        is_unit = any(re.search(r"[^\w ]|[²³]", text) for text in over_numbers)
        return len(over_numbers) > 1 or bool(over_numbers and (fills_a_gap or is_unit or len(words) == 1))
    if fills_a_gap:
        return True
    # Types such as "text, text, text" and the questions of a survey look unlike their answers.
    is_one_word = len(set(row)) == 1 and not any(row[0] in counts for counts in columns)
    is_wordy = all(
        row[at].count(" ") > max((text.count(" ") for text in columns[at]), default=0) for at in words
    )
    chance = 0.05 if is_one_word or is_wordy else 1.0
    for column in words:
        if len(counts := columns[column]) > 1:  # one value below may only mean that the table is sorted
            chance *= min(1, (list(counts.values()).count(1) + 1) / (counts.total() + 1))
    if len(words) > 1 and chance < 0.004:
        raise InputError(
            f"{source}, row {at + 1} ({quoted(row[words[0]])}, ...) shares no value with the rows below, "
            "so it looks like a second row of names. Delete it or, if it is an example, move it down."
        )
    return False


def _names_with_lower(names: list[str], lower: list[str]) -> list[str]:
    """A name that spans columns gives way to those under it. Any other keeps its place over a unit."""
    spans = [
        not name or names.count(name) > 1 or (names[at + 1 : at + 2] == [""] and bool(lower[at + 1]))
        for at, name in enumerate(names)
    ]
    joined = [
        under if spanning and under else name
        for name, under, spanning in zip(names, lower, spans, strict=True)
    ]
    return _told_apart(joined, names)


def _names_with_upper(names: list[str], upper: list[str]) -> list[str]:
    return _told_apart([name or above for name, above in zip(names, upper, strict=True)], upper)


def _told_apart(names: list[str], upper: list[str]) -> list[str]:
    """Repeated names get their group's name in front."""
    groups = [next(filter(None, upper[at::-1]), "") for at in range(len(upper))]
    return [
        f"{group} {name}".strip() if name and name != group and names.count(name) > 1 else name
        for name, group in zip(names, groups, strict=True)
    ]


def _are_lacking(names: list[str], used: list[bool]) -> bool:
    return any(
        in_use and (not name or names.count(name) > 1) for name, in_use in zip(names, used, strict=True)
    )


def _is_row_of_groups(row: Row, names: list[str]) -> bool:
    """A title has one cell, or is not as wide as the table."""
    return len(row) == len(names) and sum(map(bool, _texts(row, len(names)))) > 1
