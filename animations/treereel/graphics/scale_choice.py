"""The scale that suits some values: linear, logarithmic, squeezed at its ends, or with a band for each."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale, bulk_of, in_order

MOST_ROWS, CROWDED = 0.75, 0.2  # an axis is crowded if so many of its rows fit into so little of it
JAMMED = 0.12  # as crowded as an axis for straight lines may be, since they must stop at a squeezed end
WORTHWHILE = 1.4  # times as much room for those rows, to make up for a scale that is harder to read
FEWEST_JUDGED = 20  # rows; fewer can be told apart on any scale
MOST_LEVELS, MOST_EVEN_LEVELS, ROWS_A_LEVEL = 24, 12, 3
THINNEST_BAND = 0.35  # of its fair share of the axis


def column_scale(
    column: Floats,
    also: ArrayLike = (),
    kind: str | None = None,
    *,
    margin: float = 0.05,
    bands: bool = False,
) -> Scale:
    """For a table's column, and `also` a few more values. With `bands`, few values get one each.

    `kind` is "log", "linear", "straight" (linear, but the ends may be squeezed), or None for what suits.
    """
    own, _ = in_order(column)
    ordered, blanks = in_order(np.append(column, also))
    levels = np.unique(ordered) if bands and has_few_values(own) else ordered[:0]
    if kind == "log" and own.max(initial=0) > own[own > 0].min(initial=np.inf):
        scale = replace(_logarithmic(ordered, margin), levels=tuple(levels.tolist()))
    elif len(levels) > 1 and (banded := _banded(levels, kind)):
        scale = banded
    elif kind == "linear":
        scale = Scale.spanning(ordered, ordered, margin)
    else:
        scale = _roomiest(own, ordered, margin, may_bend=kind is None)
    return replace(scale, blanks=blanks)


def has_few_values(column: Floats) -> bool:
    known = column[~np.isnan(column)]
    return len(known) >= FEWEST_JUDGED and len(np.unique(known)) <= min(
        MOST_LEVELS, len(known) / ROWS_A_LEVEL
    )


def _logarithmic(ordered: Floats, margin: float) -> Scale:
    positive = ordered[ordered > 0]
    kept = np.searchsorted(np.log(positive), bulk_of(np.log(positive))[[0, -1]])
    low, high = float(positive[0 if ordered[0] <= 0 else kept[0]]), float(positive[kept[1]])
    pad = (high / low) ** margin
    least = float(ordered[0]) if ordered[0] < low / pad else None
    greatest = float(ordered[-1]) if ordered[-1] > high * pad else None
    return Scale(low / pad, high * pad, least, greatest, log=True)


def _banded(levels: Floats, kind: str | None) -> Scale | None:
    gap = float(np.diff(levels).min())
    scale = Scale(float(levels[0]) - gap / 2, float(levels[-1]) + gap / 2, levels=tuple(levels.tolist()))
    if kind == "linear" or scale.band * len(levels) >= THINNEST_BAND:
        return scale
    return replace(scale, even=True) if kind is None and len(levels) <= MOST_EVEN_LEVELS else None


def _roomiest(own: Floats, ordered: Floats, margin: float, may_bend: bool) -> Scale:
    """The plainest scale on which the rows are not crowded."""
    best = Scale.spanning(ordered, bulk_of(ordered), margin)
    judged = own[own != 0] if len(own) and own[0] == 0 else own  # a heap of zeros is crowded on any scale
    if len(judged) < FEWEST_JUDGED or judged[0] == judged[-1]:
        return best
    if _room(best, judged) >= (CROWDED if may_bend else JAMMED):
        return best
    if may_bend and own[0] >= 0:
        logarithmic = _logarithmic(ordered, margin)
        if _room(logarithmic, judged) >= max(CROWDED, WORTHWHILE * _room(best, judged)):
            return logarithmic
    for tail in (25, 12):
        trimmed = Scale.spanning(ordered, bulk_of(ordered, tail, far=0.5), margin)
        if _room(best, judged) < CROWDED and _room(trimmed, judged) > WORTHWHILE * _room(best, judged):
            best = trimmed
    return best


def _room(scale: Scale, ordered: Floats) -> float:
    """The shortest stretch of the axis that holds most rows."""
    shares = scale.at(ordered[:: max(len(ordered) // 1000, 1)])
    count = int(MOST_ROWS * len(shares))
    return float((shares[count:] - shares[:-count]).min())
