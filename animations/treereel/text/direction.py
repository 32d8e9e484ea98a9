"""Text that runs from right to left, in the order that the Unicode bidirectional algorithm gives it."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, groupby

ISOLATE, END_ISOLATE = "\u2068", "\u2069"


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)


def isolated(text: str) -> str:
    return ISOLATE + text + END_ISOLATE


def levels(line: str) -> list[int]:
    """Each character's embedding level. Odd levels run from right to left."""
    if not has_right_to_left(line):
        return [0] * len(line)
    from bidi import get_display

    # Wrapping may have left the start of an isolate on the line before.
    reopened = ISOLATE if 0 <= line.find(END_ISOLATE) < (line + ISOLATE).find(ISOLATE) else ""
    # The library gives its levels only in this report, with one for each byte of UTF-8.
    report = str(get_display(reopened + line, debug=True)).rpartition("levels: [")[2]
    by_byte = re.findall(r"\d+", report.partition("]")[0])
    starts = accumulate((len(character.encode()) for character in line[:-1]), initial=len(reopened.encode()))
    return [int(by_byte[start]) for start in starts]


def visual_order(run_levels: Sequence[int]) -> list[int]:
    """The positions of runs with these levels, from left to right."""
    order = list(range(len(run_levels)))
    for level in range(max(run_levels, default=0), 0, -1):
        stretches = groupby(order, key=lambda at, level=level: run_levels[at] >= level)  # type: ignore[misc]
        order = [at for turned, stretch in stretches for at in list(stretch)[:: -1 if turned else 1]]
    return order
