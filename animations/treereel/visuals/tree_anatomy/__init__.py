"""The parts of a tree by name, beside its rules; or the lines of one node, each explained."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from treereel.cart import Node
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.facts import node_facts, tree_facts
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.visuals.tree_anatomy.content import SHOWN_DEPTH, CloseUp, Parts
from treereel.visuals.tree_anatomy.figure import draw
from treereel.visuals.tree_anatomy.if_else import if_else


def _answers(value: object) -> str:
    path = ",".join(opt.texts(value)).lower().replace(" ", "")
    if not re.fullmatch(r"root|(yes|no)(,(yes|no))*", path):
        raise ValueError("write root, or the answers that lead to the node, such as yes,no")
    return path


NodePath = Annotated[
    str | None,
    opt.Option(
        _answers, "root|ANSWERS", "Explain the lines of one node instead: root, or a path such as yes,no."
    ),
]


@dataclass(frozen=True, kw_only=True)
class TreeAnatomy(TreeVisual, Figure):
    name = "tree-anatomy"
    summary = "Root, decision node, branch and leaf, beside the same tree as IF / ELSE rules."
    example = "--dataset iris --node root -o reading-a-node.svg"
    default_dataset = "house-prices"

    max_depth: opt.MaxDepth = 2
    node: NodePath = None

    def story(self) -> Story[Parts] | Story[CloseUp]:
        study = self.study()
        return self._parts(study) if self.node is None else self._close_up(study, _follow(study, self.node))

    def _parts(self, study: Study) -> Story[Parts]:
        tree, words = study.tree, study.words
        if tree.depth > SHOWN_DEPTH:
            study.notices.append(
                f"Showing {SHOWN_DEPTH} of {tree.depth} levels; tree-diagram draws them all."
            )
        rules, caption = if_else(words, tree.root, SHOWN_DEPTH), words.say("caption", n=tree.n_leaves)
        if tree.root.is_leaf:
            reason, outcome = words.stopped(tree.root), words.quoted_outcome(tree.root.value)
            caption = words.and_tie(words.say("lone_leaf", reason=reason, outcome=outcome), tree.root)
        alt = words.sentences(words.say("alt", target=words.target), caption)
        facts = {"tree": partial(tree_facts, study.dataset, tree), "rules": list(map(str, rules))}
        return self.tell(study, Parts(tree, rules), draw=draw, caption=caption, alt=alt, facts=facts)

    def _close_up(self, study: Study, node: Node) -> Story[CloseUp]:
        words, rows = study.words, study.words.rows(node.n)
        if node.is_leaf:
            caption = words.and_tie(
                words.say("predicts", rows=rows, outcome=words.quoted_outcome(node.value)), node
            )
        else:
            caption = words.say("asks", rows=rows, question=words.question(node.question))
        alt = words.sentences(words.say("node_alt", target=words.target), caption)
        facts = {
            "tree": partial(tree_facts, study.dataset, study.tree),
            "node": node_facts(study.dataset, node),
        }
        title = words.say("node_title")
        return self.tell(
            study, CloseUp(study.tree, node), draw=draw, caption=caption, alt=alt, facts=facts, title=title
        )


def _follow(study: Study, path: str) -> Node:
    node, answers = study.tree.root, [] if path == "root" else path.split(",")
    for answer in answers:
        if node.is_leaf:
            reached = ",".join(answers[: node.depth]) or "root"
            fix = ", or raise --max-depth" if node.stopped == "max_depth" else ""
            raise InputError(f"--node {path} goes past a leaf. Stop at --node {reached}{fix}.")
        node = study.words.yes_and_no(node)[answer == "no"]
    return node
