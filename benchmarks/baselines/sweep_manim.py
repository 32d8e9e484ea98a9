"""A 12 s threshold sweep written the way Manim's documentation teaches.

Run: manim --disable_caching -r 1920,1080 --fps 30 sweep_manim.py Sweep
"""

import numpy as np
from manim import (
    BLUE,
    DOWN,
    GREEN,
    LEFT,
    RED,
    UP,
    YELLOW,
    Axes,
    Create,
    Dot,
    FadeIn,
    Line,
    Rectangle,
    Scene,
    Star,
    Text,
    ValueTracker,
    VGroup,
    VMobject,
    always_redraw,
    linear,
)
from sweep_data import load


def labelled_axes(x_range, y_range, width, height, centre):
    axes = Axes(x_range, y_range, width, height, tips=False).move_to(centre)
    xs, ys = (np.arange(r[0], r[1] + 1e-9, r[2]) for r in (x_range, y_range))
    ticks = [Text(f"{v:g}", font_size=16).next_to(axes.c2p(v, y_range[0]), DOWN, 0.15) for v in xs]
    ticks += [Text(f"{v:g}", font_size=16).next_to(axes.c2p(x_range[0], v), LEFT, 0.15) for v in ys]
    return axes, VGroup(*ticks)


class Sweep(Scene):
    def construct(self):
        x, y, cuts, h_left, h_right, gain = load()
        jitter = np.random.default_rng(1).uniform(0.1, 0.9, len(x))
        data, data_ticks = labelled_axes([0, 10, 2], [0, 1, 0.5], 6, 5.4, [-3.4, 0, 0])
        curve, curve_ticks = labelled_axes([0, 10, 2], [0, 1, 0.25], 5.6, 2.6, [3.8, 1.4, 0])
        title = Text("Scanning a feature for the best threshold", font_size=32).to_edge(UP, 0.3)
        dots = VGroup(
            *[Dot(data.c2p(a, j), color=RED if c else BLUE) for a, j, c in zip(x, jitter, y, strict=False)]
        )
        self.play(FadeIn(title, data, data_ticks, curve, curve_ticks, dots), run_time=1)

        t = ValueTracker(cuts[0])

        def k():
            return int(np.clip(np.searchsorted(x, t.get_value()) - 1, 0, len(cuts) - 1))

        def bar(values, colour, left):
            return always_redraw(
                lambda: Rectangle(
                    width=1, height=0.01 + 1.6 * values[k()], color=colour, fill_opacity=0.8
                ).move_to([left, -2.6, 0], DOWN)
            )

        def readout(text, where):
            return always_redraw(lambda: Text(text(), font_size=22).move_to(where))

        self.add(
            always_redraw(lambda: Line(data.c2p(t.get_value(), 0), data.c2p(t.get_value(), 1), color=YELLOW)),
            always_redraw(
                lambda: VMobject(color=GREEN).set_points_as_corners(
                    [curve.c2p(cuts[0], gain[0])]
                    + [curve.c2p(c, g) for c, g in zip(cuts[: k() + 1], gain, strict=False)]
                )
            ),
            bar(h_left, BLUE, 2.6),
            bar(h_right, RED, 5.0),
            readout(lambda: f"t = {t.get_value():.2f}", [-3.4, 3.0, 0]),
            readout(lambda: f"gain = {gain[k()]:.3f}", [3.8, 3.0, 0]),
            readout(lambda: f"H left = {h_left[k()]:.3f}", [2.6, -3.0, 0]),
            readout(lambda: f"H right = {h_right[k()]:.3f}", [5.0, -3.0, 0]),
        )
        self.play(t.animate.set_value(cuts[-1]), run_time=7, rate_func=linear)
        best = int(gain.argmax())
        self.play(t.animate.set_value(cuts[best]), run_time=1)
        star = Star(outer_radius=0.2, color=GREEN, fill_opacity=1).move_to(curve.c2p(cuts[best], gain[best]))
        self.play(Create(star), run_time=1)
        self.wait(2)
