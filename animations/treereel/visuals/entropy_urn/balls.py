"""Which ball is of which class, as one mix changes into the next."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from treereel.graphics.journeys import in_turn
from treereel.graphics.paths import Floats

NONE = -1
Kinds = NDArray[np.int64]


class Balls:
    """A place in the urn holds a class or NONE. As few balls as possible change, one after another."""

    def __init__(self, mixes: Sequence[tuple[int, ...]]) -> None:
        self.places, self._classes = max(map(sum, mixes)), len(mixes[0])
        first = np.repeat(np.arange(self._classes), mixes[0])
        shaken = first[np.argsort(np.arange(len(first)) * 0.618 % 1)]
        self._states = [np.append(shaken, [NONE] * (self.places - len(first))).astype(np.int64)]
        for mix in mixes[1:]:
            self._states.append(self._changed(self._states[-1], mix))

    def at(self, position: float) -> tuple[Kinds, Floats]:
        """Each place's class, and its ball's size: an old ball shrinks away before the new one swells."""
        old, new = self._states[int(position)], self._states[min(int(position) + 1, len(self._states) - 1)]
        changing, shares = np.flatnonzero(old != new), np.zeros(self.places)
        # Arrivals come first, so that the urn is never empty on the way.
        shares[changing[np.argsort(new[changing] == NONE, kind="stable")]] = in_turn(
            len(changing), position % 1, 0.45
        )
        kinds = np.where(shares < 0.5, old, new)
        return kinds, np.abs(2 * shares - 1) * (kinds != NONE)

    def counts(self, position: float) -> Kinds:
        kinds = self.at(position)[0]
        return np.bincount(kinds[kinds != NONE], minlength=self._classes)

    def _changed(self, old: Kinds, mix: tuple[int, ...]) -> Kinds:
        wanted, new = Counter(dict(enumerate(mix))), np.full(self.places, NONE)
        for place, kind in enumerate(old[: sum(mix)].tolist()):
            if wanted[kind] > 0:
                wanted[kind] -= 1
                new[place] = kind
        new[np.flatnonzero(new[: sum(mix)] == NONE)] = list(wanted.elements())
        return new
