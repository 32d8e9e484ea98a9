"""The engine's results as the JSON facts that all visuals share."""

from collections.abc import Iterable
from itertools import compress, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.cart import DepthScore, Node, Question, Scan, Tree
from treereel.data import Dataset

Facts = dict[str, Any]


def outcome_fact(dataset: Dataset, value: float) -> str | float:
    return float(value) if dataset.classes is None else dataset.classes[int(value)]


def branch_fact(dataset: Dataset, question: Question, branch: int) -> str | None:
    """ "left" or "right"; or the value that has this branch to itself, with None for the blanks."""
    if question.kind != "each":
        return "right" if branch else "left"
    names = dataset.features[question.feature].categories or ()
    return names[question.categories[branch]] if branch < len(question.categories) else None


def question_facts(dataset: Dataset, question: Question) -> Facts:
    column = dataset.features[question.feature]
    facts: Facts = {"feature": column.name}
    if question.kind == "each":
        branches = [branch_fact(dataset, question, at) for at in range(question.n_branches)]
        return facts | {"branches": branches, "otherwise": branches[question.largest]}
    if question.kind == "missing":
        facts["threshold"] = None
    elif column.categories is None:
        facts["threshold"] = float(question.threshold)
    else:
        on_left = question.goes_left(np.arange(len(column.categories)))
        facts["categories"] = list(compress(column.categories, on_left))
    if question.saw_missing:
        facts["missing"] = "left" if question.missing_left else "right"
    return facts


def node_facts(dataset: Dataset, node: Node) -> Facts:
    facts: Facts = {"rows": node.n, "impurity": node.impurity, "value": outcome_fact(dataset, node.value)}
    if dataset.classes is not None:
        facts["counts"] = node.counts.tolist()
    if node.weighted:
        facts["weight"] = node.weight
        facts |= {} if dataset.classes is None else {"weighted_counts": node.weighted_counts.tolist()}
    if node.is_leaf:
        return facts | {"stopped": node.stopped}
    return facts | question_facts(dataset, node.question) | {"gain": node.gain}


def tree_facts(dataset: Dataset, tree: Tree) -> Facts:
    by_id = {node.id: node_facts(dataset, node) for node in tree.nodes}
    for node in (node for node in tree.nodes if not node.is_leaf):
        facts, children = by_id[node.id], [by_id[child.id] for child in node.children]
        if "branches" in facts:
            for child, branch in zip(children, facts.pop("branches"), strict=True):
                child["branch"] = branch
            facts["children"] = children
        else:
            facts["left"], facts["right"] = children
    return by_id[tree.root.id]


def candidate_facts(dataset: Dataset, scan: Scan, indices: Iterable[int] | None = None) -> list[Facts]:
    return [
        question_facts(dataset, question := scan.question(index))
        | {"gain": float(scan.gain[index])}
        | ({} if question.kind == "each" else {"rows_left": int(scan.n_left[index])})
        | ({"sse": float(scan.sse[index])} if dataset.classes is None else {})
        for index in (range(len(scan)) if indices is None else indices)
    ]


def depth_facts(scores: Iterable[DepthScore]) -> list[Facts]:
    return [{"depth": s.depth, "leaves": s.leaves, "train": s.train, "test": s.test} for s in scores]


def row_facts(dataset: Dataset, row: NDArray[np.float64]) -> Facts:
    return {
        column.name: None
        if np.isnan(value)
        else column.categories[int(value)]
        if column.categories
        else value
        for column, value in zip(dataset.features, row.tolist(), strict=True)
    }


def prediction_facts(dataset: Dataset, tree: Tree, row: NDArray[np.float64]) -> Facts:
    path = tree.path(row)
    return {
        "value": outcome_fact(dataset, path[-1].value),
        "path": [branch_fact(dataset, node.question, child.branch) for node, child in pairwise(path)],
        "query": row_facts(dataset, row),
    }
