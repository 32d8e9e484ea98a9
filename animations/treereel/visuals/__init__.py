"""A module for each visual, named after it: its options and its story."""

from importlib import import_module
from typing import TYPE_CHECKING

from treereel.errors import InputError, suggest

if TYPE_CHECKING:
    from treereel.story.visual import Visual

NAMES = (
    "threshold-sweep",
    "partition-growth",
    "staircase",
    "staircase-grid",
    "tree-diagram",
    "twenty-questions",
    "tree-anatomy",
    "entropy-urn",
    "impurity-curves",
    "split-comparison",
    "cart-walkthrough",
    "prediction-path",
    "sample-flow",
    "tree-vs-line",
    "prediction-surface",
    "scorecard",
    "overfitting",
    "validation-curve",
    "stopping-rules",
    "pruning",
    "instability",
    "forest-smoothing",
    "feature-importance",
)


def visual_named(name: str) -> "type[Visual]":
    """threshold-sweep is the class `ThresholdSweep` in `visuals.threshold_sweep`."""
    if name not in NAMES:
        raise InputError(
            f"There is no visual '{name}'. {suggest(name, NAMES, listed=5)} `render list` names them."
        )
    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    visual: type[Visual] = getattr(module, name.title().replace("-", ""))
    return visual
