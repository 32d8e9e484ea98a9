"""What stopping-rules's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree
from treereel.story.error_curve import error_of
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

    @property
    def error(self) -> float:
        """On the test rows, without the last digits, in which equal errors can differ."""
        return float(f"{error_of(self.test):.9g}")


@dataclass(frozen=True)
class Trials:
    trials: list[Trial]  # the unlimited tree first
    metric: str
    drawn: NDArray[np.intp]
    write: Format

    @property
    def winners(self) -> list[Trial]:
        """None if all tie."""
        least = min(trial.error for trial in self.trials)
        best = [trial for trial in self.trials if trial.error == least]
        return best if len(best) < len(self.trials) else []
