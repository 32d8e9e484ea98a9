"""mp4 and webm files, with true colours and the same bytes on every run."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import cycle
from pathlib import Path
from types import TracebackType
from typing import Any, ClassVar, Self

import av
import numpy as np
from av.video.codeccontext import VideoCodecContext
from av.video.frame import PictureType

from treereel.graphics.frame import Patch, Pixels
from treereel.output.backlog import Backlog
from treereel.output.yuv import YuvPicture

BT709, SRGB, LIMITED_RANGE = 1, 13, 1  # FFmpeg's codes; docs/outputs.md says why the transfer is sRGB's
BACKLOG = 12  # frames that may wait for the encoder


class Video:
    container: ClassVar[str]
    container_options: ClassVar[dict[str, str]] = {}
    codec: ClassVar[str]
    codec_options: ClassVar[dict[str, str]]

    def __init__(self, path: Path, size: tuple[int, int], fps: int) -> None:
        # Given a path, FFmpeg would read a colon in it as a protocol.
        options = {"fflags": "+bitexact", **self.container_options}
        self._file = av.open(f"file:{path}", "w", self.container, container_options=options)
        stream = self._file.add_stream(self.codec, fps, options=self.codec_options)
        assert isinstance(stream, av.VideoStream)
        self._stream, self._tick = stream, Fraction(1, fps)
        _configure(stream.codec_context, size)
        self._picture = YuvPicture(*size)
        self._backlog = Backlog(BACKLOG)
        # Buffers take turns: fresh memory for each frame would cost more than the copy into it.
        self._buffers = cycle([np.empty_like(self._picture.planes) for _ in range(BACKLOG + 2)])
        self._planes, self._count = next(self._buffers), 0  # the picture on show, and its frames so far
        self._begun = False
        self._encoded = self._written = self._inserted = self._since_key = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        try:
            if error is None:
                self._backlog.finish()
                self._write(self._stream.encode())
                self._file.close()
        finally:
            self._backlog.close()
            with suppress(av.FFmpegError):
                self._file.close()

    def add(self, pixels: Pixels, changed: list[Patch], count: int) -> None:
        if self._picture.update(pixels, changed):
            self._hand_over(ends_step=False)
            self._planes = next(self._buffers)
            self._planes[:] = self._picture.planes
        self._count += count

    def end_step(self) -> None:
        self._hand_over(ends_step=True)

    def _hand_over(self, ends_step: bool) -> None:
        if self._count:
            self._backlog.add(self._show, self._planes, self._count, ends_step or not self._begun)
            self._count, self._begun = 0, True

    def _show(self, planes: Pixels, count: int, key: bool) -> None:
        """A step ends on a key frame, free of the faint trails that motion leaves and quick to seek."""
        for index in range(count):
            self._write(self._stream.encode(_frame(planes, self._encoded, self._tick, key and not index)))
            self._encoded += 1

    def _write(self, packets: "list[av.Packet[av.VideoStream]]") -> None:
        for packet in packets:
            assert packet.pts is not None and packet.dts is not None
            packet.pts, packet.dts = packet.pts + self._inserted, packet.dts + self._inserted
            self._mux(packet)

    def _insert(self, frame: bytes) -> None:
        """A frame that the encoder has not seen."""
        packet: av.Packet[Any] = av.Packet(frame)
        packet.stream = self._stream
        packet.pts = packet.dts = self._written
        self._inserted += 1
        self._mux(packet)

    def _mux(self, packet: "av.Packet[Any]") -> None:
        packet.duration, packet.time_base = 1, self._tick
        self._written += 1
        self._since_key = 1 if packet.is_keyframe else self._since_key + 1
        self._file.mux(packet)

    def _caught_up(self) -> bool:
        """A frame can be inserted only if the encoder holds none back."""
        return self._written == self._encoded + self._inserted


def _configure(encoder: VideoCodecContext, size: tuple[int, int]) -> None:
    encoder.width, encoder.height = size
    encoder.pix_fmt = "yuv420p"
    encoder.thread_count = 1  # with more threads the bytes depend on their number
    encoder.colorspace = encoder.color_primaries = BT709
    encoder.color_trc, encoder.color_range = SRGB, LIMITED_RANGE


def _frame(planes: Pixels, number: int, tick: Fraction, key: bool) -> av.VideoFrame:
    frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
    frame.pts, frame.time_base = number, tick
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
    SHOW_AGAIN = bytes([0b10_00_1_000])  # VP9's frame marker, profile 0, show_existing_frame, reference 0

    def _show(self, planes: Pixels, count: int, key: bool) -> None:
        """A key frame fills every reference, so the hold after it needs only one byte a frame."""
        super()._show(planes, 1, key)
        if self._caught_up() and self._since_key == 1:
            for _ in range(count - 1):
                self._insert(self.SHOW_AGAIN)
        else:
            super()._show(planes, count - 1, key=False)


class Mp4(Video):
    """A frame that repeats the one before costs x264 as much as any other, yet always comes out the same.

    Its packet says only "skip every block" and carries a frame number that counts round from the last key
    frame. One round of such packets is therefore encoded beforehand, and used again for every hold.
    x264 does not promise this, so it is tried first, and if it fails every frame is encoded.
    """

    container, codec = "mp4", "libx264"
    container_options: ClassVar = {"movflags": "+faststart"}
    # One reference frame, no reordering and no weighting keep a packet free of any other history.
    codec_options: ClassVar = {
        "preset": "ultrafast",
        "tune": "zerolatency",
        "forced-idr": "1",
        "x264-params": "qp=23:cabac=1:8x8dct=1:cpu-independent=1:"
        "ref=1:bframes=0:weightp=0:keyint=infinite:scenecut=0",
    }
    ROUND = 16  # x264 gives the frame number four bits at these settings

    def __init__(self, path: Path, size: tuple[int, int], fps: int) -> None:
        super().__init__(path, size, fps)
        self._repeats: Sequence[bytes] = ()
        self._backlog.add(self._learn_repeats, size, fps)

    def _learn_repeats(self, size: tuple[int, int], fps: int) -> None:
        self._repeats = self.repeats(size, fps)

    @classmethod
    @cache
    def repeats(cls, size: tuple[int, int], fps: int) -> Sequence[bytes]:
        """The packets by frame number, or none if they do not come round or do not hold a picture still."""
        encoder = av.CodecContext.create(cls.codec, "w")
        assert isinstance(encoder, VideoCodecContext)
        _configure(encoder, size)
        tick = Fraction(1, fps)
        encoder.options, encoder.framerate, encoder.time_base = dict(cls.codec_options), 1 / tick, tick
        grey = np.full((size[1] * 3 // 2, size[0]), 128, np.uint8)
        stripes = grey + np.arange(size[0]).astype(np.uint8)
        frames = [(grey, True), *[(grey, False)] * (cls.ROUND + 1), (stripes, True)]
        coded = [encoder.encode(_frame(planes, n, tick, key)) for n, (planes, key) in enumerate(frames)]
        if any(len(packets) != 1 for packets in coded):
            return ()
        _, *one_round, next_round, striped = [bytes(packets[0]) for packets in coded]
        if next_round != one_round[0] or not _stays_still([striped, *one_round]):
            return ()
        return (one_round[-1], *one_round[:-1])

    def _show(self, planes: Pixels, count: int, key: bool) -> None:
        # Only whole rounds leave the encoder's own count in step with the file's.
        reused = (count - 1) // self.ROUND * self.ROUND if self._repeats else 0
        super()._show(planes, count - reused, key)
        if self._caught_up():
            for _ in range(reused):
                self._insert(self._repeats[self._since_key % self.ROUND])
        else:
            super()._show(planes, reused, key=False)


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
