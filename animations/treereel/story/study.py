"""A table split into training and test rows, with the tree fitted to it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from treereel.cart import DepthScore, Ensemble, Node, Rules, Samples, Tree, fit, limit_depth
from treereel.data import Dataset
from treereel.story.assignments import read_value, split_pair
from treereel.story.dot_sample import dot_sample
from treereel.story.made_up_rows import typical_row
from treereel.story.weighing import weights_note
from treereel.story.words import Words

MOST_DRAWN = 600  # more dots than this hide each other
FEW = 0.04  # of the rows; so many blanks are counted in the footnote instead of drawn
TOLD_DEPTH = 3  # captions quote the questions down to here
SAMPLED = "the numbers use them all."  # ends the notice about a sample of dots
LONGEST_NAMED = 24  # letters of a feature's name in the footnote


@dataclass
class Study:
    """Working notes, which gather notices and new rows while a story is worked out. The story keeps none."""

    dataset: Dataset
    train: Samples
    test: Samples | None
    rules: Rules  # those of the options, or of the author's own model
    words: Words
    seed: int
    model: Tree | None = None  # the author's own, which is drawn as it is
    notices: list[str] = field(default_factory=list)
    sample_note: str = ""
    only_some: bool = False  # whether the table has features that the tree is not given
    whole: "Study | None" = None  # the study with every feature, if this one was narrowed from it
    ensemble: Ensemble | None = None  # the author's own; `tree` is then one of ours, to compare it with
    model_note: str = ""

    @cached_property
    def tree(self) -> Tree:
        return self.model or fit(self.train, self.rules)

    @property
    def held_out(self) -> Samples:
        """The test rows of a study that was asked for with `needs_test`."""
        assert self.test is not None
        return self.test

    def tree_to(self, depths: Sequence[int | None]) -> Tree:
        """One tree, deep enough to be cut to each of `depths` (in increasing order)."""
        if self.model is not None:
            return limit_depth(self.tree, depths[-1])
        return fit(self.train, replace(self.rules, max_depth=depths[-1]))

    def while_growing(self, tree: Tree, scores: Sequence[DepthScore]) -> list[DepthScore]:
        """Without the depths that add no leaf, on which a video would stand still."""
        kept = [scores[0], *(now for before, now in pairwise(scores) if now.leaves > before.leaves)]
        if len(kept) < len(scores):
            self.notices.append(f"The tree stops growing at depth {tree.depth}, so the video does too.")
        return kept

    def drawn(
        self, samples: Samples | None = None, most: int = MOST_DRAWN, tree: Tree | None = None
    ) -> NDArray[np.intp]:
        """The rows to draw as dots (training rows by default). A sample is owned up to in the picture.

        It keeps the mix of the whole, and of each node of `tree`.
        """
        samples = self.train if samples is None else samples
        rows = np.flatnonzero(~self._undrawn(samples.x))
        if len(rows) <= most:
            return rows
        rows = rows[dot_sample(samples.take(rows), most, self.seed, tree)]
        if not self.sample_note:
            self.sample_note = self.words.say("sample", shown=len(rows), total=len(samples))
            self.notices.append(f"Drawing {len(rows)} of {len(samples):,} rows; {SAMPLED}")
        return rows

    def hide_few_blanks(self, told: Iterable[Node] | None = None, keeping: ArrayLike = ()) -> None:
        """A few blanks are not worth a band on an axis, unless a question that is `told` is about them.

        Given those nodes, only their features are touched. A new row's blanks need their band for `keeping`.
        """
        shares = np.isnan(self.dataset.x).mean(axis=0)
        few = set(np.flatnonzero((shares > 0) & (shares <= FEW)).tolist())
        few -= set(np.flatnonzero(np.isnan(keeping)).tolist())
        if not few:
            return
        depth = min(TOLD_DEPTH, self.rules.max_depth or TOLD_DEPTH)
        nodes = self.tree_to([depth]).nodes if told is None else told
        asked = [node.question for node in nodes if not node.is_leaf]
        if told is not None:
            few &= {question.feature for question in asked}
        about_blanks = (
            one for one in asked if one.kind == "missing" or (one.kind == "each" and one.saw_missing)
        )
        self._hide_blanks(few - {question.feature for question in about_blanks}, True)

    def _hide_blanks(self, features: Collection[int], hidden: bool) -> None:
        columns = tuple(
            replace(column, hides_blanks=hidden) if at in features else column
            for at, column in enumerate(self.dataset.features)
        )
        self.dataset = replace(self.dataset, features=columns)
        self.words = replace(self.words, table=self.dataset)

    def _undrawn(self, x: NDArray[np.float64]) -> NDArray[np.bool_]:
        hidden = [column.hides_blanks for column in self.dataset.features]
        return np.asarray(np.isnan(x[:, hidden]).any(axis=1))

    def query(self, pairs: Sequence[str], base: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
        """The row that --query describes. Features that it leaves out come from `base`, or are typical.

        Take `words` only after this, so that their thresholds sort the new row rightly.
        """
        row = (typical_row(self.train) if base is None else base).copy()
        given = dict(split_pair(pair, self._names, "feature for --query") for pair in pairs)
        for index, text in given.items():
            row[index] = read_value(self.dataset.features[index], text, "--query")
        if given and (others := [name for index, name in enumerate(self._names) if index not in given]):
            listed = ", ".join(others[:6]) + (", ..." if len(others) > 6 else "")
            self.notices.append(f"--query gives no {listed}; using typical values.")
        self._hide_blanks(np.flatnonzero(np.isnan(row)).tolist(), False)
        self.words = self.words.with_new_row(row)
        return row

    def assigned_features(self, pairs: Sequence[str]) -> list[int]:
        return [split_pair(pair, self._names, "feature for --query")[0] for pair in pairs]

    def narrowed(self, features: list[int]) -> "Study":
        """The same rows with only some of the features."""
        dataset = self.dataset.select(features)
        test = None if self.test is None else self.test.select(features)
        words = replace(self.words, table=dataset)
        train = self.train.select(features)
        return replace(self, dataset=dataset, train=train, test=test, words=words, only_some=True, whole=self)

    @property
    def footnote(self) -> str:
        undrawn = int(self._undrawn(self.dataset.x).sum())
        blanks = self.words.say("undrawn_blanks", n=undrawn) if undrawn else ""
        weights = weights_note(self.words, self.train, self.rules)
        notes = self.model_note, self._features_note, weights, blanks, self.sample_note, self.words.credit
        return " · ".join(filter(None, notes))

    @property
    def _features_note(self) -> str:
        words, count = self.words, len(self.dataset.features)
        if not self.only_some:
            return ""
        names = [words.feature(index) for index in range(count)]
        if count > 2 or max(map(len, names)) > LONGEST_NAMED:
            return words.say("fitted_to_some", n=count)
        return words.say("fitted_to_one" if count == 1 else "fitted_to_two", first=names[0], second=names[-1])

    def facts(self) -> dict[str, Any]:
        dataset = self.dataset
        return {
            "rows": len(dataset.y),
            "features": self._names,
            "target": dataset.target.name,
            "task": dataset.task,
            "classes": None if dataset.classes is None else list(dataset.classes),
            "train_rows": len(self.train),
            "test_rows": 0 if self.test is None else len(self.test),
            "criterion": self.rules.criterion,
        } | ({} if self.rules.class_weight is None else {"class_weights": list(self.rules.class_weight)})

    @property
    def _names(self) -> list[str]:
        return [column.name for column in self.dataset.features]
