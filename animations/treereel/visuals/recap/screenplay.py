"""The tree grows once more, while the findings are listed beside it."""

from treereel.components.counted_path import CountedPath
from treereel.components.legend import target_legend
from treereel.components.screenplay import Screenplay
from treereel.components.tile import tile
from treereel.components.tree_in_box import readable_tree
from treereel.graphics.marks import Marks, faded, phase
from treereel.story.timeline import Dial, Moves, steady
from treereel.visuals.recap.content import Summary
from treereel.visuals.recap.contest import contest

HIGHEST_TILE, GAP = 170, 18


class RecapScreenplay(Screenplay[Summary]):
    def set_stage(self) -> None:
        self.listed, self.grown, self.rooted = Dial(0), Dial(0), Dial(0)
        self.counted, self.numbered, self.walked = Dial(0), Dial(0), Dial(0)
        left, right = self.stage.panels(2.4, 1, gap=44)
        key, box = target_legend(self.pen, left, pale=True, dotted=False)
        view, note = readable_tree(self.pen, box.inset(8, 0), self.content.tree)
        count = len(self.content.points)
        right = right.inset(0, max(right.height - (HIGHEST_TILE + GAP) * count, 0) / 2)
        self.boxes = (
            right.rows(*[1] * count, gap=GAP) if right.height > right.width / 2 else right.grid(2, 2, GAP)
        )
        path = max(view.tree.leaves, key=lambda leaf: leaf.n).lineage

        def tree(grown: float, walked: float) -> Marks:
            return view.marks(view.by_levels(grown), path=path, glow=walked * len(path)) + faded(note, grown)

        self.show(key)
        self.show(tree, self.grown, self.walked)
        self.show(view.halo(view.tree.root), fade=self.rooted)
        self.show(CountedPath(view).marks, self.counted, fade=self.numbered)
        self.show(self._points, self.listed)

    def add_point(self, at: int, about: str) -> Moves:
        """The tree shows the question or the depth that the point is about."""
        return [
            self.listed.to(at + 1),
            self.grown.to(1),
            self.rooted.to(about == "question", (0, 0.4)),
            self.numbered.to(about == "depth", (0, 0.3)),
            *[self.counted.to(1, easing=steady)] * (about == "depth"),
        ]

    def finish(self) -> Moves:
        """The questions that lead most rows to their answer light up in turn."""
        return [self.walked.to(1, easing=steady)]

    def _points(self, listed: float) -> Marks:
        marks: Marks = []
        for at, (box, point) in enumerate(zip(self.boxes, self.content.points, strict=False)):
            if shown := phase(listed - at, 0, 1):
                card = (
                    contest(self.pen, box, point, shown) if point.contest else tile(self.pen, box, *point[:2])
                )
                marks += faded(card, phase(shown, 0, 0.5))
        return marks
