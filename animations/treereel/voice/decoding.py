"""Sound from any file or at any rate, as mono at our rate."""

import gc
from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

import av
import numpy as np

from treereel.voice.speech import RATE, Sound

LONGEST = 600  # seconds


def resampled(sound: Sound, rate: int) -> Sound:
    if rate == RATE or not len(sound):
        return sound
    frame = av.AudioFrame.from_ndarray(sound[None], "flt", "mono")
    frame.sample_rate = rate
    return _joined([frame])


def decoded(file: BinaryIO, container: str) -> Sound:
    """Raises ValueError with the reason. The container is named, since a playlist would open other files."""
    try:
        with av.open(file, "r", container) as opened:
            if not opened.streams.audio:
                raise ValueError("it holds no sound")
            return _joined(opened.decode(audio=0))
    except av.FFmpegError as error:
        raise ValueError(f"it is not {container} audio, or is damaged") from error


def _joined(frames: Iterable[av.AudioFrame]) -> Sound:
    resampler = av.AudioResampler("flt", "mono", RATE)
    parts, length = [np.zeros(0, np.float32)], 0
    for frame in chain(frames, [None]):
        for part in resampler.resample(frame):
            parts.append(part.to_ndarray()[0].astype(np.float32))
            length += part.samples
        if length > LONGEST * RATE:
            raise ValueError(f"it is longer than {LONGEST // 60} minutes")
    del resampler
    gc.collect(1)  # it refers to itself, and holds megabytes that the collector does not see
    return np.nan_to_num(np.concatenate(parts), posinf=0, neginf=0)
