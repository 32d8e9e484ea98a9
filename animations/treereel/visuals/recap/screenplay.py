"""The tree grows once more, while the findings are listed beside it."""

from treereel.components.fitted_tree import fitted_view
from treereel.components.legend import target_legend
from treereel.components.screenplay import Screenplay
from treereel.components.tile import tile
from treereel.graphics.marks import Marks, faded, phase
from treereel.story.timeline import Dial, Moves
from treereel.visuals.recap.content import Summary

HIGHEST_TILE, GAP = 170, 18


class RecapScreenplay(Screenplay[Summary]):
    def set_stage(self) -> None:
        self.listed, self.grown, self.rooted = Dial(0), Dial(0), Dial(0)
        left, right = self.stage.panels(2.4, 1, gap=44)
        key, box = target_legend(self.pen, left, pale=True, dotted=False)
        view, note = fitted_view(self.pen, box.inset(8, 0), self.content.tree)
        count = len(self.content.points)
        right = right.inset(0, max(right.height - (HIGHEST_TILE + GAP) * count, 0) / 2)
        boxes = right.rows(*[1] * count, gap=GAP) if right.height > right.width / 2 else right.grid(2, 2, GAP)
        self.tiles = [
            tile(self.pen, box, *point) for box, point in zip(boxes, self.content.points, strict=False)
        ]
        self.show(key)
        self.show(lambda grown: view.marks(view.by_levels(grown)) + faded(note, grown), self.grown)
        self.show(view.halo(view.tree.root), fade=self.rooted)
        self.show(self._points, self.listed)

    def add_point(self, at: int) -> Moves:
        """The second point is the root's question."""
        asks = at == 1 and not self.content.tree.root.is_leaf
        return [self.listed.to(at + 1), self.grown.to(1), self.rooted.to(asks)]

    def finish(self) -> Moves:
        return []

    def _points(self, listed: float) -> Marks:
        return [
            mark for at, marks in enumerate(self.tiles) for mark in faded(marks, phase(listed - at, 0, 1))
        ]
