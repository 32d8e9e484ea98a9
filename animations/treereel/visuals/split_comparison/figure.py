"""All the rows in a strip, and below it a panel for each question."""

from treereel.components.dots import Palette, target_dots
from treereel.components.legend import target_legend
from treereel.components.page import Page
from treereel.components.pen import BODY, FLOOR, LARGE, Pen
from treereel.graphics.block import DOT_SHARE, block, block_pitch
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Sheet, group, named
from treereel.story.story import Story
from treereel.visuals.split_comparison.class_counts import ClassCounts
from treereel.visuals.split_comparison.content import Comparison
from treereel.visuals.split_comparison.trial_panel import WIDEST_PITCH, TrialPanels

GAP, STRIP = 18, 76
SIZES = range(FLOOR, LARGE + 1, 2)


def draw(story: Story[Comparison]) -> Sheet:
    page, comparison = Page(story), story.content
    pen, count = page.pen, len(comparison.trials)
    marks, rest = target_legend(pen, page.stage)
    strip, rest = rest.take_top(STRIP, gap=GAP)
    options = [
        (TrialPanels(pen, comparison, cells[0], size, low), cells)
        for cells in _grids(rest, count)
        for size, low in [*((size, False) for size in SIZES), (FLOOR, True)]
    ]
    panels, cells = max(options, key=lambda option: option[0].merit)
    for trial, cell in zip(comparison.trials, cells, strict=True):
        marks += named(panels.marks(trial, cell), "trial")
    return page.sheet(marks + _before(pen, comparison, strip))


def _grids(box: Box, count: int) -> list[list[Box]]:
    """The ways to fill the box with no hole. The first cell is the smallest."""
    shapes = [[count // rows] * rows for rows in range(1, count + 1) if not count % rows]
    shapes += [[3, 2], [2, 2, 1]] if count == 5 else []
    return [
        [
            cell
            for row, columns in zip(box.grid(len(shape), 1, GAP), shape, strict=True)
            for cell in row.grid(1, columns, GAP)
        ]
        for shape in shapes
    ]


@group("before")
def _before(pen: Pen, comparison: Comparison, box: Box) -> Marks:
    words, inside = pen.words, box.inset(24, 8)
    name = f"{words.say('before')} · {words.weighed_rows(comparison.n, comparison.weight)}"
    impurity = f"{words.say(f'{comparison.criterion}_short')} {comparison.write(comparison.impurity)}"
    size = pen.fitting_size(name + impurity, inside.width * 0.7, BODY + 2, bold=True)
    first = pen.text(name, inside.left, box.y, size, bold=True, align="left")
    last = pen.text(impurity, inside.right, box.y, size, bold=True, align="right")
    tray = inside._replace(left=first.box.right + GAP, right=last.box.left - GAP)
    counts, numbers = ClassCounts(pen, comparison.counts, size), []
    if 0 < counts.width <= tray.width:
        numbers = counts.marks(tray.right - counts.width / 2, box.y)
        tray = tray.trim(right=counts.width + GAP)
    if tray.width < STRIP:
        return [pen.card(box), first, last, *numbers]
    pitch = block_pitch(len(comparison.dots), tray, WIDEST_PITCH)
    dots = target_dots(
        pen, Palette(pen), block(comparison.dots, tray, pitch), comparison.dots, pitch * DOT_SHARE
    )
    return [pen.card(box), first, last, *numbers, *dots]
