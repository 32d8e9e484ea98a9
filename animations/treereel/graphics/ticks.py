"""Round values to mark along an axis."""

import math


def round_ticks(low: float, high: float, most: int, whole: bool = False) -> tuple[list[float], float]:
    """At most `most` multiples of 1, 2 or 5 times a power of ten, and the step between them."""
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    for factor in (1, 2, 5, 10, 20):
        step = max(factor * power, float(whole))
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        if last - first < most:
            break
    return [index * step for index in range(first, last + 1)], step


def log_ticks(low: float, high: float, most: int, whole: bool = False) -> list[float]:
    """At most `most` of 1, 2, 5, 10 ..., or of 1, 3, 10 ..., or of the powers of ten."""
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for factors in ((1, 2, 5), (1, 3), (1,)):
        values = [float(f"{factor}e{power}") for power in powers for factor in factors]
        values = [value for value in values if max(low, whole) <= value <= high]
        if len(values) <= most:
            return values
    return values[:: math.ceil(len(values) / most)]
