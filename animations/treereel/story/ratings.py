"""Scores that are 1 at best, accuracy and R², written to one number of places."""

from collections.abc import Iterable
from dataclasses import dataclass

from treereel.text.numbers import Numbers, Precision

HOPELESS = 100  # R² has no floor, and this far from 0 its decimals say nothing
SAME = 9  # scores that agree to this many places differ only by rounding


@dataclass(frozen=True)
class Ratings:
    precision: Precision

    @staticmethod
    def apart(numbers: Numbers, compared: Iterable[float], places: int) -> "Ratings":
        """At least `places` places, and more if two of the scores that are compared would look alike."""
        usual = [round(value, SAME) for value in compared if abs(value) < HOPELESS]
        return Ratings(Precision(numbers, max(places, numbers.apart([1, *usual], 1).decimals)))

    def __call__(self, value: float) -> str:
        return self.precision(value) if abs(value) < HOPELESS else self.precision.numbers.plain(value)

    def gap(self, train: float, test: float) -> str:
        """Their difference, after '≈' if the printed scores do not give it."""
        printed = self.precision.printed
        sign = self.precision.equals(printed(train) - printed(test), train - test)
        return ("" if sign == "=" else "≈\u00a0") + self(train - test)
