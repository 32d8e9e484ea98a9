"""Videos that are refused before any work: those that would not play, and those that would take too long."""

import math
from collections.abc import Iterable

from treereel.errors import InputError
from treereel.output.formats import Output

VIDEOS = ("mp4", "webm", "gif", "pptx")  # what an animation is filmed for
# H.264 level 5.1 (table A-1), where Windows' own decoder stops. A macroblock is 16 pixels square.
MOST_BLOCKS, MOST_BLOCKS_A_SECOND = 36_864, 983_040
LONGEST = 3600  # seconds
MOST_PIXELS = 1920 * 1080 * 30 * LONGEST


def check_frame(outputs: Iterable[Output], size: tuple[int, int], fps: int) -> None:
    """Needs no story, so that it can come before a large table is read."""
    formats, (width, height) = {output.format for output in outputs}, size
    formats |= {"mp4"} if "pptx" in formats else set()
    if (width % 2 or height % 2) and formats & {"mp4", "webm"}:
        even = f"{width + width % 2}x{height + height % 2}"
        raise InputError(f"--size {width}x{height}: a video's sides must be even. Use --size {even}.")
    blocks = math.ceil(width / 16) * math.ceil(height / 16)
    if "mp4" in formats and (blocks > MOST_BLOCKS or blocks * fps > MOST_BLOCKS_A_SECOND):
        fix = f"--fps {MOST_BLOCKS_A_SECOND // blocks} or a smaller --size"
        if blocks > MOST_BLOCKS:
            fix = f"--size {'3840x2160' if width >= height else '2160x3840'} with --fps 30"
        raise InputError(
            f"--size {width}x{height} at --fps {fps} is past H.264 level 5.1, so many players could not "
            f"show the mp4. Use {fix}, or write a .webm."
        )


def check_length(outputs: Iterable[Output], size: tuple[int, int], fps: int, frames: int) -> None:
    longest = min(LONGEST, MOST_PIXELS / (size[0] * size[1] * fps))
    if frames / fps > longest and any(output.format in VIDEOS for output in outputs):
        fix = "show fewer steps" if longest == LONGEST else "lower --size or --fps"
        raise InputError(
            f"The video would last {math.ceil(frames / fps / 60)} minutes, and the limit for "
            f"{size[0]}x{size[1]} at {fps} frames a second is {int(longest / 60)}. Raise --speed, or {fix}."
        )
