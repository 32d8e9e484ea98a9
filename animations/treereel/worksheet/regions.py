"""A printed tree to turn into a picture: its cuts on an empty plane, or its staircase."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from treereel.cart import Tree
from treereel.components.axis import Axis
from treereel.components.chart import Chart
from treereel.components.pen import FLOOR
from treereel.components.plane import Plane
from treereel.components.stairs import Stairs
from treereel.components.tree_plan import TreePlan
from treereel.graphics.box import Box
from treereel.graphics.cells import Cells
from treereel.graphics.flow import Block
from treereel.graphics.marks import Marks, group
from treereel.graphics.scale import Scale
from treereel.story.facts import Facts, outcome_fact, question_facts, tree_facts
from treereel.story.words import Words
from treereel.worksheet.exercise import Exercise
from treereel.worksheet.graph_paper import graph_paper
from treereel.worksheet.pool import Pool, Random, table_facts
from treereel.worksheet.small_tree import printed_tree, rows_to_learn_from, small_tree, whole_plan
from treereel.worksheet.writer import Writer

LEAVES, MOST_CATEGORIES = 4, 7
HEIGHT, STRIP_HEIGHT = 760, 260
SMALLEST_CELL, LOWEST_RISE = 0.11, 0.06  # of an axis: room to write in, and a step that can be seen
UNIT = Box(0, 0, 1000, 1000)


@dataclass(frozen=True)
class DrawTheRegions(Exercise):
    kind = "draw-the-regions"
    tries = (120, 200)

    tree: Tree  # of `features` alone, which it numbers from 0
    printed: Tree  # the same, in the table's own numbering
    features: list[int]
    plan: TreePlan

    @classmethod
    def propose(cls, pool: Pool, random: Random, strict: bool) -> Self | None:
        columns = pool.words.dataset.features
        fitting = [at for at in pool.features if len(columns[at].categories or ()) <= MOST_CATEGORIES]
        wanted = 1 if pool.numeric_target else 2
        quantities = pool.smooth if len(pool.smooth) >= wanted else pool.numbers
        features = pool.pick(random, wanted, quantities if strict else fitting)
        count = rows_to_learn_from(pool, random)
        if not features or (strict and len(features) < min(wanted, len(fitting))):
            return None
        rows = pool.all.take(pool.draw(random, count, features))
        printed = small_tree(pool, rows, features, LEAVES, strict)
        if printed is None:
            return None
        asked = {node.question.feature for node in printed.nodes if not node.is_leaf}
        if strict and (printed.n_leaves < LEAVES or len(asked) < len(features)):
            return None
        tree = _narrowed(printed, features)
        plan = whole_plan(pool.writer, printed) if _can_be_drawn(pool.words, tree, features) else None
        return cls(tree, printed, features, plan) if plan else None

    @classmethod
    def obstacle(cls, pool: Pool) -> str:
        shapes = "steps" if pool.numeric_target else "regions"
        return f"no sample grew a tree with three or more {shapes} that are large enough to draw by hand"

    @property
    def identity(self) -> bytes:
        nodes = (node.value if node.is_leaf else node.question for node in self.printed.nodes)
        return repr(list(nodes)).encode()

    @property
    def _is_staircase(self) -> bool:
        return not self.tree.samples.n_classes

    def facts(self, words: Words) -> Facts:
        dataset, rows = words.dataset, self.printed.samples
        regions = [
            {
                "value": outcome_fact(dataset, leaf.value),
                "where": [
                    question_facts(dataset, node.question) | {"side": "right" if child.branch else "left"}
                    for node, child in pairwise(leaf.lineage)
                ],
            }
            for leaf in self.printed.leaves
        ]
        table = table_facts(dataset, rows.x, self.features, rows.y)
        return {"table": table, "tree": tree_facts(dataset, self.printed), "answer": {"regions": regions}}

    def title(self, words: Words) -> str:
        return words.say("draw_the_staircase" if self._is_staircase else "draw_the_regions")

    def blocks(self, writer: Writer) -> list[Block]:
        words, (x, y) = writer.words, _axes(writer.words, self.tree, self.features)
        task = words.say(
            "staircase_task" if self._is_staircase else "regions_task",
            target=words.target,
            feature=words.feature(self.features[0]),
        )
        view, height = printed_tree(writer, self.plan)
        chart = Chart(writer.pen, Box(0, 0, writer.width, HEIGHT if y else STRIP_HEIGHT), x, y)
        marks = graph_paper(chart) + chart.axes()
        if writer.answers:
            marks += self._staircase(chart) if self._is_staircase else self._regions(chart)
        return [
            writer.text(task),
            writer.picture(view.marks(), height),
            writer.picture(marks, chart.box.height),
        ]

    @group("answer")
    def _staircase(self, chart: Chart) -> Marks:
        pen, stairs, plane = (
            chart.pen,
            Stairs(chart, [self.tree]),
            Cells(self.tree, [chart.x.scale], chart.plot),
        )
        marks = stairs.marks(stairs.heights(self.tree), pen.theme.text)
        for leaf in self.tree.leaves:
            text, y = pen.words.outcome(leaf.value, unit=False), float(chart.up(leaf.value)) - 26
            marks += [
                m
                for box in plane.of(leaf)
                for m in pen.pill(text, box.x, y, FLOOR, fill=pen.theme.background)
            ]
        return marks

    @group("answer")
    def _regions(self, chart: Chart) -> Marks:
        pen, plane = chart.pen, Plane(chart, self.tree)
        marks = plane.cuts(self.tree.nodes, colour=pen.theme.text, width=5)
        for leaf in self.tree.leaves:
            for box in plane.cells.of(leaf):
                name = pen.words.outcome(leaf.value)
                name = (
                    name
                    if pen.width(name, FLOOR, True) + FLOOR < box.width
                    else pen.words.bare_outcome(leaf.value)
                )
                marks += pen.pill(name, box.x, box.y, FLOOR, fill=pen.theme.background, within=box.inset(3))
        return marks


def _axes(words: Words, tree: Tree, features: list[int]) -> tuple[Axis, Axis | None]:
    """Plainly linear, so that a threshold can be found with a ruler."""
    rows, axes = tree.samples, []
    for feature, values in zip(features, rows.x.T, strict=True):
        title, names = words.feature_axis(feature), words.dataset.features[feature].categories
        if names is None:
            scale = Scale.around(values, margin=0.1, lanes=False)
            axes.append(Axis(scale, title, whole=bool(np.all(values == values.round()))))
        else:
            axes.append(Axis.of_names([words.category(feature, code) for code in range(len(names))], title))
    if not rows.n_classes:
        axes.append(Axis.of_numbers([leaf.value for leaf in tree.leaves], words.target_axis, margin=0.25))
    return axes[0], axes[1] if axes[1:] else None


def _can_be_drawn(words: Words, tree: Tree, features: list[int]) -> bool:
    x, y = _axes(words, tree, features)
    cells = Cells(tree, [axis.scale for axis in (x, y) if axis], UNIT)
    boxes = [cells.boxes.get(leaf.id, []) for leaf in tree.leaves]
    least = SMALLEST_CELL * UNIT.width
    if not all(own and all(min(box.width, box.height) >= least for box in own) for own in boxes):
        return False
    if tree.samples.n_classes:
        return True
    assert y is not None
    heights = y.scale.at([leaf.value for leaf in tree.leaves]).tolist()
    return all(abs(first - second) >= LOWEST_RISE for first, second in pairwise(heights))


def _narrowed(tree: Tree, features: list[int]) -> Tree:
    """The plane and the staircase take feature 0 for the x axis and feature 1 for the y axis."""
    structure = deepcopy(tree.structure)
    asked = structure.questions.features
    asked[tree.split_ids] = [features.index(at) for at in asked[tree.split_ids].tolist()]
    return Tree(tree.samples.select(features), tree.rules, structure, tree.stops)
