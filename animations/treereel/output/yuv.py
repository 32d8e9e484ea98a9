"""RGB frames as BT.709 4:2:0 video, converting only the pixels that changed."""

import numpy as np
from numpy.typing import NDArray

from treereel.graphics.frame import Patch, Pixels

_RED, _BLUE = 0.2126, 0.0722
_BITS = 14
_CHUNK = 1 << 13  # blocks at a time, to stay in the processor's cache
_ONE_THREAD = 1 << 11  # for a larger product OpenBLAS wakes threads, which then spin on the encoder's core


def _weights() -> NDArray[np.float32]:
    """From a block's four RGBA pixels to its four luma and two chroma values, in the limited range.

    Whole numbers below 2**24 add up exactly in float32, so the result is the same on any processor.
    """
    luma = np.array([_RED, 1 - _RED - _BLUE, _BLUE, 0])
    blue, red = (np.eye(4)[2] - luma) / (2 - 2 * _BLUE), (np.eye(4)[0] - luma) / (2 - 2 * _RED)
    chroma = np.tile(np.column_stack([blue, red]), (4, 1)) * 224 / 4
    weights = np.hstack([np.kron(np.eye(4), luma[:, None]) * 219, chroma]) / 255
    return np.ascontiguousarray(np.round(weights.T * 2**_BITS), dtype=np.float32)


_WEIGHTS = _weights()
_OFFSETS = (np.array([16.5] * 4 + [128.5] * 2, dtype=np.float32) * 2**_BITS)[:, None]


class YuvPicture:
    def __init__(self, width: int, height: int) -> None:
        self.planes = np.zeros((height * 3 // 2, width), dtype=np.uint8)  # as yuv420p lies in memory
        self._luma = self.planes[:height].reshape(-1)
        self._chroma = self.planes[height:].reshape(2, -1)
        self._seen = np.zeros((height, width // 2), dtype=np.uint64)  # pairs of pixels; no real one is 0

    def update(self, pixels: Pixels, patches: list[Patch]) -> bool:
        """Whether any pixel has changed."""
        pairs, across = pixels.reshape(len(pixels), -1).view(np.uint64), self._seen.shape[1]
        changed = False
        for left, top, right, bottom in patches:
            window = np.s_[top:bottom, left // 2 : right // 2]
            differs = pairs[window] != self._seen[window]
            blocks = np.flatnonzero(differs[::2] | differs[1::2])
            for start in range(0, len(blocks), _CHUNK):
                rows, columns = np.divmod(blocks[start : start + _CHUNK], differs.shape[1])
                self._convert(pairs.reshape(-1), (rows + top // 2) * across, columns + left // 2)
                changed = True
        return changed

    def _convert(self, pairs: NDArray[np.uint64], rows: NDArray[np.intp], columns: NDArray[np.intp]) -> None:
        upper = 2 * rows + columns
        lower = upper + self._seen.shape[1]
        blocks, seen = np.empty((len(upper), 2), dtype=np.uint64), self._seen.reshape(-1)
        blocks[:, 0] = seen[upper] = pairs[upper]
        blocks[:, 1] = seen[lower] = pairs[lower]
        channels, sums = (
            blocks.view(np.uint8).astype(np.float32).T,
            np.empty((6, len(upper)), dtype=np.float32),
        )
        for start in range(0, len(upper), _ONE_THREAD):
            span = np.s_[:, start : start + _ONE_THREAD]
            np.matmul(_WEIGHTS, channels[span], out=sums[span])
        sums += _OFFSETS
        sums *= 2.0**-_BITS
        values = sums.astype(np.uint16)
        luma = self._luma.view("<u2")
        luma[upper], luma[lower] = values[0] | values[1] << 8, values[2] | values[3] << 8
        self._chroma[0, rows + columns], self._chroma[1, rows + columns] = values[4], values[5]
