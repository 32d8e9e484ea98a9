"""A tree written out as nested IF and ELSE rules."""

from typing import NamedTuple

from treereel.cart import Node
from treereel.story.words import Words


class RuleLine(NamedTuple):
    indent: int
    keyword: str
    name: str = ""  # a column's; where room is short it gives way before the rest
    tail: str = ""
    leaf: Node | None = None  # whose prediction the line gives

    def __str__(self) -> str:
        return "    " * self.indent + f"{self.keyword} {self.name}{self.tail}".strip()


def if_else(words: Words, node: Node, depth: int) -> list[RuleLine]:
    """The rules below a node, down to `depth`."""
    if node.is_leaf:
        return [RuleLine(node.depth, "→", words.target_subject, f" = {words.bare_outcome(node.value)}", node)]
    if node.depth == depth:
        return [RuleLine(node.depth, "", tail=words.say("goes_on"))]
    question, name = node.question, words.feature(node.question.feature)
    if question.kind == "each":
        return [line for child in node.children for line in _case(words, child, depth)]
    yes, no = words.yes_and_no(node)
    test = words.condition(question).removeprefix(name)
    if words.branch_label(question, yes.branch) != words.say("yes"):
        test = words.say("or_blank", answer=test)
    return [
        RuleLine(node.depth, words.say("if"), name, test),
        *if_else(words, yes, depth),
        RuleLine(node.depth, words.say("else")),
        *if_else(words, no, depth),
    ]


def _case(words: Words, child: Node, depth: int) -> list[RuleLine]:
    """The rules for one value of a question that has a branch for each."""
    assert child.parent is not None
    question, keyword = child.parent.question, words.say("else_if" if child.branch else "if")
    test = f" = {words.answer_at(question, child.branch)}"
    return [
        RuleLine(child.depth - 1, keyword, words.feature(question.feature), test),
        *if_else(words, child, depth),
    ]
