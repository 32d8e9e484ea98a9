"""Options, declared once as annotated types. The command, the project file and the Python API all read them.

A parser takes a value as typed on a command line or as written in TOML or Python, and raises ValueError
with a phrase that says what is allowed.
"""

import csv
import io
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from treereel.data import parse_number
from treereel.errors import InputError
from treereel.text.language import LANGUAGES
from treereel.voice.files import is_voice_name

LANGUAGE_CODES = tuple(LANGUAGES)
DEEPEST = 100_000
MOST_DEPTHS = 64
MOST_TREES = 1000
SHORTEST_SIDE, LONGEST_SIDE, WIDEST_ASPECT = 180, 4096, 2.5


@dataclass(frozen=True)
class Option:
    parse: Callable[[Any], Any]
    metavar: str  # empty for a flag
    help: str
    repeatable: bool = False
    python_only: bool = False

    def read(self, name: str, value: object) -> Any:
        try:
            return self.parse(value)
        except InputError:
            raise
        except (ValueError, TypeError) as error:
            shown = " ".join(map(str, value)) if isinstance(value, list | tuple) else value
            raise InputError(f"{flag(name)} '{shown}': {error}.") from error


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_typed(value: object) -> str:
    """A value as it would be written on the command line."""
    if not isinstance(value, tuple):
        return f"{value:g}" if isinstance(value, float) else "none" if value is None else str(value)
    if len(value) > 3 and value == tuple(range(value[0], value[0] + len(value))):
        return f"{value[0]}-{value[-1]}"
    return ",".join(map(as_typed, value))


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
            return whole(least, _MANY)(value)
        with suppress(ValueError):
            if 0 < (share := number(0, 1)(value)) < 1:
                return share
        raise ValueError(f"give a whole number from {least} to {_MANY}, or a share between 0 and 1")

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


def _voice(value: object) -> str | Path:
    if not text(value):
        raise ValueError("give a name, a file or a folder")
    return str(value) if is_voice_name(value) else _file(value)


def _theme(value: object) -> str:
    return text(value).lower() if text(value).lower() in ("light", "dark") else text(value)


def _language(value: object) -> str:
    return text(value).lower() if text(value).lower() in LANGUAGE_CODES else text(value)


def _table(value: object) -> object:
    return Path(value) if isinstance(value, str | os.PathLike) else value


def _file(value: object) -> Path:
    return Path(text(value))


def _orders(value: object) -> tuple[str, ...]:
    """In Python or TOML, each column may have its values as a list."""

    def written(values: object) -> str:
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(_several(values))
        return values if isinstance(values, str) else line.getvalue()

    return pairs(
        {name: written(given) for name, given in value.items()} if isinstance(value, Mapping) else value
    )


def _criterion(value: object) -> str:
    return choice("gini", "entropy", "squared_error")(
        "entropy" if str(value).lower() == "log_loss" else value
    )


def _as_given(value: object) -> object:
    return value


def one_of(*allowed: str, help: str) -> Option:
    return Option(choice(*allowed), "|".join(allowed), help)


_MANY = 10**9

# Data
DatasetName = Annotated[str | None, Option(text, "NAME", "A built-in data set; `render list` names them.")]
Data = Annotated[Any, Option(_table, "FILE", "Your own table: CSV, TSV, xlsx or ARFF.")]
Target = Annotated[Any, Option(_as_given, "COLUMN", "The column to predict.")]
Features = Annotated[
    tuple[str, ...], Option(texts, "COLUMN", "A column to ask about, in axis order.", repeatable=True)
]
Task = Annotated[str | None, one_of("classification", "regression", help="Guessed from the target.")]
Encoding = Annotated[str | None, Option(text, "NAME", "The file's encoding if not UTF-8, such as cp1251.")]
Decimal = Annotated[str | None, Option(choice(".", ","), ".|,", "The decimal mark, where it is ambiguous.")]
Sheet = Annotated[str | None, Option(text, "NAME", "The workbook's sheet.")]
NoHeader = Annotated[bool, Option(switch, "", "The first row is data. Columns are named 1, 2 and so on.")]
Category = Annotated[
    tuple[str, ...],
    Option(texts, "COLUMN", "Read a column as categories, even if it holds numbers.", repeatable=True),
]
Orders = Annotated[
    tuple[str, ...],
    Option(
        _orders,
        "COLUMN=A,B,C",
        "A column's categories from lowest to highest, to be cut like numbers.",
        repeatable=True,
    ),
]
DropBlanks = Annotated[bool, Option(switch, "", "Drop the rows that have a blank feature.")]
Weight = Annotated[Any, Option(_as_given, "COLUMN", "How much each row counts, in the tree and its scores.")]
Stratify = Annotated[bool, Option(switch, "", "Give the training and test rows the same mix of classes.")]
TestData = Annotated[Any, Option(_table, "FILE", "Your own test rows, in place of a split.")]
TestTarget = Annotated[Any, Option(_as_given, "VALUES", "The target of test_data.", python_only=True)]
TestSize = Annotated[float, Option(number(0, 0.95), "SHARE", "The share of rows kept back for testing.")]
Seed = Annotated[int, Option(seed, "N", "Seeds the test split and all sampling.")]
Model = Annotated[
    Any,
    Option(_as_given, "MODEL", "A fitted scikit-learn model, Pipeline or search.", python_only=True),
]
Member = Annotated[
    int | None,
    Option(whole(1, 100 * MOST_TREES), "N", "Draw this tree, from 1, of a forest or a fitted ensemble."),
]

