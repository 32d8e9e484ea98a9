"""What a node asks: one question as a value, and many as an array."""

from dataclasses import dataclass
from math import inf, nan
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.cart.arrays import Bools, Floats

Kind = Literal["threshold", "category", "missing"]

# In an array every kind of question is a range: values from `low` to `high`, both included, go left.
# A threshold has no lower end, a category is a single point, and "missing" takes every number.
QUESTION = np.dtype(
    [
        ("low", np.float64),
        ("high", np.float64),
        ("feature", np.int32),
        ("missing_left", np.bool_),
        ("saw_missing", np.bool_),
        ("single_precision", np.bool_),
    ],
    align=True,
)
Questions = NDArray[np.void]


@dataclass(frozen=True, eq=False)
class Question:
    feature: int
    kind: Kind = "threshold"  # for "missing", present values go left and blanks right
    threshold: float = nan  # at most this goes left
    category: int = -1  # this one goes left, the rest right
    missing_left: bool = False  # where a blank goes: to the larger child, if the node saw none
    saw_missing: bool = False  # whether the node's own rows had blanks in this feature
    single_precision: bool = False  # round values to float32 first, as a tree from scikit-learn does

    def goes_left(self, values: ArrayLike) -> Bools:
        low, high = self._range
        blank_left = self.missing_left and self.kind != "missing"
        packed = np.array((low, high, self.feature, blank_left, False, self.single_precision), QUESTION)
        return answer(packed, np.asarray(values, dtype=np.float64))

    @property
    def _range(self) -> tuple[float, float]:
        if self.kind == "category":
            return self.category, self.category
        return -inf, self.threshold if self.kind == "threshold" else inf

    # Comparing field by field would make a question with a NaN threshold differ from its own copy.
    @property
    def _identity(self) -> tuple[object, ...]:
        return self.feature, self._range, self.missing_left, self.saw_missing, self.single_precision

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


def unpack(questions: Questions, index: int) -> Question:
    low, high, feature, *flags = questions[index].item()
    if low > -inf:
        return Question(feature, "category", nan, int(low), *flags)
    if high == inf:
        return Question(feature, "missing", nan, -1, *flags)
    return Question(feature, "threshold", high, -1, *flags)


def answer(questions: Questions, values: Floats) -> Bools:
    """Whether each value goes left at the question in the same position."""
    if questions["single_precision"].any():
        with np.errstate(over="ignore"):
            values = values.astype(np.float32).astype(np.float64)
    within = (questions["low"] <= values) & (values <= questions["high"])
    left: Bools = within | (np.isnan(values) & questions["missing_left"])
    return left
