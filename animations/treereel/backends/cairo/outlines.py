"""Stencils that cairo cuts from curves."""

from typing import NamedTuple

import cairo
import numpy as np

from treereel.backends.cairo.stencil import GRAIN, Context, Edges, Frame, Stencil, patch_around
from treereel.graphics.frame import Patch
from treereel.graphics.paths import Curves, contour_starts, rectangles

LARGE = 20_000  # pixels
MITRE_LIMIT = 10  # cairo's: how far a sharp corner can reach, in half widths
MANY_STICKS, THIN = 24, 2.5  # the latter in pixels
CAP = np.pi / 8  # of a line's width: the length that has the area of its round end


class Nib(NamedTuple):
    width: float
    join: cairo.LineJoin = cairo.LineJoin.ROUND
    cap: cairo.LineCap = cairo.LineCap.ROUND


def edges_of(curves: Curves) -> Edges:
    if len(curves) <= 8:  # numpy takes longer to start than Python to finish
        numbers = curves.ravel().tolist()
        across, down = numbers[::2], numbers[1::2]
        return min(across), min(down), max(across), max(down)
    x, y = curves[..., 0].ravel(), curves[..., 1].ravel()
    return float(x.min()), float(y.min()), float(x.max()), float(y.max())


def trace(context: Context, curves: Curves) -> None:
    """Straight pieces are given as lines, for which cairo has much faster code."""
    line_to, curve_to = context.line_to, context.curve_to
    first, last = None, (0.0, 0.0)
    pieces = zip(contour_starts(curves).tolist(), curves.reshape(-1, 8).tolist(), strict=True)
    for starts, (x0, y0, x1, y1, x2, y2, x3, y3) in pieces:
        if starts:
            if first == last:
                context.close_path()
            context.move_to(x0, y0)
            first = x0, y0
        if x0 == x1 and y0 == y1 and x2 == x3 and y2 == y3:
            line_to(x3, y3)
        else:
            curve_to(x1, y1, x2, y2, x3, y3)
        last = x3, y3
    if first == last:
        context.close_path()


class Fill(Stencil):
    def __init__(self, curves: Curves, frame: Frame) -> None:
        self._curves, self._boxes = curves, _as_boxes(curves)
        cost = len(curves) * (1.5 if self._boxes is None else 0.5)
        super().__init__(patch_around(edges_of(curves), 1, frame), cost)

    def lay(self, context: Context) -> None:
        if self._boxes is None:
            trace(context, self._curves)
        for left, top, right, bottom in self._boxes or ():
            context.rectangle(left, top, right - left, bottom - top)
        context.fill()

    def differences(self, before: Stencil) -> list[Patch]:
        """A large rectangle differs only at the edges that have moved."""
        old, new = before.patch, self.patch
        was, now = before._boxes if isinstance(before, Fill) else None, self._boxes
        if not (self._area > LARGE and was and now and len(was) == len(now) == 1):
            return super().differences(before)
        whole, strips = old.joined(new), []
        for side in range(4):
            if now[0][side] != was[0][side]:
                low, high = sorted((old[side], new[side]))
                # An edge lies less than four pixels inside its patch.
                low, high = (low, high + 4) if side < 2 else (low - 4, high)
                strip = list(whole)
                strip[side % 2], strip[side % 2 + 2] = (
                    max(low, whole[side % 2]),
                    min(high, whole[side % 2 + 2]),
                )
                strips.append(Patch(*strip))
        return strips


def _as_boxes(curves: Curves) -> list[list[float]] | None:
    """Their edges, if the curves are nothing but upright rectangles."""
    if len(curves) % 4 or curves[0, 0, 0] != curves[0, 1, 0] or curves[0, 0, 1] != curves[0, 3, 1]:
        return None
    boxes = np.concatenate([curves[::4, 0], curves[2::4, 0]], axis=1)
    upright = (boxes[:, :2] <= boxes[:, 2:]).all() and (curves == rectangles(boxes)).all()
    # Or cairo would round each width by itself, and neighbours would part.
    return (np.rint(boxes * GRAIN) / GRAIN).tolist() if upright else None


class Stroke(Stencil):
    def __init__(self, curves: Curves, nib: Nib, frame: Frame) -> None:
        self._curves, self._nib, self._frame = curves, nib, frame
        self._reach = 1 + nib.width / 2 * (1 if nib.join == cairo.LineJoin.ROUND else MITRE_LIMIT)
        self.overlaps = _are_sticks(curves, nib)
        cost = 1.5 * len(curves) if self.overlaps else 12 + 5 * len(curves)
        super().__init__(patch_around(edges_of(curves), self._reach, frame), cost)

    def lay(self, context: Context) -> None:
        width, join, cap = self._nib
        if self.overlaps:
            self._lay_sticks(context, width)
            return
        trace(context, self._curves)
        context.set_line_width(width)
        context.set_line_join(join)
        context.set_line_cap(cap)
        context.stroke()

    def _lay_sticks(self, context: Context, width: float) -> None:
        """One at a time, as rectangles: stroking a crowd of them together takes ten times as long."""
        rectangle, fill = context.rectangle, context.fill
        for x, start, _, end in self._curves[:, ::3].reshape(-1, 4).tolist():
            rectangle(x - width / 2, min(start, end) - CAP * width, width, abs(end - start) + 2 * CAP * width)
            fill()

    def differences(self, before: Stencil) -> list[Patch]:
        """A line that grows, or moves in places, is as it was between them."""
        if not (isinstance(before, Stroke) and (before._nib, before.overlaps) == (self._nib, self.overlaps)):
            return super().differences(before)
        shared = min(len(before._curves), len(self._curves))
        if shared <= 8:
            return super().differences(before)
        moved = (before._curves[:shared] != self._curves[:shared]).any(axis=(1, 2))
        parts = [
            part for one in (before._curves, self._curves) for part in (one[:shared][moved], one[shared:])
        ]
        return [patch_around(edges_of(part), self._reach, self._frame) for part in parts if len(part)]


def _are_sticks(curves: Curves, nib: Nib) -> bool:
    """Many thin, upright lines, such as the errors of a table's rows."""
    thin = len(curves) >= MANY_STICKS and nib.width <= THIN and nib.cap == cairo.LineCap.ROUND
    return thin and bool((curves[..., 0] == curves[:, :1, 0]).all())
