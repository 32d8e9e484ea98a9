"""What a build or a check tells its caller."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Failure(NamedTuple):
    entry: str  # with its suffixes, where only one language or theme failed
    message: str
    bad_input: bool = True  # otherwise a crash


class Stale(NamedTuple):
    path: Path
    why: str


class Verdict(NamedTuple):
    stale: list[Stale]
    fresh: list[Path]
    failures: list[Failure]


@dataclass
class Summary:
    written: list[Path] = field(default_factory=list)
    fresh: list[Path] = field(default_factory=list)
    removed: list[Path] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


class Listener:
    """Hears of a build as it goes. Override what you want to show."""

    def progress(self, share: float) -> None:
        pass

    def wrote(self, path: Path) -> None:
        pass

    def notice(self, subject: str, text: str) -> None:
        pass

    def failed(self, failure: Failure) -> None:
        pass
