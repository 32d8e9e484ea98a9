"""One number that matters, large, under its name."""

from treereel.components.pen import BODY, FLOOR, LEADING, SMALL, Pen
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, group

NARROW, LOW = 260, 96
PITCH = FLOOR * LEADING  # a name that takes two lines is in the smallest size


@group("tile")
def tile(pen: Pen, box: Box, name: str, value: str, colour: str | None = None) -> Marks:
    """A low box puts the two side by side, if it is wide enough."""
    inside = box.inset(22 if box.width >= NARROW else 12, 10)
    wraps = pen.width(name, FLOOR) > inside.width
    if box.height < LOW and box.width < NARROW and not wraps:
        room, lines, last_y = inside.width, [name], box.y - 16
        size = pen.fitting_size(value, room, BODY, bold=True)
        number = pen.text(value, inside.left, box.y + 14, size, colour, bold=True, align="left", room=room)
    elif box.height < LOW + PITCH * wraps:
        share = 0.4 if wraps else 0.6
        size = pen.fitting_size(value, inside.width * share, min(40, inside.height), bold=True)
        number = pen.text(
            value, inside.right, box.y, size, colour, bold=True, align="right", room=inside.width
        )
        room = inside.width - number.length - 12
        most_lines = max(int((box.height - 8) / PITCH), 1)
        lines = pen.wrap(name, room, FLOOR, most_lines=most_lines) if room > SMALL else []
        last_y = box.y + (len(lines) - 1) * PITCH / 2
    else:
        room = inside.width
        lines = pen.wrap(name, room, FLOOR, most_lines=2)
        more = (len(lines) - 1) * PITCH
        size = pen.fitting_size(value, room, min(60, inside.height - 40 - more), bold=True)
        y = inside.y + 18 + more / 2
        number = pen.text(value, inside.left, y, size, colour, bold=True, align="left", room=room)
        last_y = y - size / 2 - 20
    name_size = pen.fitting_size(name, room, SMALL)
    names: Marks = [
        pen.text(line, inside.left, last_y + at * PITCH, name_size, pen.theme.quiet, align="left")
        for at, line in enumerate(lines, 1 - len(lines))
    ]
    return [pen.card(box), *names, number]
