"""Columns whose values are only an answer, such as Yes and No, and say nothing without their name."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from treereel.data import Column, Dataset, parse_number
from treereel.data.names import fold

_ANSWERS = (
    "yes/no y/n true/false t/f 1/0 はい/いいえ あり/なし 有/無 有り/無し ○/× так/ні істина/хибність "
    "ja/nein ja/nee ja/nej wahr/falsch да/нет 是/否 "
    "oui/non vrai/faux si/no sí/no sì/no sim/não tak/nie ano/ne"
)
YES, NO = map(frozenset, zip(*(pair.split("/") for pair in _ANSWERS.split()), strict=True))


def need_their_column(names: Sequence[str]) -> bool:
    """Whether these values are answers or numbers. One letter or word that only looks like one is not."""
    folded = set(map(fold, names))
    is_answer = bool(folded & YES and folded & NO) or folded <= {"yes", "no", "true", "false"}
    return is_answer or 2 * sum(parse_number(name) is not None for name in names) > len(names)


def is_zero_or_one(values: NDArray[np.float64]) -> bool:
    return bool(np.all((values == 0) | (values == 1) | np.isnan(values)))


def with_yes_first(dataset: Dataset) -> Dataset:
    """Of two categories a tree asks about the first, so this makes it ask 'hungry = Yes?'."""
    turned = [at for at, column in enumerate(dataset.features) if _is_no_then_yes(column)]
    if not turned:
        return dataset
    x, features = dataset.x.copy(), list(dataset.features)
    for at in turned:
        x[:, at] = 1 - x[:, at]
        features[at] = replace(features[at], categories=(features[at].categories or ())[::-1])
    return replace(dataset, x=x, features=tuple(features))


def _is_no_then_yes(column: Column) -> bool:
    names = column.categories or ()
    return len(names) == 2 and not column.ordered and fold(names[0]) in NO and fold(names[1]) in YES
