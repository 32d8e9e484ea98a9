"""A panel for each rule, with its leaves and scores below it."""

import numpy as np
from numpy.typing import NDArray

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import dot_radius, dots
from treereel.components.legend import legend, target_legend
from treereel.components.multiples import Heading, multiples
from treereel.components.page import Page
from treereel.components.pen import Pen
from treereel.components.plane import Plane, plane_axes
from treereel.components.stairs import Stairs, stairs_keys, true_curve
from treereel.components.tile import tile
from treereel.components.tree_in_box import tree_in_box
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, Sheet
from treereel.story.story import Story
from treereel.visuals.stopping_rules.content import Trial, Trials

ONE_ROW = 1600  # a stage this wide has room for the four panels side by side
TILES = 112


def draw(story: Story[Trials]) -> Sheet:
    page, content, words = Page(story), story.content, story.words
    pen, wide = page.pen, page.stage.width >= ONE_ROW and len(content.trials) == 4
    drawn = content.drawn
    as_stairs = drawn is not None and words.dataset.classes is None and len(words.dataset.features) == 1
    if as_stairs:
        key, rest = legend(pen, page.stage, stairs_keys(pen))
    else:
        key, rest = target_legend(pen, page.stage, pale=True)
    below, rest = rest.take_bottom(TILES * wide, gap=10 * wide)
    x, y = Axis.of_names([""]), None
    if drawn is not None:
        x, y = (Axis.of_feature(words, 0), Axis.of_target(words)) if as_stairs else plane_axes(pen)
    headings = [_heading(pen, content, at, wide) for at in range(len(content.trials))]
    frame, charts = multiples(pen, rest, x, y, headings, aspect=0.6 if wide else 1.6, bare=drawn is None)
    marks: Marks = key + frame
    for at, (chart, trial) in enumerate(zip(charts, content.trials, strict=True)):
        plot = chart.plot
        if drawn is None:
            marks += _tree(pen, plot, trial)
        else:
            marks += (_stairs if as_stairs else _regions)(chart, drawn, trial)
        if wide:
            marks += _tiles(pen, below._replace(left=plot.left, right=plot.right), content, at)
        if at == content.winner:
            marks.append(Shape(paths.rectangles(plot), stroke=pen.theme.best, width=4))
            inside = 0 if drawn is None else 26  # a diagram fills its corners
            marks += pen.star(plot.left + inside, plot.top + 26, 18)
    return page.sheet(marks)


def _heading(pen: Pen, content: Trials, at: int, wide: bool) -> Heading:
    """The note says what the rule means, unless the numbers have nowhere else to go."""
    say, trial = pen.words.say, content.trials[at]
    name = trial.setting if trial.rule else say("no_limits")
    if wide:
        return Heading(name, say(trial.rule or "unlimited", n=trial.limit))
    test = f"{say(content.score_name)} {content.write(content.unseen[at])}"
    return Heading(name, f"{say('leaves_n', n=trial.tree.n_leaves)} · {test}")


def _tree(pen: Pen, box: Box, trial: Trial) -> Marks:
    view, note = tree_in_box(pen, box.inset(12), trial.tree)
    return [Shape(paths.rectangles(box), stroke=pen.theme.grid, width=2), *view.marks(), *note]


def _stairs(chart: Chart, drawn: NDArray[np.intp], trial: Trial) -> Marks:
    samples, stairs = trial.tree.samples, Stairs(chart, [trial.tree])
    places = chart.scatter(samples.x[drawn, 0], samples.y[drawn])
    rows = dots(chart.pen, places, 0.8 * dot_radius(len(places), chart.plot, 7))
    return true_curve(chart, 1.5) + rows + stairs.marks(stairs.heights(trial.tree), width=5)


def _regions(chart: Chart, drawn: NDArray[np.intp], trial: Trial) -> Marks:
    plane = Plane(chart, trial.tree)
    cuts = plane.cuts(plane.cells.nodes, colour=chart.pen.theme.neutral, width=1.5)
    return plane.regions(plane.cells.tiles()) + cuts + plane.rows(trial.tree.samples, drawn)


def _tiles(pen: Pen, box: Box, content: Trials, at: int) -> Marks:
    words, trial, won = pen.words, content.trials[at], at == content.winner
    first, second = box.columns(2, 3, gap=10)
    leaves = tile(pen, first, words.say("leaves"), words.numbers.fixed(trial.tree.n_leaves, 0))
    test = content.write(content.unseen[at])
    return leaves + tile(pen, second, words.say(content.score_name), test, pen.theme.best if won else None)
