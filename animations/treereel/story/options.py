"""Options, declared once as annotated types. The command, the project file and Python all read them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from treereel.errors import InputError
from treereel.story import parsers

MOST_TREES = 1000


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


def one_of(*allowed: str, help: str) -> Option:
    return Option(parsers.choice(*allowed), "|".join(allowed), help)


# Data
DatasetName = Annotated[
    str | None, Option(parsers.text, "NAME", "A built-in data set; `render list` names them.")
]
Data = Annotated[Any, Option(parsers.table, "FILE", "Your own table: CSV, TSV, xlsx or ARFF.")]
Target = Annotated[Any, Option(parsers.as_given, "COLUMN", "The column to predict.")]
Features = Annotated[
    tuple[str, ...], Option(parsers.texts, "COLUMN", "A column to ask about, in axis order.", repeatable=True)
]
Task = Annotated[str | None, one_of("classification", "regression", help="Guessed from the target.")]
Encoding = Annotated[
    str | None, Option(parsers.text, "NAME", "The file's encoding if not UTF-8, such as cp1251.")
]
Decimal = Annotated[
    str | None, Option(parsers.choice(".", ","), ".|,", "The decimal mark, where it is ambiguous.")
]
Sheet = Annotated[str | None, Option(parsers.text, "NAME", "The workbook's sheet.")]
NoHeader = Annotated[
    bool, Option(parsers.switch, "", "The first row is data. Columns are named 1, 2 and so on.")
]
Category = Annotated[
    tuple[str, ...],
    Option(
        parsers.texts, "COLUMN", "Read a column as categories, even if it holds numbers.", repeatable=True
    ),
]
Orders = Annotated[
    tuple[str, ...],
    Option(
        parsers.orders,
        "COLUMN=A,B,C",
        "A column's categories from lowest to highest, to be cut like numbers.",
        repeatable=True,
    ),
]
DropBlanks = Annotated[bool, Option(parsers.switch, "", "Drop the rows that have a blank feature.")]
Weight = Annotated[
    Any, Option(parsers.as_given, "COLUMN", "How much each row counts, in the tree and its scores.")
]
Stratify = Annotated[
    bool, Option(parsers.switch, "", "Give the training and test rows the same mix of classes.")
]
TestData = Annotated[Any, Option(parsers.table, "FILE", "Your own test rows, in place of a split.")]
TestTarget = Annotated[Any, Option(parsers.as_given, "VALUES", "The target of test_data.", python_only=True)]
TestSize = Annotated[
    float, Option(parsers.number(0, 0.95), "SHARE", "The share of rows kept back for testing.")
]
Seed = Annotated[int, Option(parsers.seed, "N", "Seeds the test split and all sampling.")]
Model = Annotated[
    Any,
    Option(parsers.as_given, "MODEL", "A fitted scikit-learn model, Pipeline or search.", python_only=True),
]
Member = Annotated[
    int | None,
    Option(
        parsers.whole(1, 100 * MOST_TREES), "N", "Draw this tree, from 1, of a forest or a fitted ensemble."
    ),
]

# Tree
Criterion = Annotated[
    str | None,
    Option(parsers.criterion, "gini|entropy|squared_error", "The impurity measure; log_loss is entropy."),
]
MaxDepth = Annotated[int | None, Option(parsers.depth_limit, "N|none", "The most questions on any path.")]
MinSamplesSplit = Annotated[
    float, Option(parsers.rows_or_share(2), "N|SHARE", "The fewest rows that a node needs to split.")
]
MinSamplesLeaf = Annotated[float, Option(parsers.rows_or_share(1), "N|SHARE", "The fewest rows in a leaf.")]
MaxLeafNodes = Annotated[
    int | None, Option(parsers.unless_none(parsers.whole(2, parsers.MANY)), "N|none", "The most leaves.")
]
CcpAlpha = Annotated[
    float, Option(parsers.number(0), "ALPHA", "The price of a leaf in cost-complexity pruning.")
]
Categories = Annotated[
    str, one_of("one", "subsets", "each", help="Ask about one value, a subset of values, or branch on each.")
]
ClassWeight = Annotated[
    str | None, one_of("balanced", help="Make every class weigh the same while the tree grows.")
]

# Story
Query = Annotated[
    tuple[str, ...],
    Option(parsers.pairs, "COLUMN=VALUE", "A value of the new row to predict.", repeatable=True),
]
Depths = Annotated[
    tuple[int | None, ...], Option(parsers.depth_list, "LIST", "Depths to show: 0-8, or 1,3,none.")
]
Ask = Annotated[str | None, one_of("at-most", "more-than", help="Word questions with ≤, or with > and ≥.")]

# Words and steps
Say = Annotated[
    tuple[str, ...],
    Option(
        parsers.pairs,
        "ID=TEXT",
        "Rewrites a sentence; --list-steps shows ids and placeholders.",
        repeatable=True,
    ),
]
Hold = Annotated[
    tuple[str, ...], Option(parsers.pairs, "ID=SECONDS", "Adds time to a step.", repeatable=True)
]
Skip = Annotated[tuple[str, ...], Option(parsers.texts, "ID", "Drops a step.", repeatable=True)]
Rows = Annotated[
    str | None, Option(parsers.text, "ONE|MANY", 'What rows are called: "passenger|passengers".')
]
WordsFile = Annotated[
    Path | None, Option(parsers.file, "FILE", "Your own terms and sentences; `render words` writes a start.")
]

# Voice
Narrate = Annotated[
    bool | None, Option(parsers.switch, "", "Speak each step, offline, in videos, pages and slides.")
]
Voice = Annotated[
    str | Path | None,
    Option(
        parsers.voice,
        "NAME|FILE|FOLDER",
        "Narrate with this voice, Piper .onnx file or folder of recordings.",
    ),
]

# Look
Lang = Annotated[
    str,
    Option(
        parsers.language,
        "|".join(parsers.LANGUAGE_CODES),
        "The language of all words; with --words, any code.",
    ),
]
ThemeName = Annotated[str, Option(parsers.theme, "light|dark|FILE", "The colours: built in, or a TOML file.")]
Size = Annotated[tuple[int, int] | None, Option(parsers.frame_size, "WxH", "The frame in pixels.")]
TextScale = Annotated[
    float, Option(parsers.number(0.5, 2), "FACTOR", "The size of the text: 1.3 suits a large hall.")
]
Fps = Annotated[int, Option(parsers.whole(1, 120), "N", "Frames a second.")]
Speed = Annotated[
    float, Option(parsers.number(0.1, 20), "FACTOR", "The pace: 2 makes the video half as long.")
]
Title = Annotated[str | None, Option(parsers.text, "TEXT", "Replaces the title.")]
Labels = Annotated[
    tuple[str, ...],
    Option(parsers.pairs, "NAME=TEXT", "What to call a column, a class or a COLUMN:VALUE.", repeatable=True),
]
Scales = Annotated[
    tuple[str, ...],
    Option(parsers.pairs, "COLUMN=log|linear", "The scale of a column's axis or colours.", repeatable=True),
]
NoCaptions = Annotated[bool, Option(parsers.switch, "", "Leave the captions out of the picture.")]
FontFile = Annotated[Path | None, Option(parsers.file, "FILE", "A font to use before the shipped ones.")]
