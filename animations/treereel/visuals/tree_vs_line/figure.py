"""Numbers share one chart; classes get a plane for each model."""

import numpy as np

from treereel.cart import Logistic
from treereel.components.dots import plain_dot
from treereel.components.legend import Key, legend, mistake_keys, target_legend
from treereel.components.multiples import Heading, multiples
from treereel.components.page import Page
from treereel.components.pen import Pen
from treereel.components.plane import Plane, plane_axes
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, Sheet, group
from treereel.story.story import Story
from treereel.story.words import Words
from treereel.visuals.tree_vs_line.content import Rivals
from treereel.visuals.tree_vs_line.line_and_stairs import NOTE_STRIP, LineAndStairs
from treereel.visuals.tree_vs_line.linear_regions import linear_regions


def draw(story: Story[Rivals]) -> Sheet:
    page, rivals = Page(story), story.content
    if isinstance(rivals.line, Logistic):
        return page.sheet(_planes(page.pen, page.stage, rivals, rivals.line))
    return page.sheet(_chart(page.pen, page.stage, rivals))


def _chart(pen: Pen, box: Box, rivals: Rivals) -> Marks:
    say, (line, tree) = pen.words.say, _score_notes(pen.words, rivals, "mse")
    keys = [
        Key(say("training_rows"), plain_dot(pen)),
        Key(f"{say('straight_line')} · {line}", pen.theme.text, "line"),
        Key(f"{say('tree')} · {tree}", pen.theme.fit, "line"),
    ]
    marks, rest = legend(pen, box, keys)
    return marks + LineAndStairs(pen, rest.trim(top=NOTE_STRIP), rivals).marks()


def _planes(pen: Pen, box: Box, rivals: Rivals, line: Logistic) -> Marks:
    say, tree, samples = pen.words.say, rivals.tree, rivals.tree.samples
    key, rest = target_legend(pen, box, mistake_keys(pen))
    headings = map(Heading, (say("linear_model"), say("tree")), _score_notes(pen.words, rivals, "accuracy"))
    frame, charts = multiples(pen, rest, *plane_axes(pen, rivals.query), list(headings), aspect=1.1)
    left, right = planes = [Plane(chart, tree) for chart in charts]
    marks = key + frame + _slanted(left, line)
    marks += right.regions(right.cells.tiles()) + right.cuts(right.cells.nodes)
    for plane, predict in zip(planes, (line.predict, tree.predict), strict=True):
        wrong = predict(samples.x[rivals.drawn]) != samples.y[rivals.drawn]
        # The regions cover the dotted lines that set blanks and outliers apart.
        marks += [mark for mark in plane.chart.axes() if isinstance(mark, Shape)]
        marks += plane.rows(samples, rivals.drawn, wrong)
        if rivals.query is not None:
            marks += pen.token("A", *plane.place_of(rivals.query))
    return marks


@group("plane/regions")
def _slanted(plane: Plane, line: Logistic) -> Marks:
    chart = plane.chart
    polygons, borders = linear_regions(line, [axis.scale for axis in (chart.x, chart.y) if axis], chart.plot)
    marks: Marks = [
        Shape(paths.join(paths.polygon(np.round(corners)) for corners in parts), plane.palette.pale(winner))
        for winner, parts in polygons.items()
    ]
    return [*marks, Shape(paths.segments(borders[:, 0], borders[:, 1]), stroke=plane.pen.theme.text, width=3)]


def _score_notes(words: Words, rivals: Rivals, metric: str) -> list[str]:
    """The line's and the tree's."""
    notes = []
    for scores in (rivals.line_scores, rivals.tree_scores):
        write = words.numbers.plain if metric == "mse" else words.numbers.percent
        written = {part: write(score[metric]) for part, score in scores.items()}
        notes.append(words.say(f"{metric}_both" if "test" in scores else metric, **written))
    return notes
