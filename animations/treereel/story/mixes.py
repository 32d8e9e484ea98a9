"""Groups that are given by their class counts alone, with no table."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated

from treereel.story import options as opt
from treereel.story import parsers

MOST_CLASSES, MOST_MEMBERS = 5, 100


def class_counts(most_classes: int) -> Callable[[object], tuple[int, ...]]:
    def parse(value: object) -> tuple[int, ...]:
        items = re.split("[,:]", ",".join(parsers.texts(value)))
        if not 2 <= len(items) <= most_classes:
            how_many = "two counts" if most_classes == 2 else f"2 to {most_classes} counts"
            raise ValueError(f"give {how_many}, one for each class, such as 6,2")
        counts = tuple(map(parsers.whole(0, MOST_MEMBERS), items))
        if not 1 <= sum(counts) <= MOST_MEMBERS:
            raise ValueError(f"give counts that add up to between 1 and {MOST_MEMBERS}")
        return counts

    return parse


def letters(counts: Sequence[int]) -> list[str]:
    """What the classes are called, in messages and by --label."""
    return [chr(ord("A") + index) for index in range(len(counts))]


Counts = Annotated[
    tuple[int, ...], opt.Option(class_counts(MOST_CLASSES), "N,N", "How many balls there are of each class.")
]
