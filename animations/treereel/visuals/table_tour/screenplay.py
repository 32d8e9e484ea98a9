"""The table fills in and its columns are named; below it the rows are parted, and a guess is made."""

import numpy as np

from treereel.components.axis import Axis
from treereel.components.dots import Palette, target_dots
from treereel.components.legend import class_keys, legend
from treereel.components.mix_bar import mix_bar
from treereel.components.pen import FLOOR, SMALL
from treereel.components.screenplay import Screenplay
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, phase
from treereel.graphics.theme import THEMES
from treereel.story.timeline import Dial, Moves, steady
from treereel.visuals.table_tour.content import Tour
from treereel.visuals.table_tour.example_rows import ExampleRows

BAR, GUESS, PARTING = 56, 150, 24
MOST_KEYS = len(THEMES["light"].classes)  # after these, the colours repeat


class TableTourScreenplay(Screenplay[Tour]):
    def set_stage(self) -> None:
        self.rows_in, self.target, self.features = Dial(0), Dial(0), Dial(0)
        self.parted, self.guessed = Dial(0), Dial(0)
        below, rest = self.stage.inset(4, 0).take_bottom(GUESS, gap=14)
        self.bar, rest = rest.take_bottom(BAR, gap=28)
        table, say = ExampleRows(self.pen, rest, self.content), self.words.say
        self.show(table.marks, self.rows_in)
        self.show(table.frame(table.target, say("target"), self.theme.attention), fade=self.target)
        self.show(table.frame(table.features, say("feature_columns"), self.theme.quiet), fade=self.features)
        self.show(self._rows, self.parted, fade=self.rows_in)
        guess = self._classes if self.words.dataset.classes else self._numbers
        self.show(guess(below), fade=self.guessed, name="guess")

    def lay_out_rows(self) -> Moves:
        return [self.rows_in.to(1, easing=steady)]

    def point_at_target(self) -> Moves:
        return [self.target.to(1)]

    def point_at_features(self) -> Moves:
        return [self.features.to(1)]

    def hold_back(self) -> Moves:
        return [self.parted.to(1)]

    def guess(self) -> Moves:
        return [self.guessed.to(1)]

    @group("split")
    def _rows(self, parted: float) -> Marks:
        """All the rows as one bar, from which the test rows move away."""
        pen, theme, words, tour = self.pen, self.theme, self.words, self.content
        whole = words.say("all_rows", rows=words.rows(tour.train + tour.test))
        marks = faded(self._labelled(self.bar, [whole], theme.panel), 1 - phase(parted, 0, 0.4))
        if not parted:
            return marks
        boxes = self.bar.columns(tour.train, tour.test, gap=PARTING * parted)
        sides = zip(
            boxes, ("training", "test"), (tour.train, tour.test), (theme.fit, theme.best), strict=True
        )
        for box, key, count, colour in sides:
            named = words.say("rows_for", use=words.say(key), rows=words.rows(count))
            texts = [
                named,
                words.say("rows_for", use=words.say(key), rows=count),
                pen.words.numbers.fixed(count, 0),
            ]
            marks += faded(self._labelled(box, texts, theme.tint(colour, 0.25)), phase(parted, 0.4, 0.9))
        return marks

    def _labelled(self, box: Box, texts: list[str], fill: str) -> Marks:
        """With the first of the texts that fits."""
        fitting = [text for text in texts if self.pen.width(text, SMALL, True) + 16 <= box.width][:1]
        labels = [self.pen.text(text, box.x, box.y, SMALL, bold=True, on=fill) for text in fitting]
        return [self.pen.card(box, fill), *labels]

    def _under_training(self, box: Box) -> Box:
        tour = self.content
        share = max(tour.train / (tour.train + tour.test), 0.6)
        return box._replace(right=box.left + (box.width - PARTING * bool(tour.test)) * share)

    def _classes(self, box: Box) -> Marks:
        bar, rest = self._under_training(box).take_top(BAR, gap=12)
        key = legend(self.pen, rest._replace(right=box.right), class_keys(self.pen)[:MOST_KEYS], 2)[0]
        return mix_bar(self.pen, bar, self.content.root.weighted_counts, numbered=True) + key

    def _numbers(self, box: Box) -> Marks:
        """The training rows along the target's axis, around their mean."""
        pen, words, tour = self.pen, self.words, self.content
        axis, box = Axis.of_target(words), self._under_training(box)
        strip = Box(box.left + 40, box.top + 44, box.right - 40, box.bottom - 38)
        across = strip.left + axis.scale.at(np.append(tour.targets, tour.root.value)) * strip.width
        down = strip.top + 8 + np.arange(len(tour.targets)) * 0.618 % 1 * (strip.height - 20)
        marks = target_dots(pen, Palette(pen), np.column_stack([across[:-1], down]), tour.targets, 6)
        marks.append(
            Shape(paths.line(strip.left, strip.bottom, strip.right, strip.bottom), stroke=self.theme.grid)
        )
        for tick in axis.ticks(pen, strip.width, across=True):
            label = pen.text(
                tick.text, strip.left + tick.share * strip.width, box.bottom - 16, FLOOR, self.theme.quiet
            )
            marks += [label] if box.holds(label.box) else []
        x = float(across[-1])
        marks.append(
            Shape(paths.line(x, box.top + 30, x, strip.bottom), stroke=self.theme.attention, width=4)
        )
        guess = words.say("always", outcome=words.outcome(tour.root.value))
        return marks + pen.pill(guess, x, box.top + 20, FLOOR, within=box)
