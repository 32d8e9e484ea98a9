"""The one error that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the file, column, row or option, and says what to do next."""


def suggest(wrong: str, known: Iterable[str], *, listed: int = 8) -> str:
    """A sentence that offers the nearest known name, or the first few of them."""
    by_folded = {name.casefold(): name for name in known}
    if near := get_close_matches(wrong.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[near[0]]}'?"
    names = list(by_folded.values())
    return f"Choose from: {', '.join(names[:listed])}{', ...' if len(names) > listed else '.'}"
