"""The parts of a tree by name, beside its rules; or the lines of one node, each explained."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from treereel.cart import Node
from treereel.data import match_name
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.facts import branch_fact, node_facts, tree_facts
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.visuals.tree_anatomy.content import MOST_LEAVES, MOST_RULE_LINES, SHOWN_DEPTH, CloseUp, Parts
from treereel.visuals.tree_anatomy.figure import draw
from treereel.visuals.tree_anatomy.if_else import RuleLine, if_else


def _answers(value: object) -> str:
    answers = [answer.strip() for answer in ",".join(parsers.texts(value)).split(",")]
    if not all(answers):
        raise ValueError("write root, or the answers that lead to the node, such as yes,no")
    return ",".join(answers)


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
        depth = min(max(tree.depth_within(MOST_LEAVES), 1), SHOWN_DEPTH)
        if tree.depth > depth:
            study.notices.append(f"Showing {depth} of {tree.depth} levels; tree-diagram draws them all.")
        rules, caption = if_else(words, tree.root, depth), words.say("caption", n=tree.n_leaves)
        if len(rules) > MOST_RULE_LINES:
            rules[MOST_RULE_LINES - 2 :] = [RuleLine(0, "", tail=words.say("more_rules"))]
        if tree.root.is_leaf:
            reason, outcome = words.stopped(tree.root), words.quoted_outcome(tree.root.value)
            caption = words.and_tie(words.say("lone_leaf", reason=reason, outcome=outcome), tree.root)
        alt = words.sentences(words.say("alt", target=words.target), caption)
        facts = {"tree": partial(tree_facts, study.dataset, tree), "rules": list(map(str, rules))}
        return self.tell(study, Parts(tree, depth, rules), draw=draw, caption=caption, alt=alt, facts=facts)

    def _close_up(self, study: Study, node: Node) -> Story[CloseUp]:
        words, rows = study.words, study.words.weighed_rows(node.n, study.words.printed_weight(node))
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
    node, answers = study.tree.root, [] if path.lower() == "root" else path.split(",")
    for answer in answers:
        if node.is_leaf:
            reached = ",".join(answers[: node.depth]) or "root"
            fix = ", or raise --max-depth" if node.stopped == "max_depth" else ""
            raise InputError(f"--node {path} goes past a leaf. Stop at --node {reached}{fix}.")
        question = node.question
        children = [node.children[branch] for branch in study.words.reading_order(question)]
        names = ["yes", "no"]
        if question.kind == "each":
            names = [branch_fact(study.dataset, question, child.branch) or "blank" for child in children]
        node = children[match_name(answer, names, f"answer to '{study.words.question(question)}' for --node")]
    return node
