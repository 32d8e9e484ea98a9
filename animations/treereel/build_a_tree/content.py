"""What the story hands to the page."""

from dataclasses import dataclass

from treereel.cart import Samples, Tree


@dataclass(frozen=True)
class Exercise:
    train: Samples
    test: Samples
    rivals: tuple[Tree, ...]  # CART's tree with one leaf, two leaves... for as long as it can grow
    most_leaves: int
