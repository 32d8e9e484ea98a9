"""The fast renderer draws what Manim's own does, in mid-motion too."""

from functools import reduce

import numpy as np
import pytest

from pictures import Reel, story_of
from treereel.backends.cairo import Brush, Trace, context_on
from treereel.backends.manim.ambient import own_settings
from treereel.backends.manim.performance import perform
from treereel.backends.manim.renderer import FastRenderer
from treereel.backends.manim.scene import StoryScene, camera_for
from treereel.graphics.frame import Patch
from treereel.graphics.paths import rectangles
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


def test_a_large_rectangle_is_repainted_at_its_edges_and_wherever_it_changed():
    random, size = np.random.RandomState(0), (400, 300)
    for _ in range(100):
        first = np.array([20, 20, 380, 280]) + random.uniform(-40, 40, 4)
        boxes = first, first + random.normal(0, random.choice([1, 30]), 4) * (random.rand(4) < 0.5)
        old, new = (Trace(rectangles(box), Brush((1, 1, 1, 1), (0, 0, 0, 0), 0), size) for box in boxes)
        pictures = np.zeros((2, 300, 400, 4), np.uint8)
        for trace, picture in zip((old, new), pictures, strict=True):
            trace.paint(context_on(picture))
        missed = pictures[0] != pictures[1]
        for left, top, right, bottom in (patches := new.differences(old)):
            assert left % 2 == top % 2 == right % 2 == bottom % 2 == 0
            missed[top:bottom, left:right] = False
        assert not missed.any()
        assert not any(patch.touches(Patch(199, 149, 201, 151)) for patch in patches)
