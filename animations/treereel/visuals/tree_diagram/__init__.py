"""A whole tree, node by node."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Tree
from treereel.components.axis import Axis
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.facts import prediction_facts, tree_facts
from treereel.story.quiz import HideAnswers, Quiz, features_to_give
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.tree_diagram.content import Diagram
from treereel.visuals.tree_diagram.figure import draw

ShowDepth = Annotated[
    int | None,
    opt.Option(parsers.depth_limit, "N|none", "Draw only this deep, and fold the rest into stubs."),
]
Nodes = Annotated[
    str,
    opt.one_of("numbers", "data", help="What a node shows: its statistics, or its own rows with the cut."),
]
MOST_NAMED_LEAVES = 32
MOST_DATA_LEAVES = 16  # more pictures than this side by side would be too small on any page


@dataclass(frozen=True, kw_only=True)
class TreeDiagram(TreeVisual, Figure):
    name = "tree-diagram"
    summary = "The tree with every node's question, rows and impurity."
    example = "--data flats.csv --target price --max-depth none --show-depth 2 -o tree.svg"
    default_dataset = "iris"

    max_depth: opt.MaxDepth = 3
    show_depth: ShowDepth = None
    nodes: Nodes = "numbers"
    query: opt.Query = ()
    hide_answers: HideAnswers = False

    def story(self) -> Story[Diagram]:
        study = self.study()
        tree = study.tree
        row = study.query(self.query) if self.query else None
        words = study.words
        facts = {"tree": partial(tree_facts, study.dataset, tree)}
        facts |= {} if row is None else {"prediction": partial(prediction_facts, study.dataset, tree, row)}
        outline = _outline(words, tree)
        caption = outline if row is None else _answer(words, tree, row)
        alt = words.sentences(words.say("alt", target=words.target), outline)
        if not tree.root.is_leaf:
            alt = words.sentences(alt, words.say("root", question=words.question(tree.root.question)))
        title = words.say("title", target=words.target)
        diagram = Diagram(tree, self._shown_depth(study), row, None)
        if self.nodes == "data":
            diagram = self._with_data(study, diagram)
            if row is None and not tree.root.is_leaf:
                caption = words.say(f"data_{study.dataset.task}", target=words.target)
            caption = words.sentences(caption, _heights_note(words))
        quiz = Quiz(_question(words, tree, row), alt, self.hide_answers)
        return self.tell(
            study, diagram, draw=draw, caption=caption, alt=alt, facts=facts, title=title, quiz=quiz
        )

    def _shown_depth(self, study: Study) -> int | None:
        """With a branch for each value, even three levels can be too wide to carry words."""
        tree = study.tree
        if self.categories != "each" or self.show_depth is not None or self.max_depth != type(self).max_depth:
            return self.show_depth
        depth = max(tree.depth_within(MOST_NAMED_LEAVES), 1)
        if depth < tree.depth:
            study.notices.append(
                f"Drawing {depth} of {tree.depth} levels; --show-depth {tree.depth} draws them all."
            )
        return depth

    def _with_data(self, study: Study, diagram: Diagram) -> Diagram:
        tree = diagram.tree.cut(diagram.show_depth)
        depth = max(tree.depth_within(MOST_DATA_LEAVES), min(tree.depth, 1))
        if depth < tree.depth:
            study.notices.append(
                f"Drawing {depth} of {tree.depth} levels; --nodes numbers has room for more."
            )
        shown = tree.top(depth)
        study.hide_few_blanks(shown.nodes)
        drawn = np.arange(0) if study.dataset.classes else study.drawn(tree=shown)  # a histogram has no dots
        return replace(diagram, show_depth=depth, drawn=drawn)


def _heights_note(words: Words) -> str:
    """The nodes have no room for an upright axis to say so."""
    scale = None if words.dataset.classes else Axis.of_target(words).scale
    if scale is None or not (scale.log or scale.squeezed):
        return ""
    return words.say("heights_log" if scale.log else "heights_squeezed")


def _outline(words: Words, tree: Tree) -> str:
    rows = words.rows(tree.root.n)
    if tree.root.is_leaf:
        return words.say("lone_leaf", rows=rows, reason=words.stopped(tree.root))
    return words.say("outline", rows=rows, n=tree.n_leaves, depth=tree.depth)


def _question(words: Words, tree: Tree, row: NDArray[np.float64] | None) -> str:
    if row is None:
        return words.say(f"quiz_{words.dataset.task}")
    return words.say("quiz_row", row=words.row(row, features_to_give(tree, row)))


def _answer(words: Words, tree: Tree, row: NDArray[np.float64]) -> str:
    *asked, leaf = tree.path(row)
    features = list(dict.fromkeys(node.question.feature for node in asked))[:4] or [0]
    outcome = words.quoted_outcome(leaf.value)
    return words.and_tie(
        words.say("answer", row=words.row(row, features), n=len(asked), outcome=outcome), leaf
    )
