"""The options of every visual that fits a tree to a table, and the way from them to a study."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import ClassVar

from treereel.cart import CRITERIA, Ensemble, Rules, Samples, Tree
from treereel.data import Dataset
from treereel.errors import InputError
from treereel.models import FittedDataset
from treereel.story import options as opt
from treereel.story.assignments import read_labels, with_scales
from treereel.story.cross_validation import FoldCount
from treereel.story.depth_trial import DepthTrial
from treereel.story.feature_choice import FeatureChoice
from treereel.story.members import member_study
from treereel.story.recipe import Recipe
from treereel.story.shared_work import shared
from treereel.story.splitting import Splitter
from treereel.story.study import Study
from treereel.story.table_visual import TableVisual
from treereel.story.visual import OptionAndDefault
from treereel.story.weighing import suited_words
from treereel.story.yes_no import with_yes_first

# A visual that compares depths cuts one tree. With a leaf budget, each depth would need a tree of its own.
NOT_WITH_DEPTHS = ("max_depth", "max_leaf_nodes")


def idle_with_a_model(option: str) -> InputError:
    return InputError(f"A fitted model is drawn as it is, so {option} has no effect. Leave it out.")


@dataclass(frozen=True, kw_only=True)
class TreeVisual(TableVisual):
    class_criterion: ClassVar[str] = "gini"
    only_task: ClassVar[str | None] = None  # "classification" or "regression", if it cannot show both
    hides_few_blanks: ClassVar[bool] = True  # on the axes of `study(axes=...)`

    criterion: opt.Criterion = None
    max_depth: opt.MaxDepth = None
    min_samples_split: opt.MinSamplesSplit = 2
    min_samples_leaf: opt.MinSamplesLeaf = 1
    max_leaf_nodes: opt.MaxLeafNodes = None
    ccp_alpha: opt.CcpAlpha = 0.0
    categories: opt.Categories = "one"
    class_weight: opt.ClassWeight = None

    ask: opt.Ask = None
    label: opt.Labels = ()
    scale: opt.Scales = ()
    rows: opt.Rows = None

    @classmethod
    def options(cls) -> Mapping[str, OptionAndDefault]:
        """Without those that belong to a test split or to classes, if the visual has none."""
        idle = {"stratify", "test_data", "test_target"} if "test_size" in cls.without else set()
        idle |= {"stratify", "class_weight"} if cls.only_task == "regression" else set()
        idle |= {"member"} if "model" in cls.without else set()
        return {name: option for name, option in super().options().items() if name not in idle}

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
        if self.ask != "at-most" and self.model is None:
            dataset = with_yes_first(dataset)
        dataset, notices = with_scales(dataset, self.scale), list(dataset.notices)
        train, test, rules, fitted = self._split(dataset, notices)
        if needs_test and test is None:
            fix = "Give a --test-size above 0, such as 0.2, or --test-data."
            if fitted is not None:
                fix = (
                    "The model learnt from all these rows, so pass unseen ones as test_data and test_target."
                )
            raise InputError(f"{self.name} shows a test score. {fix}")
        words = replace(
            self.wording(self.rows), table=dataset, labels=read_labels(self.label, dataset), ask=self.ask
        )
        words = suited_words(words, train, rules)
        tree, ensemble = (None, fitted) if isinstance(fitted, Ensemble) else (fitted, None)
        study = Study(dataset, train, test, rules, words, self.seed, tree, notices, ensemble=ensemble)
        study.only_some = bool(self.feature and dataset.unused)
        study = study if axes is None else self._on_axes(study, axes, prefer)
        return study if self.member is None else self._as_member(study, self.member)

    def depth_trial(self, study: Study, folds: FoldCount) -> DepthTrial:
        """For a study with all the features."""
        rules = self._settings(TreeVisual, but=("task", "criterion", "max_depth"))
        return shared(
            [*rules, study.dataset.builtin, study.rules.criterion, folds], lambda: DepthTrial.of(study, folds)
        )

    def _as_member(self, study: Study, member: int) -> Study:
        if (ensemble := study.ensemble) is None:
            if member > opt.MOST_TREES:
                raise InputError(f"--member {member}: at most {opt.MOST_TREES} trees are grown.")
            ensemble = replace(self._recipe(), trees=member).grow(study)
        study = member_study(study, ensemble, member)
        self._with_right_task(study.dataset)
        return study

    def _recipe(self) -> Recipe:
        return Recipe("forest")

    def _max_depth(self) -> int | None:
        return self.max_depth

    def _implied_task(self) -> str | None:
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
                raise idle_with_a_model(rule.name)
        if self._implied_task() not in (None, dataset.task):
            fitting = "gini or entropy" if dataset.classes else "squared_error"
            raise InputError(
                f"--criterion {self.criterion} does not suit '{dataset.target.name}', "
                f"a {dataset.task} target. Use {fitting}."
            )
        criterion = self.criterion or (self.class_criterion if dataset.classes else "squared_error")
        return Rules(
            criterion=criterion,  # type: ignore[arg-type, unused-ignore]
            max_depth=self._max_depth(),
            min_samples_split=self.min_samples_split,
            min_samples_leaf=self.min_samples_leaf or 1,
            max_leaf_nodes=self.max_leaf_nodes,
            ccp_alpha=self.ccp_alpha,
            categories=self.categories,  # type: ignore[arg-type]
            class_weight=self.class_weight,  # type: ignore[arg-type]
        )

    def _split(
        self, dataset: Dataset, notices: list[str]
    ) -> tuple[Samples, Samples | None, Rules, Tree | Ensemble | None]:
        """The training rows, the test rows, the rules in rows and numbers, and the author's own tree."""
        rules = self._rules(dataset)
        splitter = Splitter(self.test_size, self.seed, self.stratify, self.test_size == type(self).test_size)
        if isinstance(dataset, FittedDataset):
            model, test = splitter.split_as_fitted(dataset, notices)
            if isinstance(model, Tree):
                return model.samples, test, model.rules, model
            theirs = replace(model.trees[0].rules, class_weight=None)
            can_grow = theirs.criterion in CRITERIA and model.method != "boosting"
            return model.samples, test, theirs if can_grow else replace(rules, max_depth=None), model
        train, test = splitter.split(dataset)
        rules = rules.suited_to(train)
        if left_out := len(train) - len(train := rules.learnt_from(train)):
            notices.append(f"Left out {left_out:,} training row(s) with a weight of 0.")
        if not len(train):
            raise InputError("Every training row has a weight of 0. Choose another split, or other weights.")
        return train, test, rules, None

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
