"""How a tree measures impurity and when it stops, with scikit-learn's names and meanings."""

from dataclasses import dataclass, replace

from treereel.cart.samples import Samples
from treereel.errors import InputError, suggest

CRITERIA = ("gini", "entropy", "squared_error")
_LOWEST = {"max_depth": 0, "min_samples_split": 2, "min_samples_leaf": 1, "max_leaf_nodes": 1, "ccp_alpha": 0}


@dataclass(frozen=True)
class Rules:
    criterion: str = "gini"  # a numeric target is always measured by squared error
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_leaf_nodes: int | None = None  # the most useful splits are made first
    ccp_alpha: float = 0.0

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA:
            raise InputError(f"There is no criterion '{self.criterion}'. {suggest(self.criterion, CRITERIA)}")
        for name, lowest in _LOWEST.items():
            value = getattr(self, name)
            if value is not None and not value >= lowest:
                raise InputError(f"{name} must be {lowest} or more, not {value}.")

    def suited_to(self, samples: Samples) -> "Rules":
        """These rules with the criterion that the target calls for."""
        if not samples.n_classes:
            return replace(self, criterion="squared_error")
        if self.criterion == "squared_error":
            raise InputError("The criterion squared_error needs a numeric target. Use gini or entropy.")
        return self
