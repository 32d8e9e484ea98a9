"""What a node asks: one question as a value, and many as an array."""

from dataclasses import dataclass
from math import inf, nan
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.cart.arrays import Bools, Floats, Ints

Kind = Literal["threshold", "category", "missing", "subset", "each"]

# In an array most questions are a range: values from `low` to `high`, both included, go left.
# A threshold has no lower end, a category is a single point, and "missing" takes every number.
QUESTION = np.dtype(
    [
        ("low", np.float64),
        ("high", np.float64),
        ("feature", np.int32),
        ("missing_left", np.bool_),
        ("saw_missing", np.bool_),
        ("single_precision", np.bool_),
        ("listed", np.bool_),  # it lists categories, so it is no range
    ],
    align=True,
)
Ranges = NDArray[np.void]
_CODES = 1 << 32  # more than any feature has categories


@dataclass(frozen=True, eq=False)
class Question:
    """Branches are numbered from the left. Only a question of the kind "each" can have more than two."""

    feature: int
    kind: Kind = "threshold"  # for "missing", present values go left and blanks right
    threshold: float = nan  # at most this goes left
    category: int = -1  # this one goes left, the rest right
    missing_left: bool = False  # where a blank goes: to the larger child, if the node saw none
    saw_missing: bool = False  # whether the node's own rows had blanks in this feature
    single_precision: bool = False  # round values to float32 first, as a tree from scikit-learn does
    # "subset": these go left, the rest right. "each": a branch for each, and a last one if it saw blanks.
    categories: tuple[int, ...] = ()
    largest: int = 0  # "each": the branch that also takes a value that has none of its own

    @classmethod
    def among(cls, feature: int, codes: tuple[int, ...], missing_left: bool, saw_missing: bool) -> "Question":
        """Whether the value is one of these categories, in increasing order."""
        if len(codes) == 1:
            return cls(feature, "category", nan, codes[0], missing_left, saw_missing)
        return cls(feature, "subset", nan, -1, missing_left, saw_missing, categories=codes)

    @property
    def n_branches(self) -> int:
        return len(self.categories) + self.saw_missing if self.kind == "each" else 2

    def branch_of(self, values: ArrayLike) -> Ints:
        """The branch that each value of the feature takes."""
        given = np.asarray(values, dtype=np.float64)
        return (
            Questions.of([self])
            .branches(np.zeros(given.size, dtype=np.int64), given.ravel())
            .reshape(given.shape)
        )

    def goes_left(self, values: ArrayLike) -> Bools:
        """Whether each value takes the first branch."""
        return np.asarray(self.branch_of(values) == 0)

    @property
    def _packed(self) -> tuple[object, ...]:
        low, high = -inf, self.threshold if self.kind == "threshold" else inf
        if self.kind == "category":
            low = high = self.category
        flags = self.missing_left and self.kind != "missing", self.saw_missing, self.single_precision
        return low, high, self.feature, *flags, bool(self.categories)

    # Comparing field by field would make a question with a NaN threshold differ from its own copy.
    @property
    def _identity(self) -> tuple[object, ...]:
        return self.kind, self._packed, self.categories, self.largest

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


@dataclass(frozen=True, eq=False)
class Questions:
    """A question for each of many nodes, so that all rows can answer theirs at once."""

    ranges: Ranges
    listing: NDArray[np.object_]  # the Question itself, where it lists categories

    @classmethod
    def blank(cls, count: int) -> "Questions":
        return cls(np.zeros(count, QUESTION), np.empty(count, dtype=object))

    @classmethod
    def of(cls, questions: list[Question]) -> "Questions":
        packed = cls.blank(len(questions))
        for position, question in enumerate(questions):
            packed.put(position, question)
        return packed

    @classmethod
    def join(cls, parts: list["Questions"]) -> "Questions":
        return cls(
            *(np.concatenate(arrays) for arrays in zip(*(vars(p).values() for p in parts), strict=True))
        )

    def __len__(self) -> int:
        return len(self.ranges)

    def __getitem__(self, positions: Ints) -> "Questions":
        return Questions(self.ranges[positions], self.listing[positions])

    def __setitem__(self, positions: Ints | slice, others: "Questions") -> None:
        self.ranges[positions], self.listing[positions] = others.ranges, others.listing

    def put(self, position: int, question: Question) -> None:
        self.ranges[position] = question._packed
        self.listing[position] = question if question.categories else None

    def get(self, position: int) -> Question:
        low, high, feature, *flags, listed = self.ranges[position].item()
        if listed:
            question: Question = self.listing[position]
            return question
        if low > -inf:
            return Question(feature, "category", nan, int(low), *flags)
        if high == inf:
            return Question(feature, "missing", nan, -1, *flags)
        return Question(feature, "threshold", high, -1, *flags)

    @property
    def features(self) -> NDArray[np.int32]:
        return self.ranges["feature"]

    @property
    def thresholds(self) -> Floats:
        """NaN for other kinds of question."""
        low, high = self.ranges["low"], self.ranges["high"]
        return np.where((low == -inf) & (high < inf), high, nan)

    @property
    def n_branches(self) -> Ints:
        ways, listed = np.full(len(self), 2), self.ranges["listed"]
        if listed.any():
            ways[listed] = [question.n_branches for question in self.listing[listed]]
        return ways

    def route(self, positions: Ints, x: Floats, rows: Ints) -> Ints:
        """The branch that each of these rows of x, which lies row by row in memory, takes at its position."""
        asked = self.ranges.take(positions)
        return self._answers(asked, positions, x.take(rows * x.shape[1] + asked["feature"]))

    def branches(self, positions: Ints, values: Floats) -> Ints:
        return self._answers(self.ranges.take(positions), positions, values)

    def _answers(self, asked: NDArray[np.void], positions: Ints, values: Floats) -> Ints:
        if asked["single_precision"].any():
            with np.errstate(over="ignore"):
                values = np.where(asked["single_precision"], values.astype(np.float32), values)
        within = (asked["low"] <= values) & (values <= asked["high"])
        branches: Ints = (~(within | (np.isnan(values) & asked["missing_left"]))).astype(np.int64)
        if len(listed := asked["listed"].nonzero()[0]):
            branches[listed] = self._look_up(positions[listed], values[listed])
        return branches

    def _look_up(self, positions: Ints, codes: Floats) -> Ints:
        """Among the categories that the questions list. A blank has the code -1 there."""
        asked, which = np.unique(positions, return_inverse=True)
        keys, branches, others = [], [], []
        for at, question in enumerate(self.listing[asked]):
            listed = len(question.categories)
            keys += [at * _CODES + code for code in (-1, *question.categories)]
            if question.kind == "each":
                branches += [listed if question.saw_missing else question.largest, *range(listed)]
            else:
                branches += [int(not question.missing_left), *[0] * listed]
            others.append(question.largest if question.kind == "each" else 1)
        known, wanted = np.array(keys), which * _CODES + np.nan_to_num(codes, nan=-1).astype(np.int64)
        found = np.minimum(known.searchsorted(wanted), len(known) - 1)
        return np.asarray(np.where(known[found] == wanted, np.take(branches, found), np.take(others, which)))
