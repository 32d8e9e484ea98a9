"""Why the leaves of a fitted tree are leaves, where their size, depth and purity do not account for it."""

from dataclasses import replace

import numpy as np

from treereel.cart import CRITERIA, Rules, Samples
from treereel.cart.frontier import Frontier
from treereel.cart.search import Search
from treereel.cart.stopping import Stop, stops_after_search
from treereel.cart.structure import Structure, land


def explain_leaves(structure: Structure, samples: Samples, rules: Rules, limits_weight: bool) -> None:
    """Fill in `structure.stops`, by asking what the best split of each such leaf would have been worth."""
    unexplained = (structure.left < 0) & (structure.stops == Stop.NONE)
    if not unexplained.any():
        return
    leaves = land(samples.x, structure.questions, structure.left)
    rows = np.flatnonzero(unexplained[leaves])
    rows = rows[leaves[rows].argsort(kind="stable")]
    as_seen = replace(samples, x=samples.x.astype(np.float32).astype(np.float64))
    frontier = Frontier.sort(as_seen.x, rows, leaves[rows])
    measurable = rules.criterion in CRITERIA
    search = Search(as_seen, rules if measurable else replace(rules, criterion="squared_error"), frontier)
    _, merit, could_split = search.winners()
    ids = frontier.labels
    worth = merit * structure.impurity[ids] * structure.weight[ids] / structure.weight[0]
    is_full = np.count_nonzero(structure.left < 0) == rules.max_leaf_nodes
    least, alpha = rules.min_impurity_decrease, rules.ccp_alpha
    reasons = (
        (Stop.MIN_IMPURITY_DECREASE, measurable and least > 0 and worth < least),
        # Pruning spares a split that is worth more than alpha, so such a one was never made.
        (Stop.MAX_LEAF_NODES, is_full or (rules.max_leaf_nodes is not None and alpha > 0 and worth > alpha)),
        (Stop.PRUNED, alpha > 0),
        (Stop.MIN_IMPURITY_DECREASE, least > 0),
        (Stop.MIN_SAMPLES_LEAF, rules.min_samples_leaf > 1 or limits_weight),
    )
    # Failing these, it tried only some questions, or took values within its fixed tolerances to be equal.
    why = np.select(
        [could_split & holds for _, holds in reasons], [stop for stop, _ in reasons], Stop.NO_QUESTION
    )
    structure.stops[ids] = np.where(could_split, why, stops_after_search(frontier))
