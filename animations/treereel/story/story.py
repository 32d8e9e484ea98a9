"""Everything that one visual says. Video, stills, captions, page and JSON all come from it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from treereel.errors import InputError
from treereel.graphics.marks import Sheet
from treereel.graphics.theme import Theme
from treereel.story.staging import Staging
from treereel.story.timeline import Moves
from treereel.story.words import Words
from treereel.text.typeface import Typeface
from treereel.voice.speech import Speech

Content = TypeVar("Content")

DEFAULT_SIZE = (1920, 1080)
CANVAS_SHORT_SIDE = 1080  # layout is in units that are pixels at 1080p, whatever the frame's size
TITLE_CARD = "title-card"  # the `visual` of a lesson's card
SHORTEST_HOLD, LAST_HOLD, GLANCE = 0.7, 2.0, 0.4  # seconds
LEAD_IN, BREATH = 0.2, 0.4  # seconds of silence before and after a step's speech


@dataclass(frozen=True)
class Beat:
    """A step before it is timed."""

    id: str  # the same in every language, and unique in the visual
    action: Callable[..., Moves]  # the method of the screenplay that plays it, given `args`
    caption: str
    motion: float = 1.2  # seconds
    args: tuple[Any, ...] = ()
    hold: float = 0.0  # seconds added to the step
    skipped: bool = False  # it takes no time, but what it changes stays for the steps after it
    speech: Speech | None = None
    chapter: str | None = None  # the title of the lesson's chapter that begins here

    @property
    def spoken_until(self) -> float:
        """Seconds from the start of the step."""
        return LEAD_IN + self.speech.seconds if self.speech and self.speech.pcm else 0.0


@dataclass(frozen=True)
class Step:
    beat: Beat
    start: int  # frames
    still_from: int
    end: int

    @property
    def id(self) -> str:
        return self.beat.id

    @property
    def caption(self) -> str:
        return self.beat.caption

    def rests_from(self, fps: int) -> int:
        """The first frame at which nothing moves and nothing is being said."""
        return max(self.still_from, min(self.start + math.ceil(self.beat.spoken_until * fps), self.end - 1))


def schedule(beats: Sequence[Beat], reading_speed: float, fps: int, speed: float) -> tuple[Step, ...]:
    """Give each step whole frames: its motion, then a hold until its caption has been read and spoken."""
    steps: list[Step] = []
    shown = [beat for beat in beats if not beat.skipped]
    for index, beat in enumerate(shown, 1):
        unread = GLANCE + len(beat.caption) / reading_speed - beat.motion
        hold = max(unread, LAST_HOLD if index == len(shown) else SHORTEST_HOLD)
        start = steps[-1].end if steps else 0
        still_from = start + max(round(beat.motion * fps / speed), 1)
        heard = start + math.ceil((beat.spoken_until + BREATH) * fps) if beat.spoken_until else start
        end = max(still_from + math.ceil(hold * fps / speed), heard) + round(beat.hold * fps)
        steps.append(Step(beat, start, still_from, end))
    return tuple(steps)


@dataclass(frozen=True)
class Look:
    theme: Theme
    typeface: Typeface
    chosen_size: tuple[int, int] | None
    captions: bool
    text_scale: float = 1.0  # larger text is a smaller canvas in the same frame

    @property
    def size(self) -> tuple[int, int]:
        return self.chosen_size or DEFAULT_SIZE

    @property
    def scale(self) -> float:
        """Pixels to a canvas unit."""
        return min(self.size) / CANVAS_SHORT_SIDE * self.text_scale


class Chapter(NamedTuple):
    title: str
    steps: tuple[Step, ...]

    @property
    def start(self) -> int:
        return self.steps[0].start

    @property
    def end(self) -> int:
        return self.steps[-1].end


class Staged(Protocol):
    def staging(self) -> Staging: ...


@dataclass(frozen=True, kw_only=True)
class Story(Generic[Content]):
    visual: str
    kind: str = "animation"
    title: str
    alt: str
    content: Content  # the numbers and geometry particular to this visual
    details: Mapping[str, Any]  # the same, as JSON; a value may be a `partial` that makes it on demand
    words: Words
    look: Look
    inputs: tuple[Path, ...] = ()  # the files that it was made from
    notices: tuple[str, ...] = ()
    footnote: str = ""
    hides_answers: bool = False
    unsaid: tuple[str, ...] = ()  # the captions that it has with `hides_answers` the other way round
    draw: Callable[["Story[Content]"], Sheet] | None = None  # a figure has this and a caption
    caption: str = ""
    pages: Callable[["Story[Content]"], list[Sheet]] | None = None  # a worksheet has only these
    screenplay: Callable[["Story[Content]"], Staged] | None = None  # an animation has the rest
    beats: tuple[Beat, ...] = ()  # with those that are skipped
    steps: tuple[Step, ...] = ()
    fps: int = 0
    speed: float = 1.0
    poster: int = 0  # the step that stands for the whole animation, from 1
    parts: "tuple[Story[Any], ...]" = ()  # of a lesson, whose beats are theirs

    @property
    def chapters(self) -> list[Chapter]:
        """Only a lesson has any. One whose steps are all skipped is left out."""
        steps = {step.id: step for step in self.steps}
        found: list[tuple[str, list[Step]]] = []
        for beat in self.beats:
            found += [] if beat.chapter is None else [(beat.chapter, [])]
            if found and beat.id in steps:
                found[-1][1].append(steps[beat.id])
        return [Chapter(title, tuple(own)) for title, own in found if own]

    def part_with(self, step: str) -> "Story[Any]":
        """The animation that draws this step: the story itself, or a lesson's part.

        A part has the lesson's own steps, with their ids, sentences and times, so it need not start at 0.
        """
        for part in self.parts:
            if step in (ids := {beat.id for beat in part.beats}):
                beats = tuple(beat for beat in self.beats if beat.id in ids)
                unskipped = (now for own, now in zip(part.beats, beats, strict=True) if not own.skipped)
                poster = sum(not beat.skipped for beat in list(unskipped)[: part.poster or None])
                return replace(
                    part,
                    beats=beats,
                    poster=max(poster, 1),
                    steps=tuple(one for one in self.steps if one.id in ids),
                    look=replace(self.look, theme=part.look.theme),
                    fps=self.fps,
                )
        return self

    @property
    def narrated(self) -> bool:
        return any(step.beat.speech for step in self.steps)

    @property
    def voice_credit(self) -> str:
        return next((step.beat.speech.credit for step in self.steps if step.beat.speech), "")

    def staging(self) -> Staging:
        if self.screenplay is None:
            raise InputError(f"{self.visual} has no picture to draw. Save it to a file instead.")
        return self.screenplay(self).staging()

    def step_number(self, step: int | str | None) -> int:
        """From 1, for a step's number or id; the poster's by default."""
        ids = [one.id for one in self.steps]
        if step is None:
            return self.poster
        if step in ids:
            return ids.index(str(step)) + 1
        if str(step).strip().lstrip("0") not in map(str, range(1, len(ids) + 1)):
            fix = f"Choose one from 1 to {len(ids)}, or of {', '.join(ids)}." if ids else "Leave it out."
            raise InputError(f"--step {step}: this {self.visual} has {len(ids) or 'no'} steps. {fix}")
        return int(step)

    def sheets(self, numbers: Sequence[int] | None = None) -> list[Sheet]:
        """A figure's one picture, or the end of each step: all, or those with these numbers from 1."""
        if self.draw is not None:
            return [self.draw(self)]
        if self.pages is not None:
            return self.pages(self)
        staging = self.staging()
        steps = self.steps if numbers is None else [self.steps[number - 1] for number in numbers]
        return [staging.sheet(step.id) for step in steps]

    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {"visual": self.visual, "title": str(self.title), "alt": str(self.alt)}
        if self.steps:
            facts["steps"] = [
                {
                    "id": step.id,
                    "caption": str(step.caption),
                    "start": step.start / self.fps,
                    "end": step.end / self.fps,
                }
                | ({"spoken": step.beat.speech.spoken} if step.beat.speech else {})
                for step in self.steps
            ]
            if self.parts:
                facts["chapters"] = [
                    {"title": str(one.title), "start": one.start / self.fps, "end": one.end / self.fps}
                    for one in self.chapters
                ]
            facts |= {"voice": self.voice_credit} if self.voice_credit else {}
        else:
            facts["caption"] = str(self.caption)
        return facts | {key: value() if callable(value) else value for key, value in self.details.items()}