# Tree
Criterion = Annotated[
    str | None, Option(_criterion, "gini|entropy|squared_error", "The impurity measure; log_loss is entropy.")
]
MaxDepth = Annotated[int | None, Option(depth_limit, "N|none", "The most questions on any path.")]
MinSamplesSplit = Annotated[
    float, Option(rows_or_share(2), "N|SHARE", "The fewest rows that a node needs to split.")
]
MinSamplesLeaf = Annotated[float, Option(rows_or_share(1), "N|SHARE", "The fewest rows in a leaf.")]
MaxLeafNodes = Annotated[int | None, Option(unless_none(whole(2, _MANY)), "N|none", "The most leaves.")]
CcpAlpha = Annotated[float, Option(number(0), "ALPHA", "The price of a leaf in cost-complexity pruning.")]
Categories = Annotated[
    str, one_of("one", "subsets", "each", help="Ask about one value, a subset of values, or branch on each.")
]
ClassWeight = Annotated[
    str | None, one_of("balanced", help="Make every class weigh the same while the tree grows.")
]

# Story
Query = Annotated[
    tuple[str, ...], Option(pairs, "COLUMN=VALUE", "A value of the new row to predict.", repeatable=True)
]
Depths = Annotated[tuple[int | None, ...], Option(depth_list, "LIST", "Depths to show: 0-8, or 1,3,none.")]
Ask = Annotated[str | None, one_of("at-most", "more-than", help="Word questions with ≤, or with > and ≥.")]

# Words and steps
Say = Annotated[
    tuple[str, ...],
    Option(
        pairs, "ID=TEXT", "Rewrites a sentence; --list-steps shows ids and placeholders.", repeatable=True
    ),
]
Hold = Annotated[tuple[str, ...], Option(pairs, "ID=SECONDS", "Adds time to a step.", repeatable=True)]
Skip = Annotated[tuple[str, ...], Option(texts, "ID", "Drops a step.", repeatable=True)]
Rows = Annotated[str | None, Option(text, "ONE|MANY", 'What rows are called: "passenger|passengers".')]
WordsFile = Annotated[
    Path | None, Option(_file, "FILE", "Your own terms and sentences; `render words` writes a start.")
]

# Voice
Narrate = Annotated[bool | None, Option(switch, "", "Speak each step, offline, in mp4 and webm files.")]
Voice = Annotated[
    str | Path | None,
    Option(_voice, "NAME|FILE|FOLDER", "Narrate with this voice, Piper .onnx file or folder of recordings."),
]

# Look
Lang = Annotated[
    str, Option(_language, "|".join(LANGUAGE_CODES), "The language of all words; with --words, any code.")
]
ThemeName = Annotated[str, Option(_theme, "light|dark|FILE", "The colours: built in, or a TOML file.")]
Size = Annotated[tuple[int, int] | None, Option(frame_size, "WxH", "The frame in pixels.")]
TextScale = Annotated[
    float, Option(number(0.5, 2), "FACTOR", "The size of the text: 1.3 suits a large hall.")
]
Fps = Annotated[int, Option(whole(1, 120), "N", "Frames a second.")]
Speed = Annotated[float, Option(number(0.1, 20), "FACTOR", "The pace: 2 makes the video half as long.")]
Title = Annotated[str | None, Option(text, "TEXT", "Replaces the title.")]
Labels = Annotated[
    tuple[str, ...],
    Option(pairs, "NAME=TEXT", "What to call a column, a class or a COLUMN:VALUE.", repeatable=True),
]
Scales = Annotated[
    tuple[str, ...],
    Option(pairs, "COLUMN=log|linear", "The scale of a column's axis or colours.", repeatable=True),
]
NoCaptions = Annotated[bool, Option(switch, "", "Leave the captions out of the picture.")]
FontFile = Annotated[Path | None, Option(_file, "FILE", "A font to use before the shipped ones.")]
