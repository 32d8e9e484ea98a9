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
from treereel.graphics.paths import Floats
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
    axes = plane_axes(pen, rivals.query, tree, straight=True)
    frame, charts = multiples(pen, rest, *axes, list(headings), aspect=1.1)
    left, right = planes = [Plane(chart, tree) for chart in charts]
    marks = key + frame + _slanted(left, line)
    marks += right.regions(right.cells.tiles()) + right.cuts(right.cells.nodes)
    for plane, predict in zip(planes, (line.predict, tree.predict), strict=True):
        wrong = predict(samples.x[rivals.drawn]) != samples.y[rivals.drawn]
        # The regions cover the dotted lines that set blanks and outliers apart.
        marks += [mark for mark in plane.chart.axes() if isinstance(mark, Shape)]
        places = _on_their_sides(plane, line, samples.x[rivals.drawn])
        marks += plane.rows(samples, rivals.drawn, wrong, places=places)
        if rivals.query is not None:
            marks += pen.token("A", *plane.place_of(rivals.query))
    return marks


def _on_their_sides(plane: Plane, line: Logistic, x: Floats) -> Floats:
    """The rows' places. One that its band's spread would carry over the linear boundary is spread less."""
    chart, places = plane.chart, plane.places(x)
    plot, answers = chart.plot, line.predict(x)
    banded = [(at, axis.scale) for at, axis in enumerate((chart.x, chart.y)) if axis and axis.scale.levels]
    for kept in (0.5, 0.5, 0.5, 0):
        seeming = x.copy()
        for at, scale in banded:
            origin, length = (plot.bottom, -plot.height) if at else (plot.left, plot.width)
            start, stop = scale.linear
            spread = scale.value_within(((places[:, at] - origin) / length - start) / (stop - start))
            seeming[:, at] = np.where(np.isnan(x[:, at]), np.nan, spread)
        crossed = line.predict(seeming) != answers
        for at, _ in banded:
            own = (chart.up if at else chart.across)(x[crossed, at])
            places[crossed, at] = own + (places[crossed, at] - own) * kept
    return places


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
