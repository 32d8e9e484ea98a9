"""Where each node of a tree goes, at the richest level of detail that fits."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from treereel.cart import Node, Tree
from treereel.components.dots import Palette
from treereel.components.node_card import Detail, NodeCard
from treereel.components.pen import FLOOR, Pen
from treereel.graphics.box import Box
from treereel.graphics.tidy import evenly, levels, spaced, tidy

NARROWEST = 125
_SHAPES = ((28, 420), (26, 330), (24, 300), (24, 200), (FLOOR, 170), (FLOOR, NARROWEST))
BRIEF = tuple(Detail(size, room) for size, room in _SHAPES)
FULL = tuple(replace(detail, statistics=True, paired=paired) for detail in BRIEF for paired in (False, True))
POSTER = (Detail(34, 520, statistics=True, reasons=False, note_size=28),)  # for a tree of a few nodes
BARE = tuple(Detail(FLOOR, room, rows=False) for room in (300, 190, NARROWEST))

SIDE_GAP = 14
LEAST_DROP, MOST_DROP = 46, 150  # between levels of cards; the least holds a yes or no
LEAST_BONE, MOST_BONE = 9, 90  # between levels of a skeleton
VALUE_DROP, WIDEST_VALUE = 56, 300  # more room below a question whose branches are named by values
MOST_PUSHED = 70  # a card any further from its subtree would tangle the branches
MOST_CARDS, MOST_NODES, MOST_LEVELS = 255, 2500, 30


@dataclass(frozen=True)
class TreePlan:
    tree: Tree  # what is drawn: the whole tree, or its top with the rest folded
    bounds: Box
    boxes: dict[int, Box]  # a skeleton's nodes have no width or height
    cards: dict[int, NodeCard]
    folded: dict[int, int]  # for each stub, the leaves below it
    leaf_pitch: float = math.inf  # between a skeleton's leaves


class TreePlanner:
    def __init__(self, pen: Pen, tree: Tree, show_depth: int | None = None) -> None:
        """A tree too large even for a skeleton is folded like one cut by `show_depth`."""
        self.pen, self.palette = pen, Palette(pen)
        depth = min(tree.depth, MOST_LEVELS, math.inf if show_depth is None else show_depth)
        self.tree = tree.top(int(depth))
        while 2 * self.tree.n_leaves > MOST_NODES:
            self.tree = tree.top(self.tree.depth - 1)
        self.levels = levels(self.tree)
        below = tree.leaves_below()
        self.folded = {key: int(below[key]) for key in self.tree.leaf_ids.tolist() if below[key] > 1}
        self._made: dict[tuple[int, Detail], NodeCard] = {}

    def needs(
        self, details: Sequence[Detail], room: float = math.inf
    ) -> Iterator[tuple[Detail, float, float]]:
        """The width and height that the tree takes as cards, at each detail in turn.

        A detail is passed over as soon as the fullest level alone is wider than `room`.
        """
        for detail in (
            self._with_narrower_classes(details) if 2 * self.tree.n_leaves - 1 <= MOST_CARDS else ()
        ):
            widths = (self._card(node, detail).width + SIDE_GAP for node in max(self.levels, key=len))
            if any(width - SIDE_GAP > room for width in accumulate(widths)):
                continue
            cards = self._cards(self.tree.nodes, detail)
            heights = self._heights(cards)
            width = tidy(self.tree, self._widths(cards), SIDE_GAP)[1]
            yield detail, width, sum(heights) + LEAST_DROP * (len(heights) - 1)

    def plan(self, box: Box, details: Sequence[Detail] = BRIEF + BARE) -> TreePlan:
        """Cards at the first of `details` that fits; failing that, a skeleton with cards at its top."""
        for detail, width, height in self.needs(details, box.width + 0.5):
            if width <= box.width + 0.5 and height <= box.height + 0.5:
                return self._as_tidy(box, detail)
        return self._as_skeleton(box)

    def plan_in_lanes(self, box: Box, details: Sequence[Detail]) -> TreePlan:
        """As `plan`, with an equal strip of the box for each leaf, and nothing else below the leaf in it."""
        centres, lane = evenly(self.tree, box.width), box.width / self.tree.n_leaves
        for detail, _, height in self.needs(details):
            cards = self._cards(self.tree.nodes, detail)
            widths = self._widths(cards)
            rooms = (max(len(node.children), 1) * lane - widths[node.id] for node in self.tree.nodes)
            if height <= box.height and min(rooms) >= SIDE_GAP:
                return self._as_cards(box, cards, centres, box.width)
        return self._as_skeleton(box)

    def _with_narrower_classes(self, details: Sequence[Detail]) -> Iterator[Detail]:
        """Before cards are lost, 'Survived: 1' takes two lines, then leaves its target to the legend."""
        is_named = self.pen.words.classes_need_target
        for detail in details:
            yield detail
            if is_named and detail.room <= NARROWEST:
                yield replace(detail, target="above")
        if is_named and details and not details[-1].rows:
            yield replace(details[-1], target="unnamed")

    def _cards(self, nodes: Sequence[Node], detail: Detail) -> dict[int, NodeCard]:
        return {node.id: self._card(node, detail) for node in nodes}

    def _card(self, node: Node, detail: Detail) -> NodeCard:
        if (key := (node.id, detail)) not in self._made:
            criterion, folded = self.tree.rules.criterion, self.folded.get(node.id, 0)
            self._made[key] = NodeCard(self.pen, self.palette, node, detail, criterion, folded)
        return self._made[key]

    def _heights(self, cards: dict[int, NodeCard]) -> list[float]:
        """Of each level, with the room below it that values on its branches need."""
        carded = ([node for node in row if node.id in cards] for row in self.levels)
        return [
            max((cards[node.id].height for node in row), default=0)
            + max(map(self._value_drop, row), default=0)
            for row in carded
        ]

    def _value_drop(self, node: Node) -> float:
        return VALUE_DROP if not node.is_leaf and node.question.kind == "each" else 0

    def _widths(self, cards: dict[int, NodeCard]) -> dict[int, float]:
        """A card takes at least the width of the value above it."""
        widths = {key: card.width for key, card in cards.items()}
        for node in filter(self._value_drop, self.tree.nodes):
            for child, text in zip(node.children, value_labels(self.pen, node), strict=True):
                widths[child.id] = max(widths[child.id], label_width(self.pen, text))
        return widths

    def _as_tidy(self, box: Box, detail: Detail) -> TreePlan:
        cards = self._cards(self.tree.nodes, detail)
        widths = self._widths(cards)
        for gap in (220, 150, 100, 70, 48, 32, 22, SIDE_GAP):
            centres, width = tidy(self.tree, widths, gap)
            if width <= box.width:
                break
        return self._as_cards(box, cards, centres, width)

    def _as_cards(
        self, box: Box, cards: dict[int, NodeCard], centres: dict[int, float], width: float
    ) -> TreePlan:
        heights = self._heights(cards)
        drop = min((box.height - sum(heights)) / max(len(heights) - 1, 1), MOST_DROP)
        top = box.y - (sum(heights) + drop * (len(heights) - 1)) / 2
        boxes = {}
        for row, height in zip(self.levels, heights, strict=True):
            for node in row:
                card, x = cards[node.id], box.x - width / 2 + centres[node.id]
                # A fan of branches must start below the cards beside it.
                tall = max(cards[other.id].height for other in row) if self._value_drop(node) else card.height
                boxes[node.id] = Box.around(x, top + tall / 2, card.width, tall)
            top += height + drop
        return TreePlan(self.tree, box, boxes, cards, self.folded)

    def _as_skeleton(self, box: Box) -> TreePlan:
        box = box.trim(bottom=12)  # for the last leaves' markers
        cards: dict[int, NodeCard] = {}
        carded, centres = 0, evenly(self.tree, box.width)
        for row in self.levels[:-1]:
            fitting = (self._cards(row, detail) for detail in BARE)
            more = next((c for c in fitting if sum(x.width + SIDE_GAP for x in c.values()) <= box.width), {})
            bones = (len(self.levels) - carded - 2) * max(LEAST_BONE, 0.4 * box.height / len(self.levels))
            if not more or sum(self._heights(cards | more)) + (carded + 1) * LEAST_DROP + bones > box.height:
                break
            wanted = [centres[node.id] for node in row]
            pushed = spaced(wanted, [more[node.id].width + SIDE_GAP for node in row], 0, box.width)
            if max(abs(a - b) for a, b in zip(wanted, pushed, strict=True)) > MOST_PUSHED:
                break
            cards, carded = cards | more, carded + 1
        heights = self._heights(cards)
        free, drops = box.height - sum(heights), max(len(heights) - 1, 1)
        drop = max(min(free / drops, MOST_BONE), LEAST_DROP)
        bone = min((free - drop * carded) / max(drops - carded, 1), MOST_BONE)
        boxes, top = {}, box.top
        for depth, row in enumerate(self.levels):
            xs = [box.left + centres[node.id] for node in row]
            if depth < carded:
                xs = spaced(xs, [cards[node.id].width + SIDE_GAP for node in row], box.left, box.right)
            for node, x in zip(row, xs, strict=True):
                width, height = (cards[node.id].width, cards[node.id].height) if depth < carded else (0, 0)
                boxes[node.id] = Box(x - width / 2, top, x + width / 2, top + height)
            top += heights[depth] + (drop if depth < carded else bone)
        return TreePlan(self.tree, box, boxes, cards, self.folded, box.width / self.tree.n_leaves)


def value_labels(pen: Pen, node: Node) -> list[str]:
    """For the branches of a question that has one for each value."""
    values = [pen.words.answer_at(node.question, child.branch) for child in node.children]
    return pen.shorten_apart(values, WIDEST_VALUE, FLOOR)


def label_width(pen: Pen, text: str) -> float:
    return pen.width(text, FLOOR, True) + FLOOR
