"""The best cut of each feature on one node's rows, with a bar for its gain."""

from treereel.cart import Samples
from treereel.components.cut_strip import CutStrip
from treereel.components.pen import BODY, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, phase
from treereel.story.split_ranking import CandidateSplit, SplitRanking
from treereel.text.numbers import Format
from treereel.visuals.cart_walkthrough.checklist import HEADING

LOWEST_OFFER, HIGHEST_OFFER, LINE, BAR, STAR = 190, 370, 40, 12, 36


class RankingPanel:
    def __init__(self, pen: Pen, box: Box, ranking: SplitRanking, rows: Samples, write: Format) -> None:
        self.pen, self._write, self._winner = pen, write, ranking.winners[0]
        self._strip, rest = box.take_top(HEADING)
        side_by_side = rest.width > 2 * rest.height
        count = 2 if side_by_side else max(int(rest.height / LOWEST_OFFER), 1)
        self._offers, self._entrants = ranking.top(count).candidates, len(ranking.candidates)
        weights = [1] * len(self._offers)
        rest = rest.take_top(min(rest.height, HIGHEST_OFFER * len(weights)))[0]
        self._cells = rest.columns(*weights, gap=28) if side_by_side else rest.rows(*weights, gap=18)
        self._cuts = [
            CutStrip(pen, cell.trim(top=LINE + 4, bottom=LINE), rows, candidate.scan.feature)
            for candidate, cell in zip(self._offers, self._cells, strict=True)
        ]
        self._notes, self._lines = zip(
            *(
                cut.chart.x.scale_note(pen, cell.take_top(LINE)[0])
                for cut, cell in zip(self._cuts, self._cells, strict=True)
            ),
            strict=True,
        )

    def frame(self) -> Marks:
        shown, say = len(self._offers), self.pen.words.say
        heading = say("contest" if shown == self._entrants else "contest_top", shown=shown, n=self._entrants)
        return [
            self.pen.heading(heading, self._strip),
            *(
                mark
                for cut, offer, note in zip(self._cuts, self._offers, self._notes, strict=True)
                for mark in cut.ground(offer.question) + cut.rows() + note
            ),
        ]

    def results(self, progress: float) -> Marks:
        """The cuts slide to their places, the bars grow, and then the winner turns green."""
        marks: Marks = []
        for candidate, cell, cut, line in zip(
            self._offers, self._cells, self._cuts, self._lines, strict=True
        ):
            won = phase(progress, 0.85, 1) * (candidate == self._winner)
            colour = self.pen.theme.best if won else self.pen.theme.attention
            marks += cut.cut(candidate.question, colour, 6, phase(progress, 0, 0.55)) if progress else []
            marks += self._question(candidate, line, progress > 0.55, won)
            marks += faded(
                self._gain(candidate, cell.take_bottom(LINE)[0], phase(progress, 0.55, 0.85), won),
                phase(progress, 0.5, 0.6),
            )
        return marks

    @group("offer/question")
    def _question(self, candidate: CandidateSplit, line: Box, found: bool, won: float) -> Marks:
        pen, room = self.pen, line.width - STAR - 8
        text = (
            pen.question(candidate.question, room, SMALL)
            if found
            else pen.words.feature(candidate.scan.feature)
        )
        size = pen.fitting_size(pen.question(candidate.question, room, SMALL), room, BODY, bold=True)
        label = pen.text(text, line.left, line.y, size, bold=True, align="left", room=room)
        return [label, *(pen.star(label.box.right + STAR / 2 + 8, line.y, won * STAR / 2.2) if won else [])]

    @group("offer/gain")
    def _gain(self, candidate: CandidateSplit, line: Box, grown: float, won: float) -> Marks:
        """The winner's bar is full."""
        pen, theme = self.pen, self.pen.theme
        colour = theme.best if won else theme.quiet
        text = pen.words.say("gain", gain=self._write(candidate.gain))
        size = pen.fitting_size(text, line.width * 0.6, SMALL + 2, bold=True)
        label = pen.text(text, line.left, line.y, size, colour, bold=True, align="left", room=line.width)
        bar = Box(min(label.box.right + 16, line.right), line.y - BAR / 2, line.right, line.y + BAR / 2)
        filled = bar._replace(right=bar.left + bar.width * grown * candidate.gain / (self._winner.gain or 1))
        return [label, Shape(paths.rounded(bar, BAR), theme.grid), Shape(paths.rounded(filled, BAR), colour)]
