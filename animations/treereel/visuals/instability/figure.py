"""A panel for each resample, with its first cut in gold, and one for the average."""

from treereel.cart import Tree
from treereel.components.legend import Key, target_legend
from treereel.components.multiples import Heading, multiples
from treereel.components.page import Page
from treereel.components.pen import Pen
from treereel.components.plane import Plane, plane_axes
from treereel.graphics.marks import Marks, Sheet
from treereel.story.story import Story
from treereel.visuals.instability.average_regions import average_regions
from treereel.visuals.instability.content import Variants


def draw(story: Story[Variants]) -> Sheet:
    page, trees, words = Page(story), story.content.trees, story.words
    pen, gold = page.pen, page.pen.theme.attention
    key, rest = target_legend(pen, page.stage, [Key(words.say("first_question"), gold, "line")], pale=True)
    headings = [_heading(pen, number, tree) for number, tree in enumerate(trees, 1)]
    headings.append(Heading(words.say("average"), words.say(f"average_{words.dataset.task}")))
    frame, charts = multiples(pen, rest, *plane_axes(pen, tree=trees[0]), headings, aspect=1.4, bare=True)
    marks: Marks = key + frame
    for chart, tree, drawn in zip(charts, trees, story.content.drawn, strict=False):
        plane = Plane(chart, tree)
        marks += average_regions([plane])
        if not tree.samples.n_classes:  # neighbouring shades are too alike to show where the cells end
            marks += plane.cuts(plane.cells.nodes[1:], colour=pen.theme.quiet, width=1.2)
        marks += chart.axes() + plane.cuts([tree.root], colour=gold, width=6)
        marks += plane.rows(tree.samples, drawn)
    return page.sheet(
        marks + average_regions([Plane(charts[-1], tree) for tree in trees]) + charts[-1].axes()
    )


def _heading(pen: Pen, number: int, tree: Tree) -> Heading:
    name = pen.words.say("tree_n", n=number)
    if tree.root.is_leaf:
        return Heading(name, pen.words.say("no_question"))
    return Heading(name, question=tree.root.question)
