"""The sound of a video: each step's speech at its time, as AAC in an mp4 and Opus in a webm."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from treereel.output.remuxing import Packets, remux
from treereel.story.story import LEAD_IN, Step
from treereel.voice.speech import RATE

Samples = NDArray[np.int16]
CODECS = {
    "mp4": ("aac", {"b": "80k", "aac_coder": "fast"}),
    "webm": ("libopus", {"b": "48k", "compression_level": "5"}),
}


def soundtrack(steps: Sequence[Step], fps: int) -> Samples:
    """From the start of the first of these steps to the end of the last."""
    first = steps[0].start
    track = np.zeros((steps[-1].end - first) * RATE // fps, np.int16)
    for step in steps:
        if speech := step.beat.speech:
            start = (step.start - first) * RATE // fps + round(LEAD_IN * RATE)
            track[start : start + len(speech.samples)] = speech.samples
    return track


def add_sound(video: Path, format: str, samples: Samples, credit: str = "") -> None:
    """Give a draft of a video its sound. The picture, subtitles and chapters are copied as they are."""

    def add(file: av.container.OutputContainer) -> Packets:
        file.metadata.update({"comment": credit} if credit else {})
        return sound_packets(sound_stream(file, format), samples)

    remux(video, format, add)


def sound_stream(file: av.container.OutputContainer, format: str) -> av.AudioStream:
    codec, options = CODECS[format]
    stream = file.add_stream(codec, RATE, options=options | {"flags": "+bitexact"}, layout="mono")
    assert isinstance(stream, av.AudioStream)
    return stream


def sound_packets(stream: av.AudioStream, samples: Samples) -> "Iterator[av.Packet[Any]]":
    """Encoded as they are asked for, in order of time."""
    for start in range(0, len(samples), RATE):
        frame = av.AudioFrame.from_ndarray(samples[None, start : start + RATE], "s16", "mono")
        frame.sample_rate, frame.pts, frame.time_base = RATE, start, Fraction(1, RATE)
        yield from stream.encode(frame)
    yield from stream.encode()
