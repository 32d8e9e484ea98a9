"""Marks as tables for resources/player/scripts/painter.js. Whatever repeats is held once."""

import base64
import json
import zlib
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Any, Generic, TypeVar

import numpy as np

from treereel.graphics.marks import CAP_HEIGHT, Label, Mark, Shape
from treereel.graphics.paths import Curves, contour_starts
from treereel.text.typeface import Typeface

Entry = TypeVar("Entry", bound=Hashable)
GRID = 10  # coordinates are whole tenths of a canvas unit
EM = 50  # the size at which letters are stored


class _Table(Generic[Entry]):
    def __init__(self) -> None:
        self.entries: dict[Entry, int] = {}

    def index(self, entry: Entry) -> int:
        return self.entries.setdefault(entry, len(self.entries))


class Drawing:
    """A group is a list of marks; a mark is a path in a style; a path is contours at places."""

    def __init__(self, typeface: Typeface) -> None:
        self._typeface = typeface
        self._contours = _Table[bytes]()
        self._paths = _Table[tuple[int, ...]]()
        self._styles = _Table[tuple[str | None, str | None, float, float]]()
        self._marks = _Table[tuple[float, ...]]()
        self._groups = _Table[tuple[int, ...]]()
        self._known: dict[bytes | tuple[str, bool], int] = {}

    def add(self, marks: Iterable[Mark]) -> int:
        """The number by which the painter knows these marks."""
        shown = (mark for mark in marks if (mark.text if isinstance(mark, Label) else len(mark.curves)))
        rows = (self._label(mark) if isinstance(mark, Label) else self._shape(mark) for mark in shown)
        return self._groups.index(tuple(map(self._marks.index, rows)))

    def tables(self) -> dict[str, Any]:
        return {
            "contours": list(map(_svg_path, self._contours.entries)),
            "paths": list(self._paths.entries),
            "styles": list(self._styles.entries),
            "marks": list(self._marks.entries),
            "groups": list(self._groups.entries),
        }

    def _shape(self, shape: Shape) -> tuple[float, ...]:
        key = shape.curves.tobytes()
        if key not in self._known:
            self._known[key] = self._path(shape.curves)
        style = shape.fill, shape.stroke, round(float(shape.width) * GRID), round(float(shape.opacity), 3)
        return self._known[key], self._styles.index(style)

    def _label(self, label: Label) -> tuple[float, ...]:
        key = label.text, label.bold
        if key not in self._known:
            self._known[key] = self._path(self._typeface.outline(*key) * EM)
        along, down = -label.length / 2, CAP_HEIGHT * label.size / 2
        x, y = (label.x + along, label.y + down) if label.upright else (label.x + down, label.y - along)
        style = self._styles.index((label.colour, None, 0, round(float(label.opacity), 3)))
        place = round(x * GRID), round(y * GRID), round(float(label.size) / EM, 4), int(not label.upright)
        return self._known[key], style, *place

    def _path(self, curves: Curves) -> int:
        """Each contour with its step from the one before. A dot or a letter is one contour wherever it is."""
        begins = contour_starts(curves)
        origins = curves[begins, 0]
        own = np.rint((curves - origins[begins.cumsum() - 1, None]) * GRID + 1e-4).astype(np.int32)
        edges = pairwise([*np.flatnonzero(begins).tolist(), len(curves)])
        contours = [self._contours.index(own[start:end].tobytes()) for start, end in edges]
        steps = np.diff(np.rint(origins * GRID), axis=0, prepend=0)
        return self._paths.index(tuple(np.column_stack([contours, steps]).astype(int).ravel().tolist()))


def _svg_path(contour: bytes) -> str:
    curves = np.frombuffer(contour, np.int32).reshape(-1, 4, 2)
    pieces = [
        f"l{x3} {y3}" if (x1, y1, x2, y2) == (0, 0, x3, y3) else f"c{x1} {y1} {x2} {y2} {x3} {y3}"
        for x1, y1, x2, y2, x3, y3 in (curves[:, 1:] - curves[:, :1]).reshape(-1, 6).tolist()
    ]
    return "M0 0" + "".join(pieces) + ("" if curves[-1, 3].any() else "z")


def packed(data: object) -> str:
    """For scripts/packed.js. It is compressed, and has no character that HTML or a site generator reads."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()
