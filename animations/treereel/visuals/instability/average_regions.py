"""The average of several trees over one plane: their vote on a class, or the mean of their numbers."""

from collections.abc import Sequence

import numpy as np

from treereel.components.decision_map import border
from treereel.components.plane import Plane
from treereel.graphics.marks import Marks, Shape, group
from treereel.graphics.paths import Floats
from treereel.graphics.shared_grid import SharedGrid

UNANIMOUS = 0.34  # a region's tint; stronger than usual, to leave room for the shades of a split vote
SHADES = 48


@group("plane/regions")
def average_regions(planes: Sequence[Plane]) -> Marks:
    """The planes must share a chart. Given one, this is that tree's own regions."""
    layers = [[(box, node.value) for node in p.cells.tiles() for box in p.cells.of(node)] for p in planes]
    shared_grid = SharedGrid([[box for box, _ in tiles] for tiles in layers])
    answers = np.array(
        [shared_grid.paint(at, [value for _, value in tiles]) for at, tiles in enumerate(layers)]
    )
    return (_vote if planes[0].tree.samples.n_classes else _mean)(planes[0], shared_grid, answers)


def _vote(plane: Plane, shared_grid: SharedGrid, answers: Floats) -> Marks:
    """The winner's colour, paler as its lead narrows, down to none at a tie."""
    classes, theme = range(plane.tree.samples.n_classes + 1), plane.pen.theme  # a spare gives a runner-up
    votes = np.array([(answers == kind).sum(axis=0) for kind in classes])
    winner, (second, first) = votes.argmax(axis=0), np.sort(votes, axis=0)[-2:]
    lead, marks = first - second, Marks()
    for kind in np.unique(winner).tolist():
        for ahead in np.unique(lead[winner == kind]).tolist():
            colour = theme.tint(theme.of_class(kind), UNANIMOUS * ahead / len(answers))
            marks.append(Shape(shared_grid.patches((winner == kind) & (lead == ahead)), colour))
    return [*marks, border(plane.pen, shared_grid.borders(np.where(lead > 0, winner, -1)), 2)]


def _mean(plane: Plane, shared_grid: SharedGrid, answers: Floats) -> Marks:
    means = answers.mean(axis=0)
    shades = np.round(plane.palette.share(means) * SHADES)
    chosen = (shades == shade for shade in np.unique(shades))
    return [Shape(shared_grid.patches(alike), plane.palette.pale(means[alike][0])) for alike in chosen]
