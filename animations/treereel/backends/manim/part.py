"""Laid-out marks as mobjects."""

from typing import NamedTuple, Self

import numpy as np
from manim import CapStyleType, LineJointType, VGroup, VMobject

from treereel.graphics.marks import Marks, Shape, faded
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
    """A layer of the picture, which follows its dials. The fast renderer paints its marks as they are."""

    def __init__(self, typeface: Typeface, layer: Layer, placement: Placement) -> None:
        super().__init__()
        self.typeface, self.placement, self._layer = typeface, placement, layer
        self.marks: Marks = []
        self.opacity = 0.0
        self._drawn_for: list[float] | None = None

    def follow(self, settings: Settings) -> None:
        self.opacity = self._layer.opacity(settings)
        if self.opacity > 0 and (values := self._layer.values(settings)) != self._drawn_for:
            self.marks, self._drawn_for = self._layer.draw(*values), values

    def update(self, dt: float = 0, recursive: bool = True) -> Self:
        """Inks have no updaters, and there are too many to ask in every frame."""
        return super().update(dt, recursive=False) if self.updaters else self


class InkedPart(Part):
    """For Manim's own renderers, which need a mobject for each mark."""

    def __init__(self, typeface: Typeface, layer: Layer, placement: Placement) -> None:
        super().__init__(typeface, layer, placement)
        self._inks: list[Ink] = []  # used again, as a new mobject is slow to make

    def follow(self, settings: Settings) -> None:
        marks, opacity = self.marks, self.opacity
        super().follow(settings)
        if self.marks is not marks or self.opacity != opacity:
            shown = faded(self.marks, self.opacity)
            self._inks += [Ink() for _ in shown[len(self._inks) :]]
            for ink, mark in zip(self._inks, shown, strict=False):
                ink.take(self.typeface.shape(mark), self.placement)
            self.submobjects = list(self._inks[: len(shown)])
