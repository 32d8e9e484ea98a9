"""A tree beside the linear model that is fitted to the same rows."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from treereel.cart import Logistic, Polynomial, Tree, fit_linear, fit_logistic, score
from treereel.components.axis import Axis
from treereel.data import Dataset
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.facts import Facts, outcome_fact, prediction_facts, tree_facts
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.tree_vs_line.content import Rivals, Scores
from treereel.visuals.tree_vs_line.figure import draw


@dataclass(frozen=True, kw_only=True)
class TreeVsLine(TreeVisual, Figure):
    name = "tree-vs-line"
    summary = "A straight line against a tree's steps, or a slanted boundary against its cuts."
    example = "--query temperature=40 -o beyond.svg"
    default_dataset = "ice-cream"
    without = ("ask",)

    max_depth: opt.MaxDepth = 2
    query: opt.Query = ()

    def story(self) -> Story[Rivals]:
        dataset = self.load()
        axes = 2 if dataset.classes else 1
        study = self.study(axes=axes, prefer=self.query, dataset=self._numeric_first(dataset, axes))
        study.only_some |= len(study.dataset.features) < len(dataset.features)
        if not dataset.classes:
            _require_numbers(study)
        tree, task = study.tree, dataset.task
        line = (fit_logistic if dataset.classes else fit_linear)(study.rules.weigh(study.train))
        row = study.query(self.query) if self.query else None
        words = study.words
        rivals = Rivals(tree, line, _scores(study, tree), _scores(study, line), study.drawn(tree=tree), row)
        caption = (_boundary_caption if dataset.classes else _slope_caption)(words, rivals)
        if any(column.scale == "log" for column in (*study.dataset.features, study.dataset.target)):
            caption = words.sentences(caption, words.say("curved"))
        elif dataset.classes and _may_look_bent(study):
            caption = words.sentences(caption, words.say("bent"))
        if dataset.classes and study.train.categorical != (False, False):
            study.notices.append(
                "A boundary can slant only between two numeric features. "
                "Name two with --feature, or try partition-growth for the tree alone."
            )
        features = words.all_features
        alt = words.say(f"alt_{task}", features=features, target=words.target, n=tree.n_leaves)
        return self.tell(
            study,
            rivals,
            draw=draw,
            caption=caption,
            alt=words.sentences(alt, caption),
            facts=_facts(study.dataset, rivals),
            title=words.say(f"title_{task}"),
        )

    def _numeric_first(self, dataset: Dataset, axes: int) -> Dataset:
        """A line has no slope across categories, so they are passed over while numbers can fill the axes."""
        kept = [index for index, column in enumerate(dataset.features) if column.categories is None]
        if self.feature or self.model is not None or not axes <= len(kept) < len(dataset.features):
            return dataset
        passed = [column.name for column in dataset.features if column.categories is not None]
        notice = f"Leaving out {len(passed)} text column(s), such as '{passed[0]}': a slope needs numbers."
        return replace(dataset.select(kept), notices=(*dataset.notices, notice))


def _require_numbers(study: Study) -> None:
    column = study.dataset.features[0]
    if column.categories is not None or np.isnan(study.train.x).all():
        raise InputError(
            f"A straight line needs numbers to run along, and '{column.name}' has none to learn from. "
            "Name a numeric column with --feature."
        )


def _may_look_bent(study: Study) -> bool:
    if study.train.categorical != (False, False):
        return False
    return any(Axis.of_feature(study.words, at, straight=True).scale.squeezed for at in (0, 1))


def _scores(study: Study, model: Tree | Polynomial | Logistic) -> Scores:
    parts = {"train": study.train, "test": study.test}
    return {name: score(rows, model.predict(rows.x)) for name, rows in parts.items() if rows is not None}


def _slope_caption(words: Words, rivals: Rivals) -> str:
    low, high = rivals.seen
    row = np.array([high]) if rivals.query is None else rivals.query
    line, tree = (words.outcome(answer, unit=False) for answer in rivals.answers(row))
    first, last = rivals.line.predict([[low], [high]])
    level = words.outcome(first) == words.outcome(last)
    if rivals.query is None:
        key = "level" if level else "rising" if last > first else "falling"
    elif np.isnan(row[0]):
        key = "query_blank"
    else:
        key = "query_beyond" if not (level or low <= row[0] <= high) else "query_step"
    return words.say(key, row=words.row(row), line=line, tree=tree)


def _boundary_caption(words: Words, rivals: Rivals) -> str:
    if rivals.query is not None:
        line, tree = map(words.outcome, rivals.answers(rivals.query))
        key = "query_agreed" if line == tree else "query_disputed"
        answers = words.say(key, row=words.row(rivals.query), line=line, tree=tree)
        return words.and_tie(answers, rivals.tree.path(rivals.query)[-1])
    samples = rivals.tree.samples
    if len(np.unique(rivals.line.predict(samples.x))) == 1:
        line = "no_boundary"
    elif samples.categorical == (True, True) and not rivals.tree.root.is_leaf:
        return words.sentences(
            words.say("adds_scores"), words.say("asks_in_turn", n=len(rivals.tree.split_ids))
        )
    else:
        line = "may_slant" if samples.categorical == (False, False) else "cannot_slant"
    return words.sentences(words.say(line), words.say("no_cuts" if rivals.tree.root.is_leaf else "cuts"))


def _facts(dataset: Dataset, rivals: Rivals) -> Facts:
    line: Facts
    if isinstance(rivals.line, Polynomial):
        slope = float(rivals.line.coefficients[0] / rivals.line.encoding.scale[0])
        line = {"slope": slope, "intercept": float(rivals.line.predict([[0]])[0]), "seen": list(rivals.seen)}
    else:
        line = {"weights": rivals.line.weights.tolist(), "intercepts": rivals.line.intercepts.tolist()}
    facts: Facts = {
        "tree": partial(tree_facts, dataset, rivals.tree),
        "line": line,
        "scores": {"tree": rivals.tree_scores, "line": rivals.line_scores},
    }
    if rivals.query is not None:
        by_line = outcome_fact(dataset, rivals.answers(rivals.query)[0])
        facts["prediction"] = prediction_facts(dataset, rivals.tree, rivals.query) | {"line": by_line}
    return facts
