"""Decks, read back."""

import io
import time
import wave
from zipfile import ZipFile

import av
import numpy as np
import pptx
import pytest
from PIL import Image

import treereel
from pictures import story_of
from treereel.backends.cairo import to_pixels
from treereel.errors import InputError
from treereel.output.saving import save

SMALL = {"size": "320x180", "fps": 5, "speed": 3}
HOSTILE = '<b>&amp; "{{shape}}" ]]>'


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """Narrated, with a tone for each step but the last."""
    folder = tmp_path_factory.mktemp("slides")
    options = {"part": ["prediction-path", "tree-diagram"], "title": HOSTILE, **SMALL}
    for number, step in enumerate(treereel.render("lesson", **options)._story.steps[:-1]):
        with wave.open(str(folder / f"{step.id}.wav"), "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            tone = np.sin(np.arange(8000) / 16_000 * 2 * np.pi * (300 + 100 * number))
            file.writeframes((8000 * tone).astype("<i2").tobytes())
    story = treereel.render("lesson", voice=folder, **options)._story
    (path,) = save(story, [folder / "deck.pptx"])
    return story, pptx.Presentation(path), path


def clip_of(slide):
    (link,) = slide.element.xpath(".//a:videoFile/@r:link")
    return av.open(io.BytesIO(slide.part.related_part(link).blob))


def pixels(image):
    return np.asarray(Image.open(io.BytesIO(image.blob))).astype(int)


def test_each_step_has_a_slide_with_its_own_title_alt_text_and_notes(lesson):
    story, deck, _ = lesson
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9)
    for step, slide in zip(story.steps, deck.slides, strict=True):
        part = story.part_with(step.id)
        assert slide.shapes.title.text.startswith(part.title)
        assert slide.notes_slide.notes_text_frame.text == step.caption
        (alt,) = slide.element.xpath(".//p:pic//@descr")
        assert part.alt in alt
        assert step.caption in alt
    assert deck.core_properties.title == deck.slides[0].shapes.title.text == story.title
    assert len({slide.shapes.title.text for slide in deck.slides}) == len(story.steps)


def test_a_clip_is_its_step_and_ends_on_the_slides_picture(lesson):
    story, deck, _ = lesson
    staging = story.staging()
    for step, slide in zip(story.steps, deck.slides, strict=True):
        with clip_of(slide) as clip:
            frames = [frame.to_ndarray(format="rgb24") for frame in clip.decode(video=0)]
        assert len(frames) == step.end - step.start
        opening, end = (
            to_pixels(story.look, staging.sheet(step.id, at))[..., :3].astype(int) for at in (0, 1)
        )
        poster = pixels(slide.shapes[1].poster_frame)
        assert np.abs(poster - end).max() <= 8
        assert np.abs(frames[-1] - end).mean() < min(3, np.abs(frames[-1] - opening).mean() + 1e-9)
        assert np.abs(frames[0] - opening).mean() < 3


def test_a_clip_speaks_its_own_sentence(lesson):
    _, deck, _ = lesson
    for number, slide in enumerate(list(deck.slides)[:-1]):
        with clip_of(slide) as clip:
            sound = np.concatenate([frame.to_ndarray()[0] for frame in clip.decode(audio=0)])
        pitch = np.abs(np.fft.rfft(sound)).argmax() * 48_000 / len(sound)
        assert pitch == pytest.approx(300 + 100 * number, abs=5)


def test_a_clip_starts_on_arrival_plays_once_and_stays(lesson):
    for slide in lesson[1].slides:
        find = slide.element.xpath
        assert find(".//p:cTn[@nodeType='mainSeq']//p:cond[@evt='onBegin']/p:tn/@val") == find(
            ".//p:cTn[@nodeType='mainSeq']/@id"
        )
        assert find(".//p:cTn[@nodeType='afterEffect']//p:cmd/@cmd") == ["playFrom(0.0)"]
        assert set(find(".//p:spTgt/@spid")) == {str(slide.shapes[1].shape_id)}
        assert find(".//p:video//p:cTn/@fill") == ["hold"]
        assert find(".//@repeatCount | .//a:hlinkClick") == []


def test_chapters_are_sections(lesson):
    story, deck, _ = lesson
    sections = deck.element.xpath(".//*[local-name()='section']")
    assert [(one.get("name"), len(one[0])) for one in sections] == [
        (chapter.title, len(chapter.steps)) for chapter in story.chapters
    ]


def test_a_figure_is_one_slide_in_proportion_and_the_same_bytes_on_any_day(tmp_path, monkeypatch):
    story = story_of("tree-diagram", title="a\x01" + "b" * 300, max_depth=4)
    first, png = save(story, [tmp_path / "a.pptx", tmp_path / "a.png"])
    deck = pptx.Presentation(first)
    (slide,) = deck.slides
    picture, (width, height) = slide.shapes[1], Image.open(png).size
    assert picture.image.blob == png.read_bytes()
    assert picture.width / picture.height == pytest.approx(width / height)
    assert min(deck.slide_width - picture.width, deck.slide_height - picture.height) == 0
    assert slide.notes_slide.notes_text_frame.text == story.caption
    assert slide.element.xpath(".//p:pic//@descr") == [story.alt]
    monkeypatch.setattr(time, "time", lambda: 2e9)
    assert save(story, [tmp_path / "b.pptx"])[0].read_bytes() == first.read_bytes()
    with ZipFile(first) as file:
        assert b"Canny" not in file.read("docProps/core.xml")  # the author of python-pptx's template


def test_a_size_that_no_clip_can_have_is_refused(tmp_path):
    with pytest.raises(InputError, match="must be even"):
        save(story_of("prediction-path", size="321x181"), [tmp_path / "a.pptx"])
