"""Cross-validation as a picture: a line for each round, with its hidden part and the error on it."""

from treereel.components.legend import Key, legend
from treereel.components.pen import BODY, FLOOR, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, named, phase
from treereel.visuals.depth_search.content import Search

HEADING, LOWEST_LINE, HIGHEST_LINE, MOST_LINES, GAP = 44, 36, 92, 10, 20


class Rounds:
    def __init__(self, pen: Pen, box: Box, search: Search) -> None:
        self.pen, self.errors, theme, words = pen, search.errors, pen.theme, pen.words
        self.each = search.trial.fold_errors(-1)
        self.fills = theme.tint(theme.fit, 0.3), theme.best
        heading, box = box.take_top(HEADING)
        keys = [
            Key(words.say(key), fill, "patch")
            for key, fill in zip(("part_learned", "part_hidden"), self.fills, strict=True)
        ]
        self.top, box = legend(pen, box, keys, 2)
        self.top.append(pen.heading(words.say("rounds", depth=search.trial.depths[-1]), heading))
        if search.trial.deals > 1:
            strip, box = box.take_bottom(FLOOR + 8)
            note = words.say("dealt_again", n=search.trial.deals)
            self.top.append(pen.text(note, strip.x, strip.y, FLOOR, theme.quiet, room=strip.width))
        self.count = max(min(len(self.each), int(box.height // LOWEST_LINE) - 1, MOST_LINES), 1)
        box = box.inset(0, max(box.height - HIGHEST_LINE * (self.count + 1), 0) / 2)
        self.strips = box.rows(*[1] * (self.count + 1))
        self.left = box.left + pen.width(words.say("round", n=self.count)) + GAP
        values = [*self.each, self.errors.unseen[-1]]
        self.right = box.right - max(pen.width(self.errors.write(one), BODY, True) for one in values) - GAP

    @group("rounds")
    def marks(self, played: float) -> Marks:
        marks = list(self.top)
        for at in range(self.count + 1):
            line = self._round(at) if at < self.count else self._total()
            marks += faded(line, phase(played * (self.count + 1) - at, 0, 0.7))
        return marks

    def _round(self, at: int) -> Marks:
        pen, strip, folds = self.pen, self.strips[at], len(self.each)
        bar = strip._replace(left=self.left, right=self.right).inset(0, strip.height / 9)
        parts = bar.columns(*[1] * folds, gap=min(8, bar.width / folds / 4))
        marks: Marks = [
            Shape(paths.rectangles(parts[:at] + parts[at + 1 :]), self.fills[0]),
            Shape(paths.rectangles(parts[at]), self.fills[1], group="hidden"),
            pen.text(pen.words.say("round", n=at + 1), strip.left, strip.y, SMALL, align="left"),
            pen.text(self.errors.write(self.each[at]), strip.right, strip.y, BODY, align="right"),
        ]
        return named(marks, f"round-{at + 1}")

    @group("total")
    def _total(self) -> Marks:
        pen, strip, best = self.pen, self.strips[-1], self.pen.theme.best
        name, error = pen.words.say("all_rounds", n=len(self.each)), self.errors.write(self.errors.unseen[-1])
        return [
            pen.text(name, self.right, strip.y, SMALL, best, align="right", room=self.right - strip.left),
            pen.text(error, strip.right, strip.y, BODY, best, bold=True, align="right"),
        ]
