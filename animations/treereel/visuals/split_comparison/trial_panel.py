"""One question put to the rows: its groups as dots, their weighted impurity, and the gain."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from treereel.components.dots import Palette, target_dots
from treereel.components.pen import Pen
from treereel.graphics import paths
from treereel.graphics.block import DOT_SHARE, block, block_pitch
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape
from treereel.story.quiz import UNKNOWN
from treereel.visuals.split_comparison.class_counts import ClassCounts
from treereel.visuals.split_comparison.content import Comparison, Group, Trial
from treereel.visuals.split_comparison.group_strip import group_strip

LEADING, PADDING, STAR = 1.36, 16, 1.7
ROOMY_TRAY = 2.2  # the height wanted for the dots, in lines of text
MOST_TRAYS = 4  # more groups than this are the columns of one strip
SMALLEST_PITCH, WIDEST_PITCH = 5, 70


class Line(NamedTuple):
    text: str
    bold: bool = False
    quiet: bool = False
    asked: str | None = None  # how it reads without its answers, if it has any


class TrialPanels:
    """Panels of one size, which share their text size and dot size so that they can be compared."""

    def __init__(self, pen: Pen, comparison: Comparison, cell: Box, size: int, low: bool) -> None:
        """A `low` panel puts its sums on two lines, for a cell with little height."""
        self._low = low
        self.pen, self.comparison, self.words, self.size = pen, comparison, pen.words, size
        self._line, self._inside, trials = size * LEADING, cell.inset(PADDING), comparison.trials
        trayed = [trial for trial in trials if len(trial.groups) <= MOST_TRAYS]
        across = max((len(trial.groups) for trial in trayed), default=2)
        half = (self._inside.width - PADDING / 2 * (across - 1)) / across - 12
        groups = [(trial, group) for trial in trayed for group in trial.groups]
        groups = groups or [(trials[0], trials[0].groups[0])]

        # Each wording starts in its widest form, and gives way if any panel lacks the room.
        self._stacked = self._terse = False
        self._stacked = self._widest(map(self._sums, trials)) > self._inside.width
        self._terse = self._widest(self._notes(*pair) for pair in groups) > half
        self._counts_below = self._widest([Line(" · ".join(self._names(*g)), True)] for g in groups) > half
        self._heading_lines = max(len(self._question(trial)) for trial in trials)
        self._counted = 0 < max(self._counts(*pair).width for pair in groups) <= half
        self._note_lines = len(self._notes(*groups[0])) + self._counted

        tray = self._group_parts(self._parts(self._inside)[1])[2]
        most = max(len(group.dots) for _, group in groups)
        self._pitch = block_pitch(most, Box(0, 0, half, tray.height), WIDEST_PITCH)
        answers = self._widest([Line(self._names(*group)[0], True)] for group in groups)
        uncut = min(self._inside.width - self._widest(map(self._sums, trials)), 0), answers <= half
        room = min(tray.height / self._line, ROOMY_TRAY)
        # Of two layouts, the one with the greater merit is the better.
        self.merit = (
            min(room, 0),
            uncut,
            self._counted,
            not low,
            room,
            not self._terse,
            not self._stacked,
            size,
        )

    def marks(self, trial: Trial, box: Box) -> Marks:
        pen, theme = self.pen, self.pen.theme
        heading, groups, sums, bar = self._parts(box.inset(PADDING))
        edge = theme.best if trial.wins and not pen.hides_answers else None
        marks: Marks = [pen.card(box, edge=edge, width=4)]
        marks += self._heading(trial, heading)
        if len(trial.groups) > MOST_TRAYS:
            marks += group_strip(pen, groups, trial, self.comparison.write)
        else:
            trays = groups.columns(*[1] * len(trial.groups), gap=PADDING / 2)
            marks += [
                mark for pair in zip(trial.groups, trays, strict=True) for mark in self._group(trial, *pair)
            ]
        return marks + self._lines(self._sums(trial), sums, edge) + self._gain_bar(trial, bar)

    def _widest(self, texts: Iterable[Sequence[Line]]) -> float:
        return max(self.pen.width(line.text, self.size, line.bold) for lines in texts for line in lines)

    def _parts(self, inside: Box) -> tuple[Box, Box, Box, Box]:
        gap = self.size - 16
        heading, rest = inside.take_top(self._line * self._heading_lines, gap)
        bar, rest = rest.take_bottom(self.size / 2, gap)
        sums, groups = rest.take_bottom(self._line * len(self._sums(self.comparison.trials[0])), gap)
        return heading, groups, sums, bar

    def _group_parts(self, box: Box) -> tuple[Box, Box, Box]:
        names, rest = box.inset(6, self.size - 19).take_top(self._line * (1 + self._counts_below))
        notes, tray = rest.take_bottom(self._line * self._note_lines)
        return names, notes, tray

    def _question(self, trial: Trial) -> list[str]:
        question, size = trial.candidate.question, self.size + 4
        room = self._inside.width
        if self.pen.width(whole := self.words.question(question), size, True) <= room:
            return [whole]
        if question.kind == "each":
            return [self.pen.question(question, room, size)]
        if question.kind == "subset":
            return self.pen.wrap(whole, room, size, True, most_lines=3)
        name, tail = self.words.feature(question.feature), self.words.question_tail(question)
        return [self.pen.shorten(text.strip(" \u00a0:"), room, size, True) for text in (name, tail)]

    def _heading(self, trial: Trial, box: Box) -> Marks:
        """The words stand alike in every panel, so that without its star the winner looks like the rest."""
        pen, lines, star = self.pen, self._question(trial), STAR * self.size
        rows = box.rows(*[1] * len(lines))
        texts = [
            pen.text(line, box.x, row.y, self.size + 4, bold=True)
            for line, row in zip(lines, rows, strict=True)
        ]
        x, y = texts[0].box.left - star / 2, texts[0].y
        if x < box.left:  # on the card's corner instead
            x, y = box.left - PADDING / 2, box.top - PADDING / 2
        return [*texts, *pen.answer(pen.star(x, y, star / 2.8) if trial.wins else [])]

    def _names(self, trial: Trial, group: Group) -> tuple[str, str]:
        return self.words.branch_label(trial.candidate.question, group.branch), self.words.rows(group.n)

    def _weights(self, trial: Trial) -> dict[int, float]:
        """By branch, as they are printed."""
        parts = self.words.amount.parts(group.weight for group in trial.groups)
        return {group.branch: part for group, part in zip(trial.groups, parts, strict=True)}

    def _counts(self, trial: Trial, group: Group) -> ClassCounts:
        return ClassCounts(self.pen, group.weighted_counts, self.size, self._weights(trial)[group.branch])

    def _group(self, trial: Trial, group: Group, box: Box) -> Marks:
        pen, (names, notes, tray) = self.pen, self._group_parts(box)
        answer, count = self._names(trial, group)
        if pen.width(count, self.size) > names.width:
            count = self.words.numbers.fixed(group.n, 0)
        lines = (
            [Line(answer, True), Line(count)] if self._counts_below else [Line(f"{answer} · {count}", True)]
        )
        marks = [pen.card(box, pen.theme.background), *self._lines(lines, names)]
        if self._pitch >= SMALLEST_PITCH:
            places = block(group.dots, tray, self._pitch)
            marks += target_dots(pen, Palette(pen), places, group.dots, self._pitch * DOT_SHARE)
        if self._counted:
            line, notes = notes.take_top(self._line)
            marks += self._counts(trial, group).marks(line.x, line.y)
        return marks + self._lines(self._notes(trial, group), notes)

    def _notes(self, trial: Trial, group: Group) -> list[Line]:
        words, impurity = self.words, self.comparison.write(group.impurity)
        if self._terse:
            return [Line(impurity)]
        mean = (
            [] if group.counts.size else [words.say("mean_is", value=words.outcome(group.mean, unit=False))]
        )
        measured = Line(f"{words.say(f'{self.comparison.criterion}_short')} {impurity}")
        weight = [words.weight(self._weights(trial)[group.branch])] if words.weighted else []
        return [*(Line(text, quiet=True) for text in weight + mean), measured]

    def _sums(self, trial: Trial) -> list[Line]:
        comparison, words, write = self.comparison, self.words, self.comparison.write
        weights, total, gain = (
            self._weights(trial),
            words.amount.printed(comparison.weight),
            trial.candidate.gain,
        )
        terms = [
            f"{words.amount(weights[g.branch])}/{words.amount(total)} × {write(g.impurity)}"
            for g in trial.groups
        ]
        worked = sum(weights[group.branch] / total * write.printed(group.impurity) for group in trial.groups)
        middle = (len(terms) + 1) // 2
        first, second = " + ".join(terms[:middle]), "+ " + " + ".join(terms[middle:])
        if len(terms) > MOST_TRAYS:
            measure = words.say(f"{comparison.criterion}_short")
            first, second = words.say("sum_of", n=len(terms)), words.say("term", measure=measure)
            worked = trial.weighted
        weighted = f"{write.equals(worked, trial.weighted)} {write(trial.weighted)}"
        worked = write.printed(comparison.impurity) - write.printed(trial.weighted)
        name = Line(words.say(f"{comparison.criterion}_weighted"), quiet=True)
        difference = f"{write(comparison.impurity)} − {write(trial.weighted)}"
        result, unknown, named = (
            f"{write.equals(worked, gain)} {write(gain)}",
            f"= {UNKNOWN}",
            words.say("gain"),
        )
        if self._low:
            both = Line(f"{weighted}  →  {named} {result}", True, asked=f"{unknown}  →  {named} {unknown}")
            return [Line(f"{first} {second}"), both]
        if self._stacked:
            last = Line(f"{named} {result}", True, asked=f"{named} {unknown}")
            return [name, Line(first), Line(second), Line(weighted, asked=unknown), last]
        asked = f"{named} = {write(comparison.impurity)} − {UNKNOWN} {unknown}"
        return [
            name,
            Line(f"{first} {second} {weighted}", asked=f"{first} {second} {unknown}"),
            Line(f"{named} = {difference} {result}", True, asked=asked),
        ]

    def _lines(self, lines: Sequence[Line], box: Box, stressed: str | None = None) -> Marks:
        pen, marks = self.pen, Marks()
        for (text, bold, quiet, asked), row in zip(lines, box.rows(*[1] * len(lines)), strict=True):
            colour = stressed if bold else pen.theme.quiet if quiet else None
            label = pen.text(text, box.x, row.y, self.size, colour, bold=bold, room=box.width)
            if asked is None:
                marks.append(label)
                continue
            blank = pen.text(asked, label.box.left, row.y, self.size, bold=bold, align="left", room=box.width)
            marks += pen.answer([label], [blank])
        return marks

    def _gain_bar(self, trial: Trial, box: Box) -> Marks:
        """The share of the impurity that the question removes."""
        theme = self.pen.theme
        removed = box._replace(right=box.left + box.width * trial.candidate.gain / self.comparison.impurity)
        colour = theme.best if trial.wins else theme.quiet
        return [
            Shape(paths.rounded(box, 5), theme.grid),
            *self.pen.answer([Shape(paths.rounded(removed, 5), colour)]),
        ]
