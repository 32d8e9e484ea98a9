"""Making an author's entries agree, where only the visuals' own defaults would set them apart."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from treereel.lesson.outline import LOOK, TEST_SIZE, Entry, Outline
from treereel.story.table_visual import TableVisual
from treereel.visuals import visual_named

SHARED = ("criterion", "test_size", "test_data", "stratify", "seed")


def agreeing(outline: Outline, given: Mapping[str, Any]) -> Outline:
    """The lesson's `given` options hold for all. Beyond that, entries that name one table share a criterion
    and a split, unless they set their own.
    """
    outline = [_under(item, given) if isinstance(item, Entry) else item for item in outline]
    tables: dict[str, list[Entry]] = defaultdict(list)
    for entry in (item for item in outline if isinstance(item, Entry)):
        if table := entry.options.get("data") or entry.options.get("dataset"):
            tables[repr((table, entry.options.get("sheet"), entry.options.get("target")))].append(entry)
    settled = {entry.name: _with(entry, _common(group)) for group in tables.values() for entry in group}
    return [settled.get(item.name, item) if isinstance(item, Entry) else item for item in outline]


def _under(entry: Entry, given: Mapping[str, Any]) -> Entry:
    """The look is laid over it later."""
    offered, tables = visual_named(entry.visual).options(), {"data", "dataset"}
    own = {key: one for key, one in entry.options.items() if not (key in tables and tables & given.keys())}
    return entry._replace(
        options=own | {key: given[key] for key in given if key in offered and key not in LOOK}
    )


def _common(group: list[Entry]) -> dict[str, Any]:
    """The first that any entry sets; or else, where their defaults differ, those of `render lesson`."""
    kinds = [visual_named(entry.visual) for entry in group]
    common: dict[str, Any] = {}
    if len({kind.options()["test_size"].default for kind in kinds if "test_size" in kind.options()}) > 1:
        common["test_size"] = TEST_SIZE
    if len({getattr(kind, "class_criterion", None) for kind in kinds}) > 1 and _has_classes(group[0]):
        common["criterion"] = "gini"
    for entry in reversed(group):
        common |= {key: entry.options[key] for key in SHARED if key in entry.options}
    if "test_data" in common:
        common.pop("test_size", None)
    return common


def _has_classes(entry: Entry) -> bool:
    kind = visual_named(entry.visual)
    assert issubclass(kind, TableVisual)
    return kind(**entry.options).load().classes is not None


def _with(entry: Entry, common: dict[str, Any]) -> Entry:
    offered = visual_named(entry.visual).options()
    if common.get("test_size") == 0 and "test_size" in offered and offered["test_size"].default:
        common = {key: one for key, one in common.items() if key != "test_size"}  # it may need test rows
    return entry._replace(
        options={key: common[key] for key in common if key in offered} | dict(entry.options)
    )
