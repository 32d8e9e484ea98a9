"""A story's steps as clips. Each is drawn and encoded by itself, so any core gives the same bytes."""

import marshal
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib import import_module
from typing import Any

from treereel.output.cores import share_out
from treereel.output.video import ENCODERS, Clip
from treereel.story.staging import Staging
from treereel.story.story import Step, Story

Clips = dict[str, Clip]  # of one step, by format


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


@lru_cache(1)
def _staging(script: Script) -> Staging:
    return script.story.staging()


@dataclass(frozen=True)
class Shot:
    """The task of filming one step."""

    script: Script
    step: Step
    formats: tuple[str, ...]

    def __call__(self) -> bytes:
        from treereel.backends.manim.performance import perform

        story, step = self.script.story, self.step
        with ExitStack() as stack:
            films = {
                format: stack.enter_context(ENCODERS[format](story.look.size, story.fps, step.still_from))
                for format in self.formats
            }
            perform(story, list(films.values()), [step], _staging(self.script))
        return marshal.dumps({format: film.clip for format, film in films.items()})


def film(story: Story[Any], formats: Collection[str], done: Callable[[int], object]) -> Mapping[str, Clips]:
    """By the steps' ids. `done` is told how many more frames are ready."""
    with ThreadPoolExecutor(1) as beside:
        trials = [beside.submit(ENCODERS[one].repeats, story.look.size, story.fps) for one in formats]
        import_module("treereel.backends.manim.performance")
    shots = _shots(story, tuple(sorted(formats)), with_holds=not all(trial.result() for trial in trials))
    frames, clips = {step.id: step.end - step.start for step in story.steps}, {}
    try:
        _staging(shots[0].script)  # for forked helpers to inherit
        with closing(share_out(shots)) as results:
            for number, result in results:
                clips[shots[number].step.id] = marshal.loads(result)
                done(frames[shots[number].step.id])
    finally:
        _staging.cache_clear()
    return clips


def _shots(story: Story[Any], formats: tuple[str, ...], with_holds: bool) -> Sequence[Shot]:
    """Part by part, so that each is laid out once. A long one begun last would leave other cores idle."""
    parts = [story.part_with(part.beats[0].id) for part in story.parts] or [story]
    scripts = [Script.of(part, with_holds) for part in parts]
    scripts.sort(key=lambda script: -sum(step.end for step in script.story.steps))
    return [
        Shot(script, step, formats)
        for script in scripts
        for step in sorted(script.story.steps, key=lambda step: -step.end)
    ]
