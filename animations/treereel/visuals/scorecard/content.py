"""What scorecard's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import ClassReport
from treereel.cart.arrays import Amounts

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True)
class Scores:
    train: dict[str, float]
    test: dict[str, float]


@dataclass(frozen=True)
class ClassScores(Scores):
    matrix: Amounts
    report: ClassReport

    @property
    def by_weight(self) -> bool:
        """Whether the test rows have weights, which the matrix then adds up."""
        return self.matrix.dtype.kind == "f"

    @property
    def occurring(self) -> NDArray[np.bool_]:
        """The classes that some test row has or is given. The others have no scores."""
        return np.asarray(self.matrix.sum(axis=0) + self.matrix.sum(axis=1) > 0)

    @property
    def averages(self) -> dict[str, dict[str, float]]:
        """As in scikit-learn's classification_report."""
        return {
            kind: {name: float(np.average(getattr(self.report, name), weights=weights)) for name in MEASURES}
            for kind, weights in (("macro", self.occurring), ("weighted", self.report.support))
        }


@dataclass(frozen=True)
class NumberScores(Scores):
    actual: NDArray[np.float64]  # of the test rows that are drawn
    predicted: NDArray[np.float64]
    varied: bool  # without spread in the test rows, R² means nothing
