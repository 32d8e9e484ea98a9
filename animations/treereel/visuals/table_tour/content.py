from typing import NamedTuple

from treereel.cart import Node
from treereel.cart.arrays import Floats, Ints


class Tour(NamedTuple):
    rows: Ints  # of the table, to show as examples
    asked: list[int]  # the features, those that must be shown first
    train: Floats  # the rows' targets
    test: Floats
    root: Node  # all the training rows, before any question
    guess: str  # what to answer always, as a tag
