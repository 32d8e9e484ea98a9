"""What stopping-rules's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree
from treereel.text.numbers import Format


class Trial(NamedTuple):
    rule: str | None  # None for the tree without limits
    limit: float | None
    tree: Tree
    train: dict[str, float]
    test: dict[str, float]

    @property
    def setting(self) -> str:
        """As it is written in code."""
        return f"{self.rule}\u00a0=\u00a0{self.limit}"


@dataclass(frozen=True)
class Trials:
    trials: list[Trial]  # the unlimited tree first
    metric: str
    folds: int | None
    unseen: list[float]  # each trial's metric, by folds or on the test rows
    winner: int | None  # if a difference is beyond noise
    drawn: NDArray[np.intp] | None  # None if the panels show the trees themselves
    write: Format

    @property
    def score_name(self) -> str:
        """The key of its message."""
        return f"{'folds' if self.folds else 'test'}_{self.metric}"
