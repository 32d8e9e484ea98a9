"""One number that matters, large, under its name."""

from treereel.components.pen import SMALL, Pen
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, group


@group("tile")
def tile(pen: Pen, box: Box, name: str, value: str, colour: str | None = None) -> Marks:
    """A low box puts the two side by side."""
    inside = box.inset(22, 10)
    if box.height < 96:
        size = pen.fitting_size(value, inside.width * 0.6, min(40, inside.height), bold=True)
        number = pen.text(
            value, inside.right, box.y, size, colour, bold=True, align="right", room=inside.width
        )
        name_y, room = box.y, inside.width - number.length - 12
    else:
        size = pen.fitting_size(value, inside.width, min(60, inside.height - 40), bold=True)
        y = inside.y + 18
        number = pen.text(value, inside.left, y, size, colour, bold=True, align="left", room=inside.width)
        name_y, room = y - size / 2 - 20, inside.width
    name_size = pen.fitting_size(name, room, SMALL)
    label = pen.text(name, inside.left, name_y, name_size, pen.theme.quiet, align="left", room=room)
    return [pen.card(box), label, number] if room > SMALL else [pen.card(box), number]
