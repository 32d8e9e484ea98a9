"""A folder for each visual: its options and story, its drawing, its own pieces and its messages."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from treereel.errors import InputError, suggest

if TYPE_CHECKING:
    from treereel.story.visual import Visual

# Each is imported only when it is asked for.
TOPICS = {
    "One question": {
        "threshold-sweep": "threshold_sweep:ThresholdSweep",
        "split-comparison": "split_comparison:SplitComparison",
        "twenty-questions": "twenty_questions:TwentyQuestions",
        "entropy-urn": "entropy_urn:EntropyUrn",
        "impurity-curves": "impurity_curves:ImpurityCurves",
    },
    "The tree": {
        "partition-growth": "partition_growth:PartitionGrowth",
        "tree-diagram": "tree_diagram:TreeDiagram",
        "tree-anatomy": "tree_anatomy:TreeAnatomy",
        "cart-walkthrough": "cart_walkthrough:CartWalkthrough",
        "prediction-path": "prediction_path:PredictionPath",
        "sample-flow": "sample_flow:SampleFlow",
    },
    "Predicting numbers": {
        "staircase": "staircase:Staircase",
        "staircase-grid": "staircase_grid:StaircaseGrid",
        "prediction-surface": "prediction_surface:PredictionSurface",
        "tree-vs-line": "tree_vs_line:TreeVsLine",
    },
    "Scores and overfitting": {
        "scorecard": "scorecard:Scorecard",
        "feature-importance": "feature_importance:FeatureImportance",
        "overfitting": "overfitting:Overfitting",
        "validation-curve": "validation_curve:ValidationCurve",
        "depth-search": "depth_search:DepthSearch",
        "stopping-rules": "stopping_rules:StoppingRules",
        "pruning": "pruning:Pruning",
    },
    "Many trees": {
        "instability": "instability:Instability",
        "forest-smoothing": "forest_smoothing:ForestSmoothing",
        "forest-vote": "forest_vote:ForestVote",
        "boosting": "boosting:Boosting",
        "ensemble-curve": "ensemble_curve:EnsembleCurve",
    },
    "Opening and closing a lesson": {
        "table-tour": "table_tour:TableTour",
        "recap": "recap:Recap",
    },
}
VISUALS = {name: place for topic in TOPICS.values() for name, place in topic.items()}
NAMES = tuple(VISUALS)


def visual_named(name: str) -> "type[Visual]":
    if name not in NAMES:
        raise InputError(
            f"There is no visual '{name}'. {suggest(name, NAMES, listed=5)} `render list` names them."
        )
    visual: type[Visual] = resolve_name(f"{__name__}.{VISUALS[name]}")
    return visual
