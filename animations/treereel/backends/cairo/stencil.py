"""A part of the frame that can be painted in any colour."""

import math
from typing import TypeAlias

import cairo

from treereel.graphics.frame import Patch

Context: TypeAlias = "cairo.Context[cairo.ImageSurface]"
Colour = tuple[float, float, float]
Frame = tuple[int, int]  # its width and height
Edges = tuple[float, float, float, float]  # left, top, right, bottom
GRAIN = 256  # cairo's own steps in a pixel
MASKED = 4000  # pixels that go through a mask in a microsecond


def patch_around(edges: Edges, reach: float, frame: Frame) -> Patch:
    """With even edges, because a video keeps one colour for each two by two pixels."""
    left, top, right, bottom = edges
    return Patch(
        max(2 * math.floor((left - reach) / 2), 0),
        max(2 * math.floor((top - reach) / 2), 0),
        min(2 * math.ceil((right + reach) / 2), frame[0]),
        min(2 * math.ceil((bottom + reach) / 2), frame[1]),
    )


def rectangle(patch: Patch) -> cairo.RectangleInt:
    return cairo.RectangleInt(
        patch.left, patch.top, max(patch.right - patch.left, 0), max(patch.bottom - patch.top, 0)
    )


def surface_over(patch: Patch, format: cairo.Format) -> Context:
    """A clear surface that covers the patch. It is painted on, and from, in the frame's coordinates."""
    surface = cairo.ImageSurface(format, patch.right - patch.left, patch.bottom - patch.top)
    surface.set_device_offset(-patch.left, -patch.top)
    return cairo.Context(surface)


class Stencil:
    """Much is painted many times over, as it fades or as something passes it. So it keeps its mask."""

    overlaps = False  # whether `lay` paints some pixels twice, which would show in a faint colour

    def __init__(self, patch: Patch, cost: float) -> None:
        """The `cost` of `lay` is a rough number of microseconds."""
        self.patch, self.bounds = patch, rectangle(patch)
        self._area = patch.area
        self._worth_a_mask = self._area < MASKED * (cost - 1)
        self.cost = 1 + self._area / MASKED if self._worth_a_mask else cost
        self._mask: cairo.ImageSurface | None = None
        self._painted = False

    def lay(self, context: Context) -> None:
        """In the context's present colour."""
        raise NotImplementedError

    def differences(self, before: "Stencil") -> list[Patch]:
        """Where it may cover other pixels than the stencil that it replaces."""
        return [before.patch, self.patch]

    def paint(self, context: Context, colour: Colour, opacity: float) -> None:
        if not self._area:
            return
        if not self._mask and ((self._painted and self._worth_a_mask) or (self.overlaps and opacity < 1)):
            self.lay(blank := surface_over(self.patch, cairo.FORMAT_A8))
            self._mask = blank.get_target()
        self._painted = True
        # Red and blue are swapped, as Manim's camera does, so that the bytes in memory are RGBA.
        context.set_source_rgba(colour[2], colour[1], colour[0], opacity)
        if self._mask:
            context.mask_surface(self._mask, 0, 0)
        else:
            self.lay(context)
