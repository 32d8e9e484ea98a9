"""Reading pictures back: what is drawn at the end of each step, and whether it can be read."""

from functools import cache

import numpy as np

from treereel.graphics.box import Box
from treereel.graphics.colours import READABLE, contrast, mix
from treereel.graphics.marks import Label, Shape, labels
from treereel.visuals import visual_named

FLOOR = 22


class Reel:
    """A film that keeps the raw frames."""

    def __init__(self):
        self.frames = []

    def add(self, pixels, changed, count):
        self.frames += [pixels.copy()] * count

    def end_step(self):
        pass


def story_of(name, **options):
    return visual_named(name)(**options).story()


def texts(sheet):
    return [label.text.replace("\u00a0", " ") for label in labels(sheet.marks)]


def faults(sheet, background):
    """Every breach of the rules for text, as sentences."""
    shown = [
        (at, mark) for at, mark in enumerate(sheet.marks) if isinstance(mark, Label) and mark.text.strip()
    ]
    texts, boxes = [label.text for _, label in shown], np.reshape([label.box for _, label in shown], (-1, 4))
    touching = ((boxes[:, None, :2] + 0.5 < boxes[:, 2:]) & (boxes[:, :2] < boxes[:, None, 2:] - 0.5)).all(
        axis=2
    )
    found = [f"'{texts[a]}' overlaps '{texts[b]}'" for a, b in np.argwhere(np.triu(touching, 1))]
    found += [f"'{texts[at]}' leaves the frame" for at in np.flatnonzero(~_inside(boxes, sheet.canvas))]
    found += [f"'{label.text}' is only {label.size} high" for _, label in shown if label.size < FLOOR]
    drawn = [
        (at, mark) for at, mark in enumerate(sheet.marks) if isinstance(mark, Shape) and len(mark.curves)
    ]
    outlines = _bounds([shape for _, shape in drawn])
    found += [f"a shape leaves the frame: {box}" for box in outlines[~_inside(outlines, sheet.canvas)]]
    middles = np.reshape([Box.around(label.x, label.y, 1, 1) for _, label in shown], (-1, 1, 4))
    for (turn, label), covering in zip(shown, _inside(middles, outlines), strict=True):
        under = [(outlines[index], *drawn[index]) for index in np.flatnonzero(covering)]
        grounds = [(Box(*box), shape) for box, at, shape in under if at < turn and _is_a_box(shape)]
        found += _faults_on_ground(label, grounds, background)
    return found


def _inside(boxes, around):
    """False for a box that is not finite."""
    around = np.asarray(around)
    return ((around[..., :2] <= boxes[..., :2]) & (boxes[..., 2:] <= around[..., 2:])).all(axis=-1)


def _bounds(shapes):
    if not shapes:
        return np.empty((0, 4))
    points = np.concatenate([shape.curves for shape in shapes]).reshape(-1, 2)
    starts = np.cumsum([0, *(4 * len(shape.curves) for shape in shapes[:-1])])
    return np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)])


def _is_a_box(shape):
    """One filled rectangle, rounded or not."""
    curves = shape.curves
    if not shape.fill or len(curves) not in (4, 8) or np.abs(curves[1:, 0] - curves[:-1, 3]).max() > 1e-4:
        return False
    return bool((np.abs(curves[:, 0] - curves[:, 3]).min(axis=1) < 1e-4).sum() >= 4)


def _faults_on_ground(label, under, background):
    ground = background
    for _, shape in under:
        ground = mix(ground, shape.fill, shape.opacity)
    found = []
    if under and len(under[-1][1].curves) == 8 and not under[-1][0].inset(-1).holds(label.box):
        found.append(f"'{label.text}' leaves its box")
    if len(label.text) > 1 and not _readable(label.colour, label.opacity, ground):
        found.append(f"'{label.text}' is too faint: {label.colour} on {ground}")
    return found


@cache
def _readable(colour, opacity, ground):
    return contrast(mix(ground, colour, opacity), ground) >= READABLE - 0.05
