"""The painter's short cuts give the pixels of the long way, and say truly where a picture has changed."""

import numpy as np
import pytest

from treereel.backends.cairo import context_on, sprites
from treereel.backends.cairo.outlines import Fill, Nib, Stroke, trace
from treereel.graphics import paths
from treereel.graphics.marks import Label
from treereel.text.typeface import Typeface

FRAME = 400, 300
ROW = 17  # of 255: cairo samples 15 rows in a pixel
SHIFTED = ROW + 10  # a sprite may also lie a 32nd of a pixel aside, and its outline a 128th


def painted(paint):
    pixels = np.zeros((300, 400, 4), np.uint8)
    paint(context_on(pixels))
    return pixels[..., 3].astype(int)


def through(stencil, opacity=1):
    return painted(lambda context: stencil.paint(context, (1, 1, 1), opacity))


def plainly(curves, width=0, opacity=1):
    def paint(context):
        trace(context, curves)
        context.set_source_rgba(1, 1, 1, opacity)
        context.set_line_width(width)
        context.set_line_cap(Nib(0).cap)
        (context.stroke if width else context.fill)()

    return painted(paint)


def apart(random):
    """Places that leave room for a dot between them. Some lie beyond the frame."""
    grid = np.stack(np.meshgrid(np.arange(0, 440, 40), np.arange(0, 340, 40)), axis=-1).reshape(-1, 2)
    return grid + random.uniform(-8, 8, grid.shape)


@pytest.mark.parametrize("marker", range(7))
def test_stamped_dots_are_the_filled_ones(marker):
    random = np.random.RandomState(marker)
    places = apart(random)
    curves = paths.stamps(paths.marker(marker), places, random.uniform(1, 8, len(places)))
    assert np.abs(through(sprites.dots(curves, FRAME)) - plainly(curves)).max() <= SHIFTED


@pytest.mark.parametrize("scale", [0.5, 2 / 3, 1])
@pytest.mark.parametrize("text", ["Fare ≤ 26.3?", "Ґанок й їжак", "決定木の深さ", "é̩ q̇", " "])
def test_stamped_letters_are_the_filled_ones(text, scale):
    typeface = Typeface()
    label = Label(text, 200.3, 150.77, typeface.width(text, 40), 40, "#FFFFFF")
    difference = through(sprites.letters(label, typeface, scale, FRAME)) - plainly(
        typeface.shape(label).curves * scale
    )
    assert np.abs(difference).max() <= SHIFTED


@pytest.mark.parametrize("opacity", [1, 0.4])
def test_sticks_are_the_stroked_ones_and_a_faint_one_is_no_darker_for_a_twin(opacity):
    random = np.random.RandomState(0)
    tops = np.column_stack([np.arange(5, 400, 10), random.uniform(0, 300, 40)]).repeat(
        1 + (opacity < 1), axis=0
    )
    curves = paths.segments(tops, tops * (1, 0) + (0, 150.3))
    stencil = Stroke(curves, Nib(2), FRAME)
    assert stencil.overlaps
    assert np.abs(through(stencil, opacity) - plainly(curves, 2, opacity)).max() <= 32


def test_faint_dots_are_no_darker_where_they_overlap():
    curves = paths.stamps(paths.marker(0), [(100 + 3 * n, 100) for n in range(6)], 10)
    stencil = sprites.dots(curves, FRAME)
    for _ in range(2):
        assert through(stencil, 0.3).max() == pytest.approx(0.3 * 255, abs=1)


def test_a_stencil_paints_the_same_through_its_mask():
    stencil = Stroke(paths.polyline(np.random.RandomState(0).uniform(-20, 320, (30, 2))), Nib(5), FRAME)
    first, second = through(stencil, 0.7), through(stencil, 0.7)
    assert first.any() and stencil._mask
    assert np.abs(first - second).max() <= 1


def rectangles(random):
    first = np.array([20, 20, 380, 280]) + random.uniform(-40, 40, 4)
    boxes = first, first + random.normal(0, random.choice([1, 30]), 4) * (random.rand(4) < 0.5)
    return [Fill(paths.rectangles(box), FRAME) for box in boxes]


def lines(random):
    """Only the right end changes: it grows, shrinks or bends."""
    points = np.column_stack([np.linspace(10, 390, 40), random.uniform(10, 290, 40)])
    bent = points + random.normal(0, 3, (40, 2)) * (random.rand(40, 1) < 0.2) * (points[:, :1] > 280)
    return [Stroke(paths.polyline(one[: random.randint(30, 41)]), Nib(6), FRAME) for one in (points, bent)]


def dots(random):
    """Only those at the right change: they move or go."""
    places = random.uniform(0, 300, (60, 2)) * (4 / 3, 1)
    right = np.flatnonzero(places[:, 0] > 260)
    moved = places + random.normal(0, 3, (60, 2)) * (places[:, :1] > 260)
    others = moved, np.delete(places, right[:2], axis=0)
    return [
        sprites.dots(paths.stamps(paths.marker(0), one, 6), FRAME)
        for one in (places, others[random.randint(2)])
    ]


@pytest.mark.parametrize("pair", [rectangles, lines, dots])
def test_differences_hold_all_that_changed_and_spare_the_middle(pair):
    random = np.random.RandomState(0)
    for _ in range(40):
        old, new = pair(random)
        stale = np.zeros((300, 400), bool)
        for left, top, right, bottom in new.differences(old):
            assert left % 2 == top % 2 == right % 2 == bottom % 2 == 0
            stale[top:bottom, left:right] = True
        # How cairo samples a row of pixels depends on all the edges in it.
        assert np.abs(through(old) - through(new))[~stale].max() <= ROW
        assert not stale[150, 200]
