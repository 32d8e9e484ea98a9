"""The two curves with the gap between them, and a table of their numbers."""

import numpy as np

from treereel.components.axis import Axis
from treereel.components.legend import Key
from treereel.components.number_table import NumberTable
from treereel.components.page import Page
from treereel.components.pen import BODY, SMALL, Pen
from treereel.components.score_curves import Level, ScoreCurves, train_and_test
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, Sheet, labels
from treereel.graphics.scale import Scale
from treereel.story.story import Story
from treereel.visuals.validation_curve.content import Validation

LOWEST_LINEAR = -1.0  # an R² below this would flatten the rest, so it is squeezed into a lane
HEADROOM = 40  # for the words above the curves
NARROWEST_CURVE = 620


def draw(story: Story[Validation]) -> Sheet:
    page, curve = Page(story), story.content
    pen, stage = page.pen, page.stage
    if not curve.tabled:
        return page.sheet(_chart(pen, stage, curve))
    heading, table = (_models if curve.table == "models" else _depths)(pen, curve)
    if stage.width - table.width(SMALL) - 56 >= NARROWEST_CURVE:
        width = min(table.width(BODY) + 30, stage.width - 56 - NARROWEST_CURVE)
        chart, beside = stage.columns(stage.width - 56 - width, width, gap=56)
    else:
        beside, chart = stage.take_bottom(max(table.least_height + 40, stage.height - 1000), gap=12)
    strip, rest = beside.take_top(38)
    return page.sheet([*_chart(pen, chart, curve), pen.heading(heading, strip), *table.marks(rest)])


def _chart(pen: Pen, box: Box, curve: Validation) -> Marks:
    words, theme = pen.words, pen.theme
    levels = []
    for model, _, scores in curve.baselines:
        text = f"{words.say(model)} {curve.write(scores['r2'])}"
        key = Key(text, theme.text, "dashed") if model == "ridge" else Key(text, theme.neutral, "line")
        levels.append(Level(key, scores["r2"]))
    curves = ScoreCurves(
        pen,
        box,
        words.say(f"heading_{curve.metric}", target=words.target),
        Axis.of_depths(words, [one.depth for one in curve.scores]),
        train_and_test(pen, curve.train, curve.unseen, curve.noise, curve.verdict.folds),
        y=_score_axis([*curve.train, *curve.unseen, *(level.value for level in levels)]),
        levels=levels,
        headroom=HEADROOM,
    )
    train, test = curves.points
    band = Shape(paths.polygon(np.concatenate([train, test[::-1]])), theme.tint(theme.attention, 0.14))
    simple = curves.zone(curve.verdict.too_simple, words.say("zone_simple"), "top")
    overfit = curves.zone(curve.verdict.overfit, words.say("zone_overfit"), "foot")
    simple, overfit = pen.answer(simple), pen.answer(overfit)
    marks = [*simple[:1], *overfit[:1], band, *curves.frame(), *curves.bands(), *curves.key()]
    marks += curves.levels() + simple[1:] + overfit[1:]
    marks += pen.answer(_verdict(pen, curves, curve)) + curves.lines()
    return marks + _gap(pen, curves, curve) + pen.answer(curves.star(curve.best))


def _score_axis(scores: list[float]) -> Axis:
    usual = [score for score in scores if score >= LOWEST_LINEAR]
    lost = len(usual) < len(scores)
    low, high = min(*usual, 0 if lost else 1), max(usual)
    spread = max(high - low, 0.1)
    return Axis(Scale(low - 0.14 * spread, high + 0.04 * spread, min(scores) if lost else None))


def _verdict(pen: Pen, curves: ScoreCurves, curve: Validation) -> Marks:
    """The chosen depth, named above the chart."""
    theme, plot = pen.theme, curves.chart.plot
    strip = plot.shift(0, -HEADROOM - 10).take_top(HEADROOM)[0]
    x, y = float(curves.points[1][curve.best, 0]), strip.y
    text = f"{pen.words.depth(curve.scores[curve.best].depth)} · {curve.write(curve.unseen[curve.best])}"
    return [
        Shape(paths.dashes([(x, plot.bottom), (x, y)], 3, 9), stroke=theme.best, width=3),
        *pen.pill(text, x, y, fill=theme.best, within=strip),
    ]


def _gap(pen: Pen, curves: ScoreCurves, curve: Validation) -> Marks:
    """Measured at the deepest tree, where there is room between the curves to write it."""
    (x, top), (_, bottom) = (points[-1] for points in curves.points)
    middle = (top + bottom) / 2
    text = f"{pen.words.say('gap')} {curve.write.gap(curve.train[-1], curve.unseen[-1])}"
    tag = pen.pill(text, x - pen.width(text, bold=True) / 2 - 30, middle, within=curves.chart.plot)
    covered = labels(tag)[0].box.inset(-20, -14)
    if bottom - top < 56 or any(covered.holds(Box(*dot, *dot)) for dot in np.concatenate(curves.points)):
        return []
    arrows = paths.join(paths.arrow(x, middle, x, end, 11) for end in (top + 11, bottom - 12))
    return [Shape(arrows, stroke=pen.theme.attention, width=4), *tag]


def _depths(pen: Pen, curve: Validation) -> tuple[str, NumberTable]:
    say, write = pen.words.say, curve.write
    rows = [[say(key) for key in ("depth", "leaves", "training", _unseen(curve), "gap")]]
    for at in curve.tabled:
        depth, train, test = curve.scores[at].depth, curve.train[at], curve.unseen[at]
        name = say("unlimited") if depth is None else str(depth)
        leaves = pen.words.numbers.fixed(curve.scores[at].leaves, 0)
        rows.append([name, leaves, write(train), write(test), write.gap(train, test)])
    winner = curve.tabled.index(curve.best) if curve.best in curve.tabled else None
    return say("depths_heading", on=say(f"{_unseen(curve)}_in_text")), NumberTable(pen, rows, winner)


def _models(pen: Pen, curve: Validation) -> tuple[str, NumberTable]:
    say, write = pen.words.say, curve.write
    names, models = [say(one.name) for one in curve.baselines], list(curve.baselines)
    for at in curve.tabled:
        depth = curve.scores[at].depth
        names.append(say("tree_unlimited") if depth is None else say("tree_to", n=depth))
        models.append(curve.trees[at])
    size = pen.words.numbers.apart([min(one.unseen["rmse"] for one in models)], 4)
    rows = [[say("model"), say("r2_training"), say(f"r2_{_unseen(curve)}"), "MAE", "RMSE"]]
    rows += [
        [name, write(train["r2"]), write(unseen["r2"]), size(unseen["mae"]), size(unseen["rmse"])]
        for name, (_, train, unseen) in zip(names, models, strict=True)
    ]
    winner = next((at for at, one in enumerate(models) if one is curve.winner), None)
    return say("models_heading"), NumberTable(pen, rows, winner)


def _unseen(curve: Validation) -> str:
    return "validation" if curve.verdict.folds else "test"
