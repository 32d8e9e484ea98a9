"""Reading a column of text as categories."""

import re
from collections.abc import Sequence

import numpy as np

from treereel.data.cells import Cell, Numbers, as_text, factorize, is_blank, is_error
from treereel.data.dataset import Column
from treereel.data.names import fold, listed, quoted, tidy
from treereel.data.numerals import parse_number

TRUTH_VALUES = {"false": 0.0, "true": 1.0}
_MAX_MERGED = 1_000  # beyond this a column is left out or refused whatever its spellings
_LIKE_A_NUMBER = re.compile(r"\W{0,2}\d")  # $1.2M, 1/2, <5, 18-25


def read_categories(
    name: str, cells: Sequence[Cell], *, declared: bool = False
) -> tuple[Column, Numbers, list[str]]:
    """The column, each row's code with NaN for blanks, and notices. `declared` ones were not a guess."""
    distinct, codes = factorize(cells)
    if len(distinct) > _MAX_MERGED:
        return Column(name, tuple(map(as_text, distinct))), codes.astype(np.float64), []
    labels = [tidy(as_text(cell)) for cell in distinct]
    blanks = _blank_labels(set(labels))
    counts = np.bincount(codes)
    commonest: dict[str, str] = {}
    for at in np.argsort(-counts, kind="stable"):
        if labels[at] not in blanks:
            commonest.setdefault(_merge_key(labels[at]), labels[at])
    shown = [None if label in blanks else commonest[_merge_key(label)] for label in labels]
    categories = _in_order(list(commonest.values()))
    position = {label: float(at) for at, label in enumerate(categories)}
    values = np.array([np.nan if label is None else position[label] for label in shown])[codes]
    merged = [
        f"{quoted(label)} as {quoted(to)}"
        for label, to in zip(labels, shown, strict=True)
        if to not in (None, label)
    ]
    notices = []
    if merged:
        notices.append(
            f"In {quoted(name)}, read {', '.join(merged[:3])}{', ...' if len(merged) > 3 else '.'}"
        )
    if (
        not declared
        and 2 * sum(bool(_LIKE_A_NUMBER.match(label)) for label in categories) >= len(categories) > 0
    ):
        notices.append(
            f"Read {quoted(name)} as categories, in no order: {listed([*map(quoted, categories)], 3)}. "
            "If they are quantities, write them as plain numbers."
        )
    return Column(name, categories), values, notices


def _blank_labels(labels: set[str]) -> set[str]:
    blanks = set(filter(is_blank, labels))
    others = labels - blanks
    tags = {label for label in blanks if is_error(label) and label[1:].isalpha()}
    if len(others | tags) > 1 and all(label.startswith("#") for label in others):  # #AI among hashtags
        blanks -= tags
    if "+" in others:
        blanks -= {"-", "−", "--"}
    if others & {"EU", "AS", "SA", "AF", "ZA"} and all(label.isupper() for label in others):
        blanks.discard("NA")  # North America, or Namibia
    if others & {"K", "Cl", "Ca", "Mg"}:
        blanks.discard("Na")
    return blanks


def _merge_key(label: str) -> str:
    folded = fold(label).removesuffix(".")
    if folded.endswith((".0", ",0")) and folded[:-2].lstrip("-").isdigit():  # 1.0 is 1, but 3.10 is not 3.1
        return folded[:-2]
    is_genotype = len(folded) == 2 and folded[0] == folded[1] and folded.isascii()  # AA, Aa and aa differ
    return label.removesuffix(".") if is_genotype else folded


def meaning(cell: Cell) -> str | float:
    """The same for 1, "1.0", "01" and "TRUE", since another file need not keep a label's type."""
    text = _merge_key(tidy(as_text(cell)))
    return TRUTH_VALUES.get(text, text) if (number := parse_number(text, units=False)) is None else number


def _in_order(labels: list[str]) -> tuple[str, ...]:
    """Numbers by their values, unless they are versions such as 3.1, 3.9 and 3.10. Words alphabetically."""
    labels = sorted(labels, key=natural_order)
    if not all(parse_number(label) is not None for label in labels):
        return tuple(labels)
    by_value = {parse_number(label) or 0: label for label in labels}
    return tuple(labels if len(by_value) < len(labels) else map(by_value.__getitem__, sorted(by_value)))


def natural_order(label: str) -> tuple[list[str | int], str]:
    """Letter case is ignored, and "class 2" comes before "class 10"."""
    parts = re.split(r"([0-9]{1,18})", fold(label))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], label
