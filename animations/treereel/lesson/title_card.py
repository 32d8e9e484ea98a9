"""A title card: the chapter's name and its linking sentence, beside the way through the lesson."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from treereel.components.pen import BODY, LEADING, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, group, moved, named
from treereel.story.staging import Layer, Staging
from treereel.story.story import Story
from treereel.story.timeline import Dial, Moves, Timeline

TITLE_SIZES, SENTENCE_SIZES = (84, 72, 60, 50, 40), (42, 36, 32, 26)
GAP, RISE, STOP = 44, 24, 11
HIGHEST_LINE, LOWEST_LINE = 84, 44


class Signpost(NamedTuple):
    chapters: Sequence[str]
    at: int  # -1 before the first


class TitleCard:
    def __init__(self, story: Story[Signpost]) -> None:
        self.story, self.pen = story, Pen(story.look.theme, story.look.typeface, story.words)
        self.arrived = Dial(0)

    def appear(self) -> Moves:
        return [self.arrived.to(1)]

    def staging(self) -> Staging:
        story, (step,) = self.story, self.story.steps
        canvas = canvas_of(story)
        inside = canvas.inset(120 if canvas.width > 1500 else 64, 72)
        words, route = inside.panels(1.55, 1, gap=96) if story.content.chapters[1:] else (inside, None)
        said = step.caption if story.look.captions and step.caption != story.title else ""
        title, sentence = self._words(words, said)
        layers = [
            Layer(lambda: title, (), None, "title"),
            Layer(lambda up: moved(sentence, 0, RISE * (1 - up)), (self.arrived,), self.arrived, "caption"),
        ]
        if route is not None:
            layers.append(Layer(lambda done: self._route(route, done), (self.arrived,), None, ""))
        return Staging(canvas, story.look.size, layers, Timeline.of({step.id: self.appear()}))

    def _words(self, box: Box, said: str) -> tuple[Marks, Marks]:
        pen, title = self.pen, self.story.title
        size, height = self._fit(title, box.width, box.height * 0.38, TITLE_SIZES, bold=True)
        said_size, said_height = self._fit(said, box.width, box.height - height - 2 * GAP, SENTENCE_SIZES)
        top, rest = box.trim(top=(box.height - height - said_height - 2 * GAP) / 2).take_top(height, 2 * GAP)
        rule = Box(box.left, top.bottom + GAP - 4, box.left + 120, top.bottom + GAP + 4)
        heading = [
            *pen.paragraph(title, top, size, bold=True),
            Shape(paths.rounded(rule, 4), pen.theme.attention),
        ]
        return heading, pen.paragraph(said, rest.take_top(said_height)[0], said_size) if said else []

    def _fit(
        self, text: str, width: float, room: float, sizes: Sequence[float], bold: bool = False
    ) -> tuple[float, float]:
        """The largest size at which the text fits, and its height."""
        for size in sizes:
            height = len(self.pen.wrap(text, width, size, bold)) * size * LEADING if text else 0
            if height <= room:
                break
        return size, min(height, room)

    @group("chapters")
    def _route(self, box: Box, arrived: float) -> Marks:
        """In a long lesson, the chapters around this one."""
        pen, theme, (chapters, at) = self.pen, self.pen.theme, self.story.content
        count = min(len(chapters), int((box.height - GAP) // LOWEST_LINE))
        first = min(max(at - count // 2, 0), len(chapters) - count)
        pitch = min((box.height - GAP) / count, HIGHEST_LINE)
        top, x = box.y - pitch * (count - 1) / 2, box.left + GAP
        bottom = top + pitch * (count - 1)
        reached = top + pitch * max(at - first - 1 + arrived, 0)
        marks: Marks = [
            pen.card(Box(box.left, top - (pitch + GAP) / 2, box.right, bottom + (pitch + GAP) / 2)),
            Shape(paths.line(x, top, x, bottom), stroke=theme.grid, width=4),
            Shape(paths.line(x, top, x, reached), stroke=theme.quiet, width=4),
        ]
        for index in range(first, first + count):
            y, here, room = top + pitch * (index - first), index == at, box.right - x - 32 - GAP / 2
            size = max(pen.fitting_size(chapters[index], room, BODY + 2, bold=True), SMALL)
            colour = None if here or at < 0 else theme.quiet
            stop = Shape(paths.circle(x, y, STOP), theme.quiet if index < at else theme.grid)
            name = pen.text(chapters[index], x + 32, y, size, colour, bold=here, align="left", room=room)
            marks += named([stop, name], f"chapter-{index + 1}")
        return marks + [Shape(paths.circle(x, reached, STOP + 4), theme.attention)] * (at >= 0)


def canvas_of(story: Story[Any]) -> Box:
    look = story.look
    return Box(0, 0, look.size[0] / look.scale, look.size[1] / look.scale)
