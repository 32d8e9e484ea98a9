"""The files hold the marks: each is compared with a plain painting of its marks by Pillow."""

import av
import numpy as np
import pytest
from PIL import Image, ImageDraw

from pictures import story_of
from shapes import WHITE, contours, outside, rgb, shapes
from treereel.graphics.marks import labels
from treereel.output.saving import save
from treereel.visuals import NAMES

FRAME = ("title", "caption", "footnote", "progress", "legend", "axes", "grid")
ALONG = np.linspace(0, 1, 9)[:, None]
WEIGHTS = np.hstack([(1 - ALONG) ** 3, 3 * ALONG * (1 - ALONG) ** 2, 3 * ALONG**2 * (1 - ALONG), ALONG**3])


def painted(sheet):
    """The shapes alone."""
    image, scale = Image.new("RGB", sheet.pixels, WHITE), sheet.pixels[0] / sheet.canvas.width
    pen = ImageDraw.Draw(image, "RGBA")
    for shape in shapes(sheet.marks):
        outlines = [((WEIGHTS @ curves) * scale).ravel().tolist() for curves in contours(shape)]
        fill, stroke = (c and f"{c}{round(255 * shape.opacity):02X}" for c in (shape.fill, shape.stroke))
        for points in outlines * bool(fill):
            pen.polygon(points, fill)
        for points in outlines * bool(stroke):
            pen.line(points, stroke, max(round(shape.width * scale), 1))
    return np.asarray(image).astype(np.int16)


def check_pixels(pixels, sheet, slack=6):
    """Away from edges and text the colours are the marks', and each line of text has left its ink."""
    expected, scale = painted(sheet), sheet.pixels[0] / sheet.canvas.width
    pixels, codes = np.asarray(pixels, dtype=np.int16), expected @ np.array([1, 256, 65536], dtype=np.int32)
    plain = np.ones(codes.shape, dtype=bool)
    for shift in [(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (1, 0), (0, -1), (-1, 0)]:
        plain &= codes == np.roll(codes, shift, (0, 1))
    for label in (label for label in labels(sheet.marks) if len(label.text) > 1 and label.opacity == 1):
        left, top, right, bottom = (max(round(edge * scale), 0) for edge in label.box.inset(-6))
        plain[top:bottom, left:right] = False
        ground = expected[top:bottom, left:right]
        towards = np.abs(pixels[top:bottom, left:right] - ground).sum(axis=2) / (
            np.abs(rgb(label.colour) - ground).sum(axis=2) + 1
        )
        assert 0.03 < (towards > 0.4).mean() < 0.6, f"'{label.text}' is not painted"
    wrong = np.abs(pixels - expected).max(axis=2) > slack
    assert wrong[plain].mean() < 0.005
    colours, places, areas = np.unique(codes[plain], return_inverse=True, return_counts=True)
    missed = np.bincount(places, wrong[plain]) / areas
    assert len(colours) > 2
    assert (missed[areas > 400] < 0.4).all()


@pytest.mark.parametrize("name", NAMES)
def test_a_png_holds_its_marks_and_no_step_is_empty(name, tmp_path):
    story = story_of(name, size="800x450")
    sheets = story.sheets()
    assert all(sum(len(shape.curves) for shape in shapes(outside(s.marks, *FRAME))) > 20 for s in sheets)
    save(story, [tmp_path / "a.png"])
    check_pixels(Image.open(tmp_path / "a.png").convert("RGB"), sheets[max(story.poster - 1, 0)])


@pytest.mark.parametrize("name", ["staircase", "staircase-grid"])
def test_thin_lines_are_painted_at_full_size(name, tmp_path):
    story = story_of(name, depths="1,2")
    save(story, [tmp_path / "a.png"])
    check_pixels(Image.open(tmp_path / "a.png").convert("RGB"), story.sheets([story.poster])[0])


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    folder, story = (
        tmp_path_factory.mktemp("films"),
        story_of("partition-growth", size="800x450", fps=2, speed=2),
    )
    save(story, [folder / f"a.{format}" for format in ("mp4", "webm", "gif")])
    return story, folder


@pytest.mark.parametrize("format", ["mp4", "webm", "gif"])
def test_a_video_ends_its_steps_on_their_marks(filmed, format):
    story, folder = filmed
    with av.open(folder / f"a.{format}") as file:
        frames = list(file.decode(video=0))
    for step, sheet in list(zip(story.steps, story.sheets(), strict=True))[1::2]:
        *_, frame = (frame for frame in frames if frame.time < (step.end - 0.5) / story.fps)
        check_pixels(frame.to_ndarray(format="rgb24", src_colorspace="ITU709"), sheet, slack=20)
