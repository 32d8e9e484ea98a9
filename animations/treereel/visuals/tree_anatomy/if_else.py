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
        return [RuleLine(node.depth, "→", words.target, f" = {words.bare_outcome(node.value)}", node)]
    if node.depth == depth:
        return [RuleLine(node.depth, "", tail=words.say("goes_on"))]
    question, name = node.question, words.feature(node.question.feature)
    yes_is_left, test = words.yes_is_left(question), words.condition(question).removeprefix(name)
    if words.branch(question, yes_is_left) != words.say("yes"):
        test = words.say("or_blank", answer=test)
    yes, no = (node.left, node.right)[:: 1 if yes_is_left else -1]
    return [
        RuleLine(node.depth, words.say("if"), name, test),
        *if_else(words, yes, depth),
        RuleLine(node.depth, words.say("else")),
        *if_else(words, no, depth),
    ]
