"""A folder for each visual: its options and story, its drawing, its own pieces and its messages."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from treereel.errors import InputError, suggest

if TYPE_CHECKING:
    from treereel.story.visual import Visual

# Each is imported only when it is asked for.
VISUALS = {
    "threshold-sweep": "threshold_sweep:ThresholdSweep",
    "partition-growth": "partition_growth:PartitionGrowth",
    "staircase": "staircase:Staircase",
    "staircase-grid": "staircase_grid:StaircaseGrid",
    "tree-diagram": "tree_diagram:TreeDiagram",
    "twenty-questions": "twenty_questions:TwentyQuestions",
    "tree-anatomy": "tree_anatomy:TreeAnatomy",
    "entropy-urn": "entropy_urn:EntropyUrn",
    "impurity-curves": "impurity_curves:ImpurityCurves",
    "split-comparison": "split_comparison:SplitComparison",
    "cart-walkthrough": "cart_walkthrough:CartWalkthrough",
    "prediction-path": "prediction_path:PredictionPath",
    "sample-flow": "sample_flow:SampleFlow",
    "tree-vs-line": "tree_vs_line:TreeVsLine",
    "prediction-surface": "prediction_surface:PredictionSurface",
    "scorecard": "scorecard:Scorecard",
    "overfitting": "overfitting:Overfitting",
    "validation-curve": "validation_curve:ValidationCurve",
    "stopping-rules": "stopping_rules:StoppingRules",
    "pruning": "pruning:Pruning",
    "instability": "instability:Instability",
    "forest-smoothing": "forest_smoothing:ForestSmoothing",
    "feature-importance": "feature_importance:FeatureImportance",
    "table-tour": "table_tour:TableTour",
    "depth-search": "depth_search:DepthSearch",
    "recap": "recap:Recap",
}
NAMES = tuple(VISUALS)


def visual_named(name: str) -> "type[Visual]":
    if name not in NAMES:
        raise InputError(
            f"There is no visual '{name}'. {suggest(name, NAMES, listed=5)} `render list` names them."
        )
    visual: type[Visual] = resolve_name(f"{__name__}.{VISUALS[name]}")
    return visual
