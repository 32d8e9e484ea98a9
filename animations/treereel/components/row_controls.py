"""Sliders for a new row's features, and the leaf that each setting of them leads to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Question, Tree
from treereel.components.axis import Axis
from treereel.graphics.paths import Floats
from treereel.graphics.ticks import round_ticks
from treereel.story.timeline import Dial
from treereel.story.try_it import Fork, Grip, Lookup, Slider
from treereel.story.words import Words

MOST_SLIDERS, MOST_LEAVES, MOST_TOLD = 8, 130, 3
TOP_LEVELS = 5  # each answer to a question this high in the tree has a position that gives it


class RowControls:
    """A feature's dial holds a position among its `values`, and `leaf` holds a node's id."""

    def __init__(
        self,
        words: Words,
        tree: Tree,
        row: Floats,
        axes: Mapping[int, Axis],
        grip: Callable[[int, Floats], Grip],
    ) -> None:
        """`axes` has the features that may move, by importance. `grip` is given a feature and its values."""
        self._words, self._tree, self._row = words, tree, row
        self.leaf = Dial(tree.path(row)[-1].id)
        for features, steps, levels in _ever_coarser(list(axes)[:MOST_SLIDERS]):
            self.values = {at: self._values(at, axes[at], steps, levels) for at in features}
            self.dials = {at: Dial(_position(values, row[at])) for at, values in self.values.items()}
            self._sliders = {at: self._slider(at, grip(at, values)) for at, values in self.values.items()}
            self._leaves: list[float] = []
            fork = self._fork(tree.root, {at: np.ones(len(v), bool) for at, v in self.values.items()})
            if len(self._leaves) <= MOST_LEAVES:
                break
        self.sliders = list(self._sliders.values())
        self.lookup = Lookup(self.leaf, self._leaves, fork)

    def path(self, leaf: float) -> list[Node]:
        path = [self._tree.node(int(leaf))]
        while parent := path[0].parent:
            path.insert(0, parent)
        return path

    def sentence(self, leaf: float) -> str:
        words, path = self._words, self.path(leaf)
        answers = [
            words.say(
                "try_answer",
                question=words.question(node.question),
                answer=words.answer_at(node.question, child.branch),
            )
            for node, child in pairwise(path)
        ]
        told = answers if len(answers) <= MOST_TOLD else [words.say("try_answers", n=len(answers))]
        ending = words.say("try_prediction", outcome=words.quoted_outcome(path[-1].value))
        return words.and_tie(words.sentences(*told, ending), path[-1])

    def _slider(self, feature: int, grip: Grip) -> Slider:
        words, values, dial = self._words, self.values[feature], self.dials[feature]
        readings = [words.value(feature, value) for value in values.tolist()]
        return Slider(words.feature(feature), readings, {dial: range(len(values))}, int(dial.start), [grip])

    def _fork(self, node: Node, open_to: dict[int, NDArray[np.bool_]]) -> Fork | int:
        """`open_to` marks the positions of each slider that lead here."""
        while node.children:
            question = node.question
            feature = question.feature
            taken = question.branch_of(self.values.get(feature, self._row[feature : feature + 1]))
            reached = np.unique(taken[open_to.get(feature, slice(None))])
            if len(reached) > 1 and len(self._leaves) <= MOST_LEAVES:
                branches = [
                    self._fork(node.children[at], open_to | {feature: open_to[feature] & (taken == at)})
                    for at in reached.tolist()
                ]
                picks = np.minimum(reached.searchsorted(taken), len(reached) - 1).tolist()
                return Fork(self._sliders[feature], picks, branches)
            node = node.children[reached[0]]
        self._leaves.append(node.id)
        return len(self._leaves) - 1

    def _values(self, feature: int, axis: Axis, steps: int, levels: int) -> Floats:
        """Round ones, so that none gives away a row of the table. A blank comes last."""
        scale, own = axis.scale, self._row[feature]
        asked = [
            node.question for node in top_questions(self._tree, levels) if node.question.feature == feature
        ]
        if scale.slots:
            codes = np.linspace(0, scale.slots - 1, min(scale.slots, steps)).round().tolist()
            values = codes + [question.category for question in asked if question.kind == "category"]
        elif scale.levels:
            values = list(scale.levels)
        else:
            cuts = [question for question in asked if question.kind == "threshold"]
            values = _round_values(axis, steps, sorted(question.threshold for question in cuts))
            lowest = 0 if np.fmin.reduce(self._tree.samples.x[:, feature]) >= 0 else -np.inf
            values = [
                value
                for value in values
                if value >= lowest and all(self._reads_right(one, value) for one in cuts)
            ]
        return np.unique([*values, own, *[np.nan] * scale.blanks])

    def _reads_right(self, question: Question, value: float) -> bool:
        """A threshold is printed short, and a value between the two forms would seem to go the wrong way."""
        threshold, words = question.threshold, self._words
        forms = (float(f"{threshold:.{digits}g}") for digits in range(3, 16))
        doubtful = (form for form in forms if (value <= form) != (value <= threshold))
        return all(words.numbers.exact(form) != words.threshold(question) for form in doubtful)


def top_questions(tree: Tree, levels: int = TOP_LEVELS) -> Iterator[Node]:
    """The nodes that ask, level by level."""
    level = [tree.root]
    for _ in range(levels):
        yield from (node for node in level if node.children)
        level = [child for node in level for child in node.children]


def _ever_coarser(features: list[int]) -> Iterator[tuple[list[int], int, int]]:
    """Features, steps and levels, for a tree with more leaves than a page should hold."""
    for count in range(len(features), min(len(features), 2) - 1, -1):
        yield features[:count], 40, TOP_LEVELS
    yield features[:2], 20, 3
    yield features[:2], 8, 1
    yield features[:1], 40, 1


def _round_values(axis: Axis, steps: int, thresholds: Sequence[float]) -> list[float]:
    scale = axis.scale
    if scale.log:
        spread = scale.value_within(np.linspace(0.02, 0.98, steps)).tolist()
        values = [float(f"{value:.2g}") for value in spread] + [0.0] * scale.zero_lane
        values = [float(round(value)) for value in values] if axis.whole else values
    else:
        values = [float(f"{tick:.15g}") for tick in round_ticks(scale.low, scale.high, steps, axis.whole)[0]]
    least = scale.low if scale.least is None else scale.least
    greatest = scale.high if scale.greatest is None else scale.greatest
    for low, high in pairwise([least, *thresholds, greatest]):
        if low < high and not any(low < value <= high for value in values):
            middles = (float(f"{low / 2 + high / 2:.{digits}g}") for digits in range(1, 18))
            values.append(next((middle for middle in middles if low < middle < high), high))
    return values


def _position(values: Floats, value: float) -> int:
    return int(values.searchsorted(value))
