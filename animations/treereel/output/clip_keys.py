"""Fingerprints for the cache: of the values that a step is drawn from, and of the marks that it shows."""

import hashlib
import pickle
import struct
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from types import FunctionType, SimpleNamespace
from typing import Any

from treereel.cache import changed_while_running
from treereel.digests import file_digest
from treereel.graphics.marks import Label, Marks
from treereel.story.staging import Staging
from treereel.text.typeface import Typeface

KNOWN_CODE = {"treereel", "numpy", *sys.stdlib_module_names}  # the cache starts afresh when these change
_LABEL, _SHAPE = struct.Struct("5d2?").pack, struct.Struct("2dq?").pack


def value_key(value: object) -> str | None:
    """None if the value does not say all that it would draw, as when it names a caller's own function."""
    digest = hashlib.sha256()
    try:
        _Fingerprinter(SimpleNamespace(write=digest.update), pickle.HIGHEST_PROTOCOL).dump(value)
    except (pickle.PicklingError, AttributeError, TypeError, OSError, RecursionError):
        return None
    return digest.hexdigest()


class _Fingerprinter(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, type | FunctionType):
            if str(value.__module__).partition(".")[0] not in KNOWN_CODE:
                raise pickle.PicklingError(f"{value} could change unseen")
        elif isinstance(value, Typeface):
            _, fonts = value.__reduce__()
            if any(map(changed_while_running, fonts)):
                raise pickle.PicklingError("the font in use may not be the one in the file")
            return Typeface, tuple(map(file_digest, fonts))
        return NotImplemented


class Witness:
    """Sees the marks that a staging's layers draw, so that filming a step also gives its fingerprint."""

    def __init__(self, staging: Staging) -> None:
        self._seen: dict[tuple[float, ...], bytes] = {}  # by a layer's number and its dials' values
        self._last: dict[int, tuple[Marks, bytes]] = {}  # a layer often gives the very same marks again
        layers = [
            one._replace(draw=partial(self._draw, at, one.draw)) for at, one in enumerate(staging.layers)
        ]
        self.staging = replace(staging, layers=layers)

    def key(self, step: str, moments: Iterable[float]) -> str:
        """Of every mark in every frame. Those that have not been drawn yet are laid out now."""
        staging = self.staging
        digest = hashlib.sha256(repr((staging.canvas, staging.pixels)).encode())
        for progress in moments:
            settings = staging.timeline.at(step, progress)
            digest.update(b"frame")
            for at, layer in enumerate(staging.layers):
                if (opacity := layer.opacity(settings)) > 0:
                    values = layer.values(settings)
                    if (at, *values) not in self._seen:
                        layer.draw(*values)
                    digest.update(b"%d %r %b" % (at, float(opacity), self._seen[(at, *values)]))
        return digest.hexdigest()

    def _draw(self, at: int, draw: Callable[..., Marks], *values: float) -> Marks:
        marks = draw(*values)
        if at not in self._last or self._last[at][0] is not marks:
            self._last[at] = marks, _digest(marks)
        self._seen[(at, *values)] = self._last[at][1]
        return marks


def _digest(marks: Marks) -> bytes:
    words, numbers = [], []
    for mark in marks:
        if isinstance(mark, Label):
            words.append(f"{mark.colour} {len(mark.text)} {mark.text}")
            numbers.append(_LABEL(*mark[1:5], mark.opacity, mark.bold, mark.upright))
        else:
            words.append(f"{mark.curves.dtype.char} {mark.fill} {mark.stroke}")
            numbers += _SHAPE(mark.width, mark.opacity, len(mark.curves), mark.dotted), mark.curves.tobytes()
    return hashlib.sha256(b"".join([ascii(words).encode(), *numbers])).digest()
