"""Each takes an option's value as typed on a command line or as written in TOML or Python.

It raises ValueError with a phrase that says what is allowed.
"""

import csv
import io
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from treereel.data import parse_number
from treereel.text.language import LANGUAGES
from treereel.voice.files import is_voice_name

LANGUAGE_CODES = tuple(LANGUAGES)
DEEPEST = 100_000
MOST_DEPTHS = 64
MANY = 10**9
SHORTEST_SIDE, LONGEST_SIDE, WIDEST_ASPECT = 180, 4096, 2.5


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float | os.PathLike):
        raise ValueError("give one piece of text")
    written = str(value)
    if re.search("[\ud800-\udfff]", written):  # how Python keeps bytes that are not text
        raise ValueError("give text in UTF-8")
    return written


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("give true or false")
    return value


def whole(least: int, most: int) -> Callable[[object], int]:
    def parse(value: object) -> int:
        if not re.fullmatch(r"\s*\d{1,12}\s*", str(value)) or not least <= int(str(value)) <= most:
            raise ValueError(f"give a whole number from {least} to {most}")
        return int(str(value))

    return parse


def number(least: float, most: float = math.inf) -> Callable[[object], float]:
    def parse(value: object) -> float:
        parsed = parse_number(str(value), units=False)
        if parsed is None and "," in str(value):
            raise ValueError("write the number with a decimal point and no commas")
        if parsed is None or not least <= parsed <= most:
            raise ValueError(f"give a number from {least:g} " + (f"to {most:g}" if most < math.inf else "up"))
        return parsed

    return parse


def rows_or_share(least: int) -> Callable[[object], float]:
    """As in scikit-learn: a whole number counts rows, and a fraction is a share of the training rows."""

    def parse(value: object) -> float:
        with suppress(ValueError):
            return whole(least, MANY)(value)
        with suppress(ValueError):
            if 0 < (share := number(0, 1)(value)) < 1:
                return share
        raise ValueError(f"give a whole number from {least} to {MANY}, or a share between 0 and 1")

    return parse


def choice(*allowed: str) -> Callable[[object], str]:
    def parse(value: object) -> str:
        if str(value).lower() not in allowed:
            raise ValueError("choose from " + ", ".join(allowed))
        return str(value).lower()

    return parse


def unless_none(parse: Callable[[object], int]) -> Callable[[object], int | None]:
    def parse_limit(value: object) -> int | None:
        try:
            return None if str(value).strip().lower() == "none" else parse(value)
        except ValueError as error:
            raise ValueError(f"{error}, or none") from error

    return parse_limit


def _several(value: object) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def texts(value: object) -> tuple[str, ...]:
    return tuple(map(text, _several(value)))


def pairs(value: object) -> tuple[str, ...]:
    """NAME=VALUE strings. They are split later, against the table's names, which may hold '=' themselves."""
    if isinstance(value, Mapping):
        return tuple(f"{name}={'' if given is None else given}" for name, given in value.items())
    if any("=" not in pair for pair in texts(value)):
        raise ValueError("write it as NAME=VALUE")
    return texts(value)


depth_limit = unless_none(whole(0, DEEPEST))
seed = whole(0, 2**32 - 1)


def depth_list(value: object) -> tuple[int | None, ...]:
    """In increasing order, with None (unlimited) last."""
    depths: set[int | None] = set()
    try:
        for item in re.split(r"\s*,\s*", ",".join(map(str, _several(value)))):
            first, dash, last = item.replace("–", "-").partition("-")
            low, high = (whole(0, DEEPEST)(end) for end in (first, last)) if dash else (0, 0)
            if low > high:
                raise ValueError
            depths.update(range(low, high + 1) if dash else [depth_limit(item)])
    except ValueError:
        raise ValueError("write a range such as 0-8, or a list such as 1,3,none") from None
    if len(depths) > MOST_DEPTHS:
        raise ValueError(f"give at most {MOST_DEPTHS} depths")
    return tuple(sorted(depths, key=lambda depth: math.inf if depth is None else depth))


def frame_size(value: object) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX×х]\s*(\d{1,9})\s*", "x".join(map(str, _several(value))))
    if not match:
        raise ValueError("write it as WIDTHxHEIGHT, such as 1280x720")
    width, height = int(match[1]), int(match[2])
    if min(width, height) < SHORTEST_SIDE or max(width, height) > LONGEST_SIDE:
        raise ValueError(f"give sides from {SHORTEST_SIDE} to {LONGEST_SIDE} pixels")
    if max(width, height) > WIDEST_ASPECT * min(width, height):
        raise ValueError(f"make the long side at most {WIDEST_ASPECT} times the short one")
    return width, height


def voice(value: object) -> str | Path:
    if not text(value):
        raise ValueError("give a name, a file or a folder")
    return str(value) if is_voice_name(value) else file(value)


def theme(value: object) -> str:
    return text(value).lower() if text(value).lower() in ("light", "dark") else text(value)


def language(value: object) -> str:
    return text(value).lower() if text(value).lower() in LANGUAGE_CODES else text(value)


def table(value: object) -> object:
    return Path(value) if isinstance(value, str | os.PathLike) else value


def file(value: object) -> Path:
    return Path(text(value))


def orders(value: object) -> tuple[str, ...]:
    """In Python or TOML, each column may have its values as a list."""

    def written(values: object) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(_several(values))
        return values if isinstance(values, str) else line.getvalue()

    return pairs(
        {name: written(given) for name, given in value.items()} if isinstance(value, Mapping) else value
    )


def criterion(value: object) -> str:
    return choice("gini", "entropy", "squared_error")(
        "entropy" if str(value).lower() == "log_loss" else value
    )


def as_given(value: object) -> object:
    return value
