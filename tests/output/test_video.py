"""Real videos, decoded."""

import io

import av
import numpy as np
import pytest

from pictures import Reel, story_of
from processes import WINDOWS
from treereel.backends.manim.performance import perform
from treereel.errors import InputError
from treereel.graphics.frame import Patch
from treereel.output import cores
from treereel.output.formats import plan
from treereel.output.limits import check_frame
from treereel.output.saving import save
from treereel.output.video import ENCODERS, Mp4, Webm
from treereel.output.yuv import YuvPicture

STEM = "a b" if WINDOWS else "a:b"  # FFmpeg takes a colon for the end of a protocol


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("video")
    (folder / "green.toml").write_text('background = "#2E9E5B"')
    story, reel = story_of("partition-growth", size="480x270", fps=20, theme=folder / "green.toml"), Reel()
    perform(story, [reel])
    save(story, [folder / f"{STEM}.mp4", folder / f"{STEM}.webm"])
    return story, reel.frames, folder


def decoded(path):
    with av.open(f"file:{path}") as file:
        stream = file.streams.video[0]
        return stream.codec_context, [(frame.time, frame.to_ndarray()) for frame in file.decode(stream)]


def as_yuv(pixels):
    picture = YuvPicture(pixels.shape[1], pixels.shape[0])
    picture.update(pixels, [Patch(0, 0, pixels.shape[1], pixels.shape[0])])
    return picture.planes


@pytest.mark.parametrize(("format", "codec"), [("mp4", "h264"), ("webm", "vp9")])
def test_every_frame_is_there_on_time_and_close_to_the_drawing(filmed, format, codec):
    story, drawn, folder = filmed
    context, frames = decoded(folder / f"{STEM}.{format}")
    assert (context.name, context.pix_fmt, context.colorspace, context.color_range) == (
        codec,
        "yuv420p",
        1,
        1,
    )
    assert (context.color_primaries, context.color_trc) == (1, 13)  # sRGB's
    assert [time for time, _ in frames] == pytest.approx(np.arange(story.steps[-1].end) / 20, abs=1e-3)
    for (_, planes), pixels in list(zip(frames, drawn, strict=True))[::3]:
        error = np.mean((planes.astype(float) - as_yuv(pixels)) ** 2)
        assert 10 * np.log10(255**2 / error) >= 40


