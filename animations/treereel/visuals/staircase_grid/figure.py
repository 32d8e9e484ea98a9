"""A panel for each depth."""

from treereel.components.axis import Axis
from treereel.components.dots import dot_radius, dots
from treereel.components.legend import legend
from treereel.components.multiples import Heading, multiples
from treereel.components.page import Page
from treereel.components.stairs import Stairs, stairs_keys, true_curve
from treereel.graphics.marks import Marks, Sheet
from treereel.story.story import Story
from treereel.visuals.staircase_grid.content import Grid


def draw(story: Story[Grid]) -> Sheet:
    page, grid, words = Page(story), story.content, story.words
    pen, samples, alone = page.pen, grid.trees[0].samples, len(grid.trees) == 1
    key, rest = legend(pen, page.stage, stairs_keys(pen))
    x_axis = Axis.of_feature(words, 0, () if grid.query is None else grid.query).asked_by(grid.trees[-1], 0)
    frame, charts = multiples(
        pen, rest, x_axis, Axis.of_target(words), [_heading(story, at) for at in range(len(grid.scores))]
    )
    marks: Marks = key + frame
    for chart, tree in zip(charts, grid.trees, strict=True):
        stairs = Stairs(chart, [tree])
        heights = stairs.heights(tree)
        places = chart.scatter(samples.x[grid.drawn, 0], samples.y[grid.drawn])
        marks += (stairs.sticks(heights, places) if alone else []) + true_curve(chart, 2.5 if alone else 1.5)
        marks += dots(pen, places, dot_radius(len(places), chart.plot, 9) * (1 if alone else 0.8))
        marks += stairs.marks(heights, width=6 if alone else 4.5)
        if grid.query is not None:
            marks += stairs.reading(grid.query[0], tree.predict(grid.query[None])[0])
    return page.sheet(marks)


def _heading(story: Story[Grid], at: int) -> Heading:
    words, write, verdict = story.words, story.content.write, story.content.verdict
    score = story.content.scores[at]
    note = f"MSE {write(score.train['mse'])}"
    if verdict:
        key = "errors_by_folds" if verdict.folds else "errors"
        note = words.say(key, train=write(score.train["mse"]), unseen=write(verdict.errors[at]))
    return Heading(f"{words.depth(score.depth)} · {words.say('steps', n=score.leaves)}", note)
