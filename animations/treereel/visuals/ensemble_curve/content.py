"""What ensemble-curve's story hands to its drawing."""

from dataclasses import dataclass

from treereel.text.numbers import Format

OUT_OF_BAG = "out_of_bag"


@dataclass(frozen=True)
class Race:
    curves: dict[str, list[float]]  # by method, the error after 1, 2, 3 ... trees; NaN where there is none
    single: float  # one tree's error
    noise: float  # its standard error
    write: Format
