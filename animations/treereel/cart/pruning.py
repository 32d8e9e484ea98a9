"""Cost-complexity pruning: fold the branch that removes the least impurity for each leaf it adds."""

from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import chain

from treereel.cart.criteria import TIE
from treereel.cart.tree import Tree

# -alpha (so that a heap gives the strongest first), the node, and the impurity and leaves at stake.
_Link = tuple[float, int, float, int]


@dataclass(frozen=True)
class PruningStep:
    alpha: float
    folded: tuple[int, ...]  # the nodes that become leaves at this step alone; several if they tie
    leaves: int  # left afterwards
    impurity: float  # of those leaves, weighted by their share of all the weight


def pruning_path(tree: Tree) -> list[PruningStep]:
    """From the whole tree, at alpha 0, to its root alone. Branches that gain nothing also fold at alpha 0."""
    groups: list[list[_Link]] = []
    for link in sorted(_weakest_links(tree), reverse=True):
        if groups and -link[0] <= -groups[-1][0][0] * (1 + TIE):
            groups[-1].append(link)
        else:
            groups.append([link])

    structure, leaves = tree.structure, tree.leaf_ids
    impurity = float((structure.impurity[leaves] * structure.weight[leaves]).sum() / structure.weight[0])
    path = [PruningStep(0.0, (), tree.n_leaves, impurity)]
    for group in groups:
        alphas, nodes, decreases, splits = zip(*group, strict=True)
        last = path[-1]
        folded = tuple(sorted(nodes))
        path.append(
            PruningStep(-alphas[0], folded, last.leaves - sum(splits), last.impurity + sum(decreases))
        )
    return path


def prune(tree: Tree, alpha: float) -> Tree:
    """The tree after every step up to this alpha. At 0 nothing is folded, as in scikit-learn."""
    if alpha <= 0:
        return tree
    steps = (step for step in pruning_path(tree) if step.alpha <= alpha * (1 + TIE))
    stops = tree.fold(node for step in steps for node in step.folded).stops
    return Tree(
        tree.samples, replace(tree.rules, ccp_alpha=max(alpha, tree.rules.ccp_alpha)), tree.structure, stops
    )


def limit_depth(tree: Tree, depth: int | None) -> Tree:
    """The tree that a new fit with this max_depth would give, unless max_leaf_nodes is set.

    A branch that paid for itself only through its deeper splits no longer does, so the cut is pruned again.
    """
    return prune(tree.cut(depth), tree.rules.ccp_alpha)


def _weakest_links(tree: Tree) -> list[_Link]:
    """Every node that is ever the weakest link, in one pass from the leaves up.

    A branch's links that are stronger than the branch itself never get their turn: they fold with it, and
    raise its alpha. Merging the smaller heap into the larger keeps the pass near linear.
    """
    structure, ids = tree.structure, tree.split_ids[::-1]
    decreases = structure.gain[ids] * structure.weight[ids] / structure.weight[0]
    below: dict[int, list[_Link]] = {}
    for node, left, ways, decrease in zip(
        *(values.tolist() for values in (ids, structure.left[ids], structure.n_children[ids], decreases)),
        strict=True,
    ):
        *smaller, links = sorted((below.pop(child, []) for child in range(left, left + ways)), key=len)
        for link in chain(*smaller):
            heappush(links, link)
        splits = ways - 1  # the leaves that it adds
        while links and -links[0][0] * (1 + TIE) >= decrease / splits:
            _, _, their_decrease, their_splits = heappop(links)
            decrease, splits = decrease + their_decrease, splits + their_splits
        heappush(links, (-(decrease / splits), node, decrease, splits))
        below[node] = links
    return below.get(0, [])
