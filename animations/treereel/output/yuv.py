"""RGB frames as BT.709 4:2:0 video, converting only the pixels that changed."""

import math

import numpy as np
from numpy.typing import NDArray

from treereel.graphics.frame import Patch, Pixels

_RED, _BLUE = 0.2126, 0.0722
_BITS = 14  # whole numbers give the same result on any processor
_LUMA = np.array([_RED, 1 - _RED - _BLUE, _BLUE])
_CHROMA = (np.eye(3)[2] - _LUMA) / (2 - 2 * _BLUE), (np.eye(3)[0] - _LUMA) / (2 - 2 * _RED)
# In the limited range, from a pixel, and from the sum of four.
_TO_LUMA = np.round(_LUMA * 219 / 255 * 2**_BITS).astype(np.int32)
_TO_CHROMA = np.round(np.array(_CHROMA) * 224 / 4 / 255 * 2**_BITS).astype(np.int32)
_CHUNK = 1 << 11  # tiles at a time, to stay in the processor's cache
Ints = NDArray[np.int32]


class YuvPicture:
    """It is compared and converted in tiles, two pixels high and up to eight wide."""

    def __init__(self, width: int, height: int) -> None:
        self.planes = np.zeros((height * 3 // 2, width), dtype=np.uint8)  # as yuv420p lies in memory
        self._tile = tile = math.gcd(width, 8)
        self._across = width // tile
        self._luma = self.planes[:height].reshape(-1).view(f"u{tile}")
        self._chroma = self.planes[height:].reshape(2, -1).view(f"u{tile // 2}")
        self._seen = np.zeros((height, width // 2), dtype=np.uint64)  # pairs of pixels; no real one is 0

    def update(self, pixels: Pixels, patches: list[Patch]) -> bool:
        """Whether any pixel has changed."""
        pairs = pixels.reshape(len(pixels), -1).view(np.uint64)
        tiles = np.concatenate([np.empty(0, np.intp), *(self._changed(pairs, patch) for patch in patches)])
        rows = pairs.reshape(-1, self._tile // 2)
        for start in range(0, len(tiles), _CHUNK):
            self._convert(rows, tiles[start : start + _CHUNK])
        return len(tiles) > 0

    def _changed(self, pairs: NDArray[np.uint64], patch: Patch) -> NDArray[np.intp]:
        """The numbers of the tiles, counted through the whole picture."""
        first, last, each = patch.left // self._tile, -(-patch.right // self._tile), self._tile // 2
        window = np.s_[patch.top : patch.bottom, first * each : last * each]
        differs = (pairs[window] != self._seen[window]).view(f"u{each}")
        found: NDArray[np.intp] = ((differs[::2] | differs[1::2]) != 0).ravel().nonzero()[0]
        skipped = self._across - (last - first)
        return found + found // (last - first) * skipped + (patch.top // 2 * self._across + first)

    def _convert(self, rows: NDArray[np.uint64], tiles: NDArray[np.intp]) -> None:
        upper = tiles + tiles // self._across * self._across
        places = np.concatenate([upper, upper + self._across])
        taken, whole = rows.take(places, axis=0), f"V{4 * self._tile}"
        self._seen.reshape(-1).view(whole).put(places, taken.view(whole))
        pixels = taken.view("<i4").reshape(2, -1)
        channels = [pixels & 255, pixels >> 8 & 255, pixels >> 16 & 255]
        self._luma[places] = _weighed(channels, _TO_LUMA, 16).view(self._luma.dtype).ravel()
        columns = [channel[0] + channel[1] for channel in channels]
        blocks = [column[::2] + column[1::2] for column in columns]
        for plane, weights in zip(self._chroma, _TO_CHROMA, strict=True):
            plane[tiles] = _weighed(blocks, weights, 128).view(plane.dtype)


def _weighed(channels: list[Ints], weights: Ints, zero: int) -> Pixels:
    total: Ints = channels[0] * weights[0]
    total += channels[1] * weights[1]
    total += channels[2] * weights[2]
    total += (2 * zero + 1) << _BITS - 1
    total >>= _BITS
    return total.astype(np.uint8)
