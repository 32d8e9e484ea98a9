"""What calamine does not tell of a sheet: its extent, hidden cells, uncalculated formulas and formats.

The XML is searched as bytes, since parsing it a second time would take longer than reading the table.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

_TAG = rb"<(?:\w+:)?"
_HIDDEN = rb"""\shidden=["'](?:1|true)"""
_CELL = re.compile(_TAG + rb'c\s[^>]*?\br="([A-Z]+)(\d+)"([^>]*)(?<!/)>')
_FORMULA = re.compile(
    _TAG
    + rb'c\s[^>]*?\br="([A-Z]+)(\d+)"([^>]*)>\s*'
    + _TAG
    + rb"f\b(?:[^>]*/>|[^<]*<[^>]*>)\s*(?:"
    + _TAG
    + rb"v>([^<]*))?"
)
_BUILT_IN_DURATIONS = {"45": "mm:ss", "46": "[h]:mm:ss", "47": "mmss.0"}


@dataclass
class SheetFacts:
    """Rows are counted from 1, as a spreadsheet shows them, and columns from 0."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncalculated: dict[int, list[int]] = field(default_factory=dict)  # the rows, by column
    durations: set[int] = field(default_factory=set)  # columns formatted as minutes and seconds
    padded: dict[int, int] = field(default_factory=dict)  # columns formatted as 00000, and their widths


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _column(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1])) - 1


class SheetParts:
    """The sheets of a workbook's archive, by name."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        parts = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
        self._parts = {
            sheet.get("name"): posixpath.normpath(parts[value]).lstrip("/")
            for sheet in book.iterfind(".//{*}sheet")
            for key, value in sheet.items()
            if key.endswith("}id")
        }
        # A spreadsheet program removes this request when it saves; a library that cannot calculate sets it.
        self._awaits_calculation = any(
            settings.get("fullCalcOnLoad") in ("1", "true") for settings in book.iterfind("{*}calcPr")
        )

    def far_corner(self, sheet: str, most_cells: int) -> str | None:
        """The corner of the cells that hold something, if they span more than `most_cells`."""
        with self._archive.open(self._parts[sheet]) as part:
            stated = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', part.read(4096))
        if stated is None or (_column(stated[1]) + 1) * int(stated[2]) <= most_cells:
            return None
        right = bottom = 0  # the stated range also covers cells that are only formatted
        for xml in self._pieces(sheet):
            for cell in _CELL.finditer(xml):
                if xml[cell.end() : cell.end() + 2] != b"</":
                    right, bottom = max(right, _column(cell[1])), max(bottom, int(cell[2]))
            if (right + 1) * bottom > most_cells:
                return f"{column_letters(right)}{bottom}"
        return None

    def facts(self, sheet: str) -> SheetFacts:
        facts = SheetFacts()
        zeros: dict[int, list[int]] = {}
        calculated: set[int] = set()
        formats = self._telling_formats()
        for xml in self._pieces(sheet):
            if b"hidden=" in xml:
                _note_hidden(xml, facts)
            if formats:
                styled = re.findall(rb'r="([A-Z]+)\d+"[^>]*? s="(' + b"|".join(formats) + rb')"', xml)
                for letters, style in set(styled):
                    if _is_duration(formats[style]):
                        facts.durations.add(_column(letters))
                    else:
                        facts.padded[_column(letters)] = len(formats[style])
            has_formulas = b"f" in xml and (b"<f" in xml or b":f" in xml)  # one byte is found far quicker
            for letters, row, kind, value in _FORMULA.findall(xml) if has_formulas else ():
                if not value and b'"str"' not in kind:
                    facts.uncalculated.setdefault(_column(letters), []).append(int(row))
                elif value in (b"0", b"0.0", b""):
                    zeros.setdefault(_column(letters), []).append(int(row))
                else:
                    calculated.add(_column(letters))
        for column in zeros.keys() - calculated if self._awaits_calculation else ():
            facts.uncalculated.setdefault(column, []).extend(zeros[column])
        return facts

    def _pieces(self, sheet: str) -> Iterator[bytes]:
        """The sheet's XML, cut between rows."""
        with self._archive.open(self._parts[sheet]) as part:
            rest = b""
            while piece := part.read(2**18):
                whole, end, rest = (rest + piece).rpartition(b"row>")
                yield whole + end
            yield rest

    def _telling_formats(self) -> dict[bytes, str]:
        """The number formats that make a cell a duration or a code, by the style that cells refer to."""
        if "xl/styles.xml" not in self._archive.namelist():
            return {}
        styles = ElementTree.fromstring(self._archive.read("xl/styles.xml"))
        codes = _BUILT_IN_DURATIONS | {
            each.get("numFmtId", ""): each.get("formatCode", "")
            for each in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        used = (codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
        return {
            b"%d" % at: code
            for at, code in enumerate(used)
            if _is_duration(code) or re.fullmatch("00+", code)
        }


def _is_duration(code: str) -> bool:
    """Whether a number format shows elapsed time, or seconds without an hour of the day."""
    if re.search(r"\[(?:h+|m+|s+)\]", code, re.IGNORECASE):
        return True
    letters = set(re.sub(r'"[^"]*"|\[[^\]]*\]|\\.', "", code).lower())
    return "s" in letters and letters.isdisjoint("hdy")


def _note_hidden(xml: bytes, facts: SheetFacts) -> None:
    for name, attributes in re.findall(_TAG + rb"(row|col)(\s[^>]*)>", xml):
        if re.search(_HIDDEN, attributes):
            numbers = {
                key: int(value) for key, value in re.findall(rb'\s(r|min|max)="(\d{1,7})"', attributes)
            }
            if name == b"row":
                facts.hidden_rows.add(numbers.get(b"r", 0))
            else:
                facts.hidden_columns.update(range(numbers.get(b"min", 1) - 1, numbers.get(b"max", 0)))
