"""The sound of a video: each step's speech at its time, as AAC in an mp4 and Opus in a webm.

Each speech is encoded by itself, from silence to silence, so its packets can be kept and put anywhere.
It starts on the codec's grid of frames, which moves it by 11 ms at most.
"""

import hashlib
import io
import marshal
from collections.abc import Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

import av
import numpy as np

from treereel.cache import open_cache
from treereel.output.cores import share_out
from treereel.output.remuxing import Packets, remux
from treereel.story.story import LEAD_IN, Step, Story
from treereel.voice.speech import RATE

CODECS = {
    "mp4": ("aac", {"b": "80k", "aac_coder": "fast"}),
    "webm": ("libopus", {"b": "48k", "compression_level": "5"}),
}
MARGIN = 4  # the codec's frames of silence around a speech, in which its state settles
TICK = Fraction(1, RATE)


class Soundtrack:
    def __init__(self, story: Story[Any], format: str) -> None:
        self._story, self._format = story, format
        self._delay, self._frame, (*_, self._silence) = marshal.loads(_encoded(b"", format))
        spoken = {step.id: step.beat.speech.pcm for step in story.steps if step.beat.speech}
        self._speeches = dict(zip(spoken, _all_encoded(list(spoken.values()), format), strict=True))

    def add_to(self, video: Path, steps: Sequence[Step]) -> None:
        """To the draft of a video of these steps. Its other streams are copied as they are."""

        def add(file: av.container.OutputContainer) -> Packets:
            file.metadata.update({"comment": credit} if (credit := self._story.voice_credit) else {})
            return self._packets(_stream(file, self._format), steps)

        remux(video, self._format, add)

    def _packets(self, stream: av.AudioStream, steps: Sequence[Step]) -> "Iterator[av.Packet[Any]]":
        first, fps, placed = steps[0].start, self._story.fps, dict[int, bytes]()
        for step in steps:
            start = round(((step.start - first) / fps + LEAD_IN) * RATE / self._frame)
            placed.update(enumerate(self._speeches.get(step.id, ()), start - MARGIN))
        for number in range(((steps[-1].end - first) * RATE // fps + self._delay) // self._frame):
            packet: av.Packet[Any] = av.Packet(placed.get(number, self._silence))
            packet.stream, packet.time_base, packet.is_keyframe = stream, TICK, True
            packet.pts = packet.dts = number * self._frame - self._delay
            packet.duration = self._frame
            yield packet


def _all_encoded(speeches: Sequence[bytes], format: str) -> list[list[bytes]]:
    cache = open_cache()
    keys = [f"sound {format} {av.library_versions} {hashlib.sha256(pcm).hexdigest()}" for pcm in speeches]
    known = {key: kept for key in keys if cache and (kept := cache.get(key))}
    new = list({key: pcm for key, pcm in zip(keys, speeches, strict=True) if key not in known}.items())
    with closing(share_out([partial(_encoded, pcm, format) for _, pcm in new])) as results:
        for number, result in results:
            known[new[number][0]] = result
            if cache:
                cache.put(new[number][0], result)
    if cache and new:
        cache.trim()
    return [marshal.loads(known[key])[-1] for key in keys]


def _encoded(pcm: bytes, format: str) -> bytes:
    """The codec's delay and the length of its frames, both in samples, and the packets."""
    with av.open(io.BytesIO(), "w", format) as file:
        stream = _stream(file, format)
        stream.codec_context.open()
        length, samples = stream.codec_context.frame_size, np.frombuffer(pcm, "<i2")
        padded = np.pad(samples, (MARGIN * length, MARGIN * length + -len(samples) % length))
        frame = av.AudioFrame.from_ndarray(padded[None], "s16", "mono")
        frame.sample_rate, frame.pts, frame.time_base = RATE, 0, TICK
        packets = [*stream.encode(frame), *stream.encode()]
        return marshal.dumps((-(packets[0].pts or 0), length, [bytes(packet) for packet in packets]))


def _stream(file: av.container.OutputContainer, format: str) -> av.AudioStream:
    codec, options = CODECS[format]
    stream = file.add_stream(codec, RATE, options=options | {"flags": "+bitexact"}, layout="mono")
    assert isinstance(stream, av.AudioStream)
    return stream
