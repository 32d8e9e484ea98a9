"""A table split into training and test rows, with the tree fitted to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.cart import DepthScore, Rules, Samples, Tree, fit, from_sklearn, limit_depth
from treereel.data import Dataset
from treereel.story.assignments import read_value, split_pair
from treereel.story.words import Words

MOST_DRAWN = 600  # more dots than this hide each other


@dataclass
class Study:
    """Working notes, which gather notices and new rows while a story is worked out. The story keeps none."""

    dataset: Dataset
    train: Samples
    test: Samples | None
    asked_rules: Rules
    words: Words
    seed: int
    model: Any = None
    notices: list[str] = field(default_factory=list)
    sample_note: str = ""

    @cached_property
    def tree(self) -> Tree:
        return (
            fit(self.train, self.asked_rules) if self.model is None else from_sklearn(self.model, self.train)
        )

    @property
    def rules(self) -> Rules:
        """Those of the options, or of the author's own model."""
        return self.asked_rules if self.model is None else self.tree.rules

    @property
    def held_out(self) -> Samples:
        """The test rows of a study that was asked for with `needs_test`."""
        assert self.test is not None
        return self.test

    def tree_to(self, depths: Sequence[int | None]) -> Tree:
        """One tree, deep enough to be cut to each of `depths` (in increasing order)."""
        if self.model is not None:
            return limit_depth(self.tree, depths[-1])
        return fit(self.train, replace(self.asked_rules, max_depth=depths[-1]))

    def while_growing(self, tree: Tree, scores: Sequence[DepthScore]) -> list[DepthScore]:
        """Without the depths that add no leaf, on which a video would stand still."""
        kept = [scores[0], *(now for before, now in pairwise(scores) if now.leaves > before.leaves)]
        if len(kept) < len(scores):
            self.notices.append(f"The tree stops growing at depth {tree.depth}, so the video does too.")
        return kept

    def drawn(self, samples: Samples | None = None, most: int = MOST_DRAWN) -> NDArray[np.intp]:
        """The rows to draw as dots (training rows by default). A sample is owned up to in the picture."""
        total = len(self.train if samples is None else samples)
        if total <= most:
            return np.arange(total)
        if not self.sample_note:
            self.sample_note = self.words.say("sample", shown=most, total=total)
            self.notices.append(f"Drawing a random {most} of {total:,} rows; the numbers use them all.")
        return np.sort(np.random.RandomState(self.seed).permutation(total)[:most])

    def query(self, pairs: Sequence[str], base: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
        """The row that --query describes. Features that it leaves out come from `base`, or are typical.

        Take `words` only after this, so that their thresholds sort the new row rightly.
        """
        row = (self.typical_row() if base is None else base).copy()
        given = dict(split_pair(pair, self._names, "feature for --query") for pair in pairs)
        for index, text in given.items():
            row[index] = read_value(self.dataset.features[index], text, "--query")
        if given and (others := [name for index, name in enumerate(self._names) if index not in given]):
            listed = ", ".join(others[:6]) + (", ..." if len(others) > 6 else "")
            self.notices.append(f"--query gives no {listed}; using typical values.")
        self.words = self.words.with_new_row(row)
        return row

    def typical_row(self, rows: NDArray[np.intp] | None = None) -> NDArray[np.float64]:
        """Each feature's median value or commonest category, among some training rows or all."""
        x = self.train.x if rows is None else self.train.x[rows]
        row = np.full(x.shape[1], np.nan)
        for index, categorical in enumerate(self.train.categorical):
            values = np.sort(x[~np.isnan(x[:, index]), index])
            if len(values):
                row[index] = (
                    np.bincount(values.astype(int)).argmax() if categorical else values[len(values) // 2]
                )
        return row

    def telling_row(self, tree: Tree) -> NDArray[np.float64]:
        """A made-up row with round values, in an empty spot of a deep, well-filled leaf."""
        ids, structure = tree.leaf_ids, tree.structure
        leaf = tree.node(int(ids[np.argmax((structure.depth[ids] + 1) ** 2 * np.sqrt(structure.n[ids]))]))
        typical, x = self.typical_row(leaf.rows), self.train.x[leaf.rows[:MOST_DRAWN]]
        numeric = np.flatnonzero(~np.isnan(typical) & ~np.array(self.train.categorical))
        known = np.where(np.isnan(x), typical, x)[:, numeric]
        known = np.clip(known, *np.quantile(known, (0.05, 0.95), axis=0, method="nearest"))  # no freaks
        spread = np.ptp(known, axis=0)
        spread[spread == 0] = 1
        trios = np.random.RandomState(self.seed).randint(len(known), size=(60, 3))
        tries = np.tile(typical, (len(trios), 1))
        for index, column, width in zip(numeric, known.T, spread, strict=True):
            means = column[trios].mean(axis=1)
            typed = next((places for places in range(4) if np.all(column.round(places) == column)), 99)
            decimals = min(1 - int(np.floor(np.log10(width / 2))), typed)
            tries[:, index] = [round(mean, decimals) for mean in means.tolist()]
        clearance = np.abs((tries[:, None, numeric] - known) / spread).sum(axis=2).min(axis=1)
        inside = tree.apply(tries) == leaf.id
        return tries[np.argmax(clearance * inside + inside)] if inside.any() else typical

    def assigned_features(self, pairs: Sequence[str]) -> list[int]:
        return [split_pair(pair, self._names, "feature for --query")[0] for pair in pairs]

    def narrowed(self, features: list[int]) -> "Study":
        """The same rows with only some of the features."""
        dataset = self.dataset.select(features)
        test = None if self.test is None else self.test.select(features)
        words = replace(self.words, table=dataset)
        return replace(self, dataset=dataset, train=self.train.select(features), test=test, words=words)

    @property
    def footnote(self) -> str:
        return " · ".join(note for note in (self.sample_note, self.words.credit) if note)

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
        }

    @property
    def _names(self) -> list[str]:
        return [column.name for column in self.dataset.features]
