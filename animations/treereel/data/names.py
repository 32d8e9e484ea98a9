"""Finding a column, class or sheet by a name that was typed from memory."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from treereel.errors import InputError, suggest

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


def tidy(text: str) -> str:
    """The text as it reads: composed, on one line, without stray or invisible spaces."""
    if "\x1b" in text:  # colours, in text copied from a terminal
        text = re.sub(r"\x1b\[[\d;]*m", "", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def fold(text: str) -> str:
    """The same for every letter case and Unicode form of a text."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()


def name_key(name: str) -> str:
    return re.sub(r"[\s_]", "", fold(name)).strip("'")


def quoted(text: object) -> str:
    """A cell or a name, short enough for a one-line message."""
    line = tidy(str(text))
    return f"'{line if len(line) <= 64 else line[:61] + '...'}'"


def listed(items: Sequence[str], limit: int = 12) -> str:
    return ", ".join(items[:limit]) + (f" and {len(items) - limit:,} more" if len(items) > limit else "")


def list_rows(numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    return f"row{'s' if len(ordered) > 1 else ''} {listed([str(number) for number in ordered], 5)}"


def match_name(wanted: str, names: Iterable[str], what: str) -> int:
    """The position of the name that `wanted` means. `what` is the kind of thing, such as "column"."""
    known = list(names)
    key = name_key(wanted)
    found = [i for i, name in enumerate(known) if name == wanted]
    found = found or [i for i, name in enumerate(known) if name_key(name) == key]
    if not found:
        raise InputError(f"There is no {what} {quoted(wanted)}. {suggest(wanted, filter(None, known))}")
    if len(found) == 1:
        return found[0]
    spellings = dict.fromkeys(known[i] for i in found)
    if len(spellings) == 1:
        raise InputError(f"More than one {what} is called {quoted(known[found[0]])}. Rename all but one.")
    raise InputError(
        f"The {what} {quoted(wanted)} could be {' or '.join(map(quoted, spellings))}. Type it exactly."
    )


def choose_columns(names: Sequence[str], target: str, features: Sequence[str]) -> tuple[int, list[int]]:
    """The positions of the target and of the features that were named."""
    target_at = match_name(target, names, "column")
    features_at = [match_name(feature, names, "column") for feature in features]
    for at in features_at:
        if at == target_at:
            raise InputError(f"{quoted(names[at])} is the target, so it cannot be a --feature too.")
        if features_at.count(at) > 1:
            raise InputError(f"--feature {quoted(names[at])} is given twice. Name each feature once.")
    return target_at, features_at


def unused_names(names: Iterable[str], used: Iterable[str]) -> tuple[str, ...]:
    skipped = {"", *used}
    return tuple(name for name in dict.fromkeys(names) if name not in skipped)


def as_names(features: Iterable[object] | None) -> list[str]:
    """Feature names from a list or an array of them, a single one, or None."""
    if features is None:
        return []
    return [str(features)] if isinstance(features, str | int) else [str(name) for name in features]
