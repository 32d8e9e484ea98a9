"""What tree-anatomy's story hands to its drawing."""

from dataclasses import dataclass

from treereel.cart import Node, Tree
from treereel.visuals.tree_anatomy.if_else import RuleLine

SHOWN_DEPTH = 3  # the rules of a deeper tree would not fit beside it


@dataclass(frozen=True)
class Parts:
    tree: Tree
    rules: list[RuleLine]


@dataclass(frozen=True)
class CloseUp:
    tree: Tree
    node: Node
