"""Reading pictures back: what is drawn at the end of each step, and whether it can be read."""

from itertools import combinations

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
    shown = [label for label in labels(sheet.marks) if label.text.strip()]
    found = [
        f"'{a.text}' overlaps '{b.text}'"
        for a, b in combinations(shown, 2)
        if a.box.inset(0.5).overlaps(b.box)
    ]
    found += [f"'{label.text}' leaves the frame" for label in shown if not sheet.canvas.holds(label.box)]
    found += [f"'{label.text}' is only {label.size} high" for label in shown if label.size < FLOOR]
    grounds = []
    for mark in sheet.marks:
        if isinstance(mark, Shape) and len(mark.curves):
            points = mark.curves.reshape(-1, 2)
            box = Box(*points.min(axis=0), *points.max(axis=0))
            if not np.isfinite(points).all() or not sheet.canvas.holds(box):
                found.append(f"a shape leaves the frame: {box}")
            grounds += [(box, mark)] if mark.fill and _is_a_box(mark) else []
        elif isinstance(mark, Label) and mark.text.strip():
            found += _faults_on_ground(mark, grounds, background)
    return found


def _is_a_box(shape):
    """One rectangle, rounded or not."""
    curves = shape.curves
    if len(curves) not in (4, 8) or not np.allclose(curves[1:, 0], curves[:-1, 3]):
        return False
    return bool(np.isclose(curves[:, 0], curves[:, 3]).any(axis=1).sum() >= 4)


def _faults_on_ground(label, grounds, background):
    under = [(box, shape) for box, shape in grounds if box.holds(Box.around(label.x, label.y, 1, 1))]
    ground = background
    for _, shape in under:
        ground = mix(ground, shape.fill, shape.opacity)
    found = []
    if under and len(under[-1][1].curves) == 8 and not under[-1][0].inset(-1).holds(label.box):
        found.append(f"'{label.text}' leaves its box")
    if len(label.text) > 1 and contrast(mix(ground, label.colour, label.opacity), ground) < READABLE - 0.05:
        found.append(f"'{label.text}' is too faint: {label.colour} on {ground}")
    return found
