"""A cut of one of the estimator's columns, as a question about the author's feature."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil, floor, log, log10
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Question
from treereel.cart.arrays import Bools, Floats, Ints
from treereel.cart.question import Questions
from treereel.data.dataset import UNNAMED_CATEGORY
from treereel.models.features import Feature, Inputs

_SINGLE_PRECISION = 2.0**-22  # how far a threshold between two float32 values may be off, as a share of them
_FINENESS = 2**30  # a gap between two values is searched to this part of its width
_PROBE_ROWS = 20_000


@dataclass(frozen=True)
class Cut:
    threshold: float
    missing_left: bool
    reached_by: Callable[[Ints], bool]  # whether any of these rows gets to it

    def sends_left(self, seen: Floats) -> Bools:
        return np.where(np.isnan(seen), self.missing_left, _as_single(seen) <= self.threshold)


def translate_all(
    fitted: Any, inputs: Inputs, columns: Ints, seen: NDArray[np.float32]
) -> tuple[Questions, Bools]:
    """For each node of a `tree_` that saw these columns: its question, and whether the branches swap."""
    questions, swapped = Questions.blank(fitted.node_count), np.zeros(fitted.node_count, dtype=bool)
    features, thresholds, missing_left = fitted.feature, fitted.threshold, fitted.missing_go_to_left > 0
    for own in np.unique(features[features >= 0]).tolist():
        nodes, at = np.flatnonzero(features == own), int(columns[own])
        source = inputs.sources[at]
        translator = Translator(source, inputs.features[source], inputs.seen[:, at], at, thresholds[nodes])
        plain, questions[nodes] = translator.as_they_stand(thresholds[nodes], missing_left[nodes])
        for node in nodes[~plain].tolist():
            cut = Cut(
                float(thresholds[node]), bool(missing_left[node]), partial(_reaches, fitted, seen, node)
            )
            question, swapped[node] = translator.translate(cut)
            questions.put(node, question)
    return questions, swapped


def _reaches(fitted: Any, seen: NDArray[np.float32], node: int, rows: Ints) -> bool:
    return bool(fitted.decision_path(seen[rows]).tocsc()[:, [node]].nnz)


class Translator:
    """For the cuts at `thresholds` of one column, `seen`, which is the estimator's column `at`."""

    def __init__(self, index: int, feature: Feature, seen: Floats, at: int, thresholds: Floats) -> None:
        self.thresholds = np.unique(thresholds)
        self.index, self.feature, self.seen, self.at = index, feature, seen, at
        self.values, rows = feature.distinct
        self.outputs = seen[rows]

    def as_they_stand(self, thresholds: Floats, missing_left: Bools) -> tuple[Bools, Questions]:
        """Which cuts need no translation, and their questions. A forest has too many to take one by one."""
        questions, outputs = Questions.blank(len(thresholds)), _as_single(self.outputs)
        if self.feature.column.categories is not None or not len(outputs) or not self._is_unchanged:
            return np.zeros(len(thresholds), dtype=bool), questions
        blank, ranges = _as_single(self._blank_output), questions.ranges
        ranges["low"], ranges["high"], ranges["feature"] = -np.inf, thresholds, self.index
        ranges["missing_left"] = np.where(np.isnan(blank), missing_left, blank <= thresholds)
        ranges["single_precision"] = True
        return (outputs[0] <= thresholds) & (thresholds < outputs[-1]), questions

    def translate(self, cut: Cut) -> tuple[Question, bool]:
        """The question, and whether its left branch is the estimator's right one."""
        left = cut.sends_left(self.outputs)
        blank_left = bool(cut.sends_left(self._blank_output)[0])
        if left.all() or not left.any():
            return Question(self.index, "missing"), not left[0]
        column = self.feature.column
        if column.categories is None or (column.ordered and np.count_nonzero(np.diff(left)) == 1):
            last, swapped = int(np.flatnonzero(np.diff(left))[0]), not left[0]
            if column.categories is None:
                threshold = self._threshold(cut, last)
            else:
                threshold = float(self.values[last]) + 0.5
            return Question(self.index, "threshold", threshold, -1, blank_left != swapped), swapped
        # The shorter list is named. Of two values it is the Yes, or the one that the column marks.
        names = [column.categories[int(code)] for code in self.values]
        negative = {"no", "false"} if len(names) == 2 else set()
        unnamed = np.array([name == UNNAMED_CATEGORY or name.lower() in negative for name in names])
        swapped = bool(left[unnamed][0] if unnamed.any() else 2 * left.sum() >= len(left))
        codes = tuple(map(int, self.values[left != swapped]))
        return Question.among(self.index, codes, blank_left != swapped, False), swapped

    @cached_property
    def _is_unchanged(self) -> bool:
        return np.array_equal(_as_single(self.values), _as_single(self.outputs))

    @cached_property
    def _is_linear(self) -> bool:
        line = np.interp(self.values, self.values[[0, -1]], self.outputs[[0, -1]])
        return np.allclose(line, self.outputs, rtol=0, atol=1e-9 * np.ptp(self.outputs))

    @cached_property
    def _blank_output(self) -> Floats:
        if len(self.feature.blank_rows):
            return self.seen[self.feature.blank_rows[:1]]
        blank = np.array([np.nan])
        probed = self._probe(blank) if self.feature.column.categories is None else None
        return blank if probed is None else probed

    def _probe(self, values: Floats) -> Floats | None:
        outputs = self.feature.probe(values) if self.feature.probe else None
        return None if outputs is None else outputs[:, self.at]

    def _threshold(self, cut: Cut, last: int) -> float:
        """In the feature's units, in the gap after its value at `last`, and as round as float32 leaves it."""
        (below, above), (low, high) = self.values[last : last + 2].tolist(), self.outputs[last : last + 2]
        exact = below + (above - below) * float(np.clip((cut.threshold - low) / (high - low), 0, 1))
        if not self._is_linear:
            exact = self._crossings.get(cut.threshold, exact)
        scale = min(np.abs(self.outputs).max(), 4 * max(abs(low), abs(high), 1))
        noise = (above - below) * min(_SINGLE_PRECISION * scale / abs(high - low), 0.25)
        rounded = (float(f"{exact:.{digits}g}") for digits in range(1, 18))
        threshold = max(next(short for short in rounded if abs(short - exact) <= noise), below)
        if threshold < above:
            return threshold
        # Rounding sends a value right on the cut to the far side, which matters if a row there has it.
        if not cut.reached_by(np.flatnonzero(self.feature.values == above)):
            return float(above)
        return float(f"{above - 10.0 ** (floor(log10(above - below)) - 1):.15g}")

    @cached_property
    def _crossings(self) -> dict[float, float]:
        """Where each threshold's answer changes, under steps that bend the scale.

        All are searched at once, since a step takes as long over one row as over a thousand. There is none
        where the steps refuse, or misread, values between those that they know.
        """
        rising = self.outputs[-1] > self.outputs[0]
        left_of = np.sort(_as_single(self.outputs)).searchsorted(self.thresholds, side="right")
        after = np.clip(left_of if rising else len(self.values) - left_of, 1, len(self.values) - 1)
        below, above, found = self.values[after - 1], self.values[after], np.ones(len(after), dtype=bool)
        sections = int(np.clip(_PROBE_ROWS // len(after), 2, 32))
        for _ in range(ceil(log(_FINENESS, sections))):
            grid = np.linspace(below, above, sections + 1, axis=1)
            if (outputs := self._probe(grid.ravel())) is None:
                return {}
            changes = np.diff(_as_single(outputs).reshape(grid.shape) <= self.thresholds[:, None], axis=1)
            found &= changes.sum(axis=1) == 1
            below, above = (grid[np.arange(len(grid)), changes.argmax(axis=1) + end] for end in (0, 1))
        return dict(zip(self.thresholds[found].tolist(), below[found].tolist(), strict=True))


def _as_single(seen: Floats) -> Floats:
    """As scikit-learn's trees see values."""
    with np.errstate(over="ignore"):
        return seen.astype(np.float32).astype(np.float64)
