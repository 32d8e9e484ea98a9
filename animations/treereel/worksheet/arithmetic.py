"""Lines of working as a student writes them, with a record of whether they add up as printed."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from treereel.text.numbers import Numbers


def tidy(value: float) -> float:
    """Without the noise that binary arithmetic leaves in the last digits."""
    return float(f"{value:.15g}") + 0.0


def half_up(value: float, decimals: int) -> float:
    """As schools round. Python would take 0.3125 to 0.312."""
    units = abs(value) * 10**decimals
    return tidy(math.copysign(math.floor(units * (1 + 1e-14) + 0.5 + 1e-7), value) / 10**decimals)


@dataclass
class Arithmetic:
    numbers: Numbers
    decimals: int
    trim: bool = False  # of trailing zeros
    adds_up: bool = True  # every result so far follows from the printed numbers before it

    def printed(self, value: float) -> float:
        return half_up(value, self.decimals)

    def write(self, value: float) -> str:
        return self.numbers.fixed(self.printed(value), self.decimals, trim=self.trim)

    def term(self, value: float) -> str:
        """Safe after a sign or before a power."""
        return f"({self.write(value)})" if self.printed(value) < 0 else self.write(value)

    def added(self, values: Iterable[float]) -> str:
        return " + ".join(map(self.term, values))

    def result(self, true: float, worked: float | None = None) -> str:
        """'= 0.5' or '≈ 0.333'. `worked` is what the printed numbers give, if they were rounded."""
        worked = true if worked is None else worked
        self.adds_up &= self.printed(worked) == self.printed(true)
        is_exact = math.isclose(
            worked, self.printed(true), rel_tol=1e-14, abs_tol=10.0 ** (-self.decimals - 6)
        )
        return f"{'=' if is_exact else '≈'}\u00a0{self.write(true)}"

    def mean(self, values: Sequence[float]) -> str:
        return f"({self.added(values)}) ÷ {len(values)} {self.result(sum(values) / len(values))}"


def impurity_term(criterion: str, count: int, total: int) -> str:
    share = f"{count}/{total}"
    return f"{share} × (1 − {share})" if criterion == "gini" else f"−{share} × log₂({share})"


def impurity_sum(criterion: str, counts: Sequence[int]) -> str:
    """In the form that is quickest to type."""
    total, present = sum(counts), [count for count in counts if count]
    if criterion == "gini":
        return " − ".join(["1", *(f"({count}/{total})²" for count in present)])
    return "−" + " − ".join(impurity_term(criterion, count, total)[1:] for count in present)
