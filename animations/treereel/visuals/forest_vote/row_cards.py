"""Training rows as numbered cards, which are dealt into one tree's sample or step aside."""

import math
from functools import lru_cache

import numpy as np

from treereel.components.dots import Palette
from treereel.components.legend import target_legend
from treereel.components.pen import BODY, FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, named, phase
from treereel.story.timeline import eased
from treereel.visuals.forest_vote.content import Election

HEADING, PADDING = 50, 10
ASPECT, WIDEST = 1.55, 140  # of a card's cell
FLIGHT = 0.2  # of the deal


def row_card(pen: Pen, box: Box, number: int, value: float, edge: str | None = None) -> Marks:
    palette, size = Palette(pen), max(min(box.height * 0.5, BODY + 4), FLOOR)
    fill = palette.pale(value) if palette.scale is None else pen.theme.background
    card = Shape(paths.rounded(box, 10), fill, edge or pen.theme.neutral, 4 if edge else 1.5)
    radius = min(box.height / 6, box.width / 9, 11)
    outline = paths.marker(int(value) if palette.scale is None else 0)
    marker = Shape(paths.stamps(outline, (box.left + box.width * 0.23, box.y), radius), palette.solid(value))
    label = pen.text(str(number), box.left + box.width * 0.67, box.y, size, bold=True, on=fill)
    return named([card, marker, label], f"card-{number}")


@lru_cache(maxsize=8)
def cells_in(box: Box, count: int, aspect: float, widest: float) -> list[Box]:
    """As large as they can be, in reading order from the top."""

    def width(columns: int) -> float:
        return min(box.width / columns, box.height / math.ceil(count / columns) * aspect, widest)

    columns = max(
        range(1, count + 1),
        key=lambda columns: (round(width(columns), 3), columns * (width(columns) >= widest)),
    )
    across, left = width(columns), box.x - columns * width(columns) / 2
    first = Box(left, box.top, left + across, box.top + across / aspect)
    return [first.shift(at % columns * first.width, at // columns * first.height) for at in range(count)]


class Deal:
    def __init__(self, pen: Pen, box: Box, content: Election) -> None:
        self.pen, self.content = pen, content
        self.key, rest = target_legend(pen, box)
        self.times, self.values = (
            content.forest.times[0, content.cards],
            content.forest.samples.y[content.cards],
        )
        self.copies = np.arange(len(self.times)).repeat(self.times)  # a card's repeats lie side by side
        self.turns = np.random.RandomState(0).permutation(len(self.copies)) / max(len(self.copies) - 1, 1)
        self.panels = rest.panels(1, 1, 1, gap=36)
        rooms = [panel.trim(top=HEADING).inset(PADDING) for panel in self.panels]
        count = max(len(self.times), len(self.copies))
        self.table, self.sample, self.aside = (
            [cell.inset(cell.height / 12) for cell in cells_in(room, count, ASPECT, WIDEST)] for room in rooms
        )
        # No taller than their cards need.
        spare = max(rooms[0].bottom - self.table[-1].bottom - PADDING, 0) if rest.width >= rest.height else 0
        self.panels = [panel.trim(bottom=spare) for panel in self.panels]

    def frame(self) -> Marks:
        say, shown, total = self.pen.words.say, len(self.times), len(self.content.forest.samples)
        table = say("training_rows") if shown == total else say("some_rows", n=shown, total=total)
        return self.key + self._panel(0, table) + self._panel(1, say("first_sample"))

    def rows(self) -> Marks:
        """Those that the tree drew, which stay in the table."""
        kept = np.flatnonzero(self.times).tolist()
        return named([mark for card in kept for mark in self._card(card, self.table[card])], "table")

    @group("sample")
    def dealt(self, progress: float) -> Marks:
        """Copies fly over in a random order. A row's second copy gives all of them a gold edge."""
        flown = np.clip((progress - self.turns * (1 - FLIGHT)) / FLIGHT, 0, 1)
        landed = np.bincount(self.copies[flown >= 1], minlength=len(self.times))
        marks: Marks = []
        for at in sorted(np.flatnonzero(flown).tolist(), key=lambda at: -flown[at]):
            card = int(self.copies[at])
            place = self.table[card].towards(self.sample[at], eased(float(flown[at])))
            marks += self._card(card, place, self.pen.theme.attention if landed[card] > 1 else None)
        return marks

    def aside_frame(self) -> Marks:
        return self._panel(2, self.pen.words.say("left_out_rows"))

    @group("left-out")
    def left_out(self, progress: float) -> Marks:
        cards = np.flatnonzero(self.times == 0).tolist()
        marks: Marks = []
        for at, card in enumerate(cards):
            start, home = 0.4 * at / len(cards), self.table[card]
            gone = eased(phase(progress, start, start + 0.6))
            marks += faded([Shape(paths.rounded(home, 10), stroke=self.pen.theme.grid)], float(gone > 0))
            marks += self._card(card, home.towards(self.aside[at], gone))
        return marks

    def _card(self, card: int, box: Box, edge: str | None = None) -> Marks:
        return row_card(self.pen, box, card + 1, float(self.values[card]), edge)

    def _panel(self, at: int, heading: str) -> Marks:
        panel = self.panels[at]
        return [self.pen.card(panel), self.pen.heading(heading, panel.inset(20, 6).take_top(HEADING)[0])]
