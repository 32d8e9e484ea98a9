"""A line for each ensemble, over a level line for one tree."""

import math

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import dots
from treereel.components.legend import Key, legend
from treereel.components.page import Page
from treereel.components.pen import BODY, Pen
from treereel.components.score_curves import BAND_OPACITY
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, Sheet, named
from treereel.graphics.paths import Curves, Floats
from treereel.graphics.scale import Scale
from treereel.graphics.tidy import spaced
from treereel.story.story import Story
from treereel.visuals.ensemble_curve.content import OUT_OF_BAG, Race

WIDE = 1150  # from here the lines are named at their ends, and not in a key
LEADER = 44
POINTS = 21


def draw(story: Story[Race]) -> Sheet:
    page, race = Page(story), story.content
    pen, say, theme = page.pen, page.pen.words.say, page.pen.theme
    colours = {"bagging": theme.of_class(2), "forest": theme.fit, "boosting": theme.of_class(3)}
    colours[OUT_OF_BAG] = colours["forest" if "forest" in race.curves else "bagging"]
    ends = {name: curve[-1] for name, curve in race.curves.items()}
    keys = [Key(f"{say('one_tree')} {race.write(race.single)}", theme.attention, "line")] + [
        Key(f"{say(name)} {race.write(end)}", colours[name], "dashed" if name == OUT_OF_BAG else "line")
        for name, end in ends.items()
    ]
    band = Key(say("standard_error"), theme.tint(theme.attention, 1.3 * BAND_OPACITY), "patch")
    is_wide = page.stage.width >= WIDE
    marks, box = legend(pen, page.stage, [band] if is_wide else [*keys, band], most_rows=6)
    margin = (
        min(max(pen.width(key.text, BODY, True) for key in keys) + LEADER, box.width / 2.5) if is_wide else 12
    )
    chart = Chart(pen, box.trim(right=margin), *_axes(pen, race))
    plot, (low, level, high) = chart.plot, chart.up(race.single + np.array([-1, 0, 1]) * race.noise)
    noise = Shape(
        paths.rectangles(plot._replace(top=high, bottom=low)), theme.attention, opacity=BAND_OPACITY
    )
    marks += chart.grid() + named([noise], "uncertainty") + chart.axes()
    marks += named(
        [Shape(paths.line(plot.left, level, plot.right, level), stroke=theme.attention, width=4)], "levels"
    )
    for marker, (name, curve) in enumerate(race.curves.items()):
        line, end = _line(chart, np.array(curve), name == OUT_OF_BAG), chart.place([len(curve)], [curve[-1]])
        stroke = Shape(line, stroke=colours[name], width=3 if name == OUT_OF_BAG else 4.5)
        marks += named([stroke, *dots(pen, end, 8, colours[name], marker=marker)], f"curves/{name}")
    if is_wide:
        marks += _end_names(pen, plot, box.right, keys, chart.up([race.single, *ends.values()]))
    return page.sheet(marks)


def _axes(pen: Pen, race: Race) -> tuple[Axis, Axis]:
    """Boosting starts from a plain guess, which may lie so high that it would flatten everything else."""
    size, say = max(map(len, race.curves.values())), pen.words.say
    kept = [own[len(own) // 2 :] if name == "boosting" else own for name, own in race.curves.items()]
    first = race.curves.get("boosting", [0])[0]
    values = [*np.concatenate(kept), race.single + race.noise, min(first, 1.6 * race.single)]
    by_class = pen.words.dataset.classes is not None
    errors = Axis.of_numbers(
        values, say("mistakes_axis" if by_class else "mse_axis"), zero=True, percent=by_class
    )
    return Axis(Scale(1, max(size, 2), log=size > 10), say("trees"), whole=True), errors


def _line(chart: Chart, errors: Floats, dashed: bool) -> Curves:
    """Through evenly spaced counts, since all of them make a scribble. It is cut off above the chart."""
    counts = np.unique(np.geomspace(1, len(errors), POINTS).round().astype(np.intp))
    counts = np.arange(1, len(errors) + 1) if len(errors) <= POINTS else counts
    counts = counts[~np.isnan(errors[counts - 1])]
    plot, ceiling = chart.plot, chart.y.scale.high if chart.y else math.inf
    points = np.column_stack([chart.across(counts), plot.bottom - errors[counts - 1] / ceiling * plot.height])
    if dashed:
        return paths.dashes(points, 9, 9)
    starts, ends = points[:-1], points[1:]
    seen = np.maximum(starts[:, 1], ends[:, 1]) > plot.top
    starts, ends = starts[seen], ends[seen]
    for outer, inner in ((starts, ends), (ends, starts)):
        above = outer[:, 1] < plot.top
        share = (plot.top - outer[above, 1:]) / (inner[above, 1:] - outer[above, 1:])
        outer[above] += (inner[above] - outer[above]) * share
    return paths.segments(starts, ends)


def _end_names(pen: Pen, plot: Box, right: float, keys: list[Key], heights: Floats) -> Marks:
    order = np.argsort(heights, kind="stable").tolist()
    places = spaced(heights[order].tolist(), [BODY * 1.5] * len(keys), plot.top, plot.bottom)
    marks: Marks = []
    for at, y in zip(order, places, strict=True):
        key, x = keys[at], plot.right + LEADER
        leader = paths.line(plot.right + 14, heights[at], x - 8, y)
        label = pen.text(key.text, x, y, BODY, key.colour, bold=True, align="left", room=right - x + 1)
        marks += [Shape(leader, stroke=key.colour), label]
    return named(marks, "legend")
