"""What tree-anatomy's story hands to its drawing."""

from dataclasses import dataclass

from treereel.cart import Node, Tree
from treereel.visuals.tree_anatomy.if_else import RuleLine

SHOWN_DEPTH, MOST_LEAVES = 3, 9  # the rules of a larger tree would not fit beside it
MOST_RULE_LINES = 24


@dataclass(frozen=True)
class Parts:
    tree: Tree
    depth: int  # of the part that is shown
    rules: list[RuleLine]


@dataclass(frozen=True)
class CloseUp:
    tree: Tree
    node: Node
