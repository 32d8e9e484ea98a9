"""A story's clips and sound, from which its videos and slides are put together."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from treereel.output.clips import POSTER, film
from treereel.output.sound import Soundtrack
from treereel.output.tracks import add_tracks
from treereel.output.video import ENCODERS
from treereel.story.story import Step, Story


class Reel:
    def __init__(
        self,
        story: Story[Any],
        formats: Collection[str],
        done: Callable[[int], object],
    ) -> None:
        videos = {"mp4" if format == "pptx" else format for format in formats}
        self._story = story
        self._clips = film(story, videos | {POSTER} if "pptx" in formats else videos, done)
        self._sounds = {format: Soundtrack(story, format) for format in videos if story.narrated}

    def write(self, format: str, path: Path) -> None:
        if format == "pptx":
            self._write_slides(path)
            return
        self._join(path, format, self._story.steps)
        if self._story.parts:
            add_tracks(path, format, self._story)

    def _join(self, path: Path, format: str, steps: Sequence[Step]) -> None:
        timed = [(self._clips[step.id][format], step.end - step.start) for step in steps]
        ENCODERS[format].join(path, self._story.look.size, self._story.fps, timed)
        if format in self._sounds:
            self._sounds[format].add_to(path, steps)

    def _write_slides(self, path: Path) -> None:
        from treereel.output.slides import step_slide, write_deck

        slides = []
        with TemporaryDirectory() as scratch:
            for step in self._story.steps:
                self._join(clip := Path(scratch, "clip"), "mp4", [step])
                ((poster, *_),) = self._clips[step.id][POSTER]
                slides.append(step_slide(self._story, step, poster, clip.read_bytes()))
        write_deck(path, self._story, slides)
