"""Each variant's exercises on numbered pages, in shades of grey."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from treereel.components.pen import FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.flow import Block, paged, stacked
from treereel.graphics.marks import Marks, Shape, Sheet, labels, named
from treereel.graphics.theme import Theme
from treereel.story.story import Story
from treereel.story.words import Words
from treereel.text.typeface import Typeface
from treereel.worksheet.exercise import Exercise
from treereel.worksheet.writer import GAP, HEADING, TEXT, Writer

PAPERS = {"a4": (1058, 1497), "letter": (1088, 1408)}  # in a sheet's pixels, 128 to the inch
UNITS_A_PIXEL = 1.34  # so that the smallest text is 9 points
MARGIN, FOOT, TITLE = 100, 40, 40
GREYS = Theme(
    "#FFFFFF", "#EEEEEE", "#C8C8C8", "#000000", "#444444", ("#AAAAAA",), "#222222", "#000000", "#8C8C8C"
)


@dataclass(frozen=True)
class Pack:
    variants: list[Sequence[Exercise]]
    answers: bool
    paper: str
    note: str  # about the data, under the title
    meanings: Mapping[str, str]  # of the stand-ins for long names


def writer_for(words: Words, typeface: Typeface, answers: bool = False) -> Writer:
    """As wide as A4 allows, on either paper, so that the choice of paper changes no exercise."""
    return Writer(Pen(GREYS, typeface, words), PAPERS["a4"][0] * UNITS_A_PIXEL - 2 * MARGIN, answers)


def pages(story: Story[Pack]) -> list[Sheet]:
    pack, pixels = story.content, PAPERS[story.content.paper]
    canvas = Box(0, 0, pixels[0] * UNITS_A_PIXEL, pixels[1] * UNITS_A_PIXEL)
    writer = writer_for(story.words, story.look.typeface, pack.answers)
    body = canvas.inset((canvas.width - writer.width) / 2, MARGIN * 0.8).trim(bottom=FOOT)
    sheets = []
    for number, exercises in enumerate(pack.variants, 1):
        variant = story.words.say("variant", n=number) if len(pack.variants) > 1 else ""
        parts = [_exercise(writer, at, exercise) for at, exercise in enumerate(exercises, 1)]
        parts[0] = _head(writer, story, variant) + _glossary(writer, pack.meanings, parts) + parts[0]
        own = list(paged([block for part in parts for block in part], body.height))
        if variant and not pack.answers:
            own = _evened(own, parts, writer)
        for at, blocks in enumerate(own, 1):
            foot = " · ".join(filter(None, [variant, f"{at} / {len(own)}"]))
            folio = writer.pen.text(foot, canvas.x, body.bottom + FOOT, FLOOR, GREYS.quiet)
            sheets.append(
                Sheet(
                    canvas,
                    pixels,
                    stacked(blocks, body.top, body.bottom, body.left) + named([folio], "folio"),
                )
            )
    return sheets


def _head(writer: Writer, story: Story[Pack], variant: str) -> list[Block]:
    say = writer.words.say
    title = " · ".join(filter(None, [story.title, say("key") * writer.answers, variant]))
    notes = writer.words.sentences(story.content.note, say("last_digit") * writer.answers)
    blocks = [writer.text(title, TITLE, bold=True)] if title else []
    blocks += [] if writer.answers else [writer.answer(say("student"), "")]
    return blocks + ([writer.text(notes, FLOOR)] if notes else [])


def _glossary(writer: Writer, meanings: Mapping[str, str], parts: list[list[Block]]) -> list[Block]:
    """The stand-ins that this variant uses."""
    texts = " ".join(label.text for part in parts for block in part for label in labels(block.marks))
    used = set(re.findall(r"[XV]\d+|Y", texts)) if meanings else set()
    entries = (
        writer.words.say("of_side", side=short, name=name)
        for short, name in meanings.items()
        if short in used
    )
    return [writer.text(entry, FLOOR, after=0)._replace(keeps_next=False) for entry in entries]


def _exercise(writer: Writer, number: int, exercise: Exercise) -> list[Block]:
    heading = writer.text(f"{number}. {exercise.title(writer.words)}", HEADING, bold=True)
    rule: Marks = [Shape(paths.line(0, GAP, writer.width, GAP), stroke=GREYS.text, width=2)]
    blocks = [Block(rule, GAP + TEXT / 2, True), heading, *exercise.blocks(writer), Block([], 0)]
    return [block._replace(marks=named(block.marks, f"exercise-{number}")) for block in blocks]


def _evened(own: list[list[Block]], parts: list[list[Block]], writer: Writer) -> list[list[Block]]:
    """So that, printed on both sides, no leaf of paper belongs to two students. A lone page has no back."""
    if len(own) == 1 or len(own) % 2 == 0:
        return own
    starts = {id(part[0]) for part in parts}
    breaks = [
        (at, line) for at, page in enumerate(own) for line in range(1, len(page)) if id(page[line]) in starts
    ]
    if not breaks:
        return [*own, writer.room(1)]
    at, line = breaks[0]
    return [*own[:at], own[at][:line], own[at][line:], *own[at + 1 :]]
