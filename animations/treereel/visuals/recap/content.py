from typing import NamedTuple

from treereel.cart import Tree


class Point(NamedTuple):
    name: str
    value: str


class Summary(NamedTuple):
    tree: Tree
    points: list[Point]  # one for each step but the last
