"""mp4 and webm files, with true colours and the same bytes on every run."""

from contextlib import suppress
from fractions import Fraction
from itertools import cycle
from pathlib import Path
from types import TracebackType
from typing import Any, ClassVar, Self

import av
import numpy as np
from av.video.frame import PictureType

from treereel.graphics.frame import Patch, Pixels
from treereel.output.backlog import Backlog
from treereel.output.yuv import YuvPicture

BT709, LIMITED_RANGE = 1, 1  # FFmpeg's codes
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
        encoder = stream.codec_context
        encoder.width, encoder.height = size
        encoder.pix_fmt = "yuv420p"
        encoder.thread_count = 1  # with more threads the bytes depend on their number
        encoder.colorspace = encoder.color_primaries = encoder.color_trc = BT709
        encoder.color_range = LIMITED_RANGE
        self._picture = YuvPicture(*size)
        self._backlog = Backlog(BACKLOG)
        # Buffers take turns: fresh memory for each frame would cost more than the copy into it.
        self._buffers = cycle([np.empty_like(self._picture.planes) for _ in range(BACKLOG + 2)])
        self._planes, self._count = next(self._buffers), 0  # the picture on show, and its frames so far
        self._begun = False
        self._encoded = self._written = self._since_key = 0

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
            self._write(self._encode(planes, key and not index))

    def _encode(self, planes: Pixels, key: bool) -> "list[av.Packet[av.VideoStream]]":
        frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
        frame.pts, frame.time_base = self._encoded, self._tick
        frame.pict_type = PictureType.I if key else PictureType.NONE
        self._encoded += 1
        return self._stream.encode(frame)

    def _write(self, packets: "list[av.Packet[av.VideoStream]]") -> None:
        for packet in packets:
            packet.pts = packet.dts = self._written
            packet.duration, packet.time_base = 1, self._tick
            self._written += 1
            self._since_key = 1 if packet.is_keyframe else self._since_key + 1
        self._file.mux(packets)

    def _write_bytes(self, frame: bytes) -> None:
        """A frame that the encoder has not seen."""
        packet: av.Packet[Any] = av.Packet(frame)
        packet.stream = self._stream
        self._write([packet])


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
        super()._show(planes, 1 if key else count, key)
        for _ in range(count - 1 if key else 0):
            self._write_bytes(self.SHOW_AGAIN)


class Mp4(Video):
    """A frame that repeats the one before costs x264 as much as any other, yet always comes out the same.

    Its packet says only "skip every block" and carries a frame number that counts round from the last key
    frame. One round of such packets is therefore encoded beforehand, and used again for every hold.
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
        self._backlog.add(self._learn_repeats)

    def _learn_repeats(self) -> None:
        grey = np.full_like(self._picture.planes, 128)
        packets = [bytes(self._encode(grey, key=not index)[0]) for index in range(self.ROUND + 1)]
        self._repeats = [packets[-1], *packets[1:-1]]  # by frame number

    def _show(self, planes: Pixels, count: int, key: bool) -> None:
        # Only whole rounds leave the encoder's own count in step with the file's.
        reused = (count - 1) // self.ROUND * self.ROUND
        super()._show(planes, count - reused, key)
        for _ in range(reused):
            self._write_bytes(self._repeats[self._since_key % self.ROUND])
