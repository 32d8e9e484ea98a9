"""A story's steps as clips. Each is drawn and encoded by itself, so any core gives the same bytes.

The cache keeps a clip under the marks of all its frames. It also keeps which marks a script's step gave,
so that a part which has not changed at all is not even laid out.
"""

import gc
import marshal
import math
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import av

from treereel.cache import Cache, open_cache
from treereel.components.screenplay import caption_fade
from treereel.graphics.frame import Patch, Pixels
from treereel.output.clip_keys import Witness, value_key
from treereel.output.cores import share_out
from treereel.output.video import ENCODERS, Clip, Cues
from treereel.output.yuv import YuvPicture
from treereel.story.story import Step, Story

if TYPE_CHECKING:
    from treereel.backends.manim.performance import Performer

Clips = dict[str, Clip]  # of one step, by format
POSTER = "png"  # a format whose clip is one picture: the frame on which the step rests


@dataclass(frozen=True, eq=False)
class Script:
    """A visual, or a part of a lesson, with nothing that its clips do not depend on."""

    story: Story[Any]

    @classmethod
    def of(cls, part: Story[Any], with_holds: bool) -> "Script":
        beats = {beat.id: replace(beat, speech=None, hold=0.0) for beat in part.beats}
        steps = tuple(
            Step(
                beats[step.id],
                0,
                step.still_from - step.start,
                (step.end if with_holds else step.still_from + 1) - step.start,
            )
            for step in part.steps
        )
        return cls(replace(part, beats=tuple(beats.values()), steps=steps, inputs=(), notices=()))

    @cached_property
    def key(self) -> str | None:
        return value_key((self.story, _libraries()))


class _Set:
    """What a process keeps from one step of a script to the next. None of it can change a clip."""

    def __init__(self, script: Script, watched: bool) -> None:
        self.story, staging = script.story, script.story.staging()
        self.witness = Witness(staging)
        self._staging = self.witness.staging if watched else staging

    @cached_property
    def performer(self) -> "Performer":
        from treereel.backends.manim.performance import Performer

        return Performer(self.story, self._staging)

    @cached_property
    def picture(self) -> YuvPicture:
        return YuvPicture(*self.story.look.size)


class _Studio:
    """Holds one set at a time."""

    def __init__(self) -> None:
        self._sets: dict[Script, _Set] = {}

    def set_for(self, script: Script, watched: bool) -> _Set:
        if script not in self._sets:
            replaces = bool(self._sets)
            self.clear()
            if replaces:
                gc.collect()  # a scene refers to itself, and holds many frames' worth of pixels
            self._sets[script] = _Set(script, watched)
        return self._sets[script]

    def clear(self) -> None:
        self._sets = {}


_STUDIO = _Studio()


