"""A story is a value, and its timeline gives any moment without playing those before."""

import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from pictures import Reel, story_of
from treereel.backends.cairo import to_pixels
from treereel.backends.manim.performance import perform
from treereel.graphics.marks import labels, within
from treereel.visuals import NAMES, visual_named

ANIMATIONS = [name for name in NAMES if visual_named(name).kind == "animation"]


@pytest.mark.parametrize("name", ANIMATIONS)
def test_step_ids_are_bare_toml_keys_and_the_same_in_every_language(name):
    english, *others = (
        [step["id"] for step in story_of(name, lang=lang).facts()["steps"]] for lang in ("en", "ja", "uk")
    )
    assert others == [english, english]
    assert len(set(english)) == len(english)
    assert all(key.replace("-", "").isalnum() and key.isascii() for key in english)


@pytest.mark.parametrize("name", ANIMATIONS)
def test_a_step_filmed_alone_and_a_still_of_it_equal_the_whole_video(name):
    story, whole, alone = story_of(name, size="320x180", fps=4, speed=2), Reel(), Reel()
    step = story.steps[-2]
    perform(story, [whole])
    perform(story, [alone], [step])
    still = to_pixels(story.look, story.staging().sheet(step.id))
    assert np.array_equal(whole.frames[step.start : step.end], alone.frames)
    # A cached bitmap rounds its colours once more than direct painting does.
    assert np.abs(alone.frames[-1].astype(int) - still).max() <= 8


@pytest.mark.parametrize("name", NAMES)
def test_a_story_draws_the_same_after_being_sent_to_a_worker(name):
    story = story_of(name, size="480x270")
    sent = pickle.loads(pickle.dumps(story))
    facts, picture = story.facts(), to_pixels(story.look, story.sheets()[-1])
    assert sent.facts() == facts == story.facts()
    assert (to_pixels(sent.look, sent.sheets()[-1]) == picture).all()
    assert (to_pixels(story.look, replace(story).sheets()[-1]) == picture).all()


def test_stills_of_an_animation_do_not_import_manim(tmp_path):
    code = "import sys, treereel; treereel.render('staircase').save('a.png', 'a.pdf')"
    code += "; sys.exit('manim' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert (tmp_path / "a.png").stat().st_size


def test_groups_pick_out_the_parts_of_a_picture():
    story = story_of("partition-growth")
    marks = story.sheets()[-1].marks

    def text(name):
        return [label.text for label in labels(within(marks, name))]

    assert text("tree/node-0/question") == [story.words.question(story.content.tree.root.question)]
    assert (text("branch-1"), text("branch-2")) == (["Yes"], ["No"])
    assert text("legend") == ["Cheap", "Expensive"]
    assert sorted(text("answer/prediction")) == ["Cheap", "Cheap", "Expensive", "Expensive"]
    assert within(marks, "plane/dots")
    assert not within(within(marks, "plane"), "tree")
