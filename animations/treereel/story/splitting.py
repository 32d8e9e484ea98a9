"""Parting a table into training and test rows, as the author's notebook does."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from treereel.cart import Ensemble, Samples, Tree, train_test_rows
from treereel.data import Dataset
from treereel.errors import InputError
from treereel.models import FittedDataset
from treereel.models.fitted_ensemble import FittedForest
from treereel.models.unwrapping import version_that_miscounts

Split = tuple[Samples, Samples | None]


@dataclass(frozen=True)
class Splitter:
    test_size: float
    seed: int
    stratify: bool
    is_default: bool  # the test size is the visual's own, not the author's

    def split(self, dataset: Dataset) -> Split:
        samples = samples_of(dataset)
        if dataset.n_test:
            if self.stratify or not self.is_default:
                raise InputError("--test-data gives the test rows, so leave out --test-size and --stratify.")
            is_test = np.arange(len(samples)) >= len(samples) - dataset.n_test
            return samples.take(~is_test), _held_out(samples.take(is_test))
        if not self.test_size:
            if self.stratify:
                raise InputError("--stratify shapes the test split. Give a --test-size above 0, such as 0.2.")
            return samples, None
        if np.ceil(len(samples) * self.test_size) >= len(samples):
            raise InputError(
                f"--test-size {self.test_size:g} leaves none of the table's {len(samples)} row(s) to "
                "learn from. Lower it, or give a larger table."
            )
        strata = _strata(dataset) if self.stratify else None
        train, test = train_test_rows(len(samples), self.test_size, self.seed, strata)
        return samples.take(train), _held_out(samples.take(test))

    def split_as_fitted(
        self, dataset: FittedDataset, notices: list[str]
    ) -> tuple[Tree | Ensemble, Samples | None]:
        """Only a split whose training rows are, node for node, those that the model learnt from."""
        splits = bool(self.test_size) and not dataset.n_test
        if splits and (tree := dataset.fitted.on(samples_of(dataset))):
            if self.is_default and not self.stratify:
                return _noting_draws(tree, samples_of(dataset), notices), None
            raise InputError(
                f"The model was fitted to all {len(dataset.y):,} rows, so none of them can test it. "
                "Leave out test_size, and pass unseen rows as test_data and test_target."
            )
        train, test = self.split(dataset)
        if (tree := dataset.fitted.on(train)) is None:
            raise InputError(self._mismatch(dataset, train, splits))
        if splits and self.is_default:
            notices.append(
                f"Testing on the rows that {self._call} keeps back; the model learnt from the rest."
            )
        return _noting_draws(tree, train, notices), test

    @property
    def _call(self) -> str:
        stratify = ", stratify=y" * self.stratify
        return f"train_test_split(test_size={self.test_size:g}, random_state={self.seed}{stratify})"

    def _mismatch(self, dataset: FittedDataset, train: Samples, splits: bool) -> str:
        fitted = dataset.fitted.n_rows
        if fitted == len(train) and np.isnan(train.x).any() and (version := version_that_miscounts()):
            return (
                f"scikit-learn {version} miscounts a tree's rows when some have blanks, so the model cannot "
                "be checked against them. Upgrade to 1.8 or later and fit it again, or fill the blanks."
            )
        problem = "These are not the rows that the model was fitted to"
        if fitted != len(train):
            problem += f": it has {fitted:,} rows, and they are {len(train):,}"
        fix = "Pass the very rows, columns and target that were given to model.fit()."
        if splits:
            fix = (
                f"They come from {self._call}. Give your own test_size, seed and stratify, or pass the "
                "training rows as data and the test rows as test_data."
            )
        if isinstance(dataset.fitted, FittedForest) and fitted == len(train):
            fix += " A forest's rows must also be in the same order."
        if dataset.fitted.is_weighted:
            fix += " If model.fit() had weights, pass that sample_weight as weight."
        return f"{problem}. {fix}"


def samples_of(dataset: Dataset) -> Samples:
    """Ordered categories are cut like numbers."""
    categorical = tuple(column.categories is not None and not column.ordered for column in dataset.features)
    return Samples(dataset.x, dataset.y, len(dataset.classes or ()), categorical, dataset.weights)


def _held_out(test: Samples) -> Samples:
    if not test.weighted:
        return replace(test, weights=None)
    if not test.row_weights.any():
        raise InputError("Every test row has a weight of 0. Choose another split, or other weights.")
    return test.take(test.row_weights > 0)


def _strata(dataset: Dataset) -> NDArray[np.int64]:
    """scikit-learn deals the classes in sorted order, which need not be the order in which they are shown."""
    if dataset.classes is None:
        raise InputError(
            f"--stratify keeps the mix of classes, but '{dataset.target.name}' is read as numbers. "
            "Leave it out."
        )
    if isinstance(dataset, FittedDataset):  # the model's order, in which the text "10" comes before "2"
        return dataset.y.astype(np.int64)
    try:
        labels = np.array(dataset.classes, dtype=np.float64)
    except ValueError:
        labels = np.array(dataset.classes)
    return labels.argsort(kind="stable").argsort()[dataset.y.astype(np.intp)]


def _noting_draws(tree: Tree | Ensemble, given: Samples, notices: list[str]) -> Tree | Ensemble:
    if isinstance(tree, Ensemble):
        return tree
    if len(tree.samples) < np.count_nonzero(given.row_weights) and tree.rules.class_weight is None:
        notices.append(
            f"This is a forest's tree, which drew {len(tree.samples):,} of the {len(given):,} rows. "
            "A row's weight counts how often it was drawn."
        )
    return tree
