"""Marks as coats of paint: a colour through a stencil."""

from collections.abc import Hashable

from treereel.backends.cairo import sprites
from treereel.backends.cairo.outlines import Fill, Nib, Stroke
from treereel.backends.cairo.stencil import Colour, Frame, Stencil
from treereel.graphics.colours import rgb
from treereel.graphics.marks import Label, Marks, Shape
from treereel.text.typeface import Typeface

Coat = tuple[Stencil, Colour, float]  # the last is its opacity


class Coater:
    """A mark that lies where one lay last time gets the same stencil, whatever its colour."""

    def __init__(self, typeface: Typeface, scale: float, frame: Frame) -> None:
        self._typeface, self._scale, self._frame = typeface, scale, frame
        self._stencils: dict[Hashable, Stencil] = {}

    def coats(self, marks: Marks) -> list[Coat]:
        old, new = self._stencils, dict[Hashable, Stencil]()
        coats: list[Coat] = []
        key: Hashable
        for mark in marks:
            if isinstance(mark, Label):
                key = mark.text, mark.x, mark.y, mark.length, mark.size, mark.bold, mark.upright
                new[key] = stencil = old.get(key) or self._text(mark)
                coats.append((stencil, rgb(mark.colour), mark.opacity))
            elif outline := mark.curves.tobytes():
                if mark.fill:
                    key = outline, None, mark.dotted
                    new[key] = stencil = old.get(key) or self._inside(mark)
                    coats.append((stencil, rgb(mark.fill), mark.opacity))
                if mark.stroke and mark.width:
                    key = outline, mark.width
                    new[key] = stencil = old.get(key) or self._edge(mark)
                    coats.append((stencil, rgb(mark.stroke), mark.opacity))
        self._stencils = new
        return coats

    def _text(self, label: Label) -> Stencil:
        if not label.upright and len((turned := self._typeface.shape(label)).curves):
            return self._inside(turned)
        return sprites.letters(label, self._typeface, self._scale, self._frame)

    def _inside(self, shape: Shape) -> Stencil:
        return (sprites.dots if shape.dotted else Fill)(shape.curves * self._scale, self._frame)

    def _edge(self, shape: Shape) -> Stencil:
        return Stroke(shape.curves * self._scale, Nib(shape.width * self._scale), self._frame)
