"""New trees sweep in as gold and settle into a faint pile, pulling the average along as they go."""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import dot_radius, dots, popping
from treereel.components.legend import Key, legend
from treereel.components.score_curves import Level, ScoreCurves, Series
from treereel.components.screenplay import Screenplay
from treereel.components.stairs import Stairs, stairs_keys, true_curve
from treereel.components.tile import tile
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, between, faded, group, phase
from treereel.graphics.paths import Floats, join
from treereel.story.timeline import Dial, Moves, gliding
from treereel.story.try_it import Reveal, TryIt
from treereel.visuals.forest_smoothing.content import Smoothing

MOST_LIT = 6  # of the trees that arrive together, this many are shown on their way


class ForestSmoothingScreenplay(Screenplay[Smoothing]):
    def set_stage(self) -> None:
        self.rows_in, self.line_in, self.fresh, self.compared = Dial(0), Dial(0), Dial(0), Dial(0)
        self.sample = Dial(0)  # 1 and 2 are those trees' rows; 0 and 3 are all the rows
        self.arrived = Dial(0)  # the batch of trees that is sweeping in
        self.shown = Dial(-1)  # the average that the bold line shows; -1 is the single tree
        self.piled = [Dial(0) for _ in self.content.averages]
        every = np.ones(len(self.content.drawn))
        self.picks = [every, *self.content.forest.times[:2, self.content.drawn], every]
        left, right = self.stage.panels(1.15 if self.page.slim else 1.75, 1)
        self._stage_fit(left)
        self._stage_scores(right)

    def lay_out_rows(self) -> Moves:
        return [self.rows_in.to(1, (0, 0.5)), self.line_in.to(1, (0.45, 1))]

    def resample(self) -> Moves:
        return [self.sample.to(1)]

    def refit(self) -> Moves:
        return [self.shown.to(0)]

    def second_tree(self) -> Moves:
        return [self.sample.to(2, (0, 0.35)), self.fresh.to(1, (0, 0.3)), self.arrived.to(1, (0.4, 1))]

    def average_two(self) -> Moves:
        settle = [dial.to(1, (0, 0.2)) for dial in self.piled[:2]]
        return [
            *settle,
            self.sample.to(3, (0, 0.3)),
            self.shown.to(1, (0.2, 0.8)),
            self.fresh.to(0, (0.8, 1)),
        ]

    def add_trees(self, batch: int) -> Moves:
        return [
            self.arrived.to(batch, (0, 0.55), gliding),
            self.fresh.to(1, (0, 0.08)),
            self.fresh.to(0, (0.55, 0.8)),
            self.piled[batch].to(1, (0.55, 0.8)),
            self.shown.to(batch, (0.55, 1)),
        ]

    def compare(self) -> Moves:
        return [self.compared.to(1)]

    def try_it(self) -> TryIt:
        content, words, slots = self.content, self.words, range(len(self.piled))

        def sentence(shown: float) -> str:
            average = content.averages[int(shown)]
            return words.say("is", n=average.trees, error=content.write(average.error))

        readings = [str(average.trees) for average in content.averages]
        slider = self.curves.slider(words.say("trees"), readings, self.shown)
        piles = {dial: [float(slot >= at) for slot in slots] for at, dial in enumerate(self.piled)}
        slider = replace(slider, turns={**slider.turns, **piles})
        alone = Reveal(words.say("one_tree"), {self.compared: 1})
        return self.offer([slider], sentence, self.shown, held={self.compared: 0}, reveal=alone)

    def _stage_fit(self, box: Box) -> None:
        content, pen, trees = self.content, self.pen, self.content.forest.trees
        each = self.words.say("each_tree" if content.piled >= len(trees) else "first_trees", n=content.piled)
        key, rest = legend(
            pen, box, [*stairs_keys(pen), Key(each, self.theme.neutral, "line"), self._lone_key]
        )
        chart = Chart(
            pen, rest, Axis.of_feature(self.words, 0).asked_by(content.tree, 0), Axis.of_target(self.words)
        )
        self.stairs = stairs = Stairs(chart, [content.tree, *trees])
        heights = np.array([stairs.heights(tree) for tree in trees])
        counts = [average.trees for average in content.averages]
        self.lines = [stairs.heights(content.tree), *(heights[:count].mean(axis=0) for count in counts)]
        self.batches = [heights[: content.piled][start:end] for start, end in pairwise([0, *counts])]
        samples = content.forest.samples
        self.places = chart.scatter(samples.x[content.drawn, 0], samples.y[content.drawn])
        self.radius = dot_radius(len(self.places), chart.plot, 7 if len(self.places) > 30 else 11)

        self.show(key + chart.grid() + chart.axes())
        for batch, count, piled in zip(self.batches, counts, self.piled, strict=True):
            strokes = [mark for own in batch for mark in faded(self._thin(own), 0.9 / count**0.65)]
            self.show(strokes, fade=piled)
        self.show(true_curve(chart), fade=self.rows_in)
        self.show(self._rows, self.rows_in, self.sample)
        self.show(self._arrivals, self.arrived, fade=self.fresh)
        self.show(self._single_tree, self.compared)
        self.show(self._prediction, self.shown, self.line_in)

    @property
    def _lone_key(self) -> Key:
        """For the line of whichever tree is singled out."""
        return Key(self.words.say("lone_tree"), self.theme.attention, "line")

    def _stage_scores(self, box: Box) -> None:
        content, pen, say = self.content, self.pen, self.words.say
        tiles, rest = box.take_top(130 if box.height > 600 else 70, gap=26)
        errors = Series(say("average"), self.theme.best, [one.error for one in content.averages])
        alone = content.alone.error
        level = Level(Key(f"{say('one_tree')} {content.write(alone)}", self.theme.attention, "line"), alone)
        counts = Axis.of_names([str(one.trees) for one in content.averages], say("trees"))
        y = Axis.of_numbers(
            [*errors.values, alone], zero=True, percent=bool(content.forest.samples.n_classes)
        )
        self.curves = curves = ScoreCurves(
            pen, rest, say("test_error"), counts, [errors], content.write, y, [level]
        )

        def readings(shown: float) -> Marks:
            average = [content.alone, *content.averages][round(shown) + 1]
            if not content.alone.jump:  # classes and categories have no neighbours to jump between
                return tile(pen, tiles, say("trees"), str(average.trees)) + curves.key(shown)
            first, second = tiles.columns(2, 3, gap=20)
            jump = tile(pen, second, say("jump"), content.write_jump(average.jump), self.theme.fit)
            return tile(pen, first, say("trees"), str(average.trees)) + jump + curves.key(shown)

        self.show(curves.frame())
        self.show(curves.levels(), fade=self.line_in)
        self.show(readings, self.shown)
        self.show(curves.lines, self.shown)

    def _rows(self, shown: float, sample: float) -> Marks:
        """A dot's area is the number of times that its row was drawn; a row left out is a pale speck."""
        sizes = between([np.sqrt(picks) for picks in self.picks], sample)
        radius = self.radius * popping(self.places[:, 0], shown)
        left_out = dots(self.pen, self.places, 0.7 * radius * (sizes < 0.7), self.theme.grid)
        return left_out + self._drawn_rows(radius * sizes)

    def _drawn_rows(self, radii: Floats) -> Marks:
        return dots(self.pen, self.places, radii)

    @group("each-tree")
    def _thin(self, heights: Floats) -> Marks:
        return [Shape(self.stairs.outline(heights), stroke=self.theme.quiet, width=2)]

    def _arrivals(self, arrived: float) -> Marks:
        batch = math.ceil(arrived)
        lit = self.batches[batch][: MOST_LIT * bool(batch)]
        outlines = join(self.stairs.outline(heights, arrived - batch + 1) for heights in lit)
        return [Shape(outlines, stroke=self.theme.attention, width=4 if len(lit) == 1 else 2.5)]

    @group("single-tree")
    def _single_tree(self, compared: float) -> Marks:
        line = self.stairs.outline(self.lines[0], compared)
        return faded([Shape(line, stroke=self.theme.attention, width=4)], phase(compared, 0, 0.1))

    @group("stairs")
    def _prediction(self, shown: float, drawn: float) -> Marks:
        line = self.stairs.outline(between(self.lines, shown + 1), drawn)
        return [Shape(line, stroke=self.theme.fit, width=5)]
