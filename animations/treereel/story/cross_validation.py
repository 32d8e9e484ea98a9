"""Losses on rows that a model did not learn from: by folds of the training rows, or on the test rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Annotated, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.cart import DepthScore, Rules, Samples, Tree, limit_depth
from treereel.cart.growth import fit_together
from treereel.cart.threads import side_by_side
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.study import Study
from treereel.story.verdicts import Losses, Verdict, error_of, row_losses

USUAL_FOLDS, MOST_FOLDS = 5, 100
ENOUGH_TEST_ROWS = 2000  # for one split to be precise
MOST_REPEATS = 5
BATCH_ROWS = 20_000  # the folds are dealt again while all their trees together learn from fewer rows

FoldCount = int | Literal["auto"] | None


def _fold_count(value: object) -> FoldCount:
    return (
        "auto"
        if str(value).strip().lower() == "auto"
        else parsers.unless_none(parsers.whole(2, MOST_FOLDS))(value)
    )


Folds = Annotated[
    FoldCount,
    opt.Option(
        _fold_count,
        "N|none|auto",
        f"Choose by cross-validation on the training rows, or on the test rows. auto is {USUAL_FOLDS} for "
        f"your own table with under {ENOUGH_TEST_ROWS:,} test rows, or else none.",
    ),
]


@dataclass(frozen=True, eq=False)
class Validator:
    """The splits on which a study's models are compared. Without folds, the study's own is the only one."""

    study: Study
    folds: int | None
    held: Sequence[NDArray[np.intp]] = ()  # for each fold of each repeat, the training rows left out
    takes_lowest: bool = False

    @staticmethod
    def of(study: Study, asked: FoldCount = "auto") -> "Validator":
        folds, train = _folds_for(study, asked), study.train
        if folds is None:
            return Validator(study, None, takes_lowest=asked is None or study.dataset.builtin is not None)
        random, held = np.random.RandomState(study.seed), []
        for _ in range(min(max(BATCH_ROWS // (len(train) * (folds - 1)), 1), MOST_REPEATS)):
            order = random.permutation(len(train))
            if train.n_classes:  # dealt class by class, so that each fold has the table's mix
                order = order[train.y[order].argsort(kind="stable")]
            held += [order[fold::folds] for fold in range(folds)]
        return Validator(study, folds, held)

    @property
    def can_judge(self) -> bool:
        return self.folds is not None or self.study.test is not None

    @property
    def scored_rows(self) -> Samples:
        """The rows that the losses belong to."""
        return self.study.train if self.folds else self.study.held_out

    def once(self) -> "Validator":
        """Without repeats, for models that are slow to fit and hardly depend on the deal."""
        return replace(self, held=self.held[: self.folds])

    def learning_rows(self) -> Iterator[Samples]:
        """For each split, the rows to fit a model to."""
        train = self.study.train
        if self.folds is None:
            yield train
        for rows in self.held:
            yield train.take(np.delete(np.arange(len(train)), rows))

    def unseen_rows(self) -> Iterator[Samples]:
        """For each split, the rows to predict."""
        return map(self.study.train.take, self.held) if self.folds else iter([self.study.held_out])

    def trees_like(self, tree: Tree) -> Iterator[Tree]:
        """For each split, a tree grown as the study's `tree` was."""
        return self.trees_by(tree.rules) if self.folds else iter([tree])

    def trees_by(self, rules: Rules) -> Iterator[Tree]:
        """For each split, a tree grown by these rules."""
        grow = partial(fit_together, rules=rules)
        return chain.from_iterable(side_by_side(grow, self._batches(), len(self.study.train)))

    def _batches(self) -> Iterator[list[Samples]]:
        batch: list[Samples] = []
        for rows in self.learning_rows():
            batch.append(rows)
            if sum(map(len, batch)) >= BATCH_ROWS:
                yield batch
                batch = []
        if batch:
            yield batch

    def losses(self, predictions: Iterable[ArrayLike]) -> Losses:
        """From each split's predictions for its unseen rows, which may stack several models."""
        if self.folds is None:
            return row_losses(self.study.held_out, next(iter(predictions)))
        each, train = list(map(np.asarray, predictions)), self.study.train
        predicted = np.empty((*each[0].shape[:-1], len(self.held) // self.folds, len(train)))
        for split, rows in enumerate(self.held):
            predicted[..., split // self.folds, rows] = each[split]
        return row_losses(train, predicted)

    def guess_losses(self) -> Losses:
        """Those of always answering the commonest class or the mean."""
        return self.losses(rows.best_guess for rows in self.learning_rows())

    def judge(self, losses: Losses, train: Sequence[float]) -> Verdict:
        return Verdict(losses, train, self.folds, self.takes_lowest)

    def judge_scores(self, tree: Tree, scores: Sequence[DepthScore]) -> Verdict:
        return self.judge_depths(tree, [one.depth for one in scores], [error_of(one.train) for one in scores])

    def judge_depths(self, tree: Tree, depths: Sequence[int | None], train: Sequence[float]) -> Verdict:
        """`tree` is the study's, deep enough for all `depths`; `train` is its error at each."""
        return self.judge_grown(self.trees_like(tree), depths, train)

    def judge_grown(
        self, trees: Iterable[Tree], depths: Sequence[int | None], train: Sequence[float]
    ) -> Verdict:
        """The same from each split's tree, already grown on its `learning_rows`."""
        pairs = zip(trees, self.unseen_rows(), strict=True)
        return self.judge(self.losses(_by_depth(one, rows, depths) for one, rows in pairs), train)


def shrinking_predictions(
    tree: Tree, rows: Samples, lost_at: ArrayLike, stages: Sequence[float]
) -> NDArray[np.float64]:
    """(stages, rows), for a tree that loses each node once the rising stages reach the node's `lost_at`."""
    structure, lost_at = tree.structure, np.asarray(lost_at)
    nodes, predicted = tree.apply(rows.x), np.empty((len(stages), len(rows)))
    for at, stage in enumerate(stages):
        while (lost := (lost_at[nodes] <= stage) & (nodes > 0)).any():
            nodes = np.where(lost, structure.parent[nodes], nodes)
        predicted[at] = structure.value[nodes]
    return predicted


def _by_depth(tree: Tree, rows: Samples, depths: Sequence[int | None]) -> NDArray[np.float64]:
    if tree.rules.ccp_alpha:
        return np.array([limit_depth(tree, depth).predict(rows.x) for depth in depths])
    stages = [-np.inf if depth is None else -depth - 1 for depth in reversed(depths)]
    return shrinking_predictions(tree, rows, -tree.structure.depth, stages)[::-1]


def _folds_for(study: Study, asked: FoldCount) -> int | None:
    rows = len(study.train)
    if asked == "auto":
        own = study.dataset.builtin is None and study.model is None
        few = study.test is not None and len(study.test) < ENOUGH_TEST_ROWS
        return min(USUAL_FOLDS, rows) if own and few and rows > 1 else None
    if asked is not None and study.model is not None:
        raise InputError(
            "A fitted model is drawn as it is, so it cannot be refitted to folds. Leave folds out."
        )
    if asked is not None and asked > rows:
        raise InputError(f"--folds {asked} is more than the {rows} training row(s). Give fewer, or none.")
    return asked
