"""What entropy-urn's story hands to its drawing."""

from dataclasses import dataclass

import numpy as np

from treereel.text.numbers import Precision

MOST_MIXES = 51


@dataclass(frozen=True)
class Mixes:
    criterion: str
    names: list[str]
    mixes: list[tuple[int, ...]]  # the author's, then those that it changes to
    write: Precision

    def every_mix(self) -> list[tuple[int, ...]]:
        """The author's balls, from none of the first class to all. The others keep their proportions."""
        own, *others = self.mixes[0]
        total = own + sum(others)
        edges = np.cumsum([0, *(others if any(others) else [1] * len(others))])
        firsts = {own, *np.linspace(0, total, min(total + 1, MOST_MIXES)).round().astype(int).tolist()}
        return [
            (first, *np.diff(np.rint(edges / edges[-1] * (total - first))).astype(int).tolist())
            for first in sorted(firsts)
        ]