@dataclass(frozen=True)
class Shot:
    """The task of filming one step."""

    script: Script
    step: Step
    formats: tuple[str, ...]
    cache: Cache | None

    def __call__(self) -> bytes:
        """The clips, after the key of the marks that they show."""
        cache, story = self.cache, self.script.story
        look = cache and value_key(
            (story.look.typeface, story.look.theme.background, story.fps, _libraries())
        )
        if not (cache and look):
            return marshal.dumps(("", self._film()))
        from treereel.backends.manim.scene import moments

        witness, frames = self.set.witness, moments(self.step, story.fps)

        def marks_key() -> str:
            return f"{look} {self._cues} {self.step.end} {witness.key(self.step.id, frames)}"

        # Laying every frame out beforehand is wasted on a miss, so only if one like it has been filmed.
        likeness = f"like {look} {witness.key(self.step.id, [1])}"
        if cache.get(likeness) is not None and (clips := self._kept(key := marks_key())):
            return marshal.dumps((key, clips))
        clips, key = self._film(), marks_key()
        for format, clip in clips.items():
            cache.put(f"{format} {key}", marshal.dumps(clip))
        cache.put(likeness, b"")
        return marshal.dumps((key, clips))

    @property
    def set(self) -> _Set:
        return _STUDIO.set_for(self.script, self.cache is not None)

    def recall(self) -> Clips | None:
        """From the cache, without laying anything out."""
        key = self.cache.get(self._name) if self.cache and self.script.key else None
        return self._kept(key.decode()) if key else None

    def remember(self, marks_key: str) -> None:
        if self.cache and self.script.key and marks_key:
            self.cache.put(self._name, marks_key.encode())

    @property
    def _cues(self) -> Cues:
        rest = self.step.still_from
        return Cues(
            math.ceil(caption_fade(self.step) * rest) if self.script.story.look.captions else rest, rest
        )

    @property
    def _name(self) -> str:
        return f"step {self.script.key} {self.step.id}"

    def _kept(self, marks_key: str) -> Clips | None:
        clips = {}
        for format in self.formats:
            if not (kept := self.cache and self.cache.get(f"{format} {marks_key}")):
                return None
            clips[format] = marshal.loads(kept)
        return clips

    def _film(self) -> Clips:
        story, step = self.script.story, self.step
        size, cues = story.look.size, self._cues
        films = {
            format: _Poster(cues.rest)
            if format == POSTER
            else ENCODERS[format](size, story.fps, cues, self.set.picture)
            for format in self.formats
        }
        self.set.performer.film(step, list(films.values()))
        return {format: film.clip for format, film in films.items()}


class _Poster:
    def __init__(self, rest: int) -> None:
        self.clip: Clip = []
        self._until_rest = rest

    def add(self, pixels: Pixels, changed: list[Patch], count: int) -> None:
        from treereel.output.png import png_bytes

        if self._until_rest == 0:
            self.clip.append((png_bytes(pixels), 0, 0, True))
        self._until_rest -= count

    def end_step(self) -> None:
        pass


def _libraries() -> str:
    """Those that a system can replace with no change to any Python package."""
    from treereel.backends.cairo import VERSION

    return f"{VERSION} {av.library_versions}"


def film(
    story: Story[Any],
    formats: Collection[str],
    done: Callable[[int], object],
) -> Mapping[str, Clips]:
    """By the steps' ids. `done` is told how many more frames are ready."""
    with ThreadPoolExecutor(1) as beside:
        trials = [
            beside.submit(ENCODERS[one].repeats, story.look.size, story.fps) for one in {*formats} - {POSTER}
        ]
        from treereel.backends.manim.ambient import own_settings

        cache = open_cache()
    scripts = _scripts(story, with_holds=not all(trial.result() for trial in trials))
    # A long step begun last would leave other cores idle.
    shots = [
        Shot(script, step, tuple(sorted(formats)), cache)
        for script in scripts
        for step in sorted(script.story.steps, key=lambda step: -step.end)
    ]
    frames = {step.id: step.end - step.start for step in story.steps}
    clips = {shot.step.id: kept for shot in shots if (kept := shot.recall())}
    done(sum(frames[id] for id in clips))
    if not (shots := [shot for shot in shots if shot.step.id not in clips]):
        return clips
    try:
        _STUDIO.set_for(shots[0].script, cache is not None)  # for forked helpers to inherit
        with own_settings(story.fps), closing(share_out(shots)) as results:
            for number, result in results:
                shot = shots[number]
                marks_key, clips[shot.step.id] = marshal.loads(result)
                shot.remember(marks_key)
                done(frames[shot.step.id])
    finally:
        _STUDIO.clear()
        if cache:
            cache.trim()
    return clips


def _scripts(story: Story[Any], with_holds: bool) -> list[Script]:
    """The longest first."""
    parts = [story.part_with(part.beats[0].id) for part in story.parts] or [story]
    scripts = [Script.of(part, with_holds) for part in parts]
    return sorted(scripts, key=lambda script: -sum(step.end for step in script.story.steps))
