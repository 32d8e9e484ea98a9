"""How unlikely it is that a row equals the sum or the mean of a block of other rows by chance.

Evidence is counted in bits: a match that chance gives once in 1,024 tries is worth 10.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from treereel.data.cells import Numbers, Positions

_END_ROWS = 30  # every row this near an end is tried
_NEAR_ROWS = 30  # and every block of up to this many rows next to a row
_STACKED = 4  # a mean may stand under a total, or under a minimum and a maximum
_STANDING_OUT = 8  # further in, this many rows are tried for each way of standing out
_MOST_MATCHES = 24  # of each statistic
_SAMPLE = 300
_MISMATCH = {"sum": 1.5, "mean": 3}  # a total's row may hold a ratio or a year, so such a column is no veto
_TRACE = 0.01  # a match that proves nothing by itself
_STEPS = (1000, 100, 50, 10, 5, 1, 0.5, *(10.0**-places for places in range(1, 13)))


class Match(NamedTuple):
    row: int
    block: range  # may hold the row itself, which then stands for all the others
    statistic: str
    bits: float
    columns: int  # how many independent ones match
    heights: tuple[float, ...] = ()  # in each of them, its value over the largest in the block


@dataclass(frozen=True)
class _Trials:
    rows: Positions
    starts: Positions
    stops: Positions


def find_matches(
    columns: list[Numbers], odd_rows: Positions, groupings: list[Positions]
) -> tuple[Positions, list[Match]]:
    """The rows that were tried, and their likeliest matches.

    `odd_rows` stand out by their labels. Each of the `groupings` holds the bounds of runs of one label.
    """
    sums = list(map(_running_sums, columns))
    rows = _suspects(columns, sums, odd_rows)
    trials = _trials(rows, columns, sums, groupings)
    as_sum, as_mean = np.stack(
        [_bits(*each, rows, trials) for each in zip(columns, sums, strict=True)], axis=1
    )
    count, matches = len(columns[0]), []
    at_edge = (trials.starts == 0) | (trials.stops == count)
    search_cost = np.where(at_edge, 0, np.log2(trials.stops - trials.starts))
    # Inside a long table, a weak match is chance whatever its label.
    is_inner = (count > 4 * _END_ROWS) & (trials.rows > _STACKED) & (trials.rows < count - _STACKED - 1)
    # In a row of totals, a column such as the temperature may hold a mean.
    in_totals = np.maximum(as_sum, as_mean - 1.5)
    for statistic, own, bits in (("sum", as_sum, in_totals), ("mean", as_mean, as_mean)):
        mismatches = np.isneginf(bits).sum(axis=0).clip(max=6)
        total = np.maximum(bits, 0).sum(axis=0) - _MISMATCH[statistic] * mismatches
        found = np.flatnonzero((own > 0).any(axis=0) & ~(is_inner & (total < 4)))
        for at in found[np.argsort((search_cost - total)[found], kind="stable")[:_MOST_MATCHES]]:
            row, block = int(trials.rows[at]), range(trials.starts[at], trials.stops[at])
            matches.append(_match(columns, row, block, statistic, bits[:, at], total[at]))
    return rows, matches


def order_statistic(columns: list[Numbers], row: int) -> Match | None:
    """Whether one of the last rows is the median, the least or the most of those above, in every column."""
    filled = [column for column in columns if not np.isnan(column[row])]
    for column in filled:  # spares finding the medians of a long table
        below, above = (column < column[row]).sum(), (column > column[row]).sum()
        if min(below, above) > _STACKED and max(below, above) > 0.51 * len(column) + _STACKED:
            return None
    for stop in range(row, max(row - _STACKED, 2), -1) if filled else ():
        for statistic, function in (("median", np.median), ("minimum", np.min), ("maximum", np.max)):
            if all(_is_statistic(column[row], column[:stop], function) for column in filled):
                repeats = np.array([column[:stop] == column[row] for column in filled])
                bits = np.log2(stop / (repeats.sum(axis=1) + 1)).clip(max=6).sum()
                is_copy = repeats.all(axis=0).any()  # of another row
                return Match(row, range(stop), statistic, 0 if is_copy else bits - 3, len(filled))
    return None


def _is_statistic(value: float, above: Numbers, function: Callable[[Numbers], Any]) -> bool:
    above = above[~np.isnan(above)]
    return len(above) > 2 and bool(np.isclose(value, function(above), rtol=0.001, atol=0))


def is_regular(column: Numbers) -> bool:
    """Whether it is evenly spaced. Among 1, 2, 3, 4, 5, sums and means are no coincidence."""
    values = column[~np.isnan(column)] if np.isnan(column.sum()) else column
    if not len(values) or not np.isclose(2 * values.mean(), values.min() + values.max(), rtol=1e-9):
        return False
    steps = np.diff(np.sort(values))
    return not len(steps) or bool(np.ptp(steps) <= 1e-9 * steps.max())


def _running_sums(column: Numbers) -> Numbers:
    """The sum of the rows above each position, the end included."""
    sums = np.zeros(len(column) + 1)
    np.cumsum(np.nan_to_num(column) if np.isnan(column.sum()) else column, out=sums[1:])
    return sums


def _suspects(columns: list[Numbers], sums: list[Numbers], odd_rows: Positions) -> Positions:
    """The rows near the ends, and those that are blank, tower over their neighbours or lie at a mean."""
    count = len(columns[0])
    if count <= 4 * _END_ROWS:
        return np.arange(count)
    chosen = [np.arange(_END_ROWS), np.arange(count - _END_ROWS, count), odd_rows]
    off_the_mean, off_the_mean_above = np.zeros(count), np.zeros(count)
    for column, total in list(zip(columns, sums, strict=True))[-3:]:
        blank = np.isnan(column)
        values = np.where(blank, 0, column)
        chosen.append(np.flatnonzero(blank)[:_STANDING_OUT])
        size = np.abs(values)
        chosen.append(_lowest((size[:-2] + size[2:]) / (size[1:-1] + 1e-100)) + 1)
        means = total[1:] / (np.cumsum(~blank).clip(min=1) if blank.any() else np.arange(1.0, count + 1))
        spread = values[:: count // _SAMPLE + 1].std() or 1
        off_the_mean += np.abs(values - means[-1]) / spread
        off_the_mean_above += np.abs(values - means) / spread
    return np.unique(np.concatenate([*chosen, _lowest(off_the_mean), _lowest(off_the_mean_above)]))


def _lowest(values: Numbers) -> Positions:
    return np.argpartition(values, _STANDING_OUT)[:_STANDING_OUT]


def _trials(
    rows: Positions, columns: list[Numbers], sums: list[Numbers], groupings: list[Positions]
) -> _Trials:
    """For each row: the blocks that end just above it, those that start just below it, and all other rows."""
    count, row = len(columns[0]), rows[:, None]
    near, others = np.arange(2, min(_NEAR_ROWS, count) + 1), np.arange(1, 4)
    earlier = rows[(np.arange(len(rows))[:, None] - others).clip(min=0)] + 1
    later = rows[(np.arange(len(rows))[:, None] + others).clip(max=len(rows) - 1)]
    starts, stops = [0 * row, row - near, earlier], [0 * row + count, row + 1 + near, later]
    for bounds in groupings:
        starts.append(bounds.take(bounds.searchsorted(row) - 1, mode="clip"))
        stops.append(bounds.take(bounds.searchsorted(row + 2), mode="clip"))
    for column, total in list(zip(columns, sums, strict=True))[-3:]:  # where a long block would add up
        starts.append(np.searchsorted(total, total[row] - column[row] * (1 + 1e-9)))
        stops.append(np.searchsorted(total, total[row + 1] + column[row] * (1 - 1e-9)))
    last, first, gaps = (
        row[row >= count - _STACKED][:, None],
        row[row < _STACKED][:, None],
        np.arange(1, _STACKED),
    )
    kinds: list[tuple[ArrayLike, ArrayLike, ArrayLike]] = [
        (row, np.hstack(starts), row),
        (row, row + 1, np.hstack(stops)),
        (row, 0, count),
        (last, 0, last - gaps),
        (first, first + 1 + gaps, count),
    ]
    at, start, stop = np.hstack([np.reshape(np.broadcast_arrays(*kind), (3, -1)) for kind in kinds])
    is_inside = (start <= at) & (at < stop)
    valid = (
        (start >= 0)
        & (stop <= count)
        & (stop - start - is_inside >= 2)
        & ~(is_inside & np.isin(at, (0, count - 1)))
    )
    _, distinct = np.unique(((at * (count + 1) + start) * (count + 1) + stop)[valid], return_index=True)
    return _Trials(at[valid][distinct], start[valid][distinct], stop[valid][distinct])


def _bits(column: Numbers, sums: Numbers, rows: Positions, trials: _Trials) -> Numbers:
    """The evidence of each trial for a sum and for a mean: 0 where the column is silent, -inf against."""
    blank = np.isnan(column)
    value = column[trials.rows]
    is_inside = (trials.starts <= trials.rows) & (trials.rows < trials.stops)
    total = sums[trials.stops] - sums[trials.starts] - np.where(is_inside, value, 0)
    count = (trials.stops - trials.starts - is_inside).astype(np.float64)
    if blank.any():
        blanks = np.flatnonzero(blank)
        count -= blanks.searchsorted(trials.stops) - blanks.searchsorted(trials.starts)
    count = count.clip(min=1)
    places, grain, density, share = _rarity(column, rows)
    at = rows.searchsorted(trials.rows)
    slack = 1e-9 * np.abs(value) + 1e-13 * np.abs(sums[trials.stops])
    bits = np.full((2, len(value)), -np.inf)
    for kind, (expected, rounding) in enumerate(((total, np.sqrt(count)), (total / count, 1))):
        error = np.abs(value - expected)
        is_exact, is_rounded = error <= slack, error <= places[at] / 2 * rounding + slack
        near = np.flatnonzero((is_rounded | (kind == 0) & (error <= 0.01 * np.abs(value))) & (count > 1))
        here, window = at[near], grain[at[near]] + (2 * error[near] if kind == 0 else 0)
        chance = np.maximum(share[here], density[here] * window)
        cost = np.where(is_exact[near], 0, np.where(is_rounded[near], 2, 4))
        if kind == 1:  # most means fall between the values that the column can take
            chance /= np.where(is_exact[near], count[near].clip(max=8), 1)
        bits[kind, near] = (-np.log2(chance.clip(1e-9, 1)) - cost).clip(min=_TRACE)
    if is_regular(column):
        bits = bits.clip(0, _TRACE)
    bits[:, np.isnan(value)] = 0
    bits[:, (np.abs(value) < 1e-9) & (bits > 0).any(axis=0)] = 0  # nothing comes of nothing
    return bits


def _rarity(column: Numbers, rows: Positions) -> Numbers:
    """For each row's value: its last decimal place, its own step, how densely
    the column's values lie around it, and the share of them that equal it."""
    stride = len(column) // _SAMPLE + 1
    sample = column[::stride][~np.isnan(column[::stride])]
    values = np.nan_to_num(column[rows])
    if len(sample) < 3 or not sample.any():
        return np.ones((4, len(rows)))
    step = float(np.sort(steps_of(sample[sample != 0]))[np.count_nonzero(sample) // 4])
    grain = np.minimum(steps_of(values), step)
    distances = np.sort(np.abs(values[:, None] - sample), axis=1)
    itself = (rows % stride == 0).astype(np.intp)
    neighbours = max(2, int(len(sample) ** 0.5))
    reach = distances[np.arange(len(rows)), (neighbours - 1 + itself).clip(max=len(sample) - 1)]
    density = neighbours / ((len(sample) - 1) * (2 * reach + step))
    share = ((distances == 0).sum(axis=1) - itself) / len(sample)
    places = 10 ** np.floor(np.log10(np.minimum(grain, 1)) + 1e-9)
    return np.array([places, grain, density, share])


def steps_of(values: Numbers) -> Numbers:
    """The roundest of 1000, 100, 50, 10, 5, 1, 0.5, 0.1 ... that each value is a multiple of."""
    steps = np.array(_STEPS)
    multiples = values[:, None] / steps
    fits = np.abs(multiples - multiples.round()) <= 1e-13 * np.abs(multiples)
    fits[:, -1] = True
    roundest: Numbers = steps[fits.argmax(axis=1)]
    return roundest


def _match(
    columns: list[Numbers], row: int, block: range, statistic: str, bits: Numbers, total: float
) -> Match:
    """A trial's evidence, less whatever follows from the look of the block and from other columns."""
    stride = len(block) // _SAMPLE + 1
    others = np.arange(block.start, block.stop, stride)
    others = others[others != row]
    counted: list[Numbers] = []
    heights = []
    for at in np.argsort(-bits)[: (bits > 0).sum()]:
        value, parts = columns[at][row], columns[at][others]
        if np.isnan(parts).all():
            continue
        low, high = np.nanmin(parts), np.nanmax(parts)
        shape = np.nan_to_num(np.append(parts, value) - (value if statistic == "mean" else 0))
        shape /= np.abs(shape).max() or 1
        # Where values are close together, as in a smooth series, so is their mean.
        if low - 1e-6 * abs(low) <= value <= high + 1e-6 * abs(high):
            step = max(steps_of(np.append(parts[~np.isnan(parts)], value)).min(), 1e-7 * abs(value))
            is_copy = value in (low, high) and statistic == "sum"
            worth = 0 if is_copy else min(bits[at], np.log2(1 + (high - low) / step * min(len(parts), 8)))
        else:
            worth = bits[at]
        is_end_mean = statistic == "mean" and len(block) == len(columns[0]) - 1
        if not is_end_mean and any(
            min(np.abs(shape - other).max(), np.abs(shape + other).max()) < 1e-6 for other in counted
        ):
            worth = 0  # in proportion to a column that has been counted
        total -= bits[at] - worth
        if worth:
            counted.append(shape)
            heights.append(float(abs(value) / (max(abs(low), abs(high)) or np.inf)))
    return Match(row, block, statistic, float(total), len(counted), tuple(heights))
