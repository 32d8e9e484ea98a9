"""How a tree measures impurity and when it stops, with scikit-learn's names and meanings."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

import numpy as np

from treereel.cart.arrays import share
from treereel.cart.samples import Samples
from treereel.errors import InputError, suggest

CRITERIA = ("gini", "entropy", "squared_error")
READ_ONLY_CRITERIA = ("absolute_error", "poisson")  # a fitted model may have them; `fit` cannot grow by them
_LOWEST = {"max_depth": 0, "min_samples_split": 2, "min_samples_leaf": 1, "max_leaf_nodes": 1, "ccp_alpha": 0}
_MAY_BE_FRACTIONS = ("min_samples_split", "min_samples_leaf")


@dataclass(frozen=True)
class Rules:
    criterion: str = "gini"  # a numeric target is measured by squared error, not by one for classes
    max_depth: int | None = None
    min_samples_split: float = 2  # rows, whatever they weigh; below 1, a share of all rows
    min_samples_leaf: float = 1
    max_leaf_nodes: int | None = None  # the most useful splits are made first
    ccp_alpha: float = 0.0
    min_impurity_decrease: float = 0.0
    # A category question sets one value or a subset against the rest, or has a branch for each value.
    categories: Literal["one", "subsets", "each"] = "one"
    # A factor on the weight of each class's rows. It shapes the tree, and is no part of any score.
    class_weight: Literal["balanced"] | tuple[float, ...] | None = None

    def __post_init__(self) -> None:
        if self.criterion not in CRITERIA + READ_ONLY_CRITERIA:
            raise InputError(f"There is no criterion '{self.criterion}'. {suggest(self.criterion, CRITERIA)}")
        for name, lowest in _LOWEST.items():
            value = getattr(self, name)
            if name in _MAY_BE_FRACTIONS:
                if not (0 < value < 1 or (value >= lowest and value % 1 == 0)):
                    raise InputError(
                        f"{name} must be {lowest} or more rows, or a share between 0 and 1, not {value}."
                    )
            elif value is not None and not value >= lowest:
                raise InputError(f"{name} must be {lowest} or more, not {value}.")

    def suited_to(self, samples: Samples) -> "Rules":
        """These rules with the criterion that the target calls for, sizes in rows, and weights as numbers."""
        criterion, class_weight = self.criterion, self.class_weight
        for_classes = criterion in ("gini", "entropy")
        if samples.n_classes and not for_classes:
            raise InputError(f"The criterion {criterion} needs a numeric target. Use gini or entropy.")
        if not samples.n_classes:
            criterion = "squared_error" if for_classes else criterion
            if class_weight is not None:
                raise InputError("--class-weight needs classes as the target. For numbers, use --weight.")
        if class_weight == "balanced":
            counts = np.bincount(samples.y.astype(np.int64), minlength=samples.n_classes)
            class_weight = tuple(
                (share(len(samples), np.count_nonzero(counts) * counts) * (counts > 0)).tolist()
            )
        split, leaf = (
            ceil(size * len(samples) if size < 1 else size)
            for size in (self.min_samples_split, self.min_samples_leaf)
        )
        sizes = {"min_samples_split": max(2, split), "min_samples_leaf": max(1, leaf)}
        return replace(self, criterion=criterion, class_weight=class_weight, **sizes)  # type: ignore[arg-type]

    def learnt_from(self, samples: Samples) -> Samples:
        """Without the rows that weigh nothing, which scikit-learn too leaves out of every node."""
        weights = self.weigh(samples).weights
        return samples if weights is None or weights.all() else samples.take(weights > 0)

    def weigh(self, samples: Samples) -> Samples:
        """The rows with the weights that a tree learns from: their own, times their class's."""
        if self.class_weight is None:
            return samples
        factors = np.array(self.suited_to(samples).class_weight)
        return replace(samples, weights=samples.row_weights * factors[samples.y.astype(np.int64)])
