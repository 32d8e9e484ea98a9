"""Dots on their way from a waiting block, down a tree's branches, to their places in the piles."""

from collections.abc import Sequence

import numpy as np

from treereel.cart import Node
from treereel.components.dots import popping, target_dots
from treereel.components.tree_view import TreeView
from treereel.graphics import paths
from treereel.graphics.block import DOT_SHARE, block, block_pitch
from treereel.graphics.box import Box
from treereel.graphics.journeys import Journeys
from treereel.graphics.marks import Marks, Shape
from treereel.graphics.paths import Floats
from treereel.visuals.sample_flow.pile_row import WIDEST_PITCH, PileRow

SWAY = 14  # the stream's width
# Shares of a journey. All dots take as long to reach the root, so they leave it evenly spaced.
AT_ROOT, JUDGED = 0.33, 0.88
SIZE_STAGES = 40  # along a journey; dots of one size are painted from one sprite


class FallingDots:
    def __init__(self, view: TreeView, pile_row: PileRow, waiting: Box) -> None:
        self.view, self.pile_row, self._turns = view, pile_row, np.arange(float(len(pile_row.stream.piles)))
        pitch, root = block_pitch(len(self._turns), waiting, WIDEST_PITCH), view.boxes[0]
        self._pitches = (
            pitch,
            max(pile_row.pitch, 0.8 * WIDEST_PITCH),
            pile_row.pitch,
        )  # waiting, moving, resting
        starts = block(self._turns, waiting, pitch) * (-1, 1) + (2 * waiting.x, 0)  # the nearest go first
        starts[:, 1] += waiting.top + pitch / 2 - starts[:, 1].min()
        side, level = waiting.right + 24, root.y  # they rise beside the block, clear of the tree
        rises = (np.array([[at, (side, at[1]), (side - 40, level), (side + 70, level)]]) for at in starts)
        self._to_root = Journeys(np.vstack([paths.points_on(rise, 32), (root.x, level)]) for rise in rises)
        self._from_root = Journeys(self._descents(pile_row.places()))

    def places(self, shares: Floats) -> Floats:
        """Of each dot, at its share of the way."""
        coming, going = (
            self._to_root.at(shares / AT_ROOT),
            self._from_root.at((shares - AT_ROOT) / (1 - AT_ROOT)),
        )
        return np.where(shares[:, None] < AT_ROOT, coming, going)

    def dots(self, shares: Floats, shown: float) -> Marks:
        waiting, moving, resting = self._pitches
        stages = np.rint(shares * SIZE_STAGES) / SIZE_STAGES
        pitch = np.interp(stages, (0, AT_ROOT / 2, JUDGED, 1), (waiting, moving, moving, resting))
        return self._draw(shares, DOT_SHARE * pitch * popping(self._turns, shown))

    def spotlight(self, shares: Floats, strengths: Floats) -> Marks:
        """Larger copies of some dots, each on a gold disc."""
        radii, lit = 0.48 * WIDEST_PITCH * strengths, strengths > 0
        discs = paths.stamps(paths.marker(0), self.places(shares)[lit], 1.9 * radii[lit])
        return [Shape(discs, self.view.pen.theme.attention), *self._draw(shares, radii)]

    def glow(self, dot: int, share: float, path: Sequence[Node]) -> float:
        """How far down its path the light has run, if it keeps pace with a dot."""
        if share < AT_ROOT:
            return float(np.interp(share, (0.7 * AT_ROOT, AT_ROOT), (0, 1)))
        y = self.places(np.full(len(self._turns), share))[dot, 1]
        boxes = [self.view.boxes[node.id] for node in path]
        heights = [edge for box in boxes for edge in (box.top, box.bottom + 0.1)]
        return float(
            np.interp(y, heights[1:], [at + part for at in range(len(path)) for part in (0.7, 1)][1:])
        )

    def _draw(self, shares: Floats, radii: Floats) -> Marks:
        view, stream = self.view, self.pile_row.stream
        hollow = stream.wrong & (shares > JUDGED)
        return target_dots(view.pen, view.palette, self.places(shares), stream.classes, radii, hollow)

    def _descents(self, ends: Floats) -> list[Floats]:
        """Dots keep apart across the width of the stream, as they would in a pipe."""
        view, root = self.view, self.view.boxes[0]
        trunks = [
            np.vstack([view.route(leaf.lineage), (view.boxes[leaf.id].x, view.boxes[leaf.id].bottom)])
            for leaf in view.tree.leaves
        ]
        sways = ((self._turns * 0.618 + 0.5) % 1 - 0.5) * SWAY
        routes = []
        for end, pile, sway in zip(ends, self.pile_row.stream.piles.tolist(), sways.tolist(), strict=True):
            trunk = trunks[pile] + (sway, sway / 2)
            routes.append(
                np.vstack([(root.x, root.y), trunk, paths.points_on(paths.swoop(*trunk[-1], *end))])
            )
        return routes
