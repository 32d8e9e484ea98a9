"""Speech engines. Each is a small value that a worker can be sent; its model loads once in each process."""

from pathlib import Path
from typing import Protocol

from treereel.voice.speech import Sound


class Engine(Protocol):
    @property
    def credit(self) -> str: ...

    @property
    def files(self) -> tuple[Path, ...]:
        """The author's own, which no output may replace."""

    def fingerprint(self) -> str:
        """Changes whenever the same words would sound different."""

    def load(self) -> None:
        """Do once what threads would otherwise each begin."""

    def speak(self, sentence: str, pace: float) -> Sound: ...
