"""Sentences that remember their values, and the check that an author's wording only fills them in."""

from collections.abc import Iterable, Mapping
from string import Formatter
from typing import Any, Self

from treereel.errors import InputError
from treereel.text.language import Language


class Sentence(str):
    """A filled-in message. Its values are the placeholders on offer to whoever rewrites it."""

    values: Mapping[str, Any]
    keys: tuple[str, ...]  # of the messages that it was made from

    def __new__(cls, text: str, values: Mapping[str, Any] | None = None, keys: tuple[str, ...] = ()) -> Self:
        sentence = super().__new__(cls, text)
        sentence.values, sentence.keys = values or {}, keys
        return sentence

    @classmethod
    def of(cls, text: str) -> "Sentence":
        return text if isinstance(text, Sentence) else cls(text)

    @classmethod
    def joined(cls, separator: str, texts: Iterable[str]) -> "Sentence":
        """A name that a later part uses for another value becomes `n_2`, then `n_3`."""
        parts = [cls.of(text) for text in texts if text]
        values: dict[str, Any] = {}
        for name, value in (item for part in parts for item in part.values.items()):
            free, number = name, 1
            while values.setdefault(free, value) != value:
                number += 1
                free = f"{name}_{number}"
        return cls(separator.join(parts), values, tuple(key for part in parts for key in part.keys))


class Rewritten(Sentence):
    """A sentence from --say. It is never cut short to fit."""


class Authored(str):
    """A message in an author's own words. It is checked before it is filled in."""

    where: str

    def __new__(cls, text: str, where: str = "") -> Self:
        message = super().__new__(cls, text)
        message.where = where
        return message


def check_template(template: str, values: Mapping[str, Any], language: Language, where: str) -> None:
    """Allow `{name}` and `{name:one|many}` alone: str.format would also reach attributes and items."""
    try:
        fields = list(Formatter().parse(template))
    except ValueError:
        raise InputError(
            f"{where}: a brace has no partner. Write a placeholder as {{name}}, and a brace itself twice."
        ) from None
    for _, name, forms, conversion in fields:
        if name is None:
            continue
        written = "{" + f"{name}{'!' + conversion if conversion else ''}{':' + forms if forms else ''}" + "}"
        if name not in values or conversion:
            known = ", ".join("{" + known + "}" for known in values)
            offer = f"Choose from: {known}." if known else "This text has none."
            raise InputError(f"{where}: there is no placeholder {written}. {offer}")
        if not forms:
            continue
        if "|" not in forms or "{" in forms or isinstance(values[name], str):
            raise InputError(
                f"{where}: {written} cannot be filled in. Write {{{name}}} alone; only a count takes "
                "plural forms, as in {n:leaf|leaves}."
            )
        check_forms(forms, language, f"{where}: {written}")


def check_forms(forms: str, language: Language, where: str) -> None:
    counts = example_counts(language)
    if forms.count("|") + 1 != len(counts):
        needed = f"{len(counts)} forms, for {', '.join(map(str, counts))}" if counts[1:] else "one form"
        raise InputError(f"{where} needs {needed} in the language '{language.code}'.")


def example_counts(language: Language) -> list[int]:
    """The smallest count that takes each plural form, in the order of the forms."""
    smallest = {language.plural(count): count for count in (0, *range(200, 0, -1))}
    return [smallest[form] for form in sorted(smallest)]
