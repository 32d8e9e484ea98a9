"""Every moving picture that is wanted of a story, from one drawing of its clips."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from treereel.graphics.frame import Patch, Pixels
from treereel.story.story import Step, Story

if TYPE_CHECKING:
    from treereel.output.clips import Clips

Progress = Callable[[int, int], object]  # frames done, and in all


def write_films(story: Story[Any], files: Sequence[tuple[str, Path]], progress: Progress | None) -> None:
    """`files` are formats and drafts."""
    if not files:
        return
    gifs = [path for format, path in files if format == "gif"]
    videos = [(format, path) for format, path in files if format != "gif"]
    counter = _Counter(progress, story.steps[-1].end * (bool(gifs) + bool(videos)))
    if videos:
        _write_videos(story, videos, counter)
    if gifs:
        _write_gifs(story, gifs, counter)


def _write_videos(story: Story[Any], files: Sequence[tuple[str, Path]], counter: "_Counter") -> None:
    from treereel.output.clips import POSTER, film

    needed = {one for format, _ in files for one in (("mp4", POSTER) if format == "pptx" else (format,))}
    clips = film(story, needed, counter.advance)
    for format, path in files:
        if format == "pptx":
            _write_slides(path, story, clips)
            continue
        _join(path, format, story, story.steps, clips)
        if story.parts:
            from treereel.output.tracks import add_tracks

            add_tracks(path, format, story)


def _join(
    path: Path, format: str, story: Story[Any], steps: Sequence[Step], clips: "Mapping[str, Clips]"
) -> None:
    from treereel.output.video import ENCODERS

    timed = [(clips[step.id][format], step.end - step.start) for step in steps]
    ENCODERS[format].join(path, story.look.size, story.fps, timed)
    if story.narrated:
        from treereel.output.sound import add_sound, soundtrack

        add_sound(path, format, soundtrack(steps, story.fps), story.voice_credit)


def _write_slides(path: Path, story: Story[Any], clips: "Mapping[str, Clips]") -> None:
    from treereel.output.clips import POSTER
    from treereel.output.slides import step_slide, write_deck

    slides = []
    with TemporaryDirectory() as scratch:
        for step in story.steps:
            _join(clip := Path(scratch, "clip"), "mp4", story, [step], clips)
            slides.append(step_slide(story, step, clips[step.id][POSTER][0][0], clip.read_bytes()))
    write_deck(path, story, slides)


def _write_gifs(story: Story[Any], paths: Sequence[Path], counter: "_Counter") -> None:
    """A GIF has no key frames, and is small because each frame builds on the last. So it is drawn whole."""
    from treereel.backends.manim.performance import perform
    from treereel.output.gif import Gif

    with Gif(paths[0], story) as gif:
        perform(story, [gif, counter])
    for path in paths[1:]:
        path.write_bytes(paths[0].read_bytes())


class _Counter:
    """A film that only reports how far it has come."""

    def __init__(self, progress: Progress | None, total: int) -> None:
        self._progress, self._done, self._total = progress, 0, total

    def advance(self, frames: int) -> None:
        self._done += frames
        if self._progress:
            self._progress(self._done, self._total)

    def add(self, pixels: Pixels, changed: list[Patch], count: int) -> None:
        self.advance(count)

    def end_step(self) -> None:
        pass
