"""Two bar charts that share a line for each feature."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from treereel.components.axis import Axis
from treereel.components.chart import TICK_STRIP, TITLE_STRIP, Chart
from treereel.components.dots import dots
from treereel.components.page import Page
from treereel.components.pen import BODY, FLOOR, LEADING, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, Sheet, group
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale
from treereel.story.story import Story
from treereel.visuals.feature_importance.content import Importances, write_score

HEADING, TALLEST_LINE, THICKEST_BAR = 40, 150, 64
SPECK = 0.0001  # among many trees, even a useless feature removes something


class Bar(NamedTuple):
    length: float
    text: str
    trials: Floats = np.empty(0)  # the values that the length is the mean of
    quiet: bool = False


class Panel(NamedTuple):
    heading: str
    note: str
    axis: Axis
    colour: str
    bars: list[Bar]


def draw(story: Story[Importances]) -> Sheet:
    page, found = Page(story), story.content
    pen, stage, shown = page.pen, page.stage, found.shown
    rest = sorted(set(range(len(found.shares))) - set(shown))
    names = [*map(pen.words.feature, shown), *([pen.words.say("more", n=len(rest))] if rest else [])]
    size = BODY if len(names) <= 8 and not page.slim else SMALL
    names = pen.shorten_apart(names, stage.width * (0.4 if page.slim else 0.24), size)
    margin = max(pen.width(name, size) for name in names) + 24
    panels = [_impurity(pen, found, shown, rest), _shuffling(pen, found, shown, rest)]
    charts = stage.trim(left=margin)
    boxes = charts.panels(1, 1) if stage.height > stage.width * 1.2 else charts.columns(1, 1, gap=56)
    most_lines = max(len(pen.wrap(panel.note, boxes[0].width, FLOOR)) for panel in panels)
    marks: Marks = []
    for panel, box in zip(panels, boxes, strict=True):
        strip, below = box.take_top(HEADING)
        note, _ = below.take_top(len(pen.wrap(panel.note, box.width, FLOOR)) * FLOOR * LEADING)
        plot = below.trim(top=most_lines * FLOOR * LEADING + 16, bottom=TICK_STRIP + TITLE_STRIP)
        plot, _ = plot.take_top(min(plot.height, TALLEST_LINE * len(names)))
        marks += [pen.heading(panel.heading, strip), *pen.paragraph(panel.note, note, FLOOR, pen.theme.quiet)]
        marks += _bars(pen, plot, panel, size)
        if box.left == charts.left:
            marks += [
                pen.text(name, box.left - 24, line.y, size, align="right")
                for name, line in zip(names, plot.rows(*[1] * len(names)), strict=True)
            ]
    return page.sheet(marks)


def _impurity(pen: Pen, found: Importances, shown: Sequence[int], rest: Sequence[int]) -> Panel:
    say, bars = pen.words.say, []
    for features in [[feature] for feature in shown] + [list(rest)] * bool(rest):
        share = float(found.shares[features].sum())
        asked = found.questions[features].any()
        text = "< " * (0 < share < SPECK) + pen.words.numbers.percent(share and max(share, SPECK), 1)
        bars.append(Bar(share, text) if asked else _never_asked(pen))
    scale = Scale(0, max(bar.length for bar in bars) or 1)
    note = say("impurity_note", criterion=say(f"{found.criterion}_in_text"))
    return Panel(say("impurity"), note, Axis(scale, say("impurity_axis"), percent=True), pen.theme.fit, bars)


def _shuffling(pen: Pen, found: Importances, shown: Sequence[int], rest: Sequence[int]) -> Panel:
    words, in_points = pen.words, found.metric == "accuracy"
    trials, bars = found.shuffles * (100 if in_points else 1), []
    for feature in shown:
        drop = float(trials[:, feature].mean())
        text = words.numbers.fixed(drop, 1) if in_points else write_score(words, found.metric, drop)
        bars.append(Bar(drop, text, trials[:, feature]) if found.questions[feature] else _never_asked(pen))
    if rest:  # drops do not add up, so the rest have no bar
        asked = found.questions[list(rest)].any()
        bars.append(Bar(0, words.say("not_drawn"), quiet=True) if asked else _never_asked(pen))
    axis = Axis.of_numbers(trials[:, list(shown)], words.say(f"{found.metric}_axis"), zero=True, margin=0.02)
    return Panel(
        words.say("shuffling"), words.say("shuffling_note", n=len(trials)), axis, pen.theme.best, bars
    )


def _never_asked(pen: Pen) -> Bar:
    return Bar(0, pen.words.say("never_asked"), quiet=True)


@group("bars")
def _bars(pen: Pen, box: Box, panel: Panel, size: float) -> Marks:
    """The numbers have a column of their own: beside a bar's last dot, one would be read as that dot's."""
    theme, lines = pen.theme, box.rows(*[1] * len(panel.bars))
    widest = max((pen.width(bar.text, size, True) for bar in panel.bars if not bar.quiet), default=0)
    chart = Chart(pen, box, panel.axis, None, plot=box.trim(right=widest + 22))
    zero = float(chart.across(0))
    rules = paths.join(paths.line(box.left, line.top, box.right, line.top) for line in lines)
    marks: Marks = [Shape(rules, stroke=theme.grid, width=1.5), *chart.axes()]
    marks.append(Shape(paths.line(zero, box.top, zero, box.bottom), stroke=theme.quiet))
    for bar, line in zip(panel.bars, lines, strict=True):
        if bar.quiet:
            marks.append(pen.text(bar.text, box.right, line.y, FLOOR, theme.quiet, align="right"))
            continue
        half, end = min(line.height * 0.68, THICKEST_BAR) / 2, float(chart.across(bar.length))
        fill = theme.tint(panel.colour, 0.45) if len(bar.trials) else panel.colour
        heights = line.y + np.linspace(-0.7, 0.7, len(bar.trials)) * half
        marks.append(Shape(paths.rectangles([zero, line.y - half, end, line.y + half]), fill))
        marks += dots(
            pen, np.column_stack([chart.across(bar.trials), heights]), min(half / 4, 6), panel.colour
        )
        marks.append(pen.text(bar.text, box.right, line.y, size, bold=True, align="right"))
    return marks
