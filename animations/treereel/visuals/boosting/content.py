"""What boosting's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Boosted
from treereel.story.words import Words
from treereel.text.numbers import Format

SLOW_TREES = 3


@dataclass(frozen=True)
class Correction:
    model: Boosted
    counts: list[int]  # of stages, at each slot of the error curves; the first is 0
    train: list[float]  # the error at each slot
    test: list[float]  # empty without test rows
    write: Format
    best: int | None  # the slot that earns a star
    axes: list[int]  # the features that are drawn
    drawn: NDArray[np.intp]
    residual_words: Words  # for the cards of the small trees

    @property
    def slow(self) -> range:
        """The stages that are shown move by move."""
        return range(min(SLOW_TREES, self.model.size))

    @property
    def is_whole(self) -> bool:
        """Whether the axes have all the features. If not, the model is known only at the rows."""
        return len(self.axes) == len(self.model.samples.categorical)

    def count_at(self, slot: float) -> float:
        return float(np.interp(slot, range(len(self.counts)), self.counts))

    def reading(self, words: Words, slot: int) -> str:
        """The errors at a slot, in a sentence."""
        test = {"test": self.write(self.test[slot])} if self.test else {}
        key = "errors" if self.test else "training_error"
        return words.say(key, n=self.counts[slot], train=self.write(self.train[slot]), **test)
