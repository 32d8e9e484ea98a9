"""The options that name a table and say how to read it, and the way from them to a data set."""

from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Any, ClassVar

from treereel.data import DATASETS, Dataset, load_builtin, load_table
from treereel.data.loading import Layout
from treereel.data.ordering import declared_orders, read_orders, with_orders
from treereel.errors import InputError, suggest
from treereel.models import GivenRows, load_fitted
from treereel.story import options as opt
from treereel.story.shared_work import shared
from treereel.story.visual import Visual

_FOR_OWN_TABLES = (
    "encoding", "decimal", "sheet", "no_header", "category", "weight", "test_data", "model"
)  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class TableVisual(Visual):
    default_dataset: ClassVar[str]
    draws_ensembles: ClassVar[bool] = False

    dataset: opt.DatasetName = None
    data: opt.Data = None
    target: opt.Target = None
    feature: opt.Features = ()
    task: opt.Task = None
    encoding: opt.Encoding = None
    decimal: opt.Decimal = None
    sheet: opt.Sheet = None
    no_header: opt.NoHeader = False
    category: opt.Category = ()
    order: opt.Orders = ()
    drop_blanks: opt.DropBlanks = False
    weight: opt.Weight = None
    test_size: opt.TestSize = 0.0
    stratify: opt.Stratify = False
    test_data: opt.TestData = None
    test_target: opt.TestTarget = None
    seed: opt.Seed = 42
    model: opt.Model = None
    member: opt.Member = None

    def load(self) -> Dataset:
        table = self._settings(TableVisual, but=("task", "test_size", "stratify", "seed"))
        table.append(self.default_dataset if self.data is None and self.dataset is None else None)
        dataset = shared([*table, self.task or self._implied_task()], self._load)
        return shared([*table, dataset.task], lambda: dataset)  # as a part that names the task would read it

    def _settings(self, kind: type["TableVisual"], but: Collection[str]) -> list[object]:
        """The values of the options that `kind` adds to those of every visual."""
        others = {*but, *(field.name for field in fields(Visual))}
        return [getattr(self, field.name) for field in fields(kind) if field.name not in others]

    def _load(self) -> Dataset:
        if self.data is None:
            return self._ordered(self._load_builtin())
        if self.dataset is not None:
            raise InputError("--dataset and --data both name the table. Keep one of them.")
        if self.model is not None:
            return self._load_fitted()
        dataset = load_table(
            self.data,
            target=self.target,
            features=self.feature,
            task=self.task or self._implied_task(),
            encoding=self.encoding,
            decimal=self.decimal,
            sheet=self.sheet,
            no_header=self.no_header,
            categories=self.category,
            drop_blanks=self.drop_blanks,
            weight=self.weight,
            test=self._test_rows(),
        )
        return self._ordered(dataset)

    def _implied_task(self) -> str | None:
        """The one that the other options call for, if any."""
        return None

    def _test_rows(self) -> tuple[Any, Any] | None:
        if self.test_data is None:
            if self.test_target is not None:
                raise InputError("test_target belongs to test_data. Give both, or neither.")
            return None
        if self.test_target is None and not isinstance(self.target, str | int):
            raise InputError("The target was given as values, so give those of the test rows as test_target.")
        return self.test_data, self.target if self.test_target is None else self.test_target

    def _load_builtin(self) -> Dataset:
        name = (self.dataset or self.default_dataset).lower()
        if name not in DATASETS:
            hint = "For your own file, use --data." if "." in name else suggest(name, DATASETS, listed=12)
            raise InputError(f"--dataset '{name}' is not a built-in set. {hint}")
        for option in _FOR_OWN_TABLES:
            if getattr(self, option) is not getattr(type(self), option):
                raise InputError(f"{opt.flag(option)} applies to your own table. Give it with --data.")
        return load_builtin(name, target=self.target, features=self.feature, task=self.task)

    def _load_fitted(self) -> Dataset:
        if self.category:
            raise InputError("A fitted model settles which columns are categories. Leave out --category.")
        test = self._test_rows()
        dataset = load_fitted(
            self.model,
            GivenRows(self.data, self.target, self.weight),
            None if test is None else GivenRows(*test),
            features=self.feature,
            order=self.order,
            drop_blanks=self.drop_blanks,
            layout=Layout(self.encoding, self.decimal, self.sheet, self.no_header),
            member=self.member,
            many=self.draws_ensembles,
        )
        if self.task not in (None, dataset.task):
            raise InputError(f"The model was fitted for {dataset.task}, not {self.task}. Leave out the task.")
        return dataset

    def _ordered(self, dataset: Dataset) -> Dataset:
        names = [column.name for column in dataset.features]
        declared = {name: order for name, order in declared_orders(self.data).items() if name in names}
        return with_orders(
            dataset, declared | read_orders(self.order, [*names, dataset.target.name, *dataset.unused])
        )
