"""A slow, obvious splitter that shares no code with the engine."""

from collections import Counter
from itertools import pairwise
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


def mix(y, criterion):
    if criterion == "squared_error":
        mean = sum(y) / len(y)
        return sum((value - mean) ** 2 for value in y) / len(y)
    shares = [count / len(y) for count in Counter(y).values()]
    return 1 - sum(p * p for p in shares) if criterion == "gini" else -sum(p * log2(p) for p in shares)


def splits(samples, rules, rows, feature):
    x, y = samples.x[:, feature].tolist(), samples.y.tolist()
    rows = np.asarray(rows).tolist()
    blanks = [row for row in rows if isnan(x[row])]
    values = sorted({x[row] for row in rows if row not in blanks})
    whole = mix([y[row] for row in rows], rules.criterion)

    def attempt(kind, at, left, blanks_left=False):
        left = sorted(left + blanks) if blanks_left else left
        right = sorted(set(rows) - set(left))
        if min(len(left), len(right)) < rules.min_samples_leaf:
            return []
        after = sum(len(side) * mix([y[row] for row in side], rules.criterion) for side in (left, right))
        missing_left = blanks_left if blanks else len(left) > len(right)
        return [Split(feature, kind, at, missing_left, left, right, whole - after / len(rows))]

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
    return tied(candidates, mix(samples.y[rows].tolist(), rules.criterion))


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
