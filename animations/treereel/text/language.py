"""Languages: a code, whose plural and number rules come from CLDR, and the messages filed under it."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any

from treereel.errors import InputError
from treereel.text.direction import has_right_to_left, isolated
from treereel.text.numbers import Numbers

if TYPE_CHECKING:
    from babel import Locale

MESSAGES = Path(__file__).parent.parent / "resources" / "messages"
PLURAL_ORDER = ("zero", "one", "two", "few", "many", "other")
READING_SPEED, DENSE_READING_SPEEDS = 19, {"ja": 10, "ko": 12, "zh": 9}  # characters a second


@cache
def read_messages(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def _locale(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code.replace("-", "_"))
    except (UnknownLocaleError, ValueError) as error:
        raise InputError(f"'{code}' is not a language code. Give one such as de or pt-BR.") from error


@cache
def _numbers(code: str) -> Numbers:
    symbols = _locale(code).number_symbols["latn"]
    return Numbers(symbols["decimal"], symbols["group"])


@cache
def _plural_forms(code: str) -> tuple[str, ...]:
    # Some categories are only for fractions or round millions, and nobody should have to write those.
    used = set(map(_locale(code).plural_form, range(102)))
    return tuple(form for form in PLURAL_ORDER if form in used)


@dataclass(frozen=True)
class Language(Formatter):
    """Fills messages in. `{n}` writes a number this language's way; `{n:row|rows}` picks a plural form."""

    code: str

    @property
    def numbers(self) -> Numbers:
        return _numbers(self.code)

    @property
    def plural_forms(self) -> tuple[str, ...]:
        """The CLDR categories that a message lists forms for, in their order."""
        return _plural_forms(self.code)

    @property
    def reading_speed(self) -> float:
        return DENSE_READING_SPEEDS.get(_locale(self.code).language, READING_SPEED)

    def plural(self, count: int) -> int:
        form, forms = _locale(self.code).plural_form(count), self.plural_forms
        return forms.index(form) if form in forms else len(forms) - 1

    def catalogue(self, name: str) -> dict[str, Any]:
        """In English, for a language that is not shipped."""
        return read_messages(MESSAGES / (self.code if self.code in LANGUAGES else "en") / f"{name}.toml")

    def vformat(self, format_string: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str:
        """A right-to-left name inside a sentence keeps to itself, and leaves the sentence in its order."""
        apart = {k: isolated(v) for k, v in kwargs.items() if isinstance(v, str) and has_right_to_left(v)}
        is_sentence = apart and any(c.isalpha() for text, *_ in self.parse(format_string) for c in text)
        return super().vformat(format_string, args, {**kwargs, **apart} if is_sentence else kwargs)

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            forms = format_spec.split("|")
            return forms[min(self.plural(int(value)), len(forms) - 1)]
        if isinstance(value, str):
            return value
        return self.numbers.plain(value) if isinstance(value, float) else self.numbers.fixed(value, 0)


LANGUAGES = {file.parent.name: Language(file.parent.name) for file in sorted(MESSAGES.glob("*/common.toml"))}
