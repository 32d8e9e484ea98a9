"""The one way a tree is drawn: still, growing, folding, or with a row's path lit."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from treereel.cart import Node
from treereel.components.dots import Palette, dots, target_dots
from treereel.components.pen import FLOOR, Pen
from treereel.components.tree_plan import TreePlan, label_width, value_labels
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.colours import mix
from treereel.graphics.marks import Marks, Shape, faded, group, named, phase
from treereel.graphics.paths import Curves, Floats

WIDEST_BRANCH = 26
OVERHANG = 20  # how far a yes or no may reach out of the tree's box
Progress = Callable[[Node], float]  # from 0 to 1


def _done(node: Node) -> float:
    return 1


class TreeView:
    def __init__(self, pen: Pen, plan: TreePlan) -> None:
        self.pen, self.plan, self.tree, self.boxes = pen, plan, plan.tree, plan.boxes
        self.palette = Palette(pen)
        self._card = lru_cache(maxsize=1024)(self._draw_card)
        # Often only the light moves, and the rest is as in the frame before.
        self._branches, self._tips = lru_cache(2)(self._draw_branches), lru_cache(2)(self._draw_tips)
        self._answer = lru_cache(maxsize=1024)(self._draw_answer)
        self._answers = self._place_answers()
        self._nodes = {node.id: node for node in self.tree.nodes}
        self._children = {key: node.children for key, node in self._nodes.items()}
        self._widths = {key: round(self.branch_width(node) * 2) / 2 for key, node in self._nodes.items()}

    def marks(
        self,
        opened: Progress = _done,
        decided: Progress = _done,
        path: Sequence[Node] = (),
        glow: float | None = None,
    ) -> Marks:
        """The tree, with each question node `opened` from 0 (an end of the tree) to 1 (split in two).

        Ends show their predictions as `decided` goes to 1. The gold light runs down `path` as `glow` goes
        from 0 to its length; by default all of it is lit.
        """
        under, over = self.layers(opened, decided, path, glow)
        return under + over

    def by_levels(self, share: float) -> Progress:
        """For `opened`: the tree grows level by level as `share` goes to 1."""
        return lambda node: share * self.tree.depth - node.depth

    def layers(
        self,
        opened: Progress = _done,
        decided: Progress = _done,
        path: Sequence[Node] = (),
        glow: float | None = None,
    ) -> tuple[Marks, Marks]:
        """The branches, and what lies on them. Rows travel between the two."""
        shown = [(self.tree.root, 1.0, self._opening(self.tree.root, opened))]  # node, arrival, opening
        for node, _, opening in shown:
            if opening > 0:
                shown += [(child, opening, self._opening(child, opened)) for child in self._children[node.id]]
        if self.pen.hides_answers:
            path, decided = (), lambda _: 0
        path = [node for node in path if node.id in self.boxes]
        glow = len(path) if glow is None else glow
        lit = {node.id: phase(glow - index, 0.6 if index else 0, 1) for index, node in enumerate(path)}
        ends = (entry for entry in shown if entry[2] < 0.3 and entry[0].id not in self.plan.cards)
        marks = [
            *self._tips(tuple((end.id, arrival, opening, decided(end)) for end, arrival, opening in ends))
        ]
        for node, arrival, opening in shown:
            if node.id in self.plan.cards:
                card = self._card(node.id, phase(opening, 0, 0.4), decided(node), lit.get(node.id, 0))
                marks += faded(card, phase(arrival, 0.6, 1))
            if node.id in self._answers:
                taken = node.id in lit and glow - path.index(node) > 0.3
                marks += faded(self._answer(node, taken), phase(arrival, 0.45, 0.8))
        branches = self._branches(tuple((node.id, arrival) for node, arrival, _ in shown[1:]))
        return branches + self._lit_branches(path, glow), marks

    def branch(self, child: Node) -> Curves:
        """The curve from a node's parent down to it."""
        assert child.parent is not None
        above, below = self.boxes[child.parent.id], self.boxes[child.id]
        # Siblings leave side by side, as the parent's rows divide between them.
        siblings = child.parent.children
        before, after = (
            sum(node.n for node in side) for side in (siblings[: child.branch], siblings[child.branch + 1 :])
        )
        spare = self.branch_width(child.parent) - self.branch_width(child)
        offset = spare / 2 * (before - after) / (before + after)
        if child.parent.question.kind != "each" or child.parent.id not in self.plan.cards:
            return paths.swoop(above.x + offset, above.bottom, below.x, below.top)
        # The branches fan out first, so that none runs behind another's value.
        return paths.swoop(above.x + offset, above.bottom, below.x, below.top, bend=0.2)

    def route(self, path: Sequence[Node]) -> Floats:
        """Points along the branches down to each of these nodes in turn."""
        return paths.points_on(paths.join(self._curves[node.id] for node in path if node.id))

    def branch_width(self, node: Node) -> float:
        return max(WIDEST_BRANCH * node.n / self.tree.root.n, 2.5 if self.plan.leaf_pitch > 8 else 1)

    def perch(self, node: Node, radius: float) -> tuple[float, float]:
        """A place on a card's edge where a disc covers as little as it can of anything else."""
        box, others = self.boxes[node.id], [self.boxes[key] for key in self.plan.cards if key != node.id]
        if not box.width:
            return box.x, box.y
        others += [place for _, place in self._answers.values()]
        out = 8 if box.width > 4 * radius else radius  # it must not hide a narrow card's own word
        spots = [
            (x, y) for y in (box.top - 6, box.y, box.bottom + 6) for x in (box.left - out, box.right + out)
        ]

        def covered(spot: tuple[float, float]) -> list[int]:
            return [sum(map(Box.around(*spot, size, size).overlaps, others)) for size in (radius, 2 * radius)]

        return min(spots, key=covered)

    def halo(self, node: Node, strength: float = 1, colour: str | None = None) -> Marks:
        """A glowing frame around a node, gold unless told otherwise."""
        return named(self._halo(node, strength, colour), "tree/highlight")

    def _halo(self, node: Node, strength: float = 1, colour: str | None = None) -> Marks:
        if node.id not in self.boxes:  # folded away
            return []
        colour, box = colour or self.pen.theme.attention, self.boxes[node.id]
        box = box if box.width else box.inset(-13)
        glow = Shape(paths.rounded(box.inset(-4), 18), stroke=colour, width=7, opacity=0.3)
        return faded([glow, Shape(paths.rounded(box, 14), stroke=colour, width=4)], strength)

    def _opening(self, node: Node, opened: Progress) -> float:
        return min(max(opened(node), 0.0), 1.0) if self._children[node.id] else 0.0

    def _draw_card(self, node_id: int, asking: float, decided: float, lit: float) -> Marks:
        card = self.plan.cards[node_id]
        light = named(self._halo(card.node, lit), "answer/path")
        return named(card.marks(self.boxes[node_id], asking, decided) + light, f"tree/node-{node_id}")

    @group("tree")
    def _draw_branches(self, shown: Sequence[tuple[int, float]]) -> Marks:
        """A skeleton can have thousands of branches, so there those of one width are one shape."""
        alike = defaultdict(list)
        for key, arrival in shown:
            name = f"branch-{key}" if key in self.plan.cards else "branches"
            alike[name, self._widths[key], phase(arrival, 0.2, 0.8)].append(self._curves[key])
        colour = mix(self.pen.theme.grid, self.pen.theme.neutral, 0.5 if self.plan.leaf_pitch > 8 else 1)
        return [
            Shape(paths.start_of(paths.join(curves), grown), stroke=colour, width=width, group=name)
            for (name, width, grown), curves in alike.items()
            if grown > 0
        ]

    @group("tree/answer/path")
    def _lit_branches(self, path: Sequence[Node], glow: float) -> Marks:
        marks: Marks = []
        for index, (_, node) in enumerate(pairwise(path), 1):
            if (grown := phase(glow - index, 0, 0.7)) > 0:
                curve, width = paths.start_of(self._curves[node.id], grown), max(self.branch_width(node), 6)
                marks.append(Shape(curve, stroke=self.pen.theme.attention, width=width))
        if path and path[-1].id not in self.plan.cards:
            marks += self._halo(path[-1], phase(glow, len(path) - 0.4, len(path)))
        return marks

    @group("tree/tips")
    def _draw_tips(self, ends: Sequence[tuple[int, float, float, float]]) -> Marks:
        """A skeleton's ends, as markers of what they predict. Stubs, which predict nothing yet, are grey."""
        if not ends:
            return []
        places = np.array([self.boxes[key][:2] for key, *_ in ends])
        sizes = [phase(arrival, 0.7, 1) * (1 - phase(opening, 0, 0.3)) for _, arrival, opening, _ in ends]
        radii = np.array(sizes) * min(max(self.plan.leaf_pitch * 0.4, 2.5), 10)
        known = np.array([decided * (key not in self.plan.folded) for key, _, _, decided in ends])
        values = [self._nodes[key].value for key, *_ in ends]
        unknown = dots(self.pen, places, radii * (known < 1), self.pen.theme.neutral, hollow=True)
        return unknown + target_dots(self.pen, self.palette, places, values, radii * known)

    def _place_answers(self) -> dict[int, tuple[str, Box]]:
        """A yes or no on each branch below a card, except where a pair would run into something."""
        self._curves = {node.id: self.branch(node) for node in self.tree.nodes[1:]}
        placed: dict[int, tuple[str, Box]] = {}
        taken = [self.boxes[key] for key in self.plan.cards]
        for node in self.tree.nodes:
            if node.is_leaf or node.id not in self.plan.cards:
                continue
            above, words = self.boxes[node.id], self.pen.words
            if node.question.kind == "each":
                values = self._place_values(node, taken)
                placed |= values
                taken += [box for _, box in values.values()]
                continue
            for wording in (words.branch_label, words.answer_at):
                pair = {}
                for child, side in ((node.left, -1), (node.right, 1)):
                    text, below = wording(node.question, child.branch), self.boxes[child.id]
                    width = label_width(self.pen, text)
                    x = above.x + side * max(side * (below.x - above.x) / 2, width / 2 + 3)
                    pair[child.id] = text, Box.around(x, (above.bottom + below.top) / 2, width, FLOOR * 1.6)
                inside = all(self.plan.bounds.inset(-OVERHANG).holds(box) for _, box in pair.values())
                if inside and not any(box.overlaps(other) for _, box in pair.values() for other in taken):
                    placed |= pair
                    taken += [box for _, box in pair.values()]
                    break
        return placed

    def _place_values(self, node: Node, taken: list[Box]) -> dict[int, tuple[str, Box]]:
        """Each right above its child, or none: a few alone would seem to name their neighbours too."""
        placed: dict[int, tuple[str, Box]] = {}
        for child, text in zip(node.children, value_labels(self.pen, node), strict=True):
            below, height = self.boxes[child.id], FLOOR * 1.6
            clearance = 6 if below.width else 16
            box = Box.around(below.x, below.top - height / 2 - clearance, label_width(self.pen, text), height)
            others = [*taken, *(other for _, other in placed.values())]
            if not self.plan.bounds.inset(-OVERHANG).holds(box) or any(map(box.overlaps, others)):
                return {}
            placed[child.id] = text, box
        return placed

    def _draw_answer(self, node: Node, taken: bool) -> Marks:
        text, box = self._answers[node.id]
        theme = self.pen.theme
        quiet = self.pen.pill(
            text, box.x, box.y, FLOOR, fill=theme.background, colour=theme.quiet, edge=theme.grid, bold=False
        )
        marks = named(self.pen.pill(text, box.x, box.y, FLOOR), "path") if taken else quiet
        return named(marks, f"tree/branch-{node.id}/label")
