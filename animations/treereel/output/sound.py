"""The sound of a video: each step's speech at its time, as AAC in an mp4 and Opus in a webm."""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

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
    with TemporaryDirectory(dir=video.parent) as scratch:
        _write(video.rename(Path(scratch, "silent")), video, format, samples, credit)


def _write(silent: Path, path: Path, format: str, samples: Samples, credit: str) -> None:
    options = {"fflags": "+bitexact"} | ({"movflags": "+faststart"} if format == "mp4" else {})
    with (
        av.open(f"file:{silent}") as source,
        av.open(f"file:{path}", "w", format, container_options=options) as file,
    ):
        titles = {key: text for key, text in source.metadata.items() if key.lower() == "title"}
        kept = [stream for stream in source.streams if stream.type != "data"]  # an mp4's chapters are one
        copies = {stream.index: file.add_stream_from_template(stream, opaque=True) for stream in kept}
        for stream in kept:
            copies[stream.index].metadata.update(stream.metadata)
        sound = sound_packets(sound_stream(file, format), samples)
        file.metadata.update(titles | ({"comment": credit} if credit else {}))
        file.set_chapters(source.chapters())
        for packet in heapq.merge(_copied(source.demux(kept), copies), sound, key=_time):
            file.mux(packet)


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


def _copied(packets: "Iterable[av.Packet[Any]]", streams: Mapping[int, Any]) -> "Iterator[av.Packet[Any]]":
    for packet in packets:
        if packet.dts is not None:  # the empty one that ends each stream has none
            packet.stream = streams[packet.stream.index]
            yield packet


def _time(packet: "av.Packet[Any]") -> Fraction:
    assert packet.dts is not None and packet.time_base is not None
    return packet.dts * packet.time_base
