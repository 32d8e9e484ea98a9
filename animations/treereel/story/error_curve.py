"""The training and test errors of a run of trees, and what can truthfully be said about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from treereel.story.words import Words
from treereel.text.numbers import Format

CLEARLY_WORSE = 1.05  # times the best test error
Scores = Mapping[str, float]


def error_of(scores: Scores) -> float:
    """The share of rows put in the wrong class, or the mean squared error."""
    return 1 - scores["accuracy"] if "accuracy" in scores else scores["mse"]


@dataclass(frozen=True)
class ErrorCurve:
    train: list[float]
    test: list[float]
    best: int  # the position of the simplest tree with the least test error
    write: Format

    @staticmethod
    def of(words: Words, train: Sequence[Scores], test: Sequence[Scores], best: int) -> "ErrorCurve":
        """Errors are written with enough digits to tell the best from the next best."""
        on_train, on_test = list(map(error_of, train)), list(map(error_of, test))
        closest = sorted(set(on_test))[:2]
        write: Format = words.numbers.apart([max(on_train + on_test), *closest])
        if words.dataset.classes is not None:
            write = partial(words.numbers.percent, decimals=_percent_decimals(closest))
        return ErrorCurve(on_train, on_test, best, write)

    def clearly_worse(self, position: int) -> bool:
        return self.test[position] > CLEARLY_WORSE * self.test[self.best]

    def trend(self, old: float, new: float) -> str:
        """As a reader of the printed numbers sees it: 'falls', 'rises' or 'same'."""
        return "same" if self.write(old) == self.write(new) else "falls" if new < old else "rises"


def _percent_decimals(shares: Sequence[float]) -> int:
    decimals = 0
    while len({round(share * 100, decimals) for share in shares}) < len(shares):
        decimals += 1
    return decimals
