"""All the rows in a strip, and below it a panel for each question."""

import math

from treereel.components.dots import Palette, target_dots
from treereel.components.legend import target_legend
from treereel.components.page import Page
from treereel.components.pen import BODY, FLOOR, LARGE, Pen
from treereel.graphics.block import DOT_SHARE, block, block_pitch
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Sheet, group, named
from treereel.story.story import Story
from treereel.visuals.split_comparison.content import Comparison
from treereel.visuals.split_comparison.trial_panel import WIDEST_PITCH, TrialPanels

GAP, STRIP = 18, 76
SIZES = range(FLOOR, LARGE + 1, 2)


def draw(story: Story[Comparison]) -> Sheet:
    page, comparison = Page(story), story.content
    pen, count = page.pen, len(comparison.trials)
    marks, rest = target_legend(pen, page.stage)
    strip, rest = rest.take_top(STRIP, gap=GAP)
    grids = [rest.grid(math.ceil(count / columns), columns, GAP) for columns in range(count, 0, -1)]
    options = [(TrialPanels(pen, comparison, cells[0], size), cells) for cells in grids for size in SIZES]
    panels, cells = max(options, key=lambda option: option[0].merit)
    for trial, cell in zip(comparison.trials, cells, strict=False):
        marks += named(panels.marks(trial, cell), "trial")
    return page.sheet(marks + _before(pen, comparison, strip))


@group("before")
def _before(pen: Pen, comparison: Comparison, box: Box) -> Marks:
    words, inside = pen.words, box.inset(24, 8)
    name = f"{words.say('before')} · {words.rows(comparison.n)}"
    impurity = f"{words.say(f'{comparison.criterion}_short')} {comparison.write(comparison.impurity)}"
    size = pen.fitting_size(name + impurity, inside.width * 0.7, BODY + 2, bold=True)
    first = pen.text(name, inside.left, box.y, size, bold=True, align="left")
    last = pen.text(impurity, inside.right, box.y, size, bold=True, align="right")
    tray = inside._replace(left=first.box.right + GAP, right=last.box.left - GAP)
    pitch = block_pitch(len(comparison.dots), tray, WIDEST_PITCH)
    dots = target_dots(
        pen, Palette(pen), block(comparison.dots, tray, pitch), comparison.dots, pitch * DOT_SHARE
    )
    return [pen.card(box), first, last, *dots]
