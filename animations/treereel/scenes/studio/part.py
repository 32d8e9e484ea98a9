"""Laid-out marks as mobjects. One unit of the scene is one of the canvas, with y negated."""

from collections.abc import Callable, Hashable, Sequence
from typing import Self

import numpy as np
from manim import CapStyleType, LineJointType, VGroup, VMobject

from treereel.layout.marks import Label, Mark, Marks, Shape, faded
from treereel.scenes.studio.dial import Dial
from treereel.style.colours import rgb
from treereel.style.typeface import Typeface

STROKE_UNITS = 100  # Manim's stroke widths are hundredths of a unit


class Ink(VMobject):
    """One shape or line of text."""

    def __init__(self) -> None:
        super().__init__(joint_type=LineJointType.ROUND, cap_style=CapStyleType.ROUND)

    def take(self, shape: Shape) -> None:
        """The arrays are set directly: the style setters cost more than the drawing."""
        flat = shape.curves.reshape(-1, 2)
        self.points = np.zeros((len(flat), 3))
        self.points[:, 0], self.points[:, 1] = flat[:, 0], -flat[:, 1]
        self.fill_rgbas = np.array([(*rgb(shape.fill), shape.opacity) if shape.fill else (0.0,) * 4])
        self.stroke_rgbas = np.array([(*rgb(shape.stroke), shape.opacity) if shape.stroke else (0.0,) * 4])
        self.stroke_width = shape.width * STROKE_UNITS if shape.stroke else 0


class Part(VGroup):
    """A piece of the picture that follows its dials. Marks that stay the same keep their mobjects."""

    def __init__(
        self, typeface: Typeface, draw: Callable[..., Marks], dials: Sequence[Dial], fade: Dial | None
    ) -> None:
        super().__init__()
        self.marks: Marks = []
        self.inks: dict[Hashable, Ink] = {}  # a new dict whenever anything has changed
        self._typeface, self._draw, self._dials, self._fade = typeface, draw, dials, fade
        self._drawn: Marks = []
        self._drawn_for: list[float] | None = None
        self._opacity = 0.0
        self._spare: list[Ink] = []

    def update(self, dt: float = 0, recursive: bool = True) -> Self:
        if self.updating_suspended:
            return self
        opacity = 1.0 if self._fade is None else self._fade.value
        values = [dial.value for dial in self._dials]
        turned = opacity > 0 and values != self._drawn_for
        if turned:
            self._drawn, self._drawn_for = self._draw(*values), values
        if turned or opacity != self._opacity:
            self._opacity = opacity
            self._show(faded(self._drawn, opacity))
        return super().update(dt, recursive=False) if self.updaters else self

    def _show(self, marks: Marks) -> None:
        self.marks = marks
        wanted = {_identity(mark): mark for mark in marks}
        if list(wanted) == list(self.inks):
            return
        self._spare += [ink for key, ink in self.inks.items() if key not in wanted]
        self.inks = {key: self.inks[key] if key in self.inks else self._ink(m) for key, m in wanted.items()}
        self.submobjects = list(self.inks.values())

    def _ink(self, mark: Mark) -> Ink:
        ink = self._spare.pop() if self._spare else Ink()
        ink.take(
            mark.shape(self._typeface.outline(mark.text, mark.bold)) if isinstance(mark, Label) else mark
        )
        return ink


def _identity(mark: Mark) -> Hashable:
    return mark if isinstance(mark, Label) else (mark.curves.tobytes(), *mark[1:])
