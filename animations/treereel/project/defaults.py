"""Which of a project's defaults reach an entry."""

from collections.abc import Collection

from treereel.errors import InputError, suggest
from treereel.output.formats import FORMATS
from treereel.project.file import Settings
from treereel.story.methods import idle_options

FILE_READING = {"encoding", "decimal", "sheet", "no_header", "category", "drop_blanks", "weight", "test_data"}
NAMING_A_TABLE = {"data", "dataset", "target"}
ABOUT_A_TABLE = (
    NAMING_A_TABLE
    | FILE_READING
    | {"feature", "task", "order", "stratify", "class_weight", "label", "rows", "query", "split"}
)


def reaching(defaults: Settings, own: Settings, offered: Collection[str]) -> tuple[str, ...]:
    unsuited = _unsuited(defaults, own, offered)
    if "method" in offered:  # such a visual draws one tree unless told otherwise
        unsuited = unsuited | set(idle_options(str({**defaults, **own}.get("method", "tree")).lower()))
    return tuple(sorted(key for key in defaults if key in offered and key not in unsuited))


def inherited(defaults: Settings, keys: Collection[str], kind: str) -> Settings:
    suited = {key: value for key, value in defaults.items() if key in keys}
    possible = [name for name in read_formats(suited.get("formats", [])) if name in FORMATS[kind]]
    return suited | {"formats": possible or FORMATS[kind][0]}


def read_formats(value: object) -> list[str]:
    known = dict.fromkeys(name for names in FORMATS.values() for name in names)
    formats = [
        str(item).lower().removeprefix(".") for item in (value if isinstance(value, list) else [value])
    ]
    for name in formats:
        if name not in known:
            raise InputError(f"formats holds the unknown format {name!r}. {suggest(name, known, listed=12)}")
    return formats


def _unsuited(defaults: Settings, own: Settings, offered: Collection[str]) -> set[str]:
    """What the defaults say of one table must not be applied to an unrelated one."""
    named = {key: defaults[key] for key in ("data", "dataset") if key in defaults and key in offered}
    used = {key: own[key] for key in ("data", "dataset") if key in own} or named
    own_files = "data" in used and "dataset" not in named  # an author's files tend to be alike
    if own_files or (named and used == named):
        return {"test_data"} if named and used != named else set()  # test rows belong to one table
    return ABOUT_A_TABLE if NAMING_A_TABLE & defaults.keys() else FILE_READING
