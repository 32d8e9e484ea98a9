"""A new row answers each question on its way to a leaf."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Node, Question, Tree
from treereel.story import options as opt
from treereel.story.facts import prediction_facts, tree_facts
from treereel.story.made_up_rows import telling_row
from treereel.story.quiz import HideAnswers, Quiz, features_to_give
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.prediction_path.content import Beyond, Descent
from treereel.visuals.prediction_path.screenplay import PredictionPathScreenplay as Play

MOST_TOLD = 6  # questions with a step of their own; the last of these takes all that remain
MOST_DOTS = 300


@dataclass(frozen=True, kw_only=True)
class PredictionPath(TreeVisual, Animation):
    name = "prediction-path"
    summary = "A new row answers each question and travels to its leaf."
    example = "--dataset house-prices --query area=10000 --query district=centre"
    default_dataset = "iris"

    max_depth: opt.MaxDepth = 3
    query: opt.Query = ()
    hide_answers: HideAnswers = False

    def story(self) -> Story[Descent]:
        study = self.study()
        tree = study.tree
        row = study.query(self.query, None if self.query else telling_row(study.train, tree, self.seed))
        words = study.words
        path, beyond = tree.path(row), _beyond(tree, row)
        beats = [
            Beat("new-row", Play.arrive, words.say("start", target=words.target), 2.6),
            *_answers(words, path, row),
            Beat("prediction", Play.predict, _prediction(words, path[-1]), 1.4),
        ]
        prediction = prediction_facts(study.dataset, tree, row)
        if beyond:
            beats.append(Beat("beyond", Play.point_out, _out_of_range(words, beyond, row), 2.0))
            prediction["beyond"] = {
                "feature": study.dataset.features[beyond.feature].name,
                "edge": beyond.edge,
            }
        asked = [node.question.feature for node in path[:-1]][:MOST_TOLD] or [0]
        alt = words.say(
            "alt", row=words.row(row, asked), n=len(path) - 1, outcome=words.quoted_outcome(path[-1].value)
        )
        alt = words.and_tie(alt, path[-1])
        facts = {"tree": partial(tree_facts, study.dataset, tree), "prediction": prediction}
        descent = Descent(tree, row, path, beyond, [_dots(study, node) for node in path[:-1] or path])
        study.hide_few_blanks(path, keeping=row)
        scene = words.say("quiz_alt", row=words.row(row, features_to_give(tree, row)))
        quiz = Quiz(words.say("quiz", target=words.target), scene, self.hide_answers)
        return self.tell(study, descent, screenplay=Play, beats=beats, alt=alt, facts=facts, quiz=quiz)


def _dots(study: Study, node: Node) -> NDArray[np.intp]:
    """Each node has a sample of its own, so that a small one shows all its rows."""
    return node.rows[study.drawn(study.train.take(node.rows), MOST_DOTS, study.tree.top(node.depth + 1))]


def _answers(words: Words, path: list[Node], row: NDArray[np.float64]) -> list[Beat]:
    asked = len(path) - 1
    told = asked if asked <= MOST_TOLD else MOST_TOLD - 1
    beats = []
    for index, node in enumerate(path[:told]):
        question, branch = node.question, path[index + 1].branch
        value = row[question.feature]
        shown = words.value(question.feature, value)
        is_name = words.dataset.features[question.feature].categories is not None
        caption = words.say(
            _step(question, value),
            question=words.question(question),
            value=words.say("quotation", text=shown) if is_name else shown,
            answer=words.answer_at(question, branch),
            side=words.say("right" if branch else "left"),
        )
        beats.append(Beat(f"question-{index + 1}", Play.answer, caption, 3.0, (index,)))
    return beats + (
        [Beat("rest", Play.hurry, words.say("rest", n=asked - told), 3.0)] if told < asked else []
    )


def _step(question: Question, value: float) -> str:
    if question.kind != "each":
        return "step_blank" if np.isnan(value) else "step"
    has_branch = question.saw_missing if np.isnan(value) else value in question.categories
    return "step_value" if has_branch else "step_unseen"


def _prediction(words: Words, leaf: Node) -> str:
    values = {"rows": words.rows(leaf.n), "outcome": words.outcome(leaf.value)}
    if words.tie(leaf):
        return words.and_tie(words.say("leaf_tie", **values), leaf)
    count = int(leaf.counts.max(initial=0))
    if leaf.weighted and 0 < count < leaf.n:
        part = words.amount(max(words.printed_counts(leaf)))
        return words.say(
            "leaf_heaviest", weight=words.amount(words.printed_weight(leaf)), part=part, **values
        )
    return words.say("leaf_pure" if count == leaf.n else f"leaf_{words.dataset.task}", count=count, **values)


def _beyond(tree: Tree, row: NDArray[np.float64]) -> Beyond | None:
    """The value that lies furthest out, against its feature's range. Features that are asked come first."""
    x, asked = tree.samples.x, {node.question.feature for node in tree.path(row)[:-1]}
    low, high = np.fmin.reduce(x), np.fmax.reduce(x)
    edges = np.clip(row, low, high)
    excess = np.abs(row - edges) / np.where(high > low, high - low, 1)
    outside = [at for at in np.flatnonzero(excess > 0).tolist() if not tree.samples.categorical[at]]
    if not outside:
        return None
    feature = max(outside, key=lambda at: (at in asked, excess[at]))
    return Beyond(feature, float(edges[feature]))


def _out_of_range(words: Words, beyond: Beyond, row: NDArray[np.float64]) -> str:
    feature, edge = beyond
    return words.say(
        "above" if row[feature] > edge else "below",
        name=words.feature(feature),
        value=words.value(feature, row[feature]),
        edge=words.value(feature, edge),
    )
