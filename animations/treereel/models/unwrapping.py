"""Finding the estimator inside searches and pipelines. They are known by their attributes, never imported."""

import re
import sys
from dataclasses import dataclass
from typing import Any

from treereel.errors import InputError

NOT_FITTED = "The model has not been fitted. Call model.fit(X, y) first."


@dataclass(frozen=True)
class Unwrapped:
    steps: tuple[Any, ...]  # the transformers that a row passes through, in order
    estimator: Any

    @property
    def names(self) -> list[str]:
        """The columns that it was fitted to, if they had names."""
        return [str(name) for name in getattr(self._first, "feature_names_in_", ())]

    @property
    def n_columns(self) -> int | None:
        return getattr(self._first, "n_features_in_", None)

    @property
    def _first(self) -> Any:
        return (*self.steps, self.estimator)[0]


def unwrap(model: Any) -> Unwrapped:
    *steps, estimator = _flatten(model)
    for step in steps:
        if not hasattr(step, "transform"):
            raise InputError(
                f"The step {type(step).__name__} changes the rows that the tree learns from. "
                "Pass the tree alone, with the rows that came out of that step."
            )
        inside = step.get_params().values() if hasattr(step, "get_params") else ()
        if any(type(part).__name__ == "TargetEncoder" for part in (step, *inside)):
            raise InputError(
                "TargetEncoder codes each training row from the other rows, so no question about your "
                "columns explains the tree. Pass the tree alone, with the output of fit_transform."
            )
    return Unwrapped(tuple(steps), estimator)


def version_that_miscounts() -> str | None:
    """That of scikit-learn, if its trees' counts of rows with blanks disagree with their own paths."""
    version = str(getattr(sys.modules.get("sklearn"), "__version__", ""))
    return version if re.match(r"1\.[3-7]\b", version) else None


def _flatten(model: Any) -> list[Any]:
    if model is None or (isinstance(model, str) and model == "passthrough"):
        return []
    if hasattr(model, "named_steps"):
        return [inner for _, step in model.steps for inner in _flatten(step)]
    if hasattr(model, "refit") and hasattr(model, "cv") and hasattr(model, "return_train_score"):
        if hasattr(model, "best_estimator_"):
            return _flatten(model.best_estimator_)
        if model.refit:
            raise InputError(NOT_FITTED)
        raise InputError(f"With refit=False a {type(model).__name__} keeps no model. Fit it with refit=True.")
    return [model]
