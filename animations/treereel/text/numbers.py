"""Numbers as a reader of each language writes them, with as many digits as they need."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

Format = Callable[[float], str]
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_FLOAT_DIGITS = 17
_NOISE = 1e-11  # a relative difference that arithmetic alone can cause


def _magnitude(value: float) -> int:
    return math.floor(math.log10(abs(value))) if value else 0


def _power(value: float) -> int:
    """The power of ten to write beside a number that would otherwise be mostly zeros."""
    magnitude = _magnitude(value)
    return 0 if -5 < magnitude < 9 else magnitude


@dataclass(frozen=True)
class Numbers:
    point: str = "."
    thousands: str = ","

    def fixed(self, value: float, decimals: int, *, trim: bool = False) -> str:
        """`decimals` places. Four digits stay ungrouped, as years do."""
        text = f"{value:z{',' if abs(value) >= 9999.5 else ''}.{max(decimals, 0)}f}"
        if trim and "." in text:
            text = text.rstrip("0").rstrip(".")
        return text.translate({ord("."): self.point, ord(","): self.thousands, ord("-"): "−"})

    def plain(self, value: float, digits: int = 3) -> str:
        """`digits` significant digits, without rounding away whole ones or adding zeros."""
        power = _power(value)
        return self.scaled(value, digits - 1 - _magnitude(value), power, trim=True)

    def exact(self, value: float) -> str:
        """A value from the table, as its author typed it."""
        digits = next(d for d in range(1, _FLOAT_DIGITS + 1) if float(f"{value:.{d}g}") == value)
        return self.plain(value, digits)

    def percent(self, share: float, decimals: int = 0) -> str:
        """Never 0% or 100% for a share that is neither."""
        while 0 < share < 1 and round(share * 100, decimals) in (0, 100):
            decimals += 1
        return self.fixed(share * 100, decimals) + "%"

    def apart(self, values: Iterable[float], digits: int = 3, *, trim: bool = False) -> "Precision":
        """One format for a set of numbers: the largest gets `digits` digits, more if two would look alike."""
        ordered = sorted(map(float, values)) or [0.0]
        largest = max(map(abs, ordered))
        distinct = [ordered[0], *(high for low, high in pairwise(ordered) if high - low > _NOISE * largest)]
        decimals = digits - 1 - _magnitude(largest)
        while len({round(value, decimals) for value in distinct}) < len(distinct):
            decimals += 1
        return Precision(self, decimals if _power(largest) else max(decimals, 0), _power(largest), trim)

    def ticks(self, values: Iterable[float], step: float) -> Format:
        power = _power(max(map(abs, values)))
        return lambda value: self.scaled(value, -_magnitude(step * 1.001), power, trim=power != 0)

    def between(self, threshold: float, below: float, above: float) -> str:
        """A short form of a threshold that still lies between the values on its two sides."""
        for digits in range(max(3, _magnitude(threshold) + 1 - _power(threshold)), _FLOAT_DIGITS + 1):
            shown = float(f"{threshold:.{digits}g}")
            if below <= shown < above and (below < shown or math.isclose(shown, threshold, rel_tol=1e-15)):
                return self.exact(shown)
        return self.exact(threshold)

    def scaled(self, value: float, decimals: int, power: int, trim: bool) -> str:
        # Past eight digits a power of ten saves no room.
        if not power or not value or (0 < power < 16 and decimals + power >= 8):
            return self.fixed(value, decimals if value or not power else 0, trim=trim)
        mantissa = self.fixed(value / 10.0**power, decimals + power, trim=trim)
        return mantissa if mantissa == "0" else f"{mantissa}×10{str(power).translate(_RAISED)}"


@dataclass(frozen=True)
class Precision:
    """Writes numbers to the same place, and keeps printed arithmetic honest."""

    numbers: Numbers
    decimals: int
    power: int = 0
    trim: bool = False
    sign: str = ""  # such as %

    def __call__(self, value: float) -> str:
        return self.numbers.scaled(float(value), self.decimals, self.power, self.trim) + self.sign

    def printed(self, value: float) -> float:
        """The number that a reader sees."""
        return round(float(value), self.decimals)

    def parts(self, values: Iterable[float], total: float | None = None) -> list[float]:
        """Each value rounded up or down, so that they add up to their printed total."""
        scale = 10.0**self.decimals
        exact = [float(value) * scale for value in values]
        units = [math.floor(value + 1e-9) for value in exact]
        short = round(self.printed(sum(exact) / scale if total is None else total) * scale) - sum(units)
        for at in sorted(range(len(units)), key=lambda at: units[at] - exact[at])[: max(short, 0)]:
            units[at] += 1
        return [unit / scale for unit in units]

    def equals(self, from_printed: float, true: float) -> str:
        """'=' if working from the printed numbers gives the printed result, or else '≈'."""
        return "=" if self(from_printed) == self(true) else "≈"
