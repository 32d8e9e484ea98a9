"""An ensemble over a plane: its opinion in each cell of a lattice, and that as shades."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from treereel.cart import Ensemble, Tree
from treereel.cart.arrays import Bools
from treereel.components.chart import Chart
from treereel.components.decision_map import border
from treereel.components.dots import Palette
from treereel.components.pen import Pen
from treereel.graphics.marks import Marks, Shape, group
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale
from treereel.graphics.shared_grid import SharedGrid

FINEST = 4  # of a cell; a cut moves by less than this, which is under a dot's radius
UNANIMOUS = 0.34  # a region's tint; stronger than usual, to leave room for the shades of a split vote
LEADS, SHADES = 12, 48
STRIDES = 3
LEAVES_AT_ONCE = 4000  # each takes a number for every column and row
TANGLE = 300  # pieces of a border, from which it is drawn finer


class Lattice:
    """The plot, cut wherever one of the trees cuts it. Arrays over it are (down, across, ...)."""

    def __init__(self, chart: Chart, trees: Sequence[Tree], finest: float = FINEST) -> None:
        plot, self.pen = chart.plot, chart.pen
        shares, across = _pieces(chart.x.scale, trees, 0, plot.width / finest)
        self.xs, across = _on_whole_units(plot.left + shares * plot.width, across)
        shares, up = np.array([0.0, 1.0]), np.zeros(1)
        if chart.y:
            shares, up = _pieces(chart.y.scale, trees, 1, plot.height / finest)
        self.ys, down = _on_whole_units(plot.bottom - shares[::-1] * plot.height, up[::-1])
        self._values = across, down
        self.grid = SharedGrid([[(x, y, x, y) for x, y in np.broadcast(*_padded(self.xs, self.ys))]])

    def total(self, members: Sequence[tuple[Tree, Floats]]) -> Floats:
        """What these trees' leaves add up to in each cell."""
        each = max(LEAVES_AT_ONCE // max(tree.n_leaves for tree, _ in members), 1)
        return reduce(np.add, (self._total(members[at : at + each]) for at in range(0, len(members), each)))

    def _total(self, members: Sequence[tuple[Tree, Floats]]) -> Floats:
        """A leaf covers some columns in some rows, so one product of matrices paints all the leaves."""
        columns, rows, added = [], [], []
        for tree, amounts in members:
            columns.append(_covered(tree, 0, self._values[0]))
            rows.append(_covered(tree, 1, self._values[1]))
            added.append(amounts[tree.leaf_ids])
        across, down = np.concatenate(columns).astype(np.float64), np.concatenate(rows).T
        return np.stack([(down * own) @ across for own in np.concatenate(added).T], axis=-1)

    def opinions(self, model: Ensemble, counts: Sequence[int]) -> dict[int, Floats]:
        """For each of these increasing counts of stages."""
        total, done, found = np.tile(model.start, (len(self.ys) - 1, len(self.xs) - 1, 1)), 0, {}
        for count in counts:
            if count > done:
                total = total + self.total([one for at in range(done, count) for one in model.stage(at)])
            done, found[count] = count, model.opinion_of(total, count)
        return found


@group("plane/regions")
def shades(pen: Pen, grid: SharedGrid, opinion: Floats) -> Marks:
    """Numbers on the target's scale; or the winner's colour, paler as its lead narrows."""
    if pen.words.dataset.classes is None:
        palette, means = Palette(pen), opinion[..., 0]
        steps = np.round(palette.share(means) * SHADES)
        chosen = (steps == step for step in np.unique(steps))
        return [Shape(grid.patches(alike), palette.pale(means[alike][0])) for alike in chosen]
    winner, lead = leads(opinion)
    lines = grid.borders(np.where(lead > 0, winner, -1))
    return [
        *class_tints(pen, grid, winner, lead),
        border(pen, lines, 2 if len(lines) < TANGLE else 1.2),
    ]


def passing_counts(counts: Sequence[int]) -> list[int]:
    """These, and a few between each two. A plane changes in strides, since it is slow to paint."""
    strides = np.interp(np.arange(len(counts) * STRIDES) / STRIDES, range(len(counts)), counts)
    return sorted({round(count) for count in strides.tolist()})


def leads(scores: Floats) -> tuple[Floats, Floats]:
    """The class with the highest score, and how far it is ahead of the next."""
    ordered = np.sort(scores, axis=-1)
    lead = ordered[..., -1] - (ordered[..., -2] if scores.shape[-1] > 1 else 0)
    return scores.argmax(axis=-1).astype(np.float64), np.where(lead > 1e-9, lead, 0.0)


def class_tints(pen: Pen, grid: SharedGrid, winner: Floats, strength: Floats) -> Marks:
    """`strength` runs from 0, which has no colour, to 1."""
    theme, steps, marks = pen.theme, np.ceil(strength * LEADS - 1e-9), Marks()
    for kind in np.unique(winner).tolist():
        for step in np.unique(steps[winner == kind]).tolist():
            colour = theme.tint(theme.of_class(int(kind)), UNANIMOUS * step / LEADS)
            marks.append(Shape(grid.patches((winner == kind) & (steps == step)), colour))
    return marks


def _pieces(scale: Scale, trees: Sequence[Tree], feature: int, most: float) -> tuple[Floats, Floats]:
    """Of thresholds that lie too close to tell apart, the one of the earliest tree stays."""
    asked = [tree.structure.questions[tree.split_ids] for tree in trees]
    thresholds = np.concatenate([own.thresholds[own.features == feature] for own in asked])
    thresholds = thresholds[~np.isnan(thresholds)]
    kept = np.sort(thresholds[np.unique(np.round(scale.cuts(thresholds) * most), return_index=True)[1]])
    edges, values = scale.pieces(kept)
    if len(kept) and not scale.slots:  # a value from the middle of each piece, not from its end
        values[1 : len(kept)] = kept[:-1] / 2 + kept[1:] / 2
        values[0] = -np.inf
    for level in scale.levels:  # the rows of a band all have this very value
        values[np.searchsorted(kept, level)] = level
    return edges, values


def _on_whole_units(edges: Floats, values: Floats) -> tuple[Floats, Floats]:
    rounded = np.round(edges)
    return np.unique(rounded), values[np.diff(rounded) > 0]


def _padded(*lines: Floats) -> list[Floats]:
    return [np.resize(line, max(map(len, lines))) for line in lines]


def _covered(tree: Tree, feature: int, values: Floats) -> Bools:
    """(leaves, values): whether a row with that value of the feature can end in the leaf."""
    nodes = tree.structure
    covered = np.ones((len(nodes), len(values)), dtype=bool)
    asked = 1 + np.flatnonzero(nodes.questions.features[nodes.parent[1:]] == feature)
    for children in np.split(asked, range(LEAVES_AT_ONCE, len(asked), LEAVES_AT_ONCE)):
        parents = nodes.parent[children]
        taken = nodes.questions.branches(parents.repeat(len(values)), np.tile(values, len(parents)))
        covered[children] = taken.reshape(-1, len(values)) == (children - nodes.left[parents])[:, None]
    for level in nodes.levels[1:]:
        covered[level] &= covered[nodes.parent[level]]
    return covered[tree.leaf_ids]
