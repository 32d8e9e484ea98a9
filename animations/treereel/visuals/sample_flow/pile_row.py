"""A row of piles under a tree's leaves, with the count of each and the accuracy so far."""

import math
from collections.abc import Sequence

import numpy as np

from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, group
from treereel.graphics.paths import Floats
from treereel.visuals.sample_flow.content import Stream

COUNT_STRIP, LANE_GAP, GAP = 30, 8, 10
LOWEST_ROW, WIDEST_PITCH = 128, 27
PILES_SHARE = 0.45  # of the height, at most


def pile_row_boxes(room: Box, streams: Sequence[Stream]) -> tuple[float, list[Box]]:
    """The widest spacing of dots that fits, and a box for each stream at the foot of the room."""
    lane = room.width / streams[0].heights.shape[1]
    for pitch in np.arange(WIDEST_PITCH, 1, -0.5).tolist():
        lines = (math.ceil(np.bincount(stream.piles).max() / _across(lane, pitch)) for stream in streams)
        heights = [max(count * pitch + COUNT_STRIP + 8, LOWEST_ROW) for count in lines]
        if sum(heights) <= max(PILES_SHARE * room.height, 2.1 * LOWEST_ROW):
            break
    return pitch, room.take_bottom(sum(heights) + GAP)[0].rows(*heights, gap=GAP)


def _across(lane: float, pitch: float) -> int:
    """Dots to a line: in fives if that wastes little room, so that they can be counted."""
    room = max(int((lane - LANE_GAP - 4) / pitch), 1)
    return min(room if room % 5 > room / 5 else room // 5 * 5, 30)


class PileRow:
    def __init__(self, pen: Pen, box: Box, stream: Stream, pitch: float, grounds: Sequence[str]) -> None:
        """`grounds` has the colour of each pile's lane."""
        self.pen, self.stream, self.box, self.pitch, self._grounds = pen, stream, box, pitch, grounds
        self._lanes = box.columns(*[1] * len(grounds))

    @group("piles/lanes")
    def lanes(self) -> Marks:
        pairs = zip(self._lanes, self._grounds, strict=True)
        return [self.pen.card(lane.inset(LANE_GAP / 2, 0), ground) for lane, ground in pairs]

    def places(self) -> Floats:
        """Where each dot comes to rest. A pile fills from its foot."""
        piles, pitch = self.stream.piles, self.pitch
        across = _across(self._lanes[0].width, pitch)
        below = (piles[:, None] == np.arange(len(self._lanes))).cumsum(axis=0)[
            np.arange(len(piles)), piles
        ] - 1
        line, column = np.divmod(below, across)
        widths = np.minimum(np.bincount(piles), across)[piles]
        x = np.array([lane.x for lane in self._lanes])[piles] + (column - (widths - 1) / 2) * pitch
        return np.column_stack([x, self.box.bottom - COUNT_STRIP - (line + 0.5) * pitch])

    @group("piles/counts")
    def counts(self, landed: int) -> Marks:
        pen, y = self.pen, self.box.bottom - COUNT_STRIP / 2
        widest = pen.width(pen.words.numbers.fixed(self.stream.heights.max(), 0), FLOOR, True)
        if not landed or widest + LANE_GAP > self._lanes[0].width:
            return []
        return [
            pen.text(pen.words.numbers.fixed(count, 0), lane.x, y, FLOOR, bold=True, on=ground)
            for count, lane, ground in zip(
                self.stream.heights[landed].tolist(), self._lanes, self._grounds, strict=True
            )
        ]

    @group("piles/score")
    def score(self, box: Box, name: str, colour: str, landed: int) -> Marks:
        """The text of the card beside the piles."""
        pen, words, inside = self.pen, self.pen.words, box.inset(20 if box.width > 240 else 10, 0)
        rows, right = int(self.stream.heights[landed].sum()), int(self.stream.right[landed])
        tally = words.say("tally", right=right, n=rows)
        if self.stream.weights is not None:
            part, whole = map(words.amount, self.stream.weights[landed])
            tally = words.say("weight_tally", right=part, total=whole)
        lines = [
            (name, SMALL, pen.theme.quiet, -42),
            (words.numbers.percent(self.stream.accuracy_after(landed), 1) if rows else "?", 44, colour, 0),
            (tally if rows else "", FLOOR, pen.theme.quiet, 42),
        ]
        return [
            pen.text(
                text,
                inside.left,
                box.y + down,
                pen.fitting_size(text, inside.width, size, not down),
                ink,
                bold=not down,
                align="left",
                room=inside.width,
            )
            for text, size, ink, down in lines
        ]
