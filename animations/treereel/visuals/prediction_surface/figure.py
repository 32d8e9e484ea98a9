"""The plane on one side, and its rooms as blocks on the other."""

from functools import partial

from treereel.cart.ensemble import Ensemble, trees_of
from treereel.components.chart import Chart
from treereel.components.ensemble_map import FINEST, Lattice, shades
from treereel.components.legend import target_legend
from treereel.components.page import Page
from treereel.components.pen import FLOOR
from treereel.components.plane import Plane, plane_axes
from treereel.graphics.box import Box
from treereel.graphics.marks import Marks, Sheet, faded, group
from treereel.story.story import Story
from treereel.visuals.prediction_surface.blocks import Blocks
from treereel.visuals.prediction_surface.content import Surface
from treereel.visuals.prediction_surface.oblique import back_to_front, lattice_rooms

HEADING = 44
BLOCKS_ACROSS = 40


def draw(story: Story[Surface]) -> Sheet:
    page, surface = Page(story), story.content
    pen, model, row = page.pen, surface.model, surface.query
    tree = trees_of(model)[0]
    (left_strip, left), (right_strip, right) = (box.take_top(HEADING) for box in page.stage.panels(1, 1.25))
    marks, left = target_legend(pen, left, pale=True)
    marks.append(pen.heading(pen.words.say("from_above"), left_strip))
    marks.append(pen.heading(pen.words.say("from_side"), right_strip))
    plane = Plane(Chart(pen, left, *plane_axes(pen, row, tree)), tree)
    if isinstance(model, Ensemble):
        return page.sheet(marks + _of_ensemble(plane, right, model, surface))
    blocks = Blocks(plane, right, partial(back_to_front, plane.cells))
    marks += plane.regions(plane.cells.tiles()) + faded(plane.rows(tree.samples, surface.drawn), 0.6)
    marks += plane.chart.axes() + plane.cuts(plane.cells.nodes)
    if row is None:
        return page.sheet(marks + _heights(plane, None) + blocks.marks(None))
    leaf, place = tree.path(row)[-1], plane.place_of(row)
    marks += plane.outline(leaf) + _heights(plane, Box.around(*place, 50, 50)) + pen.token("A", *place)
    return page.sheet(marks + blocks.marks(leaf) + blocks.pin(row, leaf.value))


def _of_ensemble(plane: Plane, box: Box, model: Ensemble, surface: Surface) -> Marks:
    """It has too many rooms to raise each, so a block stands for several, at the height of its middle."""
    pen, chart = plane.pen, plane.chart
    fine, coarse = (Lattice(chart, model.trees, size) for size in (FINEST, chart.plot.width / BLOCKS_ACROSS))
    above, heights = (lattice.opinions(model, [model.size])[model.size] for lattice in (fine, coarse))
    blocks = Blocks(plane, box, partial(lattice_rooms, coarse.xs, coarse.ys, heights[..., 0]))
    marks = shades(pen, fine.grid, above) + faded(plane.rows(model.samples, surface.drawn), 0.6)
    marks += chart.axes() + blocks.marks(None)
    if (row := surface.query) is None:
        return marks
    return marks + pen.token("A", *plane.place_of(row)) + blocks.pin(row, surface.prediction)


@group("heights")
def _heights(plane: Plane, token: Box | None) -> Marks:
    """Each room's prediction, where it fits inside the room and clear of the new row's token."""
    pen, tall = plane.pen, FLOOR * 1.6
    marks: Marks = []
    for node in plane.cells.tiles():
        rooms = [box for box in plane.cells.of(node) if min(box.width, box.height) >= tall]
        if not rooms:
            continue
        room, text = max(rooms, key=lambda box: box.width), pen.words.outcome(node.value, unit=False)
        tag = Box.around(room.x, room.y, pen.width(text, FLOOR, True) + FLOOR, tall)
        spots = (tag, tag.shift(0, -2 * tall), tag.shift(0, 2 * tall))
        free = [spot for spot in spots if room.holds(spot) and not (token and spot.overlaps(token))]
        if free:
            marks += pen.pill(text, free[0].x, free[0].y, FLOOR, fill=pen.theme.background)
    return marks
