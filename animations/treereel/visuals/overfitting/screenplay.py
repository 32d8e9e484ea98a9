"""The regions break up as the tree deepens; then the test rows show what that costs."""

from treereel.components.chart import Chart
from treereel.components.decision_map import DecisionMap
from treereel.components.error_panel import ErrorPanel
from treereel.components.legend import ROW, mistake_keys, target_legend
from treereel.components.pen import SMALL
from treereel.components.plane import Plane, plane_axes
from treereel.components.screenplay import Screenplay
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Shape, faded, phase
from treereel.story.timeline import Dial, Moves, eased, gliding, steady
from treereel.story.try_it import Reveal, TryIt
from treereel.visuals.overfitting.content import Deepening

RING = 22


class OverfittingScreenplay(Screenplay[Deepening]):
    def set_stage(self) -> None:
        self.rows_in, self.regions_in, self.depth, self.reached = Dial(0), Dial(0), Dial(0), Dial(-1)
        self.too_simple, self.overfit, self.starred = Dial(0), Dial(0), Dial(0)
        self.pointed, self.pointing, self.tested = Dial(0), Dial(1), Dial(0)
        left, right = self.stage.panels(1.3, 1)
        self._stage_plane(left)
        self._stage_errors(right)

    def lay_out_rows(self) -> Moves:
        moves: Moves = [self.rows_in.to(1, (0, 0.6)), self.regions_in.to(1, (0.55, 1))]
        return moves if self.content.errors.verdict.folds else [*moves, self.reached.to(0, (0.7, 1))]

    def validate(self) -> Moves:
        return [self.reached.to(0)]

    def fall_short(self, position: int) -> Moves:
        return [*self._go_deeper(position, 0.75), self.too_simple.to(1, (0.7, 1))]

    def deepen(self, position: int) -> Moves:
        if position < len(self.content.trees) - 1:
            return self._go_deeper(position, 1)
        return [*self._go_deeper(position, 0.85), self.starred.to(1, (0.85, 1))]

    def point_at_pockets(self) -> Moves:
        return [self.pointed.to(1, easing=steady)]

    def bring_test_rows(self) -> Moves:
        return [self.tested.to(1, (0, 0.8)), self.pointing.to(0, (0, 0.3)), self.overfit.to(1, (0.75, 1))]

    def weigh_deepest(self) -> Moves:
        return [self.overfit.to(1), self.starred.to(1)]

    def crown(self) -> Moves:
        errors = self.content.errors
        moves: Moves = [self.pointing.to(0, (0, 0.2)), self.depth.to(errors.best, easing=gliding)]
        return moves if errors.verdict.folds else [*moves, self.tested.to(1, (0, 0.4))]

    def try_it(self) -> TryIt | None:
        words, trees, errors = self.words, self.content.trees, self.content.errors

        def sentence(depth: float) -> str:
            tree, values = trees[int(depth)], errors.values(words, int(depth))
            return words.say("try_errors", setting=words.depth(tree.depth), n=tree.n_leaves, **values)

        readings = [words.depth(tree.depth) for tree in trees]
        slider = self.curves.slider(words.say("depth"), readings, self.depth, keep=errors.best)
        reveal = Reveal(self.tags[1], {self.tested: 1}) if self.ending()[self.tested] else None
        return self.offer(
            [slider], sentence, self.depth, held={self.pointing: 0, self.tested: 0}, reveal=reveal
        )

    def _go_deeper(self, position: int, until: float) -> Moves:
        return [dial.to(position, (0, until), gliding) for dial in (self.depth, self.reached)]

    def _stage_plane(self, box: Box) -> None:
        content, pen, train = self.content, self.pen, self.content.trees[0].samples
        self.tags = self.words.say("training_rows"), self.words.say("test_rows")
        tag_width = max(pen.width(text, SMALL, True) for text in self.tags) + SMALL
        self.tag = Box(box.right - tag_width - 1, box.top, box.right, box.top + ROW)
        legend, rest = target_legend(pen, box.trim(right=tag_width + 20), mistake_keys(pen), pale=True)
        chart = Chart(pen, rest._replace(right=box.right), *plane_axes(pen, tree=content.trees[-1]))
        self.plane = plane = Plane(chart, content.trees[-1])
        decision_map = DecisionMap(plane, content.trees)
        spots = plane.places(train.x[content.drawn])[content.drawn.searchsorted(content.ringed)]
        leaves = map(plane.tree.node, plane.tree.apply(train.x[content.ringed]).tolist())
        self.pockets = sorted(zip(spots.tolist(), leaves, strict=True), key=lambda pocket: pocket[0])

        def training_rows(depth: float, shown: float, tested: float) -> Marks:
            return decision_map.rows(train, content.drawn, depth, shown * (1 - phase(tested, 0, 0.5)))

        def test_rows(depth: float, tested: float) -> Marks:
            return decision_map.rows(content.test, content.drawn_test, depth, phase(tested, 0.4, 1))

        self.show(legend + plane.ground())
        for layer in (decision_map.regions, decision_map.changes, decision_map.boundary):
            self.show(layer, self.depth, fade=self.regions_in)
        self.show(chart.axes())
        self.show(self._lit_pockets, self.pointed, fade=self.pointing)
        self.show(training_rows, self.depth, self.rows_in, self.tested)
        self.show(test_rows, self.depth, self.tested)
        self.show(self._rings, self.pointed, fade=self.pointing)
        self.show(self._whose_rows, self.tested)

    def _stage_errors(self, box: Box) -> None:
        content, words, verdict = self.content, self.words, self.content.errors.verdict
        depths, leaves = [tree.depth for tree in content.trees], [tree.n_leaves for tree in content.trees]
        panel = ErrorPanel.over_depths(self.pen, box, content.errors, depths, leaves)
        self.curves = panel.curves
        self.show(panel.curves.zone(verdict.too_simple, words.say("zone_simple")), fade=self.too_simple)
        self.show(panel.curves.zone(verdict.overfit, words.say("zone_overfit")), fade=self.overfit)
        self.show(panel.curves.frame())
        self.show(panel.curves.bands, self.reached)
        self.show(panel.readings, self.depth)
        self.show(panel.curves.cursor, self.depth, fade=self.regions_in)
        self.show(panel.curves.lines, self.reached)
        self.show(lambda grown: panel.curves.star(content.errors.best, grown), self.starred)

    def _whose_rows(self, tested: float) -> Marks:
        which, tag = round(tested), self.tag
        fill = (self.theme.fit, self.theme.best)[which]
        pill = self.pen.pill(self.tags[which], tag.right, tag.y, fill=fill, within=tag.inset(0, -2))
        return faded(pill, phase(abs(tested - 0.5), 0, 0.3))

    def _turns(self, pointed: float) -> list[float]:
        """The pockets are found one after another, from the left."""
        count = len(self.pockets)
        return [eased(phase(pointed * (count + 1) - index, 0, 2)) for index in range(count)]

    def _lit_pockets(self, pointed: float) -> Marks:
        lit = zip(self.pockets, self._turns(pointed), strict=True)
        return [mark for (_, leaf), turn in lit for mark in faded(self.plane.outline(leaf, width=5), turn)]

    def _rings(self, pointed: float) -> Marks:
        marks: Marks = []
        for ((x, y), _), turn in zip(self.pockets, self._turns(pointed), strict=True):
            ring = paths.circle(x, y, RING * (3 - 2 * turn))
            edge = Shape(ring, stroke=self.theme.background, width=10)
            marks += faded([edge, Shape(ring, stroke=self.theme.attention, width=6)], turn)
        return marks
