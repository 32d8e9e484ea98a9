"""A slow, obvious splitter that shares no code with the engine."""

from itertools import combinations, pairwise
from math import isnan, log2
from typing import NamedTuple

import numpy as np


class Split(NamedTuple):
    feature: int
    kind: str
    at: float | None
    missing_left: bool
    left: list[int]
    right: list[int]
    gain: float


def mix(y, criterion, weights=None):
    pairs = list(zip(y, weights or [1] * len(y), strict=True))
    total = sum(weight for _, weight in pairs)
    if criterion == "squared_error":
        mean = sum(value * weight for value, weight in pairs) / total
        return sum((value - mean) ** 2 * weight for value, weight in pairs) / total
    shares = [sum(weight for value, weight in pairs if value == kind) / total for kind in set(y)]
    return 1 - sum(p * p for p in shares) if criterion == "gini" else -sum(p * log2(p) for p in shares)


def weight_of(samples, rows):
    return len(rows) if samples.weights is None else sum(samples.weights[rows].tolist())


def mix_of(samples, rows, criterion):
    weights = None if samples.weights is None else samples.weights[rows].tolist()
    return mix(samples.y[rows].tolist(), criterion, weights)


def gain_of(samples, groups, criterion):
    rows = [row for group in groups for row in group]
    after = sum(weight_of(samples, group) * mix_of(samples, group, criterion) for group in groups)
    return mix_of(samples, rows, criterion) - after / weight_of(samples, rows)


def grouping_gains(samples, rules, rows, feature):
    """The gain of every subset of the values, or of a branch for each. A blank is one more value."""
    by_value = {}
    for row in np.asarray(rows).tolist():
        by_value.setdefault(str(samples.x[row, feature]), []).append(row)
    runs = list(by_value.values())
    ways = [runs] if len(runs) > 1 else []
    if rules.categories == "subsets":
        ways = [
            [[row for run in runs if (run in chosen) == side for row in run] for side in (True, False)]
            for size in range(1, len(runs))
            for chosen in combinations(runs[1:], size)
        ]
    allowed = [groups for groups in ways if min(map(len, groups)) >= rules.min_samples_leaf]
    return [gain_of(samples, groups, rules.criterion) for groups in allowed]


def splits(samples, rules, rows, feature):
    x = samples.x[:, feature].tolist()
    rows = np.asarray(rows).tolist()
    blanks = [row for row in rows if isnan(x[row])]
    values = sorted({x[row] for row in rows if row not in blanks})
    whole = mix_of(samples, rows, rules.criterion)

    def attempt(kind, at, left, blanks_left=False):
        left = sorted(left + blanks) if blanks_left else left
        right = sorted(set(rows) - set(left))
        if min(len(left), len(right)) < rules.min_samples_leaf:
            return []
        gain = gain_of(samples, [left, right], rules.criterion)
        missing_left = blanks_left if blanks else len(left) > len(right)
        return [Split(feature, kind, at, missing_left, left, right, gain)]

    found = []
    if samples.categorical[feature]:
        for code in values if len(values) + bool(blanks) > 2 else values[:-1]:
            found += attempt("category", code, [row for row in rows if x[row] == code])
    else:
        for low, high in pairwise(values):
            left, middle = [row for row in rows if x[row] <= low], (low + high) / 2
            sides = attempt("threshold", middle, left)
            sides += attempt("threshold", middle, left, True) if blanks else []
            found += tied(sides, whole)[:1]
    return found + attempt("missing", None, [row for row in rows if row not in blanks])


def tied(candidates, whole):
    best = max((split.gain for split in candidates), default=0)
    return [split for split in candidates if split.gain >= best - 1e-9 * whole]


def best_splits(samples, rules, rows):
    features = range(samples.x.shape[1])
    candidates = [split for feature in features for split in splits(samples, rules, rows, feature)]
    return tied(candidates, mix_of(samples, rows, rules.criterion))


def reason_to_stop(samples, rules, rows, depth):
    if len(set(samples.y[rows])) == 1:
        return "pure"
    if depth == rules.max_depth:
        return "max_depth"
    if len(rows) < rules.min_samples_split:
        return "min_samples_split"
    if len(rows) < 2 * rules.min_samples_leaf:
        return "min_samples_leaf"
    if len({str(row) for row in samples.x[rows].tolist()}) == 1:
        return "no_question"
    return None if best_splits(samples, rules, rows) else "min_samples_leaf"
