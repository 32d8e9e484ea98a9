"""Larger text: the author's --text-scale, and the layouts that a page makes for phones."""

import pytest

from pictures import faults, story_of
from treereel.graphics.marks import labels
from treereel.output.screens import page_layouts
from treereel.visuals import NAMES


def smallest_text(story, width):
    """Its height, in a picture this wide."""
    return min(label.size * width / one.canvas.width for one in story.sheets() for label in labels(one.marks))


@pytest.mark.parametrize("name", NAMES)
def test_every_visual_is_legible_on_a_phone(name):
    layouts = page_layouts(story_of(name, lang=("en", "ja", "uk")[NAMES.index(name) % 3]))
    for layout, width in (("upright", 343), ("sideways", 615)):
        story = layouts[layout]
        assert smallest_text(story, width) >= 10
        assert not [fault for sheet in story.sheets() for fault in faults(sheet, story.look.theme.background)]


def test_text_grows_in_the_same_frame():
    plain, larger = (story_of("partition-growth", text_scale=scale) for scale in (1, 1.4))
    assert larger.sheets()[0].pixels == (1920, 1080)
    assert smallest_text(larger, 1920) == pytest.approx(1.4 * smallest_text(plain, 1920))
    assert larger.notices == plain.notices


@pytest.mark.parametrize("name", ["threshold-sweep", "staircase-grid"])
def test_a_scale_that_does_not_fit_is_lowered_with_a_notice(name):
    story = story_of(name, text_scale=2, size="1080x1080")
    assert 1 <= story.look.text_scale < 2
    assert story.notices[-1].startswith(f"Using --text-scale {story.look.text_scale:g}: at 2")
    assert not [fault for sheet in story.sheets() for fault in faults(sheet, story.look.theme.background)]
