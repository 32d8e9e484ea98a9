"""One node of a tree as a card, with as much detail as there is room for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from treereel.cart import Node
from treereel.components.dots import Palette
from treereel.components.mix_bar import mix_bar
from treereel.components.pen import FLOOR, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, faded, named, phase

BAR = 11
MOST_SUBSET_LINES = 12  # a row cannot be followed through a list that is cut short


class Inset(NamedTuple):
    """A picture inside every card, in place of the class bar."""

    width: float
    height: float
    draw: Callable[[Node, Box], Marks]


@dataclass(frozen=True)
class Detail:
    size: float  # of the headline: the question, or a leaf's prediction
    room: float  # the headline wraps at this width
    rows: bool = True  # the row count and the class bar
    statistics: bool = False  # the impurity, and the class counts or mean
    reasons: bool = True  # with statistics: why a leaf stopped
    counts: bool = True  # with statistics: the rows of each class
    paired: bool = False  # two statistics to a line, for a lower and wider card
    target: Literal["beside", "above", "unnamed"] = "beside"  # a class such as 1, which needs its name
    note_size: float = FLOOR
    inset: Inset | None = None

    @property
    def line(self) -> float:
        return self.note_size + 5

    @property
    def margin(self) -> float:
        return 8 + (self.size - FLOOR) * 0.7

    @property
    def padding(self) -> float:
        return 8 + (self.size - FLOOR) * 2


class NodeCard:
    def __init__(
        self, pen: Pen, palette: Palette, node: Node, detail: Detail, criterion: str, folded: int = 0
    ) -> None:
        """`folded` counts the leaves hidden below a node that is shown as a stub."""
        self.pen, self.palette, self.node, self.detail, self.folded = pen, palette, node, detail, folded
        words = pen.words
        self._question = [] if node.is_leaf else self._question_lines()
        self._target, answer = ([], [words.say("folded", n=folded)]) if folded else self._outcome_lines()
        self._outcome = self._target + answer
        sizes = [words.rows(node.n), *([words.weight(words.printed_weight(node))] if node.weighted else [])]
        notes = (sizes if detail.rows else []) + self._statistics(criterion)
        has_reason = detail.statistics and detail.reasons and node.is_leaf and not folded
        self._undecided_notes = self._lines(notes)
        self._notes = self._lines([*notes, words.stopped(node)] if has_reason else notes)

        headline = self._question or self._outcome
        widths = [pen.width(line, detail.size, True) for line in self._question + self._outcome]
        widths += [pen.width(note, detail.note_size) for note in self._notes] + [
            detail.inset.width if detail.inset else 0
        ]
        self.width = max(widths) + 2 * detail.padding
        self._headline_height = len(headline) * detail.size * 1.25
        self._body_height = detail.inset.height + 9 if detail.inset else (BAR + 9) * detail.rows
        self.height = (
            self._headline_height
            + len(self._notes) * self.detail.line
            + self._body_height
            + 2 * detail.margin
        )

    def marks(self, box: Box, asking: float, decided: float) -> Marks:
        """`asking` turns an end of the tree into a question; an end shows "?" until `decided`."""
        pen, theme, node = self.pen, self.pen.theme, self.node
        decided = 0 if pen.hides_answers and not self.folded else decided
        is_end = 1 - phase(asking, 0, 0.5)
        fill = mix(theme.panel, self.palette.pale(node.value), 0 if self.folded else decided * is_end)
        marks: Marks = [pen.card(box.shift(0, 7).inset(7, 0), edge=theme.neutral)] if self.folded else []
        marks.append(pen.card(box, fill, theme.neutral if self.folded else mix(fill, theme.quiet, 0.22)))
        headline, notes, _ = self._parts(box)
        marks += named(
            faded(self._headline(self._question, headline, fill), phase(asking, 0.5, 1)), "question"
        )
        outcome = self._headline(self._outcome, headline, fill, len(self._target))
        outcome = faded(outcome, is_end * phase(decided, 0.5, 1))
        marks += named(outcome, "folded" if self.folded else "answer/prediction")
        unknown = pen.text("?", box.x, headline.y, self.detail.size, theme.quiet, bold=True)
        marks += faded([unknown], is_end * (1 - phase(decided, 0, 0.5)))
        for index, note in enumerate(
            self._notes if decided > 0.5 or pen.hides_answers else self._undecided_notes
        ):
            y = notes.top + (index + 0.5) * self.detail.line
            marks.append(pen.text(note, box.x, y, self.detail.note_size, theme.quiet, on=fill))
        return marks + self._body(self.body(box))

    def body(self, box: Box) -> Box:
        """Where the inset, or the class bar, lies in a card that fills `box`."""
        return self._parts(box)[2].trim(top=5, bottom=4)

    def _parts(self, box: Box) -> tuple[Box, Box, Box]:
        body, inside = box.inset(self.detail.padding, self.detail.margin).take_bottom(self._body_height)
        notes, headline = inside.take_bottom(len(self._notes) * self.detail.line)
        return headline, notes, body

    def _lines(self, notes: list[str]) -> list[str]:
        step = 2 if self.detail.paired else 1
        return [" · ".join(notes[at : at + step]) for at in range(0, len(notes), step)]

    def _headline(self, lines: list[str], box: Box, fill: str, quiet: int = 0) -> Marks:
        """The first `quiet` lines only name what the others give."""
        size, theme = self.detail.size, self.pen.theme
        if len(lines) * size * 1.25 > box.height + 1:
            lines, quiet = [self.pen.shorten(" ".join(lines), box.width, size, True)], 0
        first = box.y - (len(lines) - 1) * size * 1.25 / 2
        return [
            self.pen.text(
                line,
                box.x,
                first + index * size * 1.25,
                size,
                theme.quiet if index < quiet else theme.text,
                bold=index >= quiet,
                on=fill,
            )
            for index, line in enumerate(lines)
        ]

    def _body(self, bar: Box) -> Marks:
        if self.detail.inset:
            return self.detail.inset.draw(self.node, bar)
        if not self.detail.rows:
            return []
        if self.palette.scale is None:
            return mix_bar(self.pen, bar, self.node.weighted_counts)
        filled = bar.trim(right=(1 - float(self.palette.share(self.node.value))) * bar.width)
        theme = self.pen.theme
        length: Marks = [Shape(paths.rectangles(filled), theme.fit)]
        is_prediction = self.node.is_leaf and not self.folded
        return [
            Shape(paths.rectangles(bar), theme.grid),
            *(self.pen.answer(length) if is_prediction else length),
        ]

    def _wrap(self, text: str, most_lines: int = 3) -> list[str]:
        return self.pen.wrap_name(text, self.detail.room, self.detail.size, most_lines)

    def _outcome_lines(self) -> tuple[list[str], list[str]]:
        """The target's name, if it needs lines of its own, and then the answer."""
        words, value, detail = self.pen.words, self.node.value, self.detail
        outcome = words.outcome(value, unit=detail.rows)
        if self.palette.scale is not None:
            return [], [outcome]
        lines, bare = self._wrap(outcome), words.bare_class(value)
        if detail.target == "unnamed":
            return [], self._wrap(bare)
        if bare == outcome or (len(lines) == 1 and detail.target == "beside"):
            return [], lines
        return self._wrap(outcome.removesuffix(bare).rstrip(), 2), self._wrap(bare, 2)

    def _question_lines(self) -> list[str]:
        """The name may be wrapped and cut short, but a threshold never is."""
        words, question = self.pen.words, self.node.question
        name, tail = self._wrap(words.feature(question.feature)), words.question_tail(question)
        if self.pen.width(name[-1] + tail, self.detail.size, True) <= self.detail.room:
            return [*name[:-1], name[-1] + tail]
        if question.kind == "each":
            return [*name[:-1], name[-1] + tail]
        if len(words.listed(question)) > 1:
            return name[:-1] + self._wrap(name[-1] + tail, MOST_SUBSET_LINES)
        tail = tail.strip(" \u00a0:")
        return name + (
            self._wrap(tail, 2) if tail.startswith("=") or question.kind != "threshold" else [tail]
        )

    def _statistics(self, criterion: str) -> list[str]:
        if not self.detail.statistics:
            return []
        words, node = self.pen.words, self.node
        notes = [words.impurity(criterion, node.impurity)]
        if self.palette.scale is not None:
            is_headline = node.is_leaf and not self.folded
            notes += (
                [] if is_headline else [words.say("mean_is", value=words.outcome(node.value, unit=False))]
            )
        elif 1 < len(node.counts) <= 4 and self.detail.counts:
            notes.append(" : ".join(map(words.amount, words.printed_counts(node))))
        return notes
