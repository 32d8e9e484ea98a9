"""One of a forest's trees, small: its first question, its branches, and one row's way to a leaf."""

from functools import cached_property

import numpy as np

from treereel.cart import Tree
from treereel.components.dots import Palette, target_dots
from treereel.components.pen import FLOOR, SMALL, Pen
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, faded, named, phase
from treereel.graphics.paths import Floats
from treereel.graphics.tidy import evenly

NAME, QUESTION, ANSWER = 30, 40, 44  # the heights of its strips
LINE, PADDING = 27, 7  # of a question's card
LEAF_PITCH, WIDEST = 13, 9
GOES_ON = paths.polyline([(-0.7, 2), (0, 0), (0.7, 2)])  # the end of a branch that is cut short
MOST_LEVELS = 40  # of the row's path; any further ones are left out of the drawing


class Sapling:
    """A large tree is cut short where its leaves would touch, except along the row's path."""

    def __init__(self, pen: Pen, box: Box, tree: Tree, number: int, row: Floats, lines: int) -> None:
        """`lines` is the room for its question, which is alike for all trees in view."""
        self.pen, self.number, self.palette = pen, number, Palette(pen)
        self.name_box, rest = box.take_top(NAME)
        self.question_box, rest = rest.take_top(QUESTION + LINE * (lines - 1))
        self.answer_box, rest = rest.take_bottom(ANSWER - 6, gap=18)
        path = tree.path(row)
        self.vote, self.whole = path[-1].value, tree
        depth = max(tree.depth_within(max(int(rest.width / LEAF_PITCH) - len(path) // 2, 4)), 1)
        on_path, splits = [node.id for node in path[:MOST_LEVELS]], tree.split_ids
        self.tree = shown = tree.fold(np.setdiff1d(splits[tree.structure.depth[splits] >= depth], on_path))
        across = evenly(shown, rest.width)
        middle = rest.x - rest.left - across[0]  # the root stands under its question
        # The first levels get more room, as they carry most of the rows.
        levels = np.log1p(np.arange(shown.depth + 1) / 4) / np.log1p(max(shown.depth, 1) / 4)
        self.places = {
            node.id: (
                rest.left + across[node.id] + middle * (not node.id),
                rest.top + levels[node.depth] * rest.height,
            )
            for node in shown.nodes
        }
        self.curves = {
            node.id: paths.swoop(*self.places[node.parent.id], *self.places[node.id])
            for node in shown.nodes
            if node.parent is not None
        }
        way = [self.curves[node.id] for node in shown.path(row)[1:]]
        self.route = paths.points_on(paths.join(way), 8) if way else np.array([self.places[0]] * 2)
        self.radius = min(max(rest.width / shown.n_leaves * 0.42, 2.5), 8)

    @property
    def ballot(self) -> tuple[float, float]:
        """Where its vote sets out from."""
        return self.answer_box.x, self.answer_box.y

    def grown(self, progress: float) -> Marks:
        if not progress:
            return []
        pen, tree, reached = self.pen, self.tree, progress * (self.tree.depth + 1)
        colour, widths = (
            mix(pen.theme.neutral, pen.theme.quiet, 0.2),
            dict[tuple[float, float], list[Floats]](),
        )
        for node in tree.nodes[1:]:
            width = max(round(WIDEST * node.n / tree.root.n), 1.5)
            widths.setdefault((width, phase(reached - node.depth, -1, 0)), []).append(self.curves[node.id])
        marks: Marks = [
            Shape(paths.start_of(paths.join(curves), share), stroke=colour, width=width)
            for (width, share), curves in widths.items()
            if share
        ]
        ends = [node for node in tree.leaves if node.depth <= reached]
        leaves = [node for node in ends if node.stopped != "pruned" or self.whole.node(node.id).is_leaf]
        cut_short = np.array([self.places[node.id] for node in ends if node not in leaves]).reshape(-1, 2)
        marks.append(Shape(paths.stamps(GOES_ON, cut_short, self.radius), stroke=colour, width=1.2))
        places = np.array([self.places[node.id] for node in leaves]).reshape(-1, 2)
        marks += target_dots(pen, self.palette, places, [node.value for node in leaves], self.radius)
        return named(marks + faded(self._heading, phase(progress, 0, 0.3)), f"sapling-{self.number}")

    def travelled(self, progress: float) -> Marks:
        if not progress:
            return []
        pen, way = self.pen, paths.along(self.route, np.linspace(0, phase(progress, 0, 0.85), 60))
        gold, box = pen.theme.attention, self.answer_box
        marks: Marks = [Shape(paths.polyline(way), stroke=gold, width=5, group="path")]
        marks.append(Shape(paths.circle(way[-1, 0], way[-1, 1], 11), gold, pen.theme.background))
        fill, text = self.palette.pale(self.vote), pen.words.outcome(self.vote)
        if pen.width(text, FLOOR, True) + FLOOR > box.width:
            text = pen.words.bare_outcome(self.vote)
        size = pen.fitting_size(text, box.width - SMALL, SMALL, True)
        answer = named(pen.pill(text, box.x, box.y, size, fill=fill, edge=gold, within=box), "answer")
        return named(marks + faded(answer, phase(progress, 0.8, 1)), f"sapling-{self.number}")

    @cached_property
    def _heading(self) -> Marks:
        pen, name, box, root = self.pen, self.name_box, self.question_box, self.whole.root
        title = pen.text(pen.words.say("tree_number", n=self.number), name.x, name.y, FLOOR, pen.theme.quiet)
        if root.is_leaf:
            return [title]
        lines = question_lines(pen, self.whole, box.width)
        size = min(pen.fitting_size(line, box.width - 24, SMALL, True) for line in lines)
        first = box.y - LINE * (len(lines) - 1) / 2
        question = [
            pen.text(line, box.x, first + LINE * at, size, bold=True) for at, line in enumerate(lines)
        ]
        width = min(max(label.length for label in question) + 24, box.width)
        card = pen.card(Box.around(box.x, box.y, width, box.height), edge=pen.theme.grid)
        return [title, *named([card, *question], "question")]


def question_lines(pen: Pen, tree: Tree, width: float) -> list[str]:
    """The first question. If it is too long for a line, the name stands above its test."""
    if tree.root.is_leaf:
        return []
    words, question, room = pen.words, tree.root.question, width - 2 * PADDING
    if pen.width(words.question(question), FLOOR, True) <= room or question.kind == "each":
        return [pen.question(question, room, FLOOR)]
    *first, last = pen.wrap(words.feature(question.feature), room, FLOOR, True, most_lines=2)
    tail = words.question_tail(question)
    if pen.width(last + tail, FLOOR, True) <= room:
        return [*first, last + tail]
    return [*first, last, pen.shorten(tail.strip(" \u00a0:"), room, FLOOR, True)]
