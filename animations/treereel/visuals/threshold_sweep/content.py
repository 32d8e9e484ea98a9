"""What threshold-sweep's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Samples, Scan, Tree
from treereel.text.numbers import Precision

MOST_TABLED = 12  # up to this many cuts of a numeric target are visited one by one


class Side(NamedTuple):
    """One of the two groups that a candidate makes."""

    left: bool
    n: int
    spread: float  # the impurity of classes, or the sum of squared errors of numbers
    counts: NDArray[np.int64]
    mean: float


@dataclass(frozen=True)
class Sweep:
    samples: Samples
    drawn: NDArray[np.intp]
    scan: Scan
    stump: Tree
    write: Precision  # for scores and spreads

    @property
    def numeric(self) -> bool:
        return not self.samples.n_classes

    @property
    def tabled(self) -> bool:
        return self.numeric and len(self.scan) <= MOST_TABLED

    @property
    def scores(self) -> NDArray[np.float64]:
        return self.scan.sse if self.numeric else self.scan.gain

    @property
    def spread(self) -> float:
        """Of all the rows, before any cut."""
        return self.scan.impurity * (len(self.samples) if self.numeric else 1)

    def sides(self, index: int) -> tuple[Side, Side]:
        scan = self.scan
        left, right = (
            Side(
                is_left,
                int(n[index]),
                float(impurity[index]) * (int(n[index]) if self.numeric else 1),
                counts[index],
                float(mean[index]),
            )
            for is_left, n, impurity, counts, mean in (
                (True, scan.n_left, scan.impurity_left, scan.counts_left, scan.mean_left),
                (False, scan.n_right, scan.impurity_right, scan.counts_right, scan.mean_right),
            )
        )
        return left, right
