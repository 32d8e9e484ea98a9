"""What entropy-urn's story hands to its drawing."""

from dataclasses import dataclass

from treereel.text.numbers import Precision


@dataclass(frozen=True)
class Mixes:
    criterion: str
    names: list[str]
    mixes: list[tuple[int, ...]]  # the author's, then those that it changes to
    write: Precision
