"""Reading a column of text as categories."""

import re
from collections.abc import Sequence

import numpy as np

from treereel.data.cells import Cell, Numbers, as_text, factorize, is_blank
from treereel.data.dataset import Column
from treereel.data.names import fold, listed, quoted, tidy

_MAX_MERGED = 1_000  # beyond this a column is left out or refused whatever its spellings
_LIKE_A_NUMBER = re.compile(r"\W{0,2}\d")  # $1.2M, 1/2, <5, 18-25


def read_categories(name: str, cells: Sequence[Cell]) -> tuple[Column, Numbers, list[str]]:
    """The column, each row's code with NaN for blanks, and a notice if spellings were merged."""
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
    categories = tuple(sorted(commonest.values(), key=_natural_order))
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
    if 2 * sum(bool(_LIKE_A_NUMBER.match(label)) for label in categories) > len(categories):
        notices.append(
            f"Read {quoted(name)} as categories, in no order: {listed([*map(quoted, categories)], 3)}. "
            "If they are quantities, write them as plain numbers."
        )
    return Column(name, categories), values, notices


def _blank_labels(labels: set[str]) -> set[str]:
    blanks = set(filter(is_blank, labels))
    others = labels - blanks
    if "+" in others:
        blanks -= {"-", "−", "--"}
    if others & {"EU", "AS", "SA", "AF", "ZA"} and all(label.isupper() for label in others):
        blanks.discard("NA")  # North America, or Namibia
    if others & {"K", "Cl", "Ca", "Mg"}:
        blanks.discard("Na")
    return blanks


def _merge_key(label: str) -> str:
    folded = fold(label).removesuffix(".")
    is_genotype = len(folded) == 2 and folded[0] == folded[1] and folded.isascii()  # AA, Aa and aa differ
    return label.removesuffix(".") if is_genotype else folded


def _natural_order(label: str) -> tuple[list[str | int], str]:
    """Letter case is ignored, and "class 2" comes before "class 10"."""
    parts = re.split(r"([0-9]{1,18})", fold(label))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], label
