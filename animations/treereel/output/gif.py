"""GIF files, written as they are drawn. A frame holds only the pixels that changed, in colours of its own."""

from pathlib import Path
from types import TracebackType
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from treereel.graphics.frame import Patch, Pixels
from treereel.output.backlog import Backlog
from treereel.output.palette import Colours, channels, indexed, theme_colours
from treereel.story.story import Story

BACKLOG_BYTES = 50_000_000
SHORTEST_DELAY, LONGEST_DELAY = 2, 0xFFFF  # hundredths of a second; browsers show a shorter one for ten
UNCHANGED = 255  # the transparent index
LEAVE_IN_PLACE, FOR_EVER, TRAILER = 1, 0, b";"  # the format's codes


class Gif:
    def __init__(self, path: Path, story: Story[Any]) -> None:
        self._fps, self._shrink = story.fps, 1 if story.look.chosen_size else 2
        width, height = (side // self._shrink for side in story.look.size)
        self._exact = theme_colours(story.look.theme)
        self._picture = np.zeros((height, width), dtype=np.uint32)  # RGBA; no real pixel is 0
        self._written = self._picture.copy()
        self._frames = self._hundredths = 0  # received, and handed over
        self._backlog = Backlog(BACKLOG_BYTES // self._picture.nbytes)
        self._file = path.open("wb")
        header, _ = GifImagePlugin.getheader(Image.new("P", (width, height)), info={"loop": FOR_EVER})
        self._file.writelines(header)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        with self._file:
            try:
                if error is None:
                    self._hand_over()
                    self._backlog.finish()
                    self._file.write(TRAILER)
            finally:
                self._backlog.close()

    def add(self, pixels: Pixels, changed: list[Patch], count: int) -> None:
        pieces = [self._piece(pixels, patch) for patch in changed]
        if not all(np.array_equal(old, new) for old, new in pieces):
            self._hand_over()
            for old, new in pieces:
                old[:] = new
        self._frames += count

    def end_step(self) -> None:
        """A GIF cannot be sought, so nothing marks a step."""

    def _piece(self, pixels: Pixels, patch: Patch) -> tuple[Colours, Colours]:
        """A patch's place in the picture, and what belongs there now."""
        height, width = pixels.shape[:2]
        # As RGBA, Pillow would first multiply the whole frame by its alpha.
        frame = Image.frombuffer("RGBX", (width, height), pixels, "raw", "RGBX", 0, 1)
        box = patch.left, patch.top, min(patch.right, width), min(patch.bottom, height)
        left, top, right, bottom = (edge // self._shrink for edge in box)
        shrunk = np.asarray(frame.reduce(self._shrink, box))
        return self._picture[top:bottom, left:right], shrunk.view("<u4")[..., 0]

    def _hand_over(self) -> None:
        """Delays follow the running time, so rounding never adds up. Too brief a picture is passed over."""
        due = round(self._frames * 100 / self._fps)
        while (delay := min(due - self._hundredths, LONGEST_DELAY)) >= SHORTEST_DELAY:
            self._backlog.add(self._write, self._picture.copy(), delay)
            self._hundredths += delay

    def _write(self, picture: Colours, delay: int) -> None:
        differs = picture != self._written
        self._written = picture
        rows, columns = _span(differs, axis=1), _span(differs, axis=0)
        differs = differs[rows, columns]
        indices = np.full(differs.shape, UNCHANGED, dtype=np.uint8)
        palette, indices[differs] = indexed(picture[rows, columns][differs], self._exact, UNCHANGED)
        image = Image.fromarray(indices)
        image.putpalette(channels(palette).tobytes().ljust(3 * 256, b"\0"))
        self._file.writelines(
            GifImagePlugin.getdata(
                image,
                (columns.start, rows.start),
                duration=10 * delay,
                transparency=UNCHANGED,
                disposal=LEAVE_IN_PLACE,
                include_color_table=True,
            )
        )


def _span(differs: NDArray[np.bool], axis: int) -> slice:
    """From the first changed line to the last. A frame cannot be empty, so it is one line if none changed."""
    lines = np.flatnonzero(differs.any(axis=axis)).tolist() or [0]
    return slice(lines[0], lines[-1] + 1)
