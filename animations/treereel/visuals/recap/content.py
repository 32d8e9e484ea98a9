from typing import NamedTuple

from treereel.cart import Tree


class Score(NamedTuple):
    name: str
    value: float
    text: str


class Contest(NamedTuple):
    title: str
    scores: list[Score]  # the tree's, then the guess's
    longest: float  # the value of a full bar


class Point(NamedTuple):
    name: str
    value: str
    contest: Contest | None = None


class Summary(NamedTuple):
    tree: Tree
    points: list[Point]  # one for each step but the last
