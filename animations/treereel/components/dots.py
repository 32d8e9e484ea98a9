"""Rows of a table as dots: a colour and a marker for each class, or a shade for each number."""

import math
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.components.pen import Pen
from treereel.data import Dataset
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, group
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale
from treereel.graphics.scale_choice import column_scale

SHADES, TINTS = 12, 48  # of a number's dots, and of its regions
# Dots are painted in a few batches, each with its outlines, so that most overlaps show an edge
# and no class hides another. A shape for each dot would be hundreds of times slower.
BATCHES = 3
SIZES = 8  # of a dot as it appears: about one for each frame, and few enough to keep a picture of each
# Palettes are made for every frame, and choosing a scale sorts the whole column.
_SCALES: WeakKeyDictionary[Dataset, Scale] = WeakKeyDictionary()


def dot_radius(count: int, area: Box, largest: float = 11) -> float:
    """Dots shrink as they crowd."""
    return min(max(0.2 * math.sqrt(area.width * area.height / max(count, 1)), 3.5), largest)


def plain_dot(pen: Pen) -> str:
    """The colour of a row that is shown by its place alone."""
    return mix(pen.theme.neutral, pen.theme.quiet, 0.4)


def popping(order: Floats, shown: float) -> Floats:
    """Sizes from 0 to 1 for dots that appear in turn, lowest `order` first, as `shown` goes to 1."""
    turn = np.argsort(np.argsort(order, kind="stable")) / max(len(order), 1)
    return np.rint(np.clip(5 * shown - 4 * turn, 0, 1) * SIZES) / SIZES


class Palette:
    """The colour that stands for a value of the target."""

    def __init__(self, pen: Pen) -> None:
        self.theme, dataset = pen.theme, pen.words.table
        self.scale: Scale | None = None
        if dataset and dataset.classes is None:
            if dataset not in _SCALES:
                _SCALES[dataset] = column_scale(dataset.y, kind=dataset.target.scale, margin=0)
            self.scale = _SCALES[dataset]
        self._pale: dict[float, str] = {}

    def share(self, values: ArrayLike) -> Floats:
        """Where numbers lie on the colour scale, from 0 to 1."""
        assert self.scale is not None
        return self.scale.within(values)

    def solid(self, value: float) -> str:
        return (
            self.theme.of_share(float(self.share(value))) if self.scale else self.theme.of_class(int(value))
        )

    def pale(self, value: float) -> str:
        """For regions and cards. Shades come in steps, so that a plane needs few shapes."""
        if self.scale is None:
            return self.theme.tint(self.solid(value))
        if value not in self._pale:
            strength = 0.04 + 0.56 * round(float(self.share(value)) * TINTS) / TINTS
            self._pale[value] = self.theme.tint(self.theme.fit, strength)
        return self._pale[value]


def dots(
    pen: Pen,
    places: Floats,
    radius: ArrayLike,
    colour: str | None = None,
    *,
    marker: int = 0,
    hollow: bool = False,
) -> Marks:
    """Dots of one kind; grey unless given a colour. `radius` may differ from dot to dot."""
    colour = colour or plain_dot(pen)
    count = len(places)
    return _batches(
        pen, places, radius, np.zeros(count, dtype=int), {0: (colour, marker)}, np.full(count, hollow)
    )


def target_dots(
    pen: Pen,
    palette: Palette,
    places: Floats,
    values: ArrayLike,
    radius: ArrayLike,
    hollow: NDArray[np.bool_] | None = None,
) -> Marks:
    """Dots that show each row's class or number. `hollow` marks mistakes."""
    kinds, styles = dot_styles(palette, values)
    return _batches(
        pen, places, radius, kinds, styles, np.zeros(len(places), bool) if hollow is None else hollow
    )


def dot_styles(palette: Palette, values: ArrayLike) -> tuple[NDArray[np.int_], dict[int, tuple[str, int]]]:
    """The kind of each value's dot, and the colour and marker of each kind."""
    theme = palette.theme
    if palette.scale is None:
        kinds = np.asarray(values).astype(int)
        return kinds, {kind: (theme.of_class(kind), kind) for kind in sorted(set(kinds.tolist()))}
    kinds = np.round(palette.share(values) * SHADES).astype(int)
    return kinds, {kind: (theme.of_share(0.15 + 0.85 * kind / SHADES), 0) for kind in range(SHADES + 1)}


@group("dots")
def _batches(
    pen: Pen,
    places: Floats,
    radius: ArrayLike,
    kinds: NDArray[np.int_],
    styles: dict[int, tuple[str, int]],
    hollow: NDArray[np.bool_],
) -> Marks:
    radii = np.full(len(places), radius, dtype=np.float64)
    ground = pen.theme.background
    marks: Marks = []
    for batch in range(BATCHES):
        rows = np.arange(batch, len(places), BATCHES)
        rows = rows[radii[rows] > 0]
        kinds_here = kinds[rows]
        present = set(kinds_here.tolist())
        outlines, fills, holes = [], [], []
        for kind, (colour, marker) in styles.items():
            if kind in present:
                outline, chosen = paths.marker(marker), rows[kinds_here == kind]
                centres, sizes = places[chosen], radii[chosen]
                outlines.append(paths.stamps(outline, centres, sizes * 1.18))
                fills.append(Shape(paths.stamps(outline, centres, sizes), colour, dotted=True))
                if (empty := hollow[chosen]).any():
                    holes.append(paths.stamps(outline, centres[empty], sizes[empty] * 0.62))
        marks += [Shape(paths.join(outlines), ground, dotted=True), *fills] if fills else []
        marks += [Shape(paths.join(holes), ground, dotted=True)] if holes else []
    return marks
