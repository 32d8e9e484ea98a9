"""Everything that one visual says. Video, stills, captions, page and JSON all come from it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from treereel.story.words import Words
from treereel.style.theme import Theme
from treereel.style.typeface import Typeface

Content = TypeVar("Content")

DEFAULT_SIZE = (1920, 1080)
CANVAS_SHORT_SIDE = 1080  # layout is in units that are pixels at 1080p, whatever the frame's size
SHORTEST_HOLD, LAST_HOLD, GLANCE = 0.7, 2.0, 0.4  # seconds


@dataclass(frozen=True)
class Beat:
    """A step before it is timed. The scene's method called `name` plays it, and is given `args`."""

    name: str
    caption: str
    motion: float = 1.2  # seconds
    args: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Step:
    beat: Beat
    start: int  # frames
    still_from: int
    end: int

    @property
    def caption(self) -> str:
        return self.beat.caption


def schedule(beats: Sequence[Beat], reading_speed: float, fps: int, speed: float) -> tuple[Step, ...]:
    """Give each step whole frames: its motion, then a hold until its caption has been read."""
    steps: list[Step] = []
    for index, beat in enumerate(beats, 1):
        unread = GLANCE + len(beat.caption) / reading_speed - beat.motion
        hold = max(unread, LAST_HOLD if index == len(beats) else SHORTEST_HOLD)
        start = steps[-1].end if steps else 0
        still_from = start + max(round(beat.motion * fps / speed), 1)
        steps.append(Step(beat, start, still_from, still_from + math.ceil(hold * fps / speed)))
    return tuple(steps)


@dataclass(frozen=True)
class Look:
    theme: Theme
    typeface: Typeface
    chosen_size: tuple[int, int] | None
    captions: bool

    @property
    def size(self) -> tuple[int, int]:
        return self.chosen_size or DEFAULT_SIZE

    @property
    def scale(self) -> float:
        """Pixels to a canvas unit."""
        return min(self.size) / CANVAS_SHORT_SIDE


@dataclass(frozen=True, kw_only=True)
class Story(Generic[Content]):
    visual: str
    title: str
    alt: str
    content: Content  # the numbers and geometry particular to this visual
    details: Mapping[str, Any]  # the same, as JSON; a value may be a function that makes it on demand
    words: Words
    look: Look
    inputs: tuple[Path, ...] = ()  # the files that it was made from
    notices: tuple[str, ...] = ()
    footnote: str = ""
    caption: str = ""  # a figure's
    steps: tuple[Step, ...] = ()  # an animation's
    fps: int = 0
    poster: int = 0  # the step that stands for the whole animation, from 1

    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {"visual": self.visual, "title": self.title, "alt": self.alt}
        if self.steps:
            facts["steps"] = [
                {"caption": step.caption, "start": step.start / self.fps, "end": step.end / self.fps}
                for step in self.steps
            ]
        else:
            facts["caption"] = self.caption
        return facts | {key: value() if callable(value) else value for key, value in self.details.items()}
