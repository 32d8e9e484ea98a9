"""Boxes on one grid, to find where their values change and to lay several partitions over each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.graphics import paths
from treereel.graphics.paths import Curves, Floats


class SharedGrid:
    """The grid has a line at every edge of its boxes, on whole units, so it is never finer than the plot."""

    def __init__(self, layers: Sequence[ArrayLike]) -> None:
        """Each layer is rows of left, top, right, bottom."""
        self._layers = [np.round(np.asarray(boxes, dtype=np.float64)).reshape(-1, 4) for boxes in layers]
        every = np.concatenate(self._layers)
        self._xs, self._ys = np.unique(every[:, ::2]), np.unique(every[:, 1::2])

    def paint(self, layer: int, values: Sequence[float]) -> Floats:
        """Each patch's value, given one for each box of a layer. Later boxes cover earlier ones."""
        boxes, grid = self._layers[layer], np.zeros((len(self._ys) - 1, len(self._xs) - 1))
        across, down = self._xs.searchsorted(boxes[:, ::2]), self._ys.searchsorted(boxes[:, 1::2])
        for (left, right), (top, bottom), value in zip(across.tolist(), down.tolist(), values, strict=True):
            grid[top:bottom, left:right] = value
        return grid

    def patches(self, chosen: NDArray[np.bool_]) -> Curves:
        """The chosen patches, joined along each row."""
        row, start, end = _runs(chosen)
        xs, ys = self._xs, self._ys
        return paths.rectangles(np.column_stack([xs[start], ys[row], xs[end], ys[row + 1]]))

    def borders(self, grid: ArrayLike) -> Curves:
        """The lines between patches of different values."""
        values, xs, ys = np.asarray(grid), self._xs, self._ys
        row, left, right = _runs(values[1:] != values[:-1])
        column, top, bottom = _runs((values[:, 1:] != values[:, :-1]).T)
        y, x = ys[row + 1], xs[column + 1]
        level = paths.segments(np.column_stack([xs[left], y]), np.column_stack([xs[right], y]))
        upright = paths.segments(np.column_stack([x, ys[top]]), np.column_stack([x, ys[bottom]]))
        return paths.join([level, upright])


def _runs(chosen: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, start and end of every unbroken run."""
    rows, edges = np.nonzero(np.diff(chosen, axis=1, prepend=False, append=False))
    return rows[::2], edges[::2], edges[1::2]
