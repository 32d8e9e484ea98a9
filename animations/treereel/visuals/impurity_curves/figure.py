"""The two curves, over a row of small groups that show what each share looks like."""

import numpy as np

from treereel.cart import impurity
from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import Palette, dots, target_dots
from treereel.components.legend import Key, legend
from treereel.components.page import Page
from treereel.components.pen import BODY, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.block import DOT_SHARE, block
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, Sheet, group
from treereel.graphics.scale import Scale
from treereel.story.story import Story
from treereel.visuals.impurity_curves.content import MEASURES

GROUP, SHOWN = 10, (0, 2, 5, 8, 10)  # the size of a group, and how many of class A each has
FORMULAS = {"entropy": "−Σ p × log₂ p", "gini": "1 − Σ p²"}


def draw(story: Story[tuple[int, ...] | None]) -> Sheet:
    page = Page(story)
    pen, theme, say = page.pen, page.pen.theme, story.words.say
    colours = {"entropy": theme.fit, "gini": theme.text}
    keys = [
        Key(f"{say(name)} = {FORMULAS[name]}", colours[name], "line" if name == "entropy" else "dashed")
        for name in MEASURES
    ]
    keys += [
        Key(say("class_name", letter=letter), theme.of_class(kind), marker=kind)
        for kind, letter in enumerate("AB")
    ]
    marks, rest = legend(pen, page.stage, keys)
    pitch = min(rest.width / 38, 36)
    groups, rest = rest.take_bottom(2 * pitch + 60, gap=8)
    x = Axis(Scale(-0.09, 1.09), say("share_of", name=say("class_name", letter="A")), percent=True)
    chart = Chart(pen, rest, x, Axis(Scale(0, 1.15), say("impurity")))

    shares = (1 - np.cos(np.linspace(0, np.pi, 241))) / 2  # finer at the steep ends
    entropy, gini = (
        chart.place(shares, impurity(np.column_stack([shares, 1 - shares]), name)) for name in MEASURES
    )
    marks += [Shape(paths.polygon(entropy), theme.tint(theme.fit, 0.07)), *chart.grid(), *chart.axes()]
    marks += [
        Shape(paths.polyline(entropy), stroke=theme.fit, width=6),
        Shape(paths.dashes(gini, 12, 13), stroke=theme.text, width=5),
    ]
    marks += _landmarks(chart, colours) + (_marked(chart, story.content) if story.content else [])
    for count in SHOWN:
        marks += _group(pen, float(chart.across(count / GROUP)), groups, count, pitch)
    return page.sheet(marks)


@group("landmarks")
def _landmarks(chart: Chart, colours: dict[str, str]) -> Marks:
    pen, marks = chart.pen, dots(chart.pen, chart.place([0, 1], 0), 11, chart.pen.theme.best)
    for name in MEASURES:
        value = float(impurity([1, 1], name))
        x, y = chart.place(0.5, value).tolist()
        text = f"{pen.words.say(f'{name}_short')} {pen.words.numbers.plain(value)}"
        marks += [
            *dots(pen, np.array([(x, y)]), 11, colours[name]),
            pen.text(text, x, y - 36, BODY, colours[name], bold=True),
        ]
    return marks


@group("marked")
def _marked(chart: Chart, mix: tuple[int, ...]) -> Marks:
    """The caption has the values."""
    pen, share = chart.pen, mix[0] / sum(mix)
    places = chart.place(share, [float(impurity(mix, name)) for name in MEASURES])
    x, top = places[0].tolist()
    line = Shape(paths.line(x, top, x, chart.plot.bottom), stroke=pen.theme.attention, width=4)
    tag = pen.pill(":".join(map(str, mix)), x, chart.plot.bottom - 36, within=chart.plot)
    return [line, *dots(pen, places, 12, pen.theme.attention), *tag]


@group("examples")
def _group(pen: Pen, x: float, strip: Box, count: int, pitch: float) -> Marks:
    name, tray = Box.around(x, strip.y, 5 * pitch + 16, strip.height).take_bottom(44)
    kinds = np.repeat([0.0, 1.0], [count, GROUP - count])
    pure, even = count in (0, GROUP), 2 * count == GROUP
    text = pen.words.say("pure") if pure else f"{100 * count // GROUP}:{100 - 100 * count // GROUP}"
    colour = pen.theme.best if pure else None if even else pen.theme.quiet
    room = strip.width / 6.5  # before a neighbour's name
    size = pen.fitting_size(text, room, SMALL + 2, pure or even)
    return [
        pen.card(tray),
        *target_dots(pen, Palette(pen), block(kinds, tray, pitch), kinds, pitch * DOT_SHARE),
        *(
            pen.text(line, x, name.y + 2 + at * size, size, colour, bold=pure or even)
            for at, line in enumerate(pen.wrap(text, room, size, pure or even))
        ),
    ]
