"""A lesson as A4 pages to read: each chapter's heading, its pictures, and its sentences as text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from treereel.components.pen import LEADING, Pen
from treereel.graphics.box import Box
from treereel.graphics.flow import Block, paged, stacked
from treereel.graphics.marks import Sheet, bounds, moved
from treereel.lesson.outline import OPENING
from treereel.story.staging import Staging
from treereel.story.story import DEFAULT_SIZE, TITLE_CARD, Chapter, Look, Step, Story

# In the pictures' own units, so that the text is 11 points and their smallest labels 6.5.
PAGE, PIXELS = Box(0, 0, 2040, 2886), (1058, 1497)
BODY = PAGE.inset(140, 130)
TITLE, HEADING, TEXT, FOLIO, GAP = 76, 54, 38, 30, 30
LINE = TEXT * 1.42
MOST_STEPS = 5  # to a picture
LEFT_OUT = ("title", "progress")


def handout(lesson: Story[Any]) -> list[Sheet]:
    look = Look(lesson.look.theme, lesson.look.typeface, DEFAULT_SIZE, captions=False)
    story = replace(lesson, look=look)
    pen, staging = Pen(look.theme, look.typeface, story.words), story.staging()
    blocks = [*_lines(pen, story.title, TITLE, bold=True), _space(GAP)]
    for number, chapter in enumerate(story.chapters, 1):
        blocks += _chapter(pen, story, staging, number, chapter)
    pages = [stacked(page, BODY.top, BODY.bottom) for page in paged(blocks, BODY.height)]
    return [
        Sheet(
            PAGE,
            PIXELS,
            [*marks, pen.text(f"{number} / {len(pages)}", PAGE.x, PAGE.bottom - 80, FOLIO, pen.theme.quiet)],
        )
        for number, marks in enumerate(pages, 1)
    ]


def _chapter(pen: Pen, story: Story[Any], staging: Staging, number: int, chapter: Chapter) -> Iterator[Block]:
    heading = [*_lines(pen, f"{number}. {chapter.title}", HEADING, bold=True), Block([], GAP / 2, True)]
    for _, grouped in groupby(chapter.steps, lambda step: story.part_with(step.id).beats[0].id):
        steps = list(grouped)
        part = story.part_with(steps[0].id)
        if part.visual != TITLE_CARD:
            yield from heading
            heading = []
            for run, shown in _runs(steps, part):
                yield _picture(staging.sheet(shown.id))
                yield from _paragraphs(pen, [step.caption for step in run])
            continue
        if part.beats[0].id != OPENING:
            yield from heading
            heading = []
        said = [step.caption for step in steps if step.caption != part.title]
        yield from (line._replace(keeps_next=True) for line in _paragraphs(pen, said))


def _runs(steps: Sequence[Step], part: Story[Any]) -> Iterator[tuple[Sequence[Step], Step]]:
    """Steps that one picture serves, and the step to show. A part's poster is always among those."""
    before, after = steps[: part.poster], steps[part.poster :]
    count = -(-len(before) // MOST_STEPS)
    runs = [before[len(before) * at // count : len(before) * (at + 1) // count] for at in range(count)]
    yield from ((run, run[-1]) for run in (*runs, after) if run)


def _picture(sheet: Sheet) -> Block:
    marks = [mark for mark in sheet.marks if mark.group.split("/")[0] not in LEFT_OUT]
    box = bounds(marks)
    return Block(moved(marks, PAGE.x - sheet.canvas.x, -box.top), box.height + GAP, keeps_next=True)


def _paragraphs(pen: Pen, sentences: Sequence[str]) -> list[Block]:
    """A paragraph for each step, all on the page of their picture if it has room."""
    blocks: list[Block] = []
    for text in filter(None, sentences):
        blocks += [line._replace(keeps_next=True) for line in (*_lines(pen, text, TEXT), _space(GAP / 2))]
    return [*blocks, _space(GAP)] if blocks else []


def _lines(pen: Pen, text: str, size: float, bold: bool = False) -> list[Block]:
    height = size * (LEADING + 0.2) if bold else LINE
    return [
        Block([pen.text(line, BODY.left, height / 2, size, bold=bold, align="left")], height, bold)
        for line in pen.wrap(text, BODY.width, size, bold)
    ]


def _space(height: float) -> Block:
    return Block([], height)
