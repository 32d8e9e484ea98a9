"""The fast renderer draws what Manim's own does, in mid-motion too."""

from functools import reduce

import numpy as np
import pytest

from pictures import Reel, story_of
from treereel.backends.manim.ambient import own_settings
from treereel.backends.manim.performance import perform
from treereel.backends.manim.renderer import FastRenderer
from treereel.backends.manim.scene import StoryScene, camera_for
from treereel.visuals import NAMES, visual_named

ANIMATIONS = [name for name in NAMES if visual_named(name).kind == "animation"]


def stock_frames(make_scene, story):
    from manim import tempconfig
    from manim.renderer.cairo_renderer import CairoRenderer

    reel = Reel()

    class Recording(CairoRenderer):
        def add_frame(self, frame, num_frames=1):
            reel.add(frame, [], num_frames)

    with (
        own_settings(story.fps),
        tempconfig({"disable_caching": True, "progress_bar": "none", "verbosity": "ERROR"}),
    ):
        make_scene(Recording(camera_class=lambda: camera_for(story, story.staging()))).render()
    return reel.frames


def assert_alike(fast, stock):
    assert len(fast) == len(stock)
    # The frames of a hold are one array.
    for ours, theirs in {(id(a), id(b)): (a, b) for a, b in zip(fast, stock, strict=True)}.values():
        difference = reduce(
            np.maximum, np.moveaxis(np.maximum(ours, theirs) - np.minimum(ours, theirs), 2, 0)
        )
        # Edges may be shaded a little differently; a stale or missing mark would differ by far more.
        assert difference.max() <= 64
        assert (difference > 12).mean() < 0.002


@pytest.mark.parametrize("name", ANIMATIONS)
def test_frames_match_the_stock_renderer(name):
    story, reel = story_of(name, size="480x270", fps=6, speed=2), Reel()
    perform(story, [reel])
    assert_alike(
        reel.frames,
        stock_frames(lambda renderer: StoryScene(story, story.staging(), renderer=renderer), story),
    )
    assert len(reel.frames) == story.steps[-1].end
    assert all((reel.frames[step.start] != reel.frames[step.end - 1]).any() for step in story.steps[1:])


def test_manims_own_mobjects_and_animations_work_too():
    from manim import BLUE, RED, Circle, Create, FadeOut, Scene, Square, Transform

    class Plain(Scene):
        def construct(self):
            square = Square(300, color=BLUE, stroke_width=900).move_to((500, -500, 0))
            circle = Circle(200, color=RED, fill_opacity=1).move_to((1200, -400, 0))
            self.play(Create(square))
            self.play(Transform(square, circle))
            self.play(FadeOut(square))
            self.wait(1)

    story, reel = story_of("staircase", size="480x270", fps=4), Reel()
    with own_settings(4):
        Plain(renderer=FastRenderer(camera_for(story, story.staging()), [reel])).construct()
    assert_alike(reel.frames, stock_frames(lambda renderer: Plain(renderer=renderer), story))
