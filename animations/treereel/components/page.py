"""The frame that every visual shares: a title, the stage for the picture, one caption and a footnote."""

from typing import Any

from treereel.components.pen import BODY, FLOOR, LARGE, LEADING, SMALL, Pen
from treereel.errors import InputError
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, Sheet, group, named
from treereel.story.crowding import CRAMPED
from treereel.story.sentence import Rewritten
from treereel.story.story import Story

TITLE, SMALLEST_TITLE = 50, 36
CAPTION_PADDING = 30, 20
MOST_CAPTION_LINES = 5
FOOTNOTE_LINE = 28
SMALLEST_STAGE, SLIM_STAGE = 430, 900


class Page:
    def __init__(self, story: Story[Any], extra: tuple[float, float] = (0, 0)) -> None:
        """`extra` widens and heightens the canvas, for a figure that needs more room."""
        look = story.look
        self.story = story
        self.pen = Pen(look.theme, look.typeface, story.words, story.hides_answers)
        self.pixels = look.size[0] + round(extra[0] * look.scale), look.size[1] + round(extra[1] * look.scale)
        self.canvas = Box(0, 0, self.pixels[0] / look.scale, self.pixels[1] / look.scale)
        # The title and the margins are large enough already, so larger text takes its room from them.
        self._trim = trim = 1 / max(look.text_scale, 1)
        margin = 80 * trim if self.canvas.width > 1500 else 48 * trim**2
        inside = self.canvas.inset(margin, 0).trim(top=36 * trim**2)
        steps = story.unsaid if story.hides_answers and story.steps else story.steps
        self._dots_width = min(30 * len(steps), inside.width / 5) * trim
        self._padding = CAPTION_PADDING[0] * trim, CAPTION_PADDING[1] * trim**2
        self._title_box, rest = self._place_title(inside)
        self._footnote = (
            self.pen.wrap(story.footnote, inside.width, FLOOR, most_lines=3) if story.footnote else []
        )
        self._footnote_box, rest = rest.take_bottom(max(18 + FOOTNOTE_LINE * len(self._footnote), 36))
        self._caption_box, self.stage = self._place_caption(rest)

    @property
    def slim(self) -> bool:
        """Whether the stage is as narrow as an upright phone's."""
        return self.stage.width < min(SLIM_STAGE, self.stage.height)

    def grown(self, width: float, height: float) -> "Page":
        """A page whose stage is at least this large."""
        lacks = width - self.stage.width, height - self.stage.height
        return Page(self.story, (lacks[0] + 2 if lacks[0] > 0 else 0, lacks[1] + 2 if lacks[1] > 0 else 0))

    def frame(self) -> Marks:
        """Everything but the picture, the caption's words and the step dots."""
        pen, note = self.pen, self._footnote_box
        marks = named(pen.paragraph(self.story.title, self._title_box, self._title_size, bold=True), "title")
        if self._caption_box.height:
            marks += named([pen.card(self._caption_box)], "caption")
        for index, text in enumerate(self._footnote):
            y = note.top + 9 + (index + 0.5) * FOOTNOTE_LINE
            marks += named([pen.text(text, note.right, y, FLOOR, pen.theme.quiet, align="right")], "footnote")
        squeezed = min(self.stage.width, self.stage.height) < SMALLEST_STAGE
        return [*marks, Shape(paths.EMPTY, group=CRAMPED)] if squeezed else marks

    def sheet(self, picture: Marks) -> Sheet:
        """A figure, finished."""
        return Sheet(self.canvas, self.pixels, self.frame() + picture + self.caption(self.story.caption))

    @group("caption")
    def caption(self, text: str) -> Marks:
        if not self._caption_box.height:
            return []
        return self.pen.paragraph(text, self._caption_box.inset(*self._padding), self._caption_size)

    def dots(self, reached: float) -> Marks:
        """A dot for each step; the first `reached` are filled."""
        if self.story.hides_answers:
            return []
        theme, count = self.pen.theme, len(self.story.steps)
        pitch = self._dots_width / count
        first = self._footnote_box.right - self._dots_width + pitch * 0.75
        return [
            Shape(
                paths.circle(first + index * pitch, self._title_box.y, pitch / 4),
                mix(theme.grid, theme.text, min(max(reached - index, 0), 1)),
            )
            for index in range(count)
        ]

    def _place_title(self, inside: Box) -> tuple[Box, Box]:
        title, room = self.story.title, inside.width - self._dots_width - 24
        largest, smallest = (max(round(size * self._trim), BODY) for size in (TITLE, SMALLEST_TITLE))
        self._title_size = max(self.pen.fitting_size(title, room, largest, bold=True), smallest)
        lines = len(self.pen.wrap(title, room, self._title_size, True, 2))
        height = max(lines * self._title_size * LEADING, 80 * self._trim) if title else 24
        box, rest = inside.take_top(height, gap=20 * self._trim**2)
        return box._replace(right=box.left + room), rest

    def _place_caption(self, rest: Box) -> tuple[Box, Box]:
        """The box is as tall as the longest caption needs, so that the stage holds still."""
        captions = [step.caption for step in self.story.steps] or [self.story.caption]
        if not self.story.look.captions or not any(captions):
            return rest.take_bottom(0)
        captions += self.story.unsaid  # a question and its answer share a layout
        room = rest.width - 2 * self._padding[0]
        for plain, enough in ((LARGE, 1), (30, 1), (LARGE, 2), (28, 3), (26, MOST_CAPTION_LINES)):
            size = max(round(plain * self._trim**0.5), SMALL)
            lines = max(len(self.pen.wrap(caption, room, size)) for caption in captions)
            self._caption_size = size
            if lines <= enough:
                break
        for caption in captions if lines > MOST_CAPTION_LINES else ():
            if (
                isinstance(caption, Rewritten)
                and len(self.pen.wrap(caption, room, size)) > MOST_CAPTION_LINES
            ):
                raise InputError(
                    f"--say '{caption[:30]}…' takes more than {MOST_CAPTION_LINES} lines at this size. "
                    "Shorten it, or leave it to the voice and the subtitles with --no-captions."
                )
        height = min(lines, MOST_CAPTION_LINES) * self._caption_size * LEADING + 2 * self._padding[1]
        return rest.take_bottom(height, gap=26 * self._trim**2)
