"""The arithmetic of a mix: a card for each class with its balls, share and term, and the sum below."""

import numpy as np

from treereel.cart import impurity_terms
from treereel.components.pen import FLOOR, LARGE, Pen
from treereel.graphics.block import block_pitch
from treereel.graphics.box import Box
from treereel.graphics.marks import Label, Marks, group
from treereel.graphics.paths import Floats
from treereel.visuals.entropy_urn.balls import Kinds
from treereel.visuals.entropy_urn.content import Mixes

GAP, PADDING, HIGHEST_CARD, WIDEST_PITCH = 14, 24, 290, 54
FORMULAS = {"entropy": "−{p} × log₂ {p}", "gini": "{p} × (1 − {p})"}
SYMBOLS = {"entropy": "H", "gini": "G"}


class Working:
    def __init__(self, pen: Pen, box: Box, mixes: Mixes) -> None:
        self.pen, self.mixes, classes = pen, mixes, len(mixes.names)
        self._total, rest = box.take_bottom(min(box.height / 5, 150 if classes <= 3 else 100), gap=GAP)
        rest = rest.take_bottom(min(rest.height, (HIGHEST_CARD + GAP) * classes))[0]
        self._cards = rest.rows(*[1] * classes, gap=GAP)
        self._tall = self._cards[0].height > 200  # then the balls have a line of their own
        lines = self._lines(0)
        widest = FORMULAS[mixes.criterion].format(p="0.0000") + " = 0.0000"
        self._size = max(
            min(pen.fitting_size(widest, lines[0].width, LARGE), int(lines[-1].height - 8)), FLOOR
        )
        self.pitch = block_pitch(max(map(max, mixes.mixes)), lines[1], WIDEST_PITCH)

    def cards(self) -> Marks:
        pen = self.pen
        marks: Marks = [pen.card(card) for card in self._cards]
        for kind, name in enumerate(self.mixes.names):
            marks.append(self._text(name, self._lines(kind)[0], pen.theme.of_class(kind), bold=True))
        return marks

    def line_up(self, kinds: Kinds) -> Floats:
        """A place for each ball in its class's card."""
        places = np.zeros((len(kinds), 2))
        for kind in range(len(self._cards)):
            tray, chosen = self._lines(kind)[1], kinds == kind
            line, column = np.divmod(np.arange(chosen.sum()), max(int(tray.width / self.pitch + 1e-6), 1))
            down = (line - line.max(initial=0) / 2) * self.pitch
            places[chosen] = np.column_stack([tray.left + (column + 0.5) * self.pitch, tray.y + down])
        return places

    @group("working/shares")
    def shares(self, counts: Kinds) -> Marks:
        total, marks = int(counts.sum()), Marks()
        for kind, count in enumerate(counts.tolist()):
            sign = "=" if self.mixes.write.printed(count / total) == count / total else "≈"
            marks.append(
                self._text(f"p = {count}/{total} {sign} {self._share(count / total)}", self._lines(kind)[2])
            )
        return marks

    @group("working/terms")
    def terms(self, counts: Kinds) -> Marks:
        write, criterion, marks = self.mixes.write, self.mixes.criterion, Marks()
        for kind, term in enumerate(impurity_terms(counts, criterion).tolist()):
            share = write.printed(counts[kind] / counts.sum())
            worked = float(impurity_terms([share, 1 - share], criterion)[0])
            formula = FORMULAS[criterion].format(p=self._share(share))
            text = f"{formula} {write.equals(worked, term)} {write(term)}"
            marks.append(self._text(text if share else self.pen.words.say("absent"), self._lines(kind)[3]))
        return marks

    @group("working/total")
    def total(self, counts: Kinds) -> Marks:
        pen, write, criterion = self.pen, self.mixes.write, self.mixes.criterion
        terms, inside = impurity_terms(counts, criterion).tolist(), self._total.inset(PADDING, 10)
        added = f"{SYMBOLS[criterion]} = " + " + ".join(map(write, terms))
        if pen.width(added, FLOOR) > inside.width:
            added = f"{SYMBOLS[criterion]} = " + pen.words.say("sum_of_terms")
        result = f"{write.equals(sum(map(write.printed, terms)), sum(terms))} {write(sum(terms))}"
        result += " " + pen.words.say("bits") if criterion == "entropy" else ""
        ground, (first, second) = pen.theme.tint(pen.theme.attention, 0.2), inside.rows(1, 1.3)
        size = pen.fitting_size(added, inside.width, self._size)
        return [
            pen.card(self._total, ground),
            pen.text(added, first.left, first.y, size, align="left", room=inside.width, on=ground),
            pen.text(
                result, second.left, second.y, min(44, int(second.height)), bold=True, align="left", on=ground
            ),
        ]

    def _lines(self, kind: int) -> list[Box]:
        """For the name, the balls, the share and the term."""
        inside = self._cards[kind].inset(PADDING, 14 if self._tall else 4)
        if self._tall:
            return inside.rows(1, 1.4, 1, 1)
        first, *others = inside.rows(1.1, 1, 1)
        return [*first.columns(2, 3, gap=8), *others]

    def _share(self, share: float) -> str:
        return self.pen.words.numbers.fixed(share, self.mixes.write.decimals, trim=True)

    def _text(self, text: str, line: Box, colour: str | None = None, bold: bool = False) -> Label:
        return self.pen.text(
            text, line.left, line.y, self._size, colour, bold=bold, align="left", room=line.width
        )
