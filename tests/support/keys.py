"""Reading what explains a picture: its legend, tiles, tables and footnote."""

import re
from functools import cache

import numpy as np

from printed import class_named, lines, numbers, stands_for, text_of
from shapes import WHITE, bounds, holds, middle, rgb, shapes
from treereel.graphics.marks import labels, within


def legend(marks):
    """Each entry's text, and the colour of the sample just before it."""
    entries = {}
    for shape in shapes(marks, "legend"):
        for label in labels(marks):
            if (
                0 < label.box.left - bounds(shape.curves)[2] < 22
                and abs(middle(shape.curves)[1] - label.y) < 9
            ):
                entries[label.text.replace("\u00a0", " ")] = shape.stroke or shape.fill
    return entries


def entry(marks, start, but=None):
    """The text and colour of the one entry that starts so."""
    (found,) = [pair for pair in legend(marks).items() if pair[0].startswith(start) and pair[0] != but]
    return found


class ClassKey:
    def __init__(self, marks, rows):
        self.colours = {
            class_named(text, rows): colour
            for text, colour in legend(marks).items()
            if any(stands_for(text.rpartition(":")[2], name) for name in rows.classes)
        }
        assert len(set(self.colours.values())) == len(rows.classes), "the legend lacks a class"
        self.read = cache(self._read)

    def _read(self, colour):
        """The class that has this colour or a tint of it; NaN if none has."""
        ink = rgb(WHITE) - rgb(colour or WHITE)
        for kind, full in self.colours.items():
            pure = rgb(WHITE) - rgb(full)
            if ink.any() and np.abs(ink - pure * (ink @ pure) / (pure @ pure)).max() < 1.5:
                return kind
        return np.nan

    def means(self, colours, values):
        return np.array([self.read(colour) for colour in colours]) == values


class ShadeKey:
    """A bar of shades between two numbers."""

    def __init__(self, marks):
        strips = [shape for shape in shapes(marks, "legend") if len(np.unique(shape.curves[..., 1])) == 2]
        strips = [strip for strip in strips if strip.fill]
        strips.sort(key=lambda strip: bounds(strip.curves)[0])
        left, top, right, bottom = bounds(np.concatenate([strip.curves for strip in strips]))
        beside = [label for label in labels(within(marks, "legend")) if top < label.y < bottom]
        first = max((label for label in beside if label.x < left), key=lambda label: label.x)
        last = min((label for label in beside if label.x > right), key=lambda label: label.x)
        self._warp = np.log if "(log" in text_of(beside) else np.asarray
        self._ends = self._warp([*numbers(first.text), *numbers(last.text)])
        self._shades = np.array([rgb(strip.fill) for strip in strips])

    def share(self, values):
        return np.interp(self._warp(values), self._ends, (0, 1))

    def means(self, colours, values):
        """To within a shade and a half."""
        found, places = np.unique(colours, return_inverse=True)
        distances = np.abs(np.array([rgb(colour or "#000000") for colour in found])[:, None] - self._shades)
        distances = distances.max(axis=2)[places]
        wanted = self.share(values) * len(self._shades)
        return (distances.min(axis=1) < 8) & (np.abs(distances.argmin(axis=1) + 0.5 - wanted) <= 1.5)


def target_key(marks, rows):
    return ClassKey(marks, rows) if rows.classes else ShadeKey(marks)


def tiles(marks):
    """Each tile's name, reading and middle."""
    found = []
    for card in shapes(marks, "tile"):
        inside = [label for label in labels(within(marks, "tile")) if holds(bounds(card.curves), *label[1:3])]
        found.append((*lines(inside), middle(card.curves)))
    return found


def readings(marks, chart=None):
    """Of all the tiles, or of those under a chart."""
    return {name: text for name, text, (x, _) in tiles(marks) if not chart or chart.left < x < chart.right}


def headings(marks, chart):
    """The lines over one of several small charts."""
    return lines([label for label in labels(within(marks, "heading")) if chart.holds(label.x, label.y)])


def table(marks):
    """The texts on each line, from the top and from the left."""
    found = {}
    for label in sorted(labels(marks), key=lambda label: (round(label.y), label.x)):
        found.setdefault(round(label.y), []).extend(lines([label]))
    return list(found.values())


def sample_size(marks):
    """How many dots the footnote owns up to, and for how many rows; None if every row is a dot."""
    note = re.search(r"Dots:[^·]*", text_of(marks, "footnote"))
    return note and tuple(map(int, numbers(note[0])))