def test_holds_are_perfectly_still_and_the_index_comes_first(filmed):
    story, _, folder = filmed
    _, frames = decoded(folder / f"{STEM}.mp4")
    for step in story.steps:
        assert all(
            (planes == frames[step.end - 1][1]).all() for _, planes in frames[step.end - 16 : step.end]
        )
    data = (folder / f"{STEM}.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


def test_reused_packets_keep_the_frame_numbers_in_order(filmed):
    """A strict decoder rejects a gap. The number follows the slice's first three fields, which are fixed."""
    with av.open(f"file:{filmed[2]}/{STEM}.mp4") as file:
        since_key = 0
        for packet in (packet for packet in file.demux(video=0) if packet.size):
            since_key = 0 if packet.is_keyframe else since_key + 1
            if since_key:
                bits = f"{int.from_bytes(bytes(packet)[5:7]):016b}"
                assert (bits[:7], int(bits[7:11], 2)) == ("1001101", since_key % 16)


def test_held_frames_are_reused_with_the_pinned_encoder():
    assert len(Mp4.repeats((480, 270), 20)) == Mp4.ROUND


@pytest.mark.parametrize(
    ("format", "change"),
    [
        ("mp4", {"x264-params": "qp=23:ref=16:bframes=0:keyint=infinite"}),  # a wider frame number
        ("mp4", {"x264-params": "qp=23:bframes=3:keyint=infinite"}),  # frames held back and reordered
        ("mp4", {"x264-params": "qp=23:keyint=10"}),  # key frames of its own
        ("webm", {"lag-in-frames": "8"}),
    ],
)
def test_a_video_is_right_with_an_encoder_that_behaves_otherwise(format, change, tmp_path, monkeypatch):
    kind = ENCODERS[format]
    other = type("Other", (kind,), {"codec_options": kind.codec_options | change})
    assert kind is Webm or not other.repeats((320, 180), 10)
    monkeypatch.setitem(ENCODERS, format, other)
    monkeypatch.setattr(cores, "CORES", 1)
    story, reel = story_of("prediction-path", size="320x180", fps=10, speed=4), Reel()
    perform(story, [reel])
    _, frames = decoded(*save(story, [tmp_path / f"video.{format}"]))
    assert np.diff([time for time, _ in frames]) == pytest.approx([0.1] * (story.steps[-1].end - 1))
    for (_, planes), pixels in zip(frames, reel.frames, strict=True):
        assert np.abs(planes.astype(int) - as_yuv(pixels)).mean() < 2


@pytest.mark.parametrize("format", ["mp4", "webm"])
def test_each_step_starts_on_a_key_frame(filmed, format):
    story, _, folder = filmed
    with av.open(f"file:{folder}/{STEM}.{format}") as file:
        keys = {number for number, packet in enumerate(file.demux(video=0)) if packet.is_keyframe}
    assert keys >= {step.start for step in story.steps}


def test_the_frame_that_stays_to_be_read_is_as_true_as_a_key_frame(filmed):
    story, drawn, folder = filmed
    _, frames = decoded(folder / f"{STEM}.mp4")
    for step in story.steps[:-1]:
        held, key = (
            np.mean((frames[n][1].astype(float) - as_yuv(drawn[n])) ** 2) for n in (step.end - 1, step.end)
        )
        assert held < 1.6 * key


@pytest.mark.parametrize(("size", "fps"), [((1920, 1080), 120), ((3840, 2160), 30), ((4096, 2304), 26)])
def test_the_limit_of_an_mp4_is_where_the_encoder_leaves_level_5_1(size, fps, tmp_path):
    outputs = plan("animation", [tmp_path / "a.mp4"])
    check_frame(outputs, size, fps)
    with pytest.raises(InputError, match=r"level 5\.1"):
        check_frame(outputs, size, fps + 1)
    for rate, level in ((fps, 51), (fps + 1, 52)):
        with av.open(io.BytesIO(), "w", "mp4") as file:
            stream = file.add_stream(Mp4.codec, rate, Mp4.codec_options, width=size[0], height=size[1])
            stream.codec_context.open()
            assert stream.codec_context.extradata[7] == level  # after a start code, a header and the profile


@pytest.mark.parametrize("width", [64, 60, 62])
def test_converting_only_what_changed_gives_what_converting_all_would(width):
    random, picture = np.random.RandomState(width), YuvPicture(width, 40)
    pixels = np.full((40, width, 4), 255, np.uint8)
    picture.update(pixels, [Patch(0, 0, width, 40)])
    for _ in range(30):
        (left, right), (top, bottom) = (2 * np.sort(random.choice(n // 2 + 1, 2, False)) for n in (width, 40))
        window = pixels[top:bottom, left:right, :3]
        window[random.rand(*window.shape) < 0.05] = random.randint(256)
        picture.update(pixels, [Patch(left, top, right, bottom)])
        assert (picture.planes == as_yuv(pixels)).all()


def test_conversion_agrees_with_ffmpegs_bt709():
    colours = np.random.RandomState(0).randint(0, 256, (8, 8, 4)).astype(np.uint8) | np.uint8([0, 0, 0, 255])
    pixels = colours.repeat(16, axis=0).repeat(16, axis=1)
    frame = av.VideoFrame.from_ndarray(as_yuv(pixels), "yuv420p")
    back = frame.reformat(format="rgb24", src_colorspace="ITU709", dst_colorspace="ITU709").to_ndarray()
    assert np.abs(back[8::16, 8::16].astype(int) - colours[..., :3]).max() <= 3
