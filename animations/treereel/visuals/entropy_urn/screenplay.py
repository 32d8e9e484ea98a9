"""Copies of the balls line up by class, their terms stack up on a chart, and the stack traces the curve."""

from dataclasses import replace

import numpy as np

from treereel.cart import impurity, impurity_terms
from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.dots import Palette, target_dots
from treereel.components.screenplay import Screenplay
from treereel.graphics import paths
from treereel.graphics.block import DOT_SHARE
from treereel.graphics.box import Box
from treereel.graphics.journeys import in_turn
from treereel.graphics.marks import Marks, Shape, between, faded, group, phase, reframed
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale
from treereel.story.timeline import Dial, Moves, eased, gliding, steady
from treereel.story.try_it import Grip, Slider, TryIt
from treereel.visuals.entropy_urn.balls import Balls
from treereel.visuals.entropy_urn.content import Mixes
from treereel.visuals.entropy_urn.jar import Jar
from treereel.visuals.entropy_urn.working import Working

STACK_WIDTH = 30


class EntropyUrnScreenplay(Screenplay[Mixes]):
    def set_stage(self) -> None:
        content, pen, stage = self.content, self.pen, self.stage
        if stage.width > 1.9 * stage.height:
            urn, working, chart = stage.columns(0.62, 1, 1.12, gap=44)
        elif self.page.slim:
            pictures, working = stage.rows(1, 0.6 + 0.2 * len(content.names), gap=20)
            urn, chart = pictures.columns(1, 1.7, gap=24)
        else:
            side, working = stage.columns(1, 1, gap=30)
            urn, chart = side.rows(1, 1.5, gap=24)
        self.balls = Balls(content.mixes)
        self.jar, self.working = Jar(pen, urn.inset(6), self.balls.places), Working(pen, working, content)
        highest = float(impurity([1] * len(content.names), content.criterion))
        x = Axis(Scale(-0.06, 1.06), self.words.say("share_of", name=content.names[0]))
        y = Axis(Scale(0, highest * 1.14), self.words.say(f"{content.criterion}_axis"))
        self.chart = Chart(pen, chart, x, y)
        self.filled, self.aside, self.laid_out, self.lined_up = Dial(0), Dial(0), Dial(0), Dial(0)
        self.shared, self.weighed, self.stacked, self.summed = Dial(0), Dial(0), Dial(0), Dial(0)
        self.curved, self.mix = Dial(0), Dial(0)

        self.show(self.working.cards(), fade=self.laid_out)
        self.show(self.chart.grid() + self.chart.axes(), fade=self.weighed)
        for draw, dial in (
            (self.working.shares, self.shared),
            (self.working.terms, self.weighed),
            (self.working.total, self.summed),
        ):
            self.show(lambda mix, draw=draw: draw(self.balls.counts(mix)), self.mix, fade=dial)
        self.show(self._urn, self.filled, self.aside, self.mix)
        self.show(self._copies, self.lined_up, self.mix)
        self.show(self._curve, self.curved, self.mix)
        self.show(self._stack, self.stacked, self.mix)
        self.show(self._marker, self.mix, fade=self.summed)

    def fill(self) -> Moves:
        return [self.filled.to(1, easing=steady)]

    def line_up(self) -> Moves:
        table = [self.laid_out.to(1, (0.2, 0.35)), self.shared.to(1, (0.85, 1))]
        return [self.aside.to(1, (0, 0.25)), self.lined_up.to(1, (0.3, 0.88), steady), *table]

    def weigh(self) -> Moves:
        return [self.weighed.to(1, (0, 0.4)), self.stacked.to(1, (0.4, 1))]

    def add_up(self) -> Moves:
        return [self.stacked.to(2, (0, 0.7), steady), self.summed.to(1, (0.7, 1))]

    def draw_curve(self) -> Moves:
        return [self.curved.to(1)]

    def remix(self, index: int) -> Moves:
        return [self.mix.to(index, easing=gliding)]

    def try_it(self) -> TryIt | None:
        """The same stage, with an urn for each number of balls of the first class."""
        mixes = self.content.every_mix()
        twin = type(self)(replace(self.story, content=replace(self.content, mixes=mixes)))
        readings = [":".join(map(str, mix)) for mix in mixes]
        grip = Grip(twin.chart.box, twin.chart.across([mix[0] / sum(mix) for mix in mixes]).tolist())
        start = mixes.index(self.content.mixes[0])
        slider = Slider(self.content.names[0], readings, {twin.mix: range(len(mixes))}, start, [grip])

        def sentence(mix: float) -> str:
            criterion = self.content.criterion
            value = self.content.write(float(impurity(mixes[int(mix)], criterion)))
            return self.words.say(f"{criterion}_try", mix=readings[int(mix)], value=value)

        return twin.offer([slider], sentence, twin.mix)

    @group("urn")
    def _urn(self, filled: float, aside: float, mix: float) -> Marks:
        """The balls drop in through the neck. The urn starts large, in the middle of the stage."""
        jar, (kinds, sizes) = self.jar, self.balls.at(mix)
        fallen = np.append(in_turn(sum(self.content.mixes[0]), filled, 0.35), np.ones(len(kinds)))[
            : len(kinds)
        ]
        mouth = np.array([jar.box.x, jar.box.top + jar.pitch / 2])
        places = mouth + (jar.places - mouth) * fallen[:, None] ** (3, 2)
        radii = sizes * np.minimum(5 * fallen, 1) * jar.pitch * 0.4
        marks = jar.glass() + target_dots(self.pen, Palette(self.pen), places, kinds, radii)
        zoom = 0.9 * min(self.stage.width / jar.box.width, self.stage.height / jar.box.height)
        box = Box.around(self.stage.x, self.stage.y, zoom * jar.box.width, zoom * jar.box.height)
        return reframed(marks, jar.box, box.towards(jar.box, aside))

    @group("lined-up")
    def _copies(self, lined_up: float, mix: float) -> Marks:
        kinds, sizes = self.balls.at(mix)
        time, starts = in_turn(len(kinds), lined_up, 0.5), self.jar.places
        shares = eased(time)
        places = starts + (self.working.line_up(kinds) - starts) * shares[:, None]
        radii = self.jar.pitch * 0.4 * (1 - shares) + self.working.pitch * DOT_SHARE * shares
        return target_dots(self.pen, Palette(self.pen), places, kinds, radii * sizes * (time > 0))

    def _shares(self, mix: float) -> Floats:
        """They change smoothly, though the balls change one at a time."""
        mixes = np.array(self.content.mixes, dtype=np.float64)
        return between(list(mixes / mixes.sum(axis=1, keepdims=True)), mix)

    @group("curve")
    def _curve(self, curved: float, mix: float) -> Marks:
        """It spreads out from the marker. The other classes keep their proportions along it."""
        first, *others = self._shares(mix)
        rest = np.array(others) / sum(others) if sum(others) > 1e-9 else np.full(len(others), 1 / len(others))
        reach = np.sin(np.linspace(0, np.pi / 2, 60)) * curved  # finer at the steep ends
        shares = np.concatenate([first * (1 - reach[::-1]), first + (1 - first) * reach])
        values = impurity(np.column_stack([shares, np.outer(1 - shares, rest)]), self.content.criterion)
        return (
            [Shape(paths.polyline(self.chart.place(shares, values)), stroke=self.theme.fit, width=5)]
            if curved
            else []
        )

    @group("stack")
    def _stack(self, stacked: float, mix: float) -> Marks:
        """From 0 to 1 the terms grow side by side as bars; from 1 to 2 they climb onto each other."""
        shares, chart = self._shares(mix), self.chart
        terms = impurity_terms(shares, self.content.criterion)
        climbed, count = phase(stacked, 1, 2), len(terms)
        x, pitch = float(chart.across(shares[0])), STACK_WIDTH + 8
        away = pitch if x < chart.plot.x else -pitch
        marks: Marks = []
        for kind, (term, below) in enumerate(
            zip(terms.tolist(), (terms.cumsum() - terms).tolist(), strict=True)
        ):
            own = phase(climbed * (count - 1), kind - 1, kind)
            foot, middle = below * phase(own, 0, 0.6), x + away * kind * (1 - phase(own, 0.6, 1))
            bottom, top = chart.up([foot, foot + term * min(stacked, 1)]).tolist()
            bar = Box(middle - STACK_WIDTH / 2, top, middle + STACK_WIDTH / 2, bottom)
            marks += [Shape(paths.rectangles(bar), self.theme.of_class(kind))] if bottom > top else []
        return marks

    @group("marker")
    def _marker(self, mix: float) -> Marks:
        shares, pen = self._shares(mix), self.pen
        x, y = self.chart.place(shares[0], impurity(shares, self.content.criterion)).tolist()
        value = self.content.write(float(impurity(self.content.mixes[round(mix)], self.content.criterion)))
        tag = pen.pill(value, x, y - 44, within=self.chart.plot)
        disc = Shape(paths.circle(x, y, 14), self.theme.attention, self.theme.background, 3)
        return [disc, *faded(tag, 1 - phase(abs(mix - round(mix)), 0, 0.1))]
