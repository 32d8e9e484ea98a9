"""The table fills in and its columns are named; below it the rows are parted, and a guess is made."""

from functools import partial

import numpy as np

from treereel.components.axis import Axis
from treereel.components.dots import dots
from treereel.components.legend import class_keys, legend
from treereel.components.pen import FLOOR, SMALL
from treereel.components.screenplay import Screenplay
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group, phase
from treereel.graphics.paths import Floats
from treereel.graphics.theme import THEMES
from treereel.story.timeline import Dial, Moves, steady
from treereel.visuals.table_tour.content import Tour
from treereel.visuals.table_tour.crowd import Crowd
from treereel.visuals.table_tour.example_rows import ExampleRows

BAR, STRIP, PARTING = 50, 42, 24
MOST_KEYS = len(THEMES["light"].classes)  # after these, the colours repeat


class TableTourScreenplay(Screenplay[Tour]):
    def set_stage(self) -> None:
        self.rows_in, self.target, self.features = Dial(0), Dial(0), Dial(0)
        self.parted, self.guessed = Dial(0), Dial(0)
        field = min(max(self.stage.height / 7, 56), 150)
        below, rest = self.stage.inset(4, 0).take_bottom(field + 2 * STRIP, gap=6)
        self.bar, rest = rest.take_bottom(BAR, gap=28)
        table, say = ExampleRows(self.pen, rest, self.content), self.words.say
        self.show(table.marks, self.rows_in)
        self.show(table.frame(table.target, say("target"), self.theme.attention), fade=self.target)
        self.show(table.frame(table.features, say("feature_columns"), self.theme.quiet), fade=self.features)
        self.show(self._rows, self.parted, fade=self.rows_in)
        self._stage_crowd(below)

    def lay_out_rows(self) -> Moves:
        return [self.rows_in.to(1, easing=steady)]

    def point_at_target(self) -> Moves:
        return [self.target.to(1)]

    def point_at_features(self) -> Moves:
        return [self.features.to(1)]

    def hold_back(self) -> Moves:
        return [self.parted.to(1)]

    def guess(self) -> Moves:
        return [self.guessed.to(1, easing=steady)]

    @group("split")
    def _rows(self, parted: float) -> Marks:
        """All the rows as one bar, from which the test rows move away."""
        pen, theme, words, tour = self.pen, self.theme, self.words, self.content
        counts = len(tour.train), len(tour.test)
        whole = words.say("all_rows", rows=words.rows(sum(counts)))
        marks = faded(self._labelled(self.bar, [whole], theme.panel), 1 - phase(parted, 0, 0.4))
        if not parted:
            return marks
        boxes = self.bar.columns(*counts, gap=PARTING * parted)
        sides = zip(boxes, ("training", "test"), counts, (theme.fit, theme.best), strict=True)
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

    def _stage_crowd(self, box: Box) -> None:
        """Between a strip for the guess, and one for the key or the target's axis."""
        pen, tour = self.pen, self.content
        tags, field = box.take_top(STRIP)
        foot, field = field.take_bottom(STRIP)
        crowd = Crowd(pen, field, tour, PARTING)
        text = f"{'=' if crowd.rows_a_dot == 1 else '≈'} {self.words.rows(crowd.rows_a_dot)}"
        worth = pen.text(text, tags.right, tags.y, FLOOR, self.theme.quiet, align="right", room=box.width / 3)
        tags = tags._replace(right=worth.box.left - 40)
        self.show([*dots(pen, np.array([[worth.box.left - 16, tags.y]]), 7), worth], fade=self.rows_in)
        if self.words.dataset.classes:
            places = crowd.by_class()
            right = places[crowd.train == tour.root.value, 0]
            x = float(right.mean()) if len(right) else box.left
            self.show(legend(pen, foot, class_keys(pen)[:MOST_KEYS], 1)[0], fade=self.target)
            line, tags = self._mistake_key(tags, float(places[:, 0].max()))
        else:
            places, x, line = self._along_the_target(crowd.train, field, foot)
        self.show(partial(crowd.marks, places), self.rows_in, self.target, self.parted, self.guessed)
        guess = line + pen.pill(tour.guess, x, tags.y, FLOOR, within=tags)
        self.show(lambda guessed: faded(guess, phase(guessed, 0.6, 1)), self.guessed, name="guess")

    def _mistake_key(self, strip: Box, right: float) -> tuple[Marks, Box]:
        """Over the last of the hollow dots, if the guess still fits; and the room that it leaves."""
        pen, name = self.pen, self.words.say("mistake")
        label = pen.text(name, min(right, strip.right - 12), strip.y, FLOOR, self.theme.quiet, align="right")
        rest = strip._replace(right=label.box.left - 40)
        if rest.width < pen.width(self.content.guess, FLOOR, True) + FLOOR:
            return [], strip
        return [*dots(pen, np.array([[label.box.left - 16, strip.y]]), 8, hollow=True), label], rest

    def _along_the_target(self, values: Floats, field: Box, foot: Box) -> tuple[Floats, float, Marks]:
        """Places on the target's axis for these values and their mean, and the axis with the mean's line."""
        pen, tour, axis = self.pen, self.content, Axis.of_target(self.words)
        share = max(len(tour.train) / (len(tour.train) + len(tour.test)), 0.6)
        strip = field._replace(right=field.left + field.width * share).inset(40, 0)
        across = strip.left + axis.scale.at(np.append(values, tour.root.value)) * strip.width
        down = strip.top + 10 + np.arange(len(values)) * 0.618 % 1 * (strip.height - 22)
        x = float(across[-1])
        marks: Marks = [
            Shape(paths.line(strip.left, strip.bottom, strip.right, strip.bottom), stroke=self.theme.grid),
            Shape(
                paths.line(x, strip.top - STRIP / 2, x, strip.bottom), stroke=self.theme.attention, width=4
            ),
        ]
        for tick in axis.ticks(pen, strip.width, across=True):
            label = pen.text(
                tick.text, strip.left + tick.share * strip.width, foot.y, FLOOR, self.theme.quiet
            )
            marks += [label] if foot.holds(label.box) else []
        return np.column_stack([across[:-1], down]), x, marks
