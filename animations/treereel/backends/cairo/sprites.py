"""Letters and dots, which come again and again. Each is cut once, and stamped wherever it is wanted."""

import math
from functools import lru_cache
from itertools import pairwise

import cairo
import numpy as np

from treereel.backends.cairo.outlines import edges_of, trace
from treereel.backends.cairo.stencil import GRAIN, Context, Frame, Stencil, patch_around
from treereel.graphics.frame import Patch
from treereel.graphics.marks import Label
from treereel.graphics.paths import Curves, contour_starts
from treereel.text.typeface import Font, Typeface

PLACES = 16  # in a pixel, for a letter along its line and for a dot
DOT_GRAIN = 64  # steps in a pixel, for the outline of a dot
KEPT = 8192  # sprites of each kind
Stamp = tuple[cairo.ImageSurface, int, int, int, int]  # a mask, and its left, top, right and bottom


class Stamps(Stencil):
    def __init__(self, stamps: list[Stamp], frame: Frame, overlaps: bool = False) -> None:
        self._stamps, self._frame, self.overlaps = stamps, frame, overlaps
        super().__init__(self._around(stamps), len(stamps))

    def lay(self, context: Context) -> None:
        stamp = context.mask_surface
        for mask, left, top, _, _ in self._stamps:
            stamp(mask, left, top)

    def differences(self, before: Stencil) -> list[Patch]:
        if not isinstance(before, Stamps):
            return super().differences(before)
        if len(before._stamps) == len(self._stamps):
            pairs = zip(before._stamps, self._stamps, strict=True)
            changed = [stamp for pair in pairs if pair[0] != pair[1] for stamp in pair]
        else:
            old, new = set(before._stamps), set(self._stamps)
            # Twins darken each other's edges, so a set would miss that one has gone.
            twins = len(old) < len(before._stamps) or len(new) < len(self._stamps)
            changed = before._stamps + self._stamps if twins else list(old ^ new)
        return [self._around(changed)]

    def _around(self, stamps: list[Stamp]) -> Patch:
        if not stamps:
            return Patch(0, 0, 0, 0)
        _, lefts, tops, rights, bottoms = zip(*stamps, strict=True)
        return patch_around((min(lefts), min(tops), max(rights), max(bottoms)), 0, self._frame)


def letters(label: Label, typeface: Typeface, scale: float, frame: Frame) -> Stamps:
    """For an upright label."""
    size, (across, down), stamps = label.size * scale, label.origin, []
    across = (label.x + across) * scale * PLACES
    down, pitch = round((label.y + down) * scale * GRAIN), size * PLACES
    for run in typeface.runs(label.text, label.bold):
        for glyph, x, y in run.glyphs:
            column, right_by = divmod(round(across + x * pitch) * (GRAIN // PLACES), GRAIN)
            row, down_by = divmod(down + round(y * size * GRAIN), GRAIN)
            if sprite := _letter(run.font, glyph, size, right_by, down_by):
                mask, left, top, right, bottom = sprite
                stamps.append((mask, column + left, row + top, column + right, row + bottom))
    return Stamps(stamps, frame)


def dots(curves: Curves, frame: Frame) -> Stamps:
    """For curves of which each contour is a solid piece."""
    starts, numbers = contour_starts(curves), curves.reshape(-1, 8)
    firsts = starts.nonzero()[0]
    anchors = numbers[firsts, :2]
    from_anchors = numbers - anchors.take([0, 1] * 4, axis=1).take(starts.cumsum() - 1, axis=0)
    steps = np.rint(from_anchors * DOT_GRAIN).astype(np.int32)
    outlines, stamps = steps.tobytes(), []
    spans = pairwise([*(firsts * steps.strides[0]).tolist(), len(outlines)])
    places = np.concatenate(
        np.divmod(np.rint(anchors * PLACES).astype(int) * (GRAIN // PLACES), GRAIN), axis=1
    )
    for (start, end), (column, row, right_by, down_by) in zip(spans, places.tolist(), strict=True):
        mask, left, top, right, bottom = _dot(outlines[start:end], right_by, down_by)
        stamps.append((mask, column + left, row + top, column + right, row + bottom))
    return Stamps(stamps, frame, overlaps=len(stamps) > 1)


class _Die:
    """An outline, from which a sprite is cut for each place within a pixel."""

    def __init__(self, curves: Curves) -> None:
        trace(context := cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 0, 0)), curves)
        self._path, self._edges = context.copy_path(), edges_of(curves)

    def sprite(self, right_by: int, down_by: int) -> Stamp:
        x, y, edges = right_by / GRAIN, down_by / GRAIN, self._edges
        left, top = math.floor(edges[0] + x), math.floor(edges[1] + y)
        right, bottom = math.ceil(edges[2] + x), math.ceil(edges[3] + y)
        context = cairo.Context(mask := cairo.ImageSurface(cairo.FORMAT_A8, right - left, bottom - top))
        context.translate(x - left, y - top)
        context.append_path(self._path)
        context.fill()
        return mask, left, top, right, bottom


@lru_cache(KEPT)
def _letter(font: Font, glyph: int, size: float, right_by: int, down_by: int) -> Stamp | None:
    return _letter_die(font, glyph, size).sprite(right_by, down_by) if len(font.outline(glyph)) else None


@lru_cache(KEPT // 8)
def _letter_die(font: Font, glyph: int, size: float) -> _Die:
    return _Die(font.outline(glyph) * size)


@lru_cache(KEPT)
def _dot(outline: bytes, right_by: int, down_by: int) -> Stamp:
    return _dot_die(outline).sprite(right_by, down_by)


@lru_cache(KEPT // 8)
def _dot_die(outline: bytes) -> _Die:
    return _Die(np.frombuffer(outline, np.int32).reshape(-1, 4, 2) / DOT_GRAIN)
