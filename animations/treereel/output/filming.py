"""Every moving picture that is wanted of a story, from one drawing of its clips."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from treereel.graphics.frame import Patch, Pixels
from treereel.story.story import Story

Progress = Callable[[int, int], object]  # frames done, and in all


def write_films(story: Story[Any], files: Sequence[tuple[str, Path]], progress: Progress | None) -> None:
    """`files` are formats and drafts."""
    gifs = [path for format, path in files if format == "gif"]
    videos = [(format, path) for format, path in files if format != "gif"]
    counter = _Counter(progress, story.steps[-1].end * (bool(gifs) + bool(videos)))
    if videos:
        from treereel.output.reel import Reel

        reel = Reel(story, {format for format, _ in videos}, counter.advance)
        for format, path in videos:
            reel.write(format, path)
    if gifs:
        _write_gifs(story, gifs, counter)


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
