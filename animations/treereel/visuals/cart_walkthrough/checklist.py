"""A few short sentences under a heading, one of which may be picked out."""

import math
from collections.abc import Sequence

from treereel.components.pen import BODY, FLOOR, LEADING, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, group

HEADING, BULLET = 56, 20
LOWEST_ITEM, HIGHEST_ITEM = 46, 180


@group("checklist")
def checklist(
    pen: Pen, box: Box, heading: str, items: Sequence[str], picked: int | None = None, strength: float = 1
) -> Marks:
    """Numbered, unless one is `picked`: that one turns gold and gets a tick as `strength` goes to 1."""
    theme = pen.theme
    strip, rest = box.take_top(HEADING)
    columns = 1 if rest.height >= LOWEST_ITEM * len(items) else 2
    rest = rest.take_top(min(rest.height, HIGHEST_ITEM * len(items)))[0]
    rows = rest.grid(math.ceil(len(items) / columns), columns, gap=8)[: len(items)]
    margins = 2 * BULLET + 36, 0, 12
    room = rows[0].trim(*margins)

    def fits(size: int) -> bool:
        return all(len(pen.wrap(item, room.width, size)) * size * LEADING <= room.height for item in items)

    size = next(filter(fits, range(BODY + 2, FLOOR, -2)), FLOOR)
    marks: Marks = [pen.heading(heading, strip)]
    for index, (item, row) in enumerate(zip(items, rows, strict=True)):
        x, y, radius = row.left + 18 + BULLET, row.y, min(BULLET, row.height / 2 - 2)
        marks += [pen.card(row, theme.background), Shape(paths.circle(x, y, radius), theme.grid)]
        if picked is None:
            marks.append(pen.text(str(index + 1), x, y, FLOOR + 2, bold=True, on=theme.grid))
        elif index == picked:
            tick = paths.polyline([(x - 9, y), (x - 2, y + 7), (x + 9, y - 7)])
            lit = pen.card(row, theme.tint(theme.attention, 0.2), theme.attention, 3)
            disc = Shape(paths.circle(x, y, radius), theme.attention)
            marks += faded([lit, disc, Shape(tick, stroke=theme.on(theme.attention), width=4)], strength)
        quiet = picked not in (None, index)
        marks += pen.paragraph(item, row.trim(*margins), size, theme.quiet if quiet else None)
    return marks
