"""A visual of an ordinary table, beside the reference's working of the same table."""

from dataclasses import replace
from functools import cache, cached_property

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from ordinary import CLASSES, TABLES
from reference import Rows, grow
from treereel.story.cross_validation import Validator
from treereel.visuals import visual_named

LIMITS = ("max_depth", "min_samples_split", "min_samples_leaf")


class Shown:
    """The product says only what it chose to show: the features, the criterion, the new row, the folds."""

    def __init__(self, name, table, /, **options):
        columns = TABLES[table]
        self.visual = visual_named(name)(data=columns, target=list(columns)[-1], **options)
        self._may_deepen = name == "partition-growth" and "max_depth" not in options
        self.story = self.visual.story()
        self.facts = self.story.facts()
        self.features, self.criterion = self.facts["data"]["features"], self.facts["data"]["criterion"]
        self.table = self.train = Rows.of(columns, table in CLASSES)
        if size := self.visual.test_size:
            parts = train_test_split(
                np.arange(len(self.table)), test_size=size, random_state=self.visual.seed
            )
            self.train, self.test = map(self.table.take, parts)
        self.captions = {step.id: step.caption for step in self.story.steps}
        self.marks = cache(self._marks)

    def _marks(self, step=None):
        """At the end of a step, or of the whole visual."""
        if not self.captions:
            return self.story.sheets()[0].marks
        return self._staging.sheet(step or list(self.captions)[-1]).marks

    @cached_property
    def _staging(self):
        return self.story.staging()

    def steps(self, start):
        return [step for step in self.captions if step.startswith(start)]

    def grow(self, rows=None, **limits):
        return grow(self.train if rows is None else rows, self.features, self.criterion, **limits)

    @cached_property
    def limits(self):
        limits = {name: limit for name in LIMITS if (limit := getattr(self.visual, name)) is not None}
        if limits.get("max_depth") == "auto":
            limits["max_depth"] = self.visual.tree_depth
        if self._may_deepen:
            trees = (self.grow(**limits | {"max_depth": depth}) for depth in (2, 3))
            if [len({node.split.feature for node in tree.nodes if node.children}) for tree in trees] == [
                1,
                2,
            ]:
                limits["max_depth"] = 3
        return limits

    @cached_property
    def tree(self):
        tree, leaves = self.grow(**self.limits), self.visual.max_leaf_nodes
        return (tree.best_first(leaves) if leaves else tree).pruned(self.visual.ccp_alpha)

    def unseen(self, predictions):
        """The rows that judge some models, and each model's (repeats, rows) of losses on them.

        `predictions(learning, rows)` fits the models to the first rows and predicts the second.
        """
        if not self.facts["folds"]:
            return self.test, self.test.losses(np.array(predictions(self.train, self.test)))[:, None]
        train, folds = self.train, self.facts["folds"]
        held = Validator.of(self.visual.study(), folds).held
        repeats = []
        for parts in (held[start : start + folds] for start in range(0, len(held), folds)):
            order = np.concatenate(parts)
            assert sorted(order) == list(range(len(train)))
            answers = [predictions(train.take(np.setdiff1d(order, part)), train.take(part)) for part in parts]
            repeats.append(train.take(order).losses(np.hstack(answers)))
        return train, np.stack(repeats, axis=1)

    def unseen_by_depth(self, depths):
        def predictions(learning, rows):
            tree = self.grow(learning, max_depth=depths[-1])
            return [tree.cut(depth).predict(rows) for depth in depths]

        return self.unseen(predictions)

    @cached_property
    def new_row(self):
        table, row = self.table, {self.table.target: np.nan}
        for name, value in self.facts["prediction"]["query"].items():
            row[name] = table.names[name].index(value) if isinstance(value, str) else value
        return replace(table, columns={name: np.array([value], dtype=float) for name, value in row.items()})


def cases(name, tables, *more):
    """A fixture of a visual on each table by default, and then on (table, options) pairs."""
    pairs = [*((table, {}) for table in tables), *more]
    ids = ["-".join([table, *options]) for table, options in pairs]

    @pytest.fixture(scope="module", params=pairs, ids=ids)
    def shown(request):
        table, options = request.param
        return Shown(name, table, **options)

    return shown
