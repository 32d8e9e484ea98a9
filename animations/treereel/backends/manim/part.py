"""Laid-out marks as mobjects."""

from collections.abc import Hashable
from typing import NamedTuple, Self

import numpy as np
from manim import CapStyleType, LineJointType, VGroup, VMobject

from treereel.graphics.marks import Label, Mark, Marks, Shape, faded
from treereel.graphics.paths import Floats
from treereel.story.staging import Layer
from treereel.story.timeline import Settings
from treereel.text.typeface import Typeface

STROKE_UNITS = 100  # Manim's stroke widths are hundredths of a unit


class Placement(NamedTuple):
    """From the canvas to a scene, whose y grows upwards."""

    unit: float
    origin: Floats  # where the canvas's top left corner goes


class Ink(VMobject):
    """One shape or line of text."""

    def __init__(self) -> None:
        super().__init__(joint_type=LineJointType.ROUND, cap_style=CapStyleType.ROUND)

    def take(self, shape: Shape, placement: Placement) -> None:
        """The arrays are set directly: the style setters cost more than the drawing."""
        flat = shape.curves.reshape(-1, 2)
        self.points = np.zeros((len(flat), 3))
        self.points[:, :2] = flat * (placement.unit, -placement.unit) + placement.origin
        self.fill_rgbas, self.stroke_rgbas = np.array([shape.fill_rgba]), np.array([shape.stroke_rgba])
        self.stroke_width = shape.width * placement.unit * STROKE_UNITS if shape.stroke else 0


class Part(VGroup):
    """A layer of the picture, which follows its dials. Marks that stay the same keep their mobjects."""

    def __init__(self, typeface: Typeface, layer: Layer, placement: Placement) -> None:
        super().__init__()
        self.inks: dict[Hashable, Ink] = {}  # a new dict whenever anything has changed
        self._typeface, self._layer, self._placement = typeface, layer, placement
        self._drawn: Marks = []
        self._drawn_for: list[float] | None = None
        self._opacity = 0.0
        self._spare: list[Ink] = []

    def follow(self, settings: Settings) -> None:
        opacity, values = self._layer.opacity(settings), self._layer.values(settings)
        turned = opacity > 0 and values != self._drawn_for
        if turned:
            self._drawn, self._drawn_for = self._layer.draw(*values), values
        if turned or opacity != self._opacity:
            self._opacity = opacity
            self._show(faded(self._drawn, opacity))

    def update(self, dt: float = 0, recursive: bool = True) -> Self:
        """Inks have no updaters, and there are too many to ask in every frame."""
        return super().update(dt, recursive=False) if self.updaters else self

    def _show(self, marks: Marks) -> None:
        wanted = {_identity(mark): mark for mark in marks}
        if list(wanted) == list(self.inks):
            return
        self._spare += [ink for key, ink in self.inks.items() if key not in wanted]
        self.inks = {key: self.inks[key] if key in self.inks else self._ink(m) for key, m in wanted.items()}
        self.submobjects = list(self.inks.values())

    def _ink(self, mark: Mark) -> Ink:
        ink = self._spare.pop() if self._spare else Ink()
        ink.take(self._typeface.shape(mark), self._placement)
        return ink


def _identity(mark: Mark) -> Hashable:
    return mark if isinstance(mark, Label) else (mark.curves.tobytes(), *mark[1:])
