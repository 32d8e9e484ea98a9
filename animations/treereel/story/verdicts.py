"""The one place that decides "best", "too simple", "overfitting" and "beats". See docs/verdicts.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.cart import Samples
from treereel.cart.criteria import TIE

BEYOND_NOISE = 2.0  # standard errors
AS_GOOD = 1.0  # standard errors: a simpler model is preferred this close to the lowest error
MOST_GIVEN_UP = 0.1  # of the lowest error, for a simpler model: few mistakes make a wide standard error
NEGLIGIBLE = 0.02  # of the larger error: on thousands of rows, even less would be beyond noise
ROUNDING = 1e-13  # of a target's value

Losses = NDArray[np.float64]  # one for each row; after repeated folds, (repeats, rows)
Outcome = Literal["better", "worse", "alike"]


def error_of(scores: Mapping[str, float]) -> float:
    """The share of rows put in the wrong class, or the mean squared error."""
    return 1 - scores["accuracy"] if "accuracy" in scores else scores["mse"]


def row_losses(samples: Samples, predicted: ArrayLike) -> Losses:
    """1 for a wrong class, or the squared miss, times the row's weight. `predicted` may stack models."""
    miss = np.asarray(predicted, dtype=np.float64) - samples.y
    losses: Losses
    if samples.n_classes:
        losses = (miss != 0).astype(np.float64)
    else:
        losses = np.where(np.abs(miss) > ROUNDING * np.abs(samples.y), miss * miss, 0.0)
    return weighed(samples, losses)


def weighed(samples: Samples, losses: Losses) -> Losses:
    """Scaled so that their plain mean is the weighted one."""
    return losses if samples.weights is None else losses * (samples.weights / samples.weights.mean())


def compare(first: Losses, second: Losses, margin: float = BEYOND_NOISE) -> Outcome:
    """How the first model does against the second, from their losses on the same rows.

    The noise is that of flipping each row's difference at random: for classes, McNemar's test. Repeats
    steady the difference, but they reuse the rows, so they do not count as more of them.
    """
    differences = first - second
    noise = float(np.mean(differences * differences) / differences.shape[-1]) ** 0.5
    return _outcome(first, second, margin * noise)


def compare_groups(first: Losses, second: Losses) -> Outcome:
    """The same for one model on two sets of rows, such as test rows against training rows."""
    noise = float(np.concatenate([first, second]).std()) * (1 / len(first) + 1 / len(second)) ** 0.5
    return _outcome(first, second, BEYOND_NOISE * noise)


def _outcome(first: Losses, second: Losses, by_chance: float) -> Outcome:
    mine, theirs = float(first.mean()), float(second.mean())
    if abs(mine - theirs) <= max(by_chance * (1 + 1e-9), NEGLIGIBLE * max(mine, theirs)):
        return "alike"
    return "better" if mine < theirs else "worse"


@dataclass(frozen=True, eq=False)
class Verdict:
    """On several models, simplest first. Each is known by its position."""

    losses: Losses  # each model's, on rows that it did not learn from
    train: Sequence[float]  # each model's error on the rows that it did learn from
    folds: int | None = None  # None if the unseen rows are the test rows
    takes_lowest: bool = False  # as a first lesson does, rather than a simpler model that is as good

    @cached_property
    def errors(self) -> list[float]:
        return [float(losses.mean()) for losses in self.losses]

    @cached_property
    def standard_errors(self) -> list[float]:
        return [float(losses.std()) / max(losses.shape[-1] - 1, 1) ** 0.5 for losses in self.losses]

    @cached_property
    def lowest(self) -> int:
        """The least error as measured, which luck may have decided."""
        return next(at for at, error in enumerate(self.errors) if error <= min(self.errors) * (1 + TIE))

    @cached_property
    def alike(self) -> list[int]:
        """The models that are not clearly worse than the lowest."""
        return [at for at in range(len(self.errors)) if self.compare(at, self.lowest) == "alike"]

    @property
    def all_alike(self) -> bool:
        return len(self.alike) == len(self.errors)

    @cached_property
    def best(self) -> int:
        """The simplest model that is as good as the lowest."""
        if self.all_alike:
            return 0
        if self.takes_lowest:
            return self.lowest
        lowest, most = self.losses[self.lowest], (1 + MOST_GIVEN_UP) * self.errors[self.lowest]
        close = (at for at in self.alike if self.errors[at] <= most)
        return next(at for at in close if compare(self.losses[at], lowest, AS_GOOD) == "alike")

    @property
    def plateau(self) -> range:
        """The unbroken run of alike models that starts at the best, or surrounds it if that is the lowest."""
        start = stop = self.best
        while self.takes_lowest and start - 1 in self.alike:
            start -= 1
        while stop in self.alike:
            stop += 1
        return range(start, stop)

    @property
    def contrasted(self) -> list[int]:
        """The best and its closest rival that is said to be behind it: print digits that tell them apart."""
        least = self.errors[self.best] * (1 + 1e-6)
        rivals = [at for at, error in enumerate(self.errors) if error > least]
        behind = [at for at in rivals if self.takes_lowest or at not in self.alike]
        return [self.best, *sorted(behind, key=self.errors.__getitem__)[:1]]

    @cached_property
    def too_simple(self) -> range:
        """The simplest models, as long as they are clearly worse and also fit the training rows worse."""
        worse = range(self.alike[0])
        return range(len(list(takewhile(lambda at: self.fits_closer(self.lowest, at), worse))))

    @property
    def rival(self) -> int:
        """The model to hold against the last, if that one overfits: the best, if it is clearly better."""
        return self.best if self.compare(-1, self.best) == "worse" else self.lowest

    @cached_property
    def overfit(self) -> range:
        """The most complex models, as long as they are clearly worse and yet fit the training rows better."""
        count = len(self.errors)
        worse = reversed(range(self.alike[-1] + 1, count))
        return range(count - len(list(takewhile(lambda at: self.fits_closer(at, self.lowest), worse))), count)

    @property
    def gains_nothing(self) -> bool:
        """The most complex model fits its training rows closer than the best, to no clear effect."""
        last = len(self.errors) - 1
        no_better = self.compare(last, self.best) != "better"
        return no_better and not self.overfit and self.fits_closer(last, self.best)

    def compare(self, first: int, second: int) -> Outcome:
        return compare(self.losses[first], self.losses[second])

    def fits_closer(self, first: int, second: int) -> bool:
        return self.train[first] < (1 - NEGLIGIBLE) * self.train[second]
