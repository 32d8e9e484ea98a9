"""The numbers that a scene turns, and the animation that turns them."""

from collections.abc import Callable
from typing import TypeVar

from manim import Animation, ValueTracker

from treereel.layout.marks import phase
from treereel.layout.paths import Floats

Time = TypeVar("Time", float, Floats)
Easing = Callable[[float], float]


def eased(time: Time) -> Time:
    return time * time * (3 - 2 * time)


def gliding(time: float) -> float:
    """An even pace with a soft start and stop, for long journeys."""
    ramp = 0.15
    edge = min(time, 1 - time)
    covered = (edge * edge / (2 * ramp) if edge < ramp else edge - ramp / 2) / (1 - ramp)
    return covered if time < 0.5 else 1 - covered


def steady(time: float) -> float:
    return time


class Dial(ValueTracker):
    @property
    def value(self) -> float:
        return float(self.points[0, 0])

    def to(self, value: float, during: tuple[float, float] = (0, 1), easing: Easing = eased) -> "Turn":
        """Turn to `value` during a part of the step's motion. List a dial's turns in order of time."""
        return Turn(self, value, during, easing)


class Turn(Animation):
    def __init__(self, dial: Dial, end: float, during: tuple[float, float], easing: Easing) -> None:
        super().__init__(dial, suspend_mobject_updating=False)
        self.dial, self.end, self.during, self.easing = dial, end, during, easing
        self.start: float | None = None

    def begin(self) -> None:
        """Unlike other animations, a turn needs no copy of its mobject."""

    def update_mobjects(self, dt: float) -> None:
        """A dial has no updaters."""

    def interpolate(self, alpha: float) -> None:
        if alpha < self.during[0]:
            return
        if self.start is None:  # only now, since an earlier turn may have moved the dial
            self.start = self.dial.value
        share = self.easing(phase(alpha, *self.during)) if alpha < self.during[1] else 1
        self.dial.set_value(self.end if share == 1 else self.start + (self.end - self.start) * share)
