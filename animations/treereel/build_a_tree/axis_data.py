"""An axis for the page's script, in pieces: one for each value that the rows have, and a last for blanks.

A cut sends whole pieces left or right, so its place and its words can be looked up.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from treereel.cart import Question, Tree
from treereel.components.axis import Axis
from treereel.components.chart import lane_edges
from treereel.components.pen import Pen
from treereel.graphics.paths import Floats
from treereel.text.direction import has_right_to_left, isolated

# In CSS pixels. A plot takes the labels of the longest that it reaches.
LENGTHS = (120, 160, 200, 230, 260, 290, 330, 380, 440, 520)
UNITS_A_PIXEL = 1.85  # labels are measured at 24 units and shown at 12 pixels, perhaps in a wider font
PLACES = 5  # decimals of a share of the axis


def apart(text: str) -> str:
    """The script fills sentences in, and a right-to-left name must leave them in their order."""
    return isolated(text) if has_right_to_left(text) else text


def labels_of(pen: Pen, axis: Axis, across: bool) -> list[dict[str, Any]]:
    def fitted(length: int) -> dict[str, Any]:
        room = length * UNITS_A_PIXEL
        ticks = [[round(share, PLACES), text] for share, text in axis.ticks(pen, room, across)]
        return {"length": length, "title": axis.heading(pen, room), "ticks": ticks}

    return list(map(fitted, LENGTHS))


class AxisData:
    def __init__(self, pen: Pen, axis: Axis, feature: int, rivals: Sequence[Tree]) -> None:
        self._pen, self._axis, self._feature = pen, axis, feature
        self._column = pen.words.dataset.x[:, feature]
        self._values = np.unique(self._column[~np.isnan(self._column)])
        self._unordered = rivals[0].samples.categorical[feature]
        asked = (node.question for tree in rivals for node in tree.nodes if not node.is_leaf)
        self._asked = [one.threshold for one in asked if one.feature == feature and one.kind == "threshold"]

    def piece_of(self, question: Question) -> int:
        """Its category, or the last piece that it sends left."""
        if question.kind == "category":
            return question.category
        limit = np.inf if question.kind == "missing" else question.threshold
        return int(self._values.searchsorted(limit, side="right")) - 1

    def data(self, name: str) -> dict[str, Any]:
        words, scale, feature = self._pen.words, self._axis.scale, self._feature
        thresholds = self._thresholds()
        questions = [Question(feature, threshold=threshold) for threshold in thresholds.tolist()]
        if self._unordered:
            questions = [Question(feature, "category", category=code) for code in range(len(self._values))]
        return {
            "name": apart(name),
            "unordered": self._unordered,
            "values": self._values.tolist(),
            "edges": scale.pieces(thresholds)[0].round(PLACES).tolist(),
            "tails": [words.question_tail(question) for question in questions],
            "blankTail": words.question_tail(Question(feature, "missing")),
            "yesIsLeft": all(map(words.yes_is_left, questions[:1])),
            "pieces": self._values.searchsorted(self._column).tolist(),  # a blank sorts last
            "places": scale.scattered(self._column, seed=feature).round(PLACES).tolist(),
            "breaks": lane_edges(self._axis).tolist(),
            "labels": labels_of(self._pen, self._axis, across=feature == 0),
        }

    def _thresholds(self) -> Floats:
        """One in each gap between values: CART's own if it lies clear of both, or else the middle."""
        below, above = self._values[:-1], self._values[1:]
        middles = below / 2 + above / 2
        thresholds = np.where(middles < above, middles, below)
        for threshold in reversed(self._asked):
            gap = int(self._values.searchsorted(threshold, side="right")) - 1
            if abs(threshold - middles[gap]) < 0.49 * (above[gap] - below[gap]):
                thresholds[gap] = threshold
        return thresholds
