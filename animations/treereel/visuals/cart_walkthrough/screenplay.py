"""A gold frame moves through the growing tree, while a panel shows what happens at that node."""

from functools import cache

import numpy as np

from treereel.cart import Node, Rules
from treereel.components.legend import target_legend
from treereel.components.node_card import Detail
from treereel.components.pen import FLOOR
from treereel.components.screenplay import Screenplay
from treereel.components.tree_plan import BARE, BRIEF, FULL, TreePlanner
from treereel.components.tree_view import TreeView
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, faded, phase, settled
from treereel.story.timeline import Dial, Moves, steady
from treereel.visuals.cart_walkthrough.checklist import checklist
from treereel.visuals.cart_walkthrough.content import DECIMALS, Walk
from treereel.visuals.cart_walkthrough.node_dots import NodeDots, tray
from treereel.visuals.cart_walkthrough.ranking_panel import RankingPanel

# Text size, the tray's width and height, and whether two statistics share a line.
CARDS = (
    (26, 320, 64, True),
    (26, 320, 44, True),
    (24, 230, 44, False),
    (22, 200, 36, True),
    (22, 150, 36, False),
)
RECIPE = ("recipe_stop", "recipe_search", "recipe_split", "recipe_repeat")


class CartWalkthroughScreenplay(Screenplay[Walk]):
    """A turn is a visit to a node, from 1. Before and after them all, the panel shows the recipe."""

    def set_stage(self) -> None:
        content, pen = self.content, self.pen
        self.turns = {node.id: turn for turn, node in enumerate(content.visits, 1)}
        self.rows_in, self.turn, self.worked, self.opened, self.moved = (Dial(0) for _ in range(5))
        self.replaced, self.regrown, self.kept = Dial(0), Dial(0), Dial(1)
        if self.stage.width > 1.6 * self.stage.height:
            panel, box = self.stage.columns(1, 2.15, gap=36)
        else:
            box, panel = self.stage.rows(1.75, 1, gap=14)
        self.panel = panel.inset(24, 12).trim(bottom=8)
        legend, box = target_legend(pen, box, pale=True)
        self.ranking = cache(self._ranking)
        self.show([*legend, pen.card(panel)])
        self.show(self._panel, self.turn)
        self.show(self._workings, self.turn, self.worked)
        self._stage_walk(box.inset(8))
        if not content.whole:
            whole = TreeView(pen, TreePlanner(pen, content.tree).plan(box.inset(8), FULL + BRIEF + BARE))
            self.show(lambda grown: whole.marks(whole.by_levels(grown)), self.regrown, fade=self.replaced)

    def gather(self) -> Moves:
        return [self.rows_in.to(1)]

    def compete(self, turn: int) -> Moves:
        return [self.turn.to(turn, (0, 0.25), steady), *self._work(turn, 0.27)]

    def split(self, turn: int) -> Moves:
        return [self.opened.to(turn, (0, 0.35)), self.moved.to(turn, (0.3, 1), steady)]

    def stop(self, turn: int) -> Moves:
        passed = [dial.to(turn, (0, 0.01)) for dial in (self.opened, self.moved)]
        return [self.turn.to(turn, (0, 0.45), steady), *self._work(turn, 0.5), *passed]

    def finish(self) -> Moves:
        if self.content.whole:
            return [self.turn.to(len(self.turns) + 1, easing=steady)]
        swap = [
            self.kept.to(0, (0, 0.15)),
            self.replaced.to(1, (0.15, 0.25)),
            self.regrown.to(1, (0.2, 1), steady),
        ]
        return [self.turn.to(len(self.turns) + 1, (0, 0.25), steady), *swap]

    def _work(self, turn: int, start: float) -> Moves:
        return [self.worked.to(turn, (start, 1), steady)]

    def _visit(self, turn: int) -> Node | None:
        return self.content.visits[turn - 1] if 1 <= turn <= len(self.turns) else None

    def _share(self, dial_value: float, node: Node) -> float:
        """How far a dial is through this node's turn. A node that is passed over never has one."""
        return phase(dial_value - self.turns[node.id], -1, 0) if node.id in self.turns else 0

    def _stage_walk(self, box: Box) -> None:
        pen, content = self.pen, self.content
        sampled = len(self.content.drawn) < self.content.tree.root.n  # then the dots cannot be counted
        details = [
            Detail(
                size,
                width + 40,
                statistics=True,
                counts=sampled,
                paired=paired,
                inset=tray(pen, width, height),
            )
            for size, width, height, paired in CARDS
        ]
        details += [Detail(FLOOR, width + 40, rows=False, inset=tray(pen, width, 36)) for width in (260, 150)]
        view = TreeView(
            pen, TreePlanner(pen, content.tree, content.depth).plan(box, [*details, *BRIEF, *BARE])
        )
        node_dots = NodeDots(view, content.drawn)

        def tree(opened: float, worked: float) -> Marks:
            return view.marks(
                lambda node: self._share(opened, node), lambda node: self._share(worked, node) * node.is_leaf
            )

        def frames(turn: float) -> Marks:
            nodes = ((self._visit(at), 1 - abs(turn - at)) for at in (int(turn), int(turn) + 1))
            return [mark for node, strength in nodes if node for mark in view.halo(node, strength)]

        def rows(shown: float, moved: float) -> Marks:
            marks, reached = [], [view.tree.root]
            for node in reached:
                share = 0 if node.is_leaf else self._share(moved, node)
                if share == 1:
                    reached += node.children
                    marks += node_dots.left_behind(node)
                else:
                    marks += node_dots.leaving(node, share) if share else node_dots.resting(node, shown)
            return marks

        self.show(tree, self.opened, self.worked, fade=self.kept)
        self.show(frames, self.turn, fade=self.kept)
        self.show(rows, self.rows_in, self.moved, fade=self.kept)

    def _ranking(self, node: Node) -> RankingPanel:
        ranking = self.content.rankings[node.id]
        rows = self.content.tree.samples.take(np.intersect1d(node.rows, self.content.drawn))
        return RankingPanel(
            self.pen, self.panel, ranking, rows, ranking.precision(self.words.numbers, DECIMALS)
        )

    def _panel(self, turn: float) -> Marks:
        node, say = self._visit(round(turn)), self.words.say
        if node is None:
            marks = checklist(self.pen, self.panel, say("recipe"), [say(key) for key in RECIPE])
        else:
            marks = [] if node.is_leaf else self.ranking(node).frame()
        return faded(marks, settled(turn))

    def _workings(self, turn: float, worked: float) -> Marks:
        node = self._visit(round(turn))
        if node is None:
            return []
        share = self._share(worked, node)
        if node.is_leaf:
            reasons = self._reasons(self.content.tree.rules)
            picked = list(reasons).index(str(node.stopped))
            marks = checklist(
                self.pen,
                self.panel,
                self.words.say("reasons"),
                [*reasons.values()],
                picked,
                phase(share, 0, 0.5),
            )
        else:
            marks = self.ranking(node).results(share)
        return faded(marks, settled(turn))

    def _reasons(self, rules: Rules) -> dict[str, str]:
        """Those that can apply under these rules."""
        limits = {
            "pure": 0,
            "max_depth": rules.max_depth,
            "min_samples_split": rules.min_samples_split,
            "min_samples_leaf": rules.min_samples_leaf if rules.min_samples_leaf > 1 else None,
            "max_leaf_nodes": rules.max_leaf_nodes,
            "pruned": 0 if rules.ccp_alpha else None,
            "no_question": 0,
        }
        say, target = self.words.say, self.words.target
        return {key: say(f"reason_{key}", n=n, target=target) for key, n in limits.items() if n is not None}
