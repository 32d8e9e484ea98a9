"""Stills, handouts, captions and facts."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from awkward import HOSTILE
from pictures import story_of
from treereel.backends.matplotlib.painter import to_pixels
from treereel.output.saving import save
from treereel.output.texts import captions_vtt, facts_json


def hostile(name):
    table = {HOSTILE[0]: range(12), "kind": HOSTILE[1:] * 2}
    return story_of(name, data=table, target="kind", title="\\frac{1}{2} $x$ \x07")


@pytest.mark.parametrize("name", ["threshold-sweep", "tree-diagram"])
def test_an_svg_is_vector_and_holds_the_authors_text_exactly(name, tmp_path):
    save(hostile(name), [tmp_path / "a.svg"])
    svg = ElementTree.parse(tmp_path / "a.svg")
    written = [element.text for element in svg.iterfind(".//{*}text")]
    assert set(HOSTILE[1:]) <= set(written)
    assert any(HOSTILE[0] in text for text in written)
    assert not svg.findall(".//{*}image")


def test_captions_escape_what_webvtt_would_read_as_markup():
    table = {"a<b & c -->\nd": [1, 2, 3, 4], "kind": list("aabb")}
    story = story_of("threshold-sweep", data=table, target="kind")
    vtt = captions_vtt(story)
    assert "a&lt;b &amp; c --&gt; d" in vtt
    assert vtt.count("-->") == len(story.steps)


def test_a_handout_has_a_page_for_each_step_unless_one_is_chosen(tmp_path):
    story = story_of("partition-growth", lang="ja")
    for step, pages in ((None, len(story.steps)), (2, 1)):
        save(story, [tmp_path / "a.pdf"], step)
        data = (tmp_path / "a.pdf").read_bytes()
        assert len(re.findall(rb"/Type /Page\b", data)) == pages
        assert b"/Subtype /Image" not in data


def test_vector_stills_show_what_the_video_shows(tmp_path):
    story = story_of("threshold-sweep", size="960x540")
    save(story, [tmp_path / "a.png"], step=4)
    by_manim = np.asarray(Image.open(tmp_path / "a.png"), dtype=int)
    by_matplotlib = to_pixels(story, story.sheets()[3])[..., :3]
    assert (np.abs(by_manim - by_matplotlib).max(axis=2) > 48).mean() < 1e-4


@pytest.mark.parametrize("size", [(853, 481), (1080, 1080)])
def test_a_figure_has_exactly_the_size_asked_for(size, tmp_path):
    save(story_of("tree-diagram", size=size, max_depth=None), [tmp_path / "a.png"])
    assert Image.open(tmp_path / "a.png").size == size


def test_a_very_deep_tree_hits_no_recursion_limit(tmp_path):
    table = {"x": np.arange(2400.0) / 2, "kind": ["a", "b"] * 1200}
    story = story_of("tree-diagram", data=table, target="kind", max_depth=None, size="480x270")
    save(story, [tmp_path / "a.png"])
    assert facts_json(story).count('"left"') == 2399


def test_step_times_follow_the_speed():
    ends = [
        json.loads(facts_json(story_of("staircase", speed=speed)))["steps"][-1]["end"] for speed in (1, 2)
    ]
    assert ends[1] == pytest.approx(ends[0] / 2, rel=0.03)
