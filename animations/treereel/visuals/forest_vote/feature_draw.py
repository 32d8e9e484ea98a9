"""The features as a list, of which a few light up for each split of the first tree."""

import numpy as np

from treereel.cart.arrays import Bools
from treereel.components.node_card import Detail
from treereel.components.pen import BODY, FLOOR, Pen
from treereel.components.tree_plan import BARE, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, group, named, phase
from treereel.visuals.forest_vote.content import Election

HEADING, LOWEST, TALLEST = 50, 42, 116
SHUFFLES = 4  # other draws that flash by before the real one
SETTLED, CHOSEN = 0.45, 0.65  # of a draw's progress
DETAILS = (Detail(38, 520, rows=False), Detail(32, 420, rows=False), Detail(26, 330, rows=False), *BARE)


class FeatureDraw:
    """`progress` runs through the offerings: from 0 to 1 for the first, and on to 2 for the second."""

    def __init__(self, pen: Pen, box: Box, content: Election) -> None:
        self.pen, self.offerings = pen, content.offerings
        self.list_box, self.tree_box = box.panels(1, 2.6 if box.width >= box.height else 1.4)
        room, features = self.list_box.trim(top=HEADING), len(self.offerings[0].offered)
        columns = 1 if box.width >= box.height else 2
        lines = min(max(int(room.height / LOWEST), 2), -(-features // columns))
        winners = [one.node.question.feature for one in self.offerings]
        offered = np.flatnonzero(np.any([one.offered for one in self.offerings], axis=0)).tolist()
        fitting = features if features <= lines * columns else lines * columns - 1
        self.listed = sorted(list(dict.fromkeys([*winners, *offered, *range(features)]))[:fitting])
        self.chips = room.take_top(min(room.height, lines * TALLEST))[0].grid(lines, columns, gap=8)
        self.unlisted = features - fitting
        tree, asking = content.forest.trees[0], {one.node.id for one in self.offerings}
        top = tree.top(2)
        shown = top.fold(node.id for node in top.nodes if node.id not in asking)
        planner = TreePlanner(pen, shown)
        planner.folded = {leaf.id: 0 for leaf in shown.leaves if not tree.node(leaf.id).is_leaf}
        self.view = TreeView(pen, planner.plan(self.tree_box.trim(top=HEADING), DETAILS))

    def frame(self) -> Marks:
        pen, say = self.pen, self.pen.words.say
        root, name = self.view.boxes[0], say("tree_number", n=1)
        marks: Marks = [pen.heading(say("features"), self.list_box.take_top(HEADING - 10)[0])]
        marks.append(pen.text(name, root.x, root.top - 32, BODY, bold=True, room=self.tree_box.width))
        if self.unlisted:
            last = self.chips[-1]
            marks.append(pen.text(say("more", n=self.unlisted), last.x, last.y, FLOOR, pen.theme.quiet))
        return marks

    @group("features")
    def features(self, progress: float) -> Marks:
        pen, theme = self.pen, self.pen.theme
        at = max(int(np.ceil(progress)) - 1, 0)
        lit, own = self._lit(at, progress - at), progress - at
        size = min(BODY, self.chips[0].height - 10)
        names = pen.shorten_apart(list(map(pen.words.feature, self.listed)), self.chips[0].width - 76, size)
        marks: Marks = []
        for feature, name, chip in zip(self.listed, names, self.chips, strict=False):
            fill = theme.tint(theme.attention, 0.25) if lit[feature] else theme.panel
            ink = theme.text if lit[feature] else theme.quiet
            label = pen.text(name, chip.left + 18, chip.y, size, ink, align="left", on=fill)
            card = pen.card(chip, fill, theme.attention if lit[feature] else None, 4)
            marks += named([card, label], "offered" if lit[feature] else "barred")
            if feature == self.offerings[at].node.question.feature and own > SETTLED:
                marks += pen.star(chip.right - 30, chip.y, 17 * phase(own, SETTLED, CHOSEN))
        return marks

    def tree(self, progress: float) -> Marks:
        turns = {one.node.id: phase(progress - at, CHOSEN, 1) for at, one in enumerate(self.offerings)}
        asking = self.offerings[max(int(np.ceil(progress)) - 1, 0)].node
        return self.view.marks(lambda node: turns.get(node.id, 0), lambda node: 0) + self.view.halo(asking)

    def _lit(self, at: int, progress: float) -> Bools:
        offered = self.offerings[at].offered
        if progress >= SETTLED:
            return offered
        flash = int(progress / SETTLED * SHUFFLES)
        return np.asarray(np.random.RandomState(SHUFFLES * at + flash).permutation(offered) & (progress > 0))
