"""The headline scores as tiles, with the confusion matrix or with predicted against actual values."""

from dataclasses import replace

from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import dot_radius, dots
from treereel.components.legend import Key, legend
from treereel.components.page import Page
from treereel.components.pen import FLOOR, LEADING, SMALL, Pen
from treereel.components.tile import tile
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, Sheet
from treereel.graphics.scale_choice import column_scale
from treereel.story.story import Story
from treereel.story.words import Words
from treereel.text.numbers import Precision
from treereel.visuals.scorecard.class_scores import ClassSheet
from treereel.visuals.scorecard.content import ClassScores, NumberScores

FEW_CLASSES = 8  # more than this leave no room for tall tiles and for explanations


def draw(story: Story[ClassScores | NumberScores]) -> Sheet:
    page, scores = Page(story), story.content
    if isinstance(scores, ClassScores):
        return page.sheet(_classes(page.pen, page.stage, scores))
    left, right = page.stage.panels(1.1, 1)
    return page.sheet(_scatter(page.pen, left, scores) + _number_tiles(page.pen, right, scores))


def _classes(pen: Pen, box: Box, scores: ClassScores) -> Marks:
    words, few = pen.words, len(scores.matrix) <= FEW_CLASSES
    strip, rest = box.take_top(112 if few else 54, gap=22 if few else 10)
    tiles = (("test_accuracy", scores.test, pen.theme.best), ("train_accuracy", scores.train, pen.theme.fit))
    marks: Marks = []
    for (key, score, colour), place in zip(tiles, strip.columns(1, 1, gap=20), strict=True):
        marks += tile(pen, place, words.say(key), words.numbers.percent(score["accuracy"], 1), colour)
    if few:
        meanings = words.say("meanings")
        note, rest = rest.take_bottom(len(pen.wrap(meanings, rest.width, FLOOR)) * FLOOR * LEADING, gap=14)
        marks += pen.paragraph(meanings, note, FLOOR, pen.theme.quiet)
    return marks + ClassSheet(pen, scores).marks(rest)


def _scatter(pen: Pen, box: Box, scores: NumberScores) -> Marks:
    words, theme = pen.words, pen.theme
    keys = [Key(words.say("test_rows"), theme.best), Key(words.say("perfect"), theme.text, "dashed")]
    marks, rest = legend(pen, box, keys)
    scale = column_scale(scores.actual, scores.predicted, words.dataset.target.scale)
    actual = Axis(scale, words.say("actual_axis", target=words.target_axis))
    chart = Chart(
        pen, rest, actual, replace(actual, title=words.say("predicted_axis", target=words.target_axis))
    )
    plot, places = chart.plot, chart.place(scores.actual, scores.predicted)
    diagonal = paths.dashes([(plot.left, plot.bottom), (plot.right, plot.top)])
    marks += [Shape(paths.rectangles(plot), theme.panel), *chart.grid(), *chart.axes()]
    marks += dots(pen, places, dot_radius(len(places), plot, 9), theme.best)
    return [*marks, Shape(diagonal, stroke=theme.text, width=2.5)]


def _number_tiles(pen: Pen, box: Box, scores: NumberScores) -> Marks:
    """Each score, beside what it means."""
    values, colours = _written(pen.words, scores), {"train_r2": pen.theme.fit, "gap": pen.theme.text}
    marks: Marks = []
    for (key, value), line in zip(values.items(), box.rows(*[1] * len(values), gap=16), strict=True):
        left, right = line.columns(1, 1.35, gap=24)
        marks += tile(pen, left, pen.words.say(key), value, colours.get(key, pen.theme.best))
        size = SMALL if right.width > 400 else FLOOR
        marks += pen.paragraph(pen.words.say(f"{key}_means"), right, size, pen.theme.quiet)
    return marks


def _written(words: Words, scores: NumberScores) -> dict[str, str]:
    train, test = scores.train["r2"], scores.test["r2"]
    write = Precision(words.numbers, 4) if test > -100 else words.numbers.apart([test], 4)
    about = write.equals(write.printed(train) - write.printed(test), train - test).strip("=")
    return {
        "test_r2": write(test) if scores.varied else "—",
        "train_r2": words.numbers.fixed(train, 4),
        "gap": about + write(train - test) if scores.varied else "—",
        "mae": words.numbers.plain(scores.test["mae"], 4),
        "rmse": words.numbers.plain(scores.test["rmse"], 4),
    }
