"""The tree engine: CART for classes and numbers, which keeps everything that a lesson may want to show."""

from treereel.cart.boosting import Boosted, fit_boosted
from treereel.cart.criteria import commonest, impurity, impurity_terms
from treereel.cart.ensemble import Ensemble
from treereel.cart.forest import Forest, bootstrap_draws, bootstrap_trees, fit_forest
from treereel.cart.growth import fit
from treereel.cart.holdout import train_test_rows
from treereel.cart.importance import impurity_importance, permutation_importance
from treereel.cart.linear import Logistic, Polynomial, fit_linear, fit_logistic, fit_ridge
from treereel.cart.metrics import ClassReport, DepthScore, class_report, confusion_matrix, depth_scores, score
from treereel.cart.pruning import PruningStep, limit_depth, prune, pruning_path
from treereel.cart.question import Question
from treereel.cart.rules import CRITERIA, Rules
from treereel.cart.samples import Samples
from treereel.cart.scanning import Scan, best_scan, evaluate, scan
from treereel.cart.stopping import Reason
from treereel.cart.tally import Tally
from treereel.cart.tree import Node, Tree

__all__ = [
    "CRITERIA",
    "Boosted",
    "ClassReport",
    "DepthScore",
    "Ensemble",
    "Forest",
    "Logistic",
    "Node",
    "Polynomial",
    "PruningStep",
    "Question",
    "Reason",
    "Rules",
    "Samples",
    "Scan",
    "Tally",
    "Tree",
    "best_scan",
    "bootstrap_draws",
    "bootstrap_trees",
    "class_report",
    "commonest",
    "confusion_matrix",
    "depth_scores",
    "evaluate",
    "fit",
    "fit_boosted",
    "fit_forest",
    "fit_linear",
    "fit_logistic",
    "fit_ridge",
    "impurity",
    "impurity_importance",
    "impurity_terms",
    "limit_depth",
    "permutation_importance",
    "prune",
    "pruning_path",
    "scan",
    "score",
    "train_test_rows",
]
