"""What forest-vote's story hands to its drawing."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from treereel.cart import Forest, Node
from treereel.cart.arrays import Bools, Floats, Ints
from treereel.story.words import Words
from treereel.text.numbers import Format

LINED_UP = 6  # trees


class Offering(NamedTuple):
    """A node of the first tree, and the features that it could choose from."""

    node: Node
    offered: Bools


class Jury(NamedTuple):
    """A training row, and the trees that never drew it."""

    card: int
    answers: Floats  # each tree's; NaN if it drew the row
    verdict: float


@dataclass(frozen=True)
class Contest:
    """One tree, then the forest, on rows that neither learnt from."""

    errors: tuple[float, float]
    write: Format
    actual: Floats  # of the rows that are drawn
    predicted: tuple[Floats, Floats]
    on_test_rows: bool


@dataclass(frozen=True)
class Election:
    forest: Forest
    cards: Ints  # the training rows that are shown being drawn
    offerings: list[Offering]
    row: Floats
    votes: Floats  # each tree's answer for it
    results: Floats  # the forest's, after 1, 2, 3 ... trees
    jury: Jury | None
    contest: Contest | None

    @property
    def lined_up(self) -> int:
        return min(LINED_UP, self.forest.size)

    def outcome(self, words: Words, count: int) -> str:
        """What the first trees decide, in a sentence."""
        result, votes = float(self.results[count - 1]), self.votes[:count]
        values = {"outcome": words.quoted_outcome(result), "n": count}
        if not self.forest.samples.n_classes:
            return words.say("average", **values)
        tally = np.bincount(votes.astype(np.intp), minlength=self.forest.samples.n_classes)
        won = int(tally[int(result)])
        if won < tally.max() or (np.count_nonzero(tally == won) > 1 and result != tally.argmax()):
            return words.say("by_sureness", **values)
        return words.say("tied" if np.count_nonzero(tally == won) > 1 else "wins", won=won, **values)
