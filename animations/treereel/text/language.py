"""Languages and their message catalogues."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from treereel.text.numbers import Numbers

MESSAGES = Path(__file__).parent.parent / "resources" / "messages"


def _slavic_plural(count: int) -> int:
    if count % 100 // 10 == 1:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(count % 10, 2)


def _one_or_many(count: int) -> int:
    return int(count != 1)


def _no_plural(count: int) -> int:
    return 0


@cache
def read_messages(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Language(Formatter):
    """Fills messages in. `{n}` writes a number this language's way; `{n:row|rows}` picks a plural form."""

    code: str
    numbers: Numbers
    plural: Callable[[int], int]
    reading_speed: float  # characters a second

    def catalogue(self, name: str) -> dict[str, Any]:
        return read_messages(MESSAGES / self.code / f"{name}.toml")

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[self.plural(int(value))]
        if isinstance(value, str):
            return value
        return self.numbers.plain(value) if isinstance(value, float) else self.numbers.fixed(value, 0)


LANGUAGES = {
    "en": Language("en", Numbers(), _one_or_many, 19),
    "ja": Language("ja", Numbers(), _no_plural, 10),
    "uk": Language("uk", Numbers(",", "\u00a0"), _slavic_plural, 19),
}
