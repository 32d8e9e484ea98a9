"""An animation as plain data: dials, and how each step turns them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from treereel.graphics.marks import phase
from treereel.graphics.paths import Floats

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


@dataclass(frozen=True, eq=False)
class Dial:
    """A number that the picture depends on. It holds no value: the timeline gives one for each moment."""

    start: float

    def to(self, value: float, during: tuple[float, float] = (0, 1), easing: Easing = eased) -> "Turn":
        """Turn to `value` during a part of the step's motion. List a dial's turns in order of time."""
        return Turn(self, float(value), during, easing)


class Turn(NamedTuple):
    dial: Dial
    end: float
    during: tuple[float, float]
    easing: Easing


Moves = list[Turn]


class Settings(dict[Dial, float]):
    """The value of every dial at one moment."""

    def __missing__(self, dial: Dial) -> float:
        return float(dial.start)

    def turned(self, turns: Iterable[Turn], progress: float = 1) -> "Settings":
        settings = Settings(self)
        for dial, end, (first, last), easing in turns:
            if progress >= last:
                settings[dial] = end
            elif progress >= first:
                settings[dial] += (end - settings[dial]) * easing(phase(progress, first, last))
        return settings


class StepMotion(NamedTuple):
    opening: Settings
    turns: Sequence[Turn]


@dataclass(frozen=True)
class Timeline:
    steps: Mapping[str, StepMotion]  # by id, in order

    @staticmethod
    def of(moves: Mapping[str, Sequence[Turn]], skipped: Collection[str] = ()) -> "Timeline":
        """Each step opens where the one before it ends, even if that one is skipped."""
        steps, settings, seen = {}, Settings(), Settings()
        for step, turns in moves.items():
            opening, settings = settings, settings.turned(turns)
            if step in skipped:
                continue
            # What a skipped step brought and this one only takes away again would flash by.
            times = Counter(turn.dial for turn in turns)
            undone = [t for t in turns if times[t.dial] == 1 and t.end == seen[t.dial] != opening[t.dial]]
            steps[step] = StepMotion(opening.turned(undone), turns)
            seen = settings
        return Timeline(steps)

    def at(self, step: str, progress: float = 1) -> Settings:
        """`progress` runs from 0 to 1 through the step's motion."""
        opening, turns = self.steps[step]
        return opening.turned(turns, progress)
