"""A few colours for many pixels, without dithering: flat colours stay exact, and edges stay smooth."""

from dataclasses import astuple

import numpy as np
from numpy.typing import NDArray

from treereel.graphics.theme import Theme

Colours = NDArray[np.uint32]  # the four bytes of an RGBA pixel, red lowest

COMMONEST = 64  # enough for every tint and flat colour of a frame; the rarer ones are edges


def theme_colours(theme: Theme) -> Colours:
    roles = [*theme.classes, *(value for value in astuple(theme) if isinstance(value, str))]
    return np.frombuffer(b"".join(bytes.fromhex(f"{colour[1:]}FF") for colour in roles), dtype="<u4")


def channels(colours: Colours) -> NDArray[np.uint8]:
    """Rows of red, green and blue."""
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


def indexed(pixels: Colours, exact: Colours, most: int) -> tuple[Colours, NDArray[np.uint8]]:
    """A palette of at most `most` colours, and each pixel's place in it. Those in `exact` are kept first."""
    colours, counts = np.unique(pixels, return_counts=True)
    places = np.searchsorted(colours, pixels)
    if len(colours) <= most:
        return colours, places.astype(np.uint8)
    kept = np.lexsort((-counts, ~np.isin(colours, exact)))[:COMMONEST]
    chosen, nearest = _spread(channels(colours).astype(np.float32), kept.tolist(), most)
    return colours[chosen], nearest[places]


def _spread(points: NDArray[np.float32], chosen: list[int], most: int) -> tuple[list[int], NDArray[np.uint8]]:
    """Keep adding the colour that is served worst. Whole numbers this small are exact in float32."""
    lengths = (points**2).sum(axis=1)
    errors = np.full(len(points), np.inf, dtype=np.float32)
    nearest = np.zeros(len(points), dtype=np.uint8)
    for place in range(most):
        if place == len(chosen):
            chosen.append(int(errors.argmax()))
        distances = lengths + lengths[chosen[place]] - points @ (2 * points[chosen[place]])
        nearest[distances < errors] = place
        np.minimum(errors, distances, out=errors)
    return chosen, nearest
