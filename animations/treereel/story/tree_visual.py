"""The options of every visual that fits a tree to a table, and the way from them to a study."""

from dataclasses import dataclass, fields, replace
from typing import ClassVar

import numpy as np

from treereel.cart import Rules, Samples, train_test_rows
from treereel.data import DATASETS, Dataset, load_builtin, load_table
from treereel.errors import InputError, suggest
from treereel.story import options as opt
from treereel.story.assignments import read_labels, with_scales
from treereel.story.feature_choice import FeatureChoice
from treereel.story.study import Study
from treereel.story.visual import Visual
from treereel.story.yes_no import with_yes_first

# A visual that compares depths cuts one tree. With a leaf budget, each depth would need a tree of its own.
NOT_WITH_DEPTHS = ("max_depth", "max_leaf_nodes")


@dataclass(frozen=True, kw_only=True)
class TreeVisual(Visual):
    default_dataset: ClassVar[str]
    class_criterion: ClassVar[str] = "gini"
    only_task: ClassVar[str | None] = None  # "classification" or "regression", if it cannot show both
    hides_few_blanks: ClassVar[bool] = True  # on the axes of `study(axes=...)`

    dataset: opt.DatasetName = None
    data: opt.Data = None
    target: opt.Target = None
    feature: opt.Features = ()
    task: opt.Task = None
    encoding: opt.Encoding = None
    decimal: opt.Decimal = None
    sheet: opt.Sheet = None
    test_size: opt.TestSize = 0.0
    seed: opt.Seed = 42
    model: opt.Model = None

    criterion: opt.Criterion = None
    max_depth: opt.MaxDepth = None
    min_samples_split: opt.MinSamplesSplit = 2
    min_samples_leaf: opt.MinSamplesLeaf = 1
    max_leaf_nodes: opt.MaxLeafNodes = None
    ccp_alpha: opt.CcpAlpha = 0.0

    ask: opt.Ask = None
    label: opt.Labels = ()
    scale: opt.Scales = ()
    rows: opt.Rows = None

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        criterion = {
            "classification": cls.class_criterion,
            "regression": "squared_error",
            None: f"{cls.class_criterion} for classes, squared_error for numbers",
        }[cls.only_task]
        limits = {"max_depth": "none", "max_leaf_nodes": "none", "ask": "≤, but = 1 or = Yes where it fits"}
        limits["scale"] = "log for a skewed column"
        return super().shown_defaults() | limits | {"dataset": cls.default_dataset, "criterion": criterion}

    def load(self) -> Dataset:
        if self.data is None:
            return self._load_builtin()
        if self.dataset is not None:
            raise InputError("--dataset and --data both name the table. Keep one of them.")
        return load_table(
            self.data,
            target=self.target,
            features=self.feature,
            model=self.model,
            task=self.task or self._task_of_criterion(),
            encoding=self.encoding,
            decimal=self.decimal,
            sheet=self.sheet,
        )

    def study(
        self,
        *,
        axes: int | None = None,
        needs_test: bool = False,
        prefer: tuple[str, ...] = (),
        dataset: Dataset | None = None,
    ) -> Study:
        """Load and split the table.

        With `axes`, keep that many features at most: those that `prefer` assigns (a --query), then those
        that show the most. Pass `dataset` if it has been loaded already.
        """
        dataset = self._with_right_task(dataset or self.load())
        dataset = dataset if self.ask == "at-most" else with_yes_first(dataset)
        dataset = with_scales(dataset, self.scale)
        rules = self._rules(dataset)
        categorical = tuple(column.categories is not None for column in dataset.features)
        samples = Samples(dataset.x, dataset.y, len(dataset.classes or ()), categorical)
        train, test = self._split(samples, needs_test)
        words = replace(
            self.wording(self.rows), table=dataset, labels=read_labels(self.label, dataset), ask=self.ask
        )
        study = Study(dataset, train, test, rules, words, self.seed, self.model, list(dataset.notices))
        study.only_some = bool(self.feature and dataset.unused)
        return study if axes is None else self._on_axes(study, axes, prefer)

    def _load_builtin(self) -> Dataset:
        name = (self.dataset or self.default_dataset).lower()
        if name not in DATASETS:
            hint = "For your own file, use --data." if "." in name else suggest(name, DATASETS, listed=12)
            raise InputError(f"--dataset '{name}' is not a built-in set. {hint}")
        for option in ("encoding", "decimal", "sheet", "model"):
            if getattr(self, option) is not None:
                raise InputError(f"{opt.flag(option)} applies to your own table. Give it with --data.")
        return load_builtin(name, target=self.target, features=self.feature, task=self.task)

    def _task_of_criterion(self) -> str | None:
        if self.criterion is None:
            return None
        return "regression" if self.criterion == "squared_error" else "classification"

    def _with_right_task(self, dataset: Dataset) -> Dataset:
        if self.only_task in (None, dataset.task):
            return dataset
        needed, found = "a numeric target", "classes"
        if self.only_task == "classification":
            needed, found = "classes as its target", "numbers"
        raise InputError(
            f"{self.name} needs {needed}, but '{dataset.target.name}' is read as {found}. "
            f"Choose another --target, or pass --task {self.only_task} if that reading is wrong."
        )

    def _rules(self, dataset: Dataset) -> Rules:
        for rule in fields(Rules) if self.model is not None else ():
            if getattr(self, rule.name, None) != getattr(type(self), rule.name, None):
                raise InputError(
                    f"A fitted model is drawn as it is, so {rule.name} has no effect. Leave it out."
                )
        if self._task_of_criterion() not in (None, dataset.task):
            fitting = "gini or entropy" if dataset.classes else "squared_error"
            raise InputError(
                f"--criterion {self.criterion} does not suit '{dataset.target.name}', "
                f"a {dataset.task} target. Use {fitting}."
            )
        criterion = self.criterion or (self.class_criterion if dataset.classes else "squared_error")
        return Rules(
            criterion=criterion,  # type: ignore[arg-type, unused-ignore]
            max_depth=self.max_depth,
            min_samples_split=self.min_samples_split,
            min_samples_leaf=self.min_samples_leaf,
            max_leaf_nodes=self.max_leaf_nodes,
            ccp_alpha=self.ccp_alpha,
        )

    def _split(self, samples: Samples, needs_test: bool) -> tuple[Samples, Samples | None]:
        if not self.test_size:
            if needs_test:
                raise InputError(f"{self.name} shows a test score. Give a --test-size above 0, such as 0.2.")
            return samples, None
        if np.ceil(len(samples) * self.test_size) >= len(samples):
            raise InputError(
                f"--test-size {self.test_size:g} leaves none of the table's {len(samples)} row(s) to "
                "learn from. Lower it, or give a larger table."
            )
        train, test = train_test_rows(len(samples), self.test_size, self.seed)
        return samples.take(train), samples.take(test)

    def _on_axes(self, study: Study, count: int, prefer: tuple[str, ...]) -> Study:
        names = [column.name for column in study.dataset.features]
        choice, chosen = FeatureChoice(study.train, study.rules, self.seed), list(range(len(names)))
        if len(names) > count:
            if self.feature or self.model is not None:
                fix = f"Give at most {count} --feature" if self.feature else f"Fit the model to {count}"
                raise InputError(f"{self.name} has room for {count} feature(s), not {len(names)}. {fix}.")
            chosen = choice.best(count, study.assigned_features(prefer))
            listed = " and ".join(f"'{names[index]}'" for index in chosen)
            reason = "as --query suggests" if prefer else "for being informative and well spread"
            study.notices.append(
                f"Showing {listed} of {len(names)} features, {reason}; choose with --feature."
            )
            study = study.narrowed(chosen)
        if not study.dataset.builtin and (obstacle := choice.obstacle(chosen, names)):
            other = "--feature or --target" if len(names) > count or self.feature else "--target or table"
            study.notices.append(f"{obstacle} Try another {other}, or tree-diagram, which suits any table.")
        if self.hides_few_blanks:
            study.hide_few_blanks()
        return study
