"""H.264 and VP9, with true colours and the same bytes on every run.

Each step is encoded by itself, from a key frame to the frame on which it rests. A video is those clips
joined, with their holds filled in by packets that only repeat a frame.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import av
import numpy as np
from av.codec.context import Flags
from av.video.codeccontext import VideoCodecContext
from av.video.frame import PictureType

from treereel.graphics.frame import Patch, Pixels
from treereel.output.yuv import YuvPicture

BT709, SRGB, LIMITED_RANGE = 1, 13, 1  # FFmpeg's codes; docs/outputs.md says why the transfer is sRGB's
Coded = tuple[bytes, int, int, bool]  # a frame, when it is shown and when decoded, and whether it is a key
Clip = list[Coded]


class Cues(NamedTuple):
    """Frames of a step."""

    sentence: int  # the first in which its caption has faded in
    rest: int  # the first of its hold


class Video:
    """A film that encodes one step."""

    container: ClassVar[str]
    container_options: ClassVar[dict[str, str]] = {}
    codec: ClassVar[str]
    codec_options: ClassVar[dict[str, str]]

    def __init__(self, size: tuple[int, int], fps: int, cues: Cues, picture: YuvPicture) -> None:
        """The `picture` may hold anything. It is lent because one from another step has less to convert."""
        self.clip: Clip = []
        self._encoder = self._new_encoder(size, fps, self._options(cues))
        self._picture, self._count = picture, 0

    def add(self, pixels: Pixels, changed: list[Patch], count: int) -> None:
        self._picture.update(pixels, changed)
        for number in range(self._count, self._count + count):
            self._encode(_frame(self._picture.planes, number, key=number == 0))
        self._count += count

    def end_step(self) -> None:
        self._encode(None)

    def _encode(self, frame: av.VideoFrame | None) -> None:
        for packet in self._encoder.encode(frame):
            assert packet.pts is not None and packet.dts is not None
            self.clip.append((bytes(packet), packet.pts, packet.dts, packet.is_keyframe))

    @classmethod
    def _options(cls, cues: Cues) -> dict[str, str]:
        return dict(cls.codec_options)

    @classmethod
    def _new_encoder(cls, size: tuple[int, int], fps: int, options: dict[str, str]) -> VideoCodecContext:
        encoder = av.CodecContext.create(cls.codec, "w")
        assert isinstance(encoder, VideoCodecContext)
        _configure(encoder, size)
        encoder.options, encoder.framerate, encoder.time_base = options, Fraction(fps), Fraction(1, fps)
        encoder.flags |= Flags.global_header
        return encoder

    @classmethod
    def repeats(cls, size: tuple[int, int], fps: int) -> Sequence[bytes]:
        """Packets that show the last frame again, by frame number, round and round.

        If there are none, each clip must hold its whole step.
        """
        raise NotImplementedError

    @classmethod
    def join(cls, path: Path, size: tuple[int, int], fps: int, clips: Iterable[tuple[Clip, int]]) -> None:
        """Each clip comes with the number of frames that it is to last."""
        options, tick = {"fflags": "+bitexact", **cls.container_options}, Fraction(1, fps)
        # Given a path, FFmpeg would read a colon in it as a protocol.
        with av.open(f"file:{path}", "w", cls.container, container_options=options) as file:
            stream = file.add_stream(cls.codec, fps, options=dict(cls.codec_options))
            assert isinstance(stream, av.VideoStream)
            _configure(stream.codec_context, size)  # it encodes nothing, but gives the file its header
            for data, shown, decoded, key in _in_turn(clips, cls.repeats(size, fps)):
                packet: av.Packet[Any] = av.Packet(data)
                packet.stream, packet.time_base, packet.is_keyframe = stream, tick, key
                packet.pts, packet.dts, packet.duration = shown, decoded, 1
                file.mux(packet)


def _in_turn(clips: Iterable[tuple[Clip, int]], repeats: Sequence[bytes]) -> Iterator[Coded]:
    start = 0
    for clip, frames in clips:
        yield from ((data, start + shown, start + decoded, key) for data, shown, decoded, key in clip)
        for number in range(len(clip), frames):
            yield repeats[number % len(repeats)], start + number, start + number, False
        start += frames


def _configure(encoder: VideoCodecContext, size: tuple[int, int]) -> None:
    encoder.width, encoder.height = size
    encoder.pix_fmt = "yuv420p"
    encoder.thread_count = 1  # with more threads the bytes depend on their number
    encoder.colorspace = encoder.color_primaries = BT709
    encoder.color_trc, encoder.color_range = SRGB, LIMITED_RANGE


def _frame(planes: Pixels, number: int, key: bool) -> av.VideoFrame:
    frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
    frame.pts = number
    frame.pict_type = PictureType.I if key else PictureType.NONE
    return frame


class Webm(Video):
    container, codec = "webm", "libvpx-vp9"
    codec_options: ClassVar = {
        "deadline": "realtime",
        "cpu-used": "8",
        "tune-content": "screen",
        "lag-in-frames": "0",
        "static-thresh": "1",
        "crf": "26",
        "qmin": "16",
        "qmax": "30",
        "b": "0",
        "g": "9999",
    }
    # VP9's frame marker, profile 0, show_existing_frame, and reference 0, where libvpx keeps the last frame.
    SHOW_AGAIN = bytes([0b10_00_1_000])

    @classmethod
    def repeats(cls, size: tuple[int, int], fps: int) -> Sequence[bytes]:
        return (cls.SHOW_AGAIN,)


class Mp4(Video):
    """A frame that repeats the one before costs x264 as much as any other, yet always comes out the same.

    Its packet says only "skip every block" and carries a frame number that counts round from the last key
    frame. One round of such packets is therefore encoded beforehand, and used again for every hold.
    x264 does not promise this, so it is tried first, and if it fails every frame is encoded.
    """

    container, codec = "mp4", "libx264"
    container_options: ClassVar = {"movflags": "+faststart"}
    # The preset is wanted only for its small blocks in key frames, which suit text. The second line turns
    # off what else it adds to the quickest. The third keeps a packet free of any but the last frame.
    codec_options: ClassVar = {
        "preset": "superfast",
        "tune": "zerolatency",
        "forced-idr": "1",
        "x264-params": "qp=32:ipratio=4.49:dct-decimate=0:cpu-independent=1:"
        "partitions=none:subme=0:no-deblock=1:aq-mode=0:psy=0:"
        "ref=1:bframes=0:weightp=0:keyint=infinite:scenecut=0",
    }
    SENTENCE_QP, RESTING_QP = 22, 19  # the latter is the key frames' too, through ipratio
    ROUND = 16  # x264 gives the frame number four bits at these settings

    @classmethod
    def _options(cls, cues: Cues) -> dict[str, str]:
        """Motion is coded coarsely, and the frames that stay to be read are coded finely."""
        fine = {cues.sentence: cls.SENTENCE_QP, cues.rest: cls.RESTING_QP}
        zones = "/".join(f"{frame},{frame},q={qp}" for frame, qp in fine.items())
        settings = f"{cls.codec_options['x264-params']}:zones={zones}"
        return cls.codec_options | {"x264-params": settings}

    @classmethod
    @cache
    def repeats(cls, size: tuple[int, int], fps: int) -> Sequence[bytes]:
        """None if they do not come round, or do not hold a picture still."""
        encoder = cls._new_encoder(size, fps, dict(cls.codec_options))
        grey = np.full((size[1] * 3 // 2, size[0]), 128, np.uint8)
        stripes = grey + np.arange(size[0]).astype(np.uint8)
        frames = [(grey, True), *[(grey, False)] * (cls.ROUND + 1), (stripes, True)]
        coded = [encoder.encode(_frame(planes, n, key)) for n, (planes, key) in enumerate(frames)]
        if any(len(packets) != 1 for packets in coded):
            return ()
        _, *one_round, next_round, striped = [bytes(packets[0]) for packets in coded]
        if next_round != one_round[0] or not _stays_still([(encoder.extradata or b"") + striped, *one_round]):
            return ()
        return (one_round[-1], *one_round[:-1])


ENCODERS: dict[str, type[Video]] = {"mp4": Mp4, "webm": Webm}


def _stays_still(packets: Sequence[bytes]) -> bool:
    """Whether each H.264 packet decodes to a frame, and the last frame is the same as the first."""
    decoder = av.CodecContext.create("h264", "r")
    decoder.thread_count, decoder.options = 1, {"err_detect": "explode"}
    try:
        decoded = (frame for packet in [*map(av.Packet, packets), None] for frame in decoder.decode(packet))
        first = next(decoded).to_ndarray()
        ((count, last),) = deque(enumerate(decoded, 2), maxlen=1)
    except (av.FFmpegError, StopIteration, ValueError):
        return False
    return count == len(packets) and np.array_equal(first, last.to_ndarray())
