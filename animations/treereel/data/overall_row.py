"""How well a row stands for all the others, as a nation does for its regions.

Its counts are their sums, and its rates lie at their centre: near the mean, but rounded or weighted.
"""

from math import e, isqrt, log2

import numpy as np

from treereel.data.cells import Numbers
from treereel.data.coincidence import Match, is_regular, steps_of

_SAMPLE = 2_000


def overall_match(columns: list[Numbers], row: int) -> Match | None:
    """For the first row or the last."""
    count = len(columns[0])
    block = range(1, count) if row == 0 else range(count - 1)
    filled = [
        (column[row], others)
        for column in columns
        if np.count_nonzero(~np.isnan(others := column[block.start : block.stop])) > 3
    ]
    weightings = [None, *(others for _, others in filled if np.nanmin(others) > 0)]
    sums, rates = [], []
    for value, others in filled:
        if bits := _as_sum(value, others):
            sums.append(bits)
        elif not np.isnan(value) and not is_regular(np.append(others[:_SAMPLE], value)):
            rates.append((value, others))
    central = 0.0
    if rates:
        if not all(np.nanmin(others) <= value <= np.nanmax(others) for value, others in rates):
            return None
        central = max(
            _at_centre([rate for rate in rates if rate[1] is not weights], weights)
            - (0 if weights is None else log2(len(weightings)) + 1)
            for weights in weightings[: 1 if count > _SAMPLE else None]
        )
    # Sums of several columns may be one coincidence, and are weighed with the other blocks of rows.
    return Match(row, block, "sum" if sums else "mean", central + max(sums, default=0), len(sums + rates))


def _as_sum(value: float, others: Numbers) -> float:
    """The bits for a value that towers over the others and is their sum, give or take their rounding."""
    if not value >= 1.5 * np.nanmax(np.abs(others)) > 0:
        return 0
    error, step = abs(value - np.nansum(others)), _step(others)
    if error > 0.002 * value:
        return 1 if error < value / 2 else 0  # a total may include rows that are not listed
    return log2(16 * len(others)) + min(log2(value / (step + 2 * error)), 12)


def _at_centre(rates: list[tuple[float, Numbers]], weights: Numbers | None) -> float:
    """The bits for lying so much nearer to the mean than the nearest other rows do."""
    if not rates:
        return 0
    values = np.array([value for value, _ in rates])
    shares = np.ones(len(rates[0][1])) if weights is None else np.nan_to_num(weights)
    centre = np.array([_mean(others, shares) for _, others in rates])
    offsets = np.column_stack([others[:: len(others) // _SAMPLE + 1] for _, others in rates]) - centre
    offsets = offsets[~np.isnan(offsets).any(axis=1)]
    if (count := len(offsets)) < 4:
        return 0
    steps, own_steps = np.array([_step(others) for _, others in rates]), steps_of(values)
    scale = np.maximum(np.abs(offsets).max(axis=0), steps)
    offsets, own = offsets / scale, (values - centre) / scale
    # Nothing is nearer than its rounding allows, and columns that move together count as one.
    rounding = np.maximum(np.minimum(steps, own_steps) / scale, 1e-4) ** 2 / 12
    metric = np.linalg.inv(offsets.T @ offsets / count + np.diag(rounding))
    near = isqrt(count)
    reach = np.sort(((offsets @ metric) * offsets).sum(axis=1))[near - 1]
    distance = own @ metric @ own + metric.diagonal() @ rounding
    if not reach:
        return 0
    width = min(len(rates), count - 1)
    crowding = log2(e) * reach / 2 * width / (width + 2)  # rows are densest at the very centre
    bits = log2(count / near) + width / 2 * log2(reach / distance) - crowding
    is_rounded = np.abs(values - centre) <= np.minimum(steps, own_steps) * 0.501
    is_finer = is_rounded & (own_steps < np.minimum(steps, 1))  # 17.5 among whole numbers was worked out
    return float(bits + (log2(count) + 4) * is_finer.any() + 2.5 * (width > 1 and is_rounded.all()))


def _mean(column: Numbers, shares: Numbers) -> float:
    return float(np.nansum(column * shares) / (shares[~np.isnan(column)].sum() or np.inf))


def _step(column: Numbers) -> float:
    return float(steps_of(column[~np.isnan(column)][:100]).min())
