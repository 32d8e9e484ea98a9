"""Marks as one matplotlib collection, in a figure of ours or in the caller's Axes."""

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Transform

from treereel.graphics.marks import Marks, bounds
from treereel.graphics.paths import Curves, contour_starts
from treereel.text.typeface import Typeface

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Ink(PathCollection):
    """Text is drawn as outlines, so that it looks the same wherever the file is opened."""

    def __init__(self, marks: Marks, typeface: Typeface, to_display: Transform) -> None:
        shapes = [shape for shape in map(typeface.shape, marks) if len(shape.curves)]
        self._widths = np.array([shape.width if shape.stroke else 0 for shape in shapes])
        super().__init__(
            [_path(shape.curves) for shape in shapes],
            facecolors=[shape.fill_rgba for shape in shapes],
            edgecolors=[shape.stroke_rgba for shape in shapes],
            capstyle="round",
            joinstyle="round",
            antialiaseds=True,
            transform=to_display,
            snap=False,
        )

    def draw(self, renderer: RendererBase) -> None:
        """Line widths are in points, so they are set only now that the picture's size is known."""
        pixels = abs(self.get_transform().get_affine().get_matrix()[0, 0])
        widths: Any = self._widths * pixels / renderer.points_to_pixels(1.0)
        self.set_linewidth(widths)
        super().draw(renderer)


def draw_into(axes: "Axes", marks: Marks, typeface: Typeface) -> None:
    box = bounds(marks)
    axes.add_collection(Ink(marks, typeface, axes.transData), autolim=False)
    axes.set(xlim=(box.left, box.right), ylim=(box.bottom, box.top), aspect="equal")
    axes.set_axis_off()


def _path(curves: Curves) -> Path:
    straight = (curves[:, 0] == curves[:, 1]).all(axis=1) & (curves[:, 2] == curves[:, 3]).all(axis=1)
    codes = np.full((len(curves), 4), Path.CURVE4)
    codes[:, 0], codes[straight, 3] = Path.MOVETO, Path.LINETO
    needed = np.column_stack([contour_starts(curves), ~straight, ~straight, np.ones_like(straight)])
    return Path(curves[needed], codes[needed])
