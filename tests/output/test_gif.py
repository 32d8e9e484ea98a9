"""Real GIFs, decoded."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pictures import Reel, story_of
from treereel.backends.manim.performance import perform
from treereel.output.saving import save


def frames_of(path):
    with Image.open(path) as gif:
        return [
            (frame.info["duration"], np.asarray(frame.convert("RGB")))
            for frame in ImageSequence.Iterator(gif)
        ]


@pytest.mark.parametrize("fps", [7, 60])
def test_it_lasts_as_long_as_the_video_with_no_delay_that_browsers_would_stretch(tmp_path, fps):
    story = story_of("partition-growth", size="320x180", fps=fps, speed=4)
    delays = [delay for delay, _ in frames_of(save(story, [tmp_path / "a.gif"])[0])]
    assert sum(delays) / 1000 == pytest.approx(story.steps[-1].end / fps, abs=0.02)
    assert min(delays) >= 20


def test_flat_colours_are_exact_and_edges_close(tmp_path):
    (tmp_path / "green.toml").write_text('background = "#2E9E5B"')
    story, reel = story_of("partition-growth", size="480x270", fps=4, theme=tmp_path / "green.toml"), Reel()
    perform(story, [reel])
    last, drawn = frames_of(save(story, [tmp_path / "a.gif"])[0])[-1][1], reel.frames[-1][..., :3]
    assert tuple(last[0, 0]) == (0x2E, 0x9E, 0x5B)
    assert (last == drawn).all(axis=2).mean() > 0.85
    assert np.abs(last.astype(int) - drawn).max() <= 24


def test_it_is_smaller_by_default(tmp_path):
    story = story_of("partition-growth", fps=1, speed=10)
    assert frames_of(save(story, [tmp_path / "a.gif"])[0])[0][1].shape == (540, 960, 3)
