"""The average of several trees over one plane: their vote on a class, or the mean of their numbers."""

from collections.abc import Sequence

import numpy as np

from treereel.components.ensemble_map import shades
from treereel.components.plane import Plane
from treereel.graphics.marks import Marks
from treereel.graphics.shared_grid import SharedGrid


def average_regions(planes: Sequence[Plane]) -> Marks:
    """The planes must share a chart. Given one, this is that tree's own regions."""
    layers = [[(box, node.value) for node in p.cells.tiles() for box in p.cells.of(node)] for p in planes]
    shared_grid = SharedGrid([[box for box, _ in tiles] for tiles in layers])
    answers = np.array(
        [shared_grid.paint(at, [value for _, value in tiles]) for at, tiles in enumerate(layers)]
    )
    classes = np.arange(planes[0].tree.samples.n_classes)
    opinions = answers[..., None] == classes if len(classes) else answers[..., None]
    return shades(planes[0].pen, shared_grid, opinions.mean(axis=0))
