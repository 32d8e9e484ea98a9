"""Reading a table as a fitted model saw it: nothing is guessed, merged or left out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from treereel.data import Column, Dataset
from treereel.data.cells import Numbers, as_text
from treereel.data.column_reader import ColumnReader
from treereel.data.loading import Layout, read_table
from treereel.data.names import fold, match_name, tidy, unused_names
from treereel.data.ordering import declared_orders, in_order, read_orders
from treereel.data.own_test_rows import following, joined_weights
from treereel.data.table import Table
from treereel.data.target import as_target
from treereel.data.text_columns import TRUTH_VALUES
from treereel.data.weights import read_weights, weight_column
from treereel.errors import InputError
from treereel.models.classes import class_labels, read_classes
from treereel.models.dummies import join_dummies
from treereel.models.features import Feature, Inputs
from treereel.models.fitted_ensemble import FittedBoosting, FittedForest, method_of, read_ensemble
from treereel.models.fitted_tree import FittedTree, check_tree
from treereel.models.frames import Frame, Values
from treereel.models.undoing import undo
from treereel.models.unwrapping import Unwrapped, unwrap


@dataclass(frozen=True, eq=False)
class FittedDataset(Dataset):
    fitted: FittedTree | FittedForest | FittedBoosting = field(kw_only=True)


class GivenRows(NamedTuple):
    source: Any
    target: Any
    weight: Any = None


class _Part(NamedTuple):
    """The training rows, or the test rows."""

    frame: Frame
    target: Column
    y: Numbers
    weights: Numbers | None
    weighted_by: str | None
    reader: ColumnReader


def load_fitted(
    model: Any,
    rows: GivenRows,
    test: GivenRows | None = None,
    *,
    features: Sequence[str] = (),
    order: Sequence[str] = (),
    drop_blanks: bool = False,
    layout: Layout,
    member: int | None = None,
    many: bool = False,
) -> FittedDataset:
    """The author's own columns behind the model's, its classes in its order, and its trees.

    An ensemble is refused unless one `member` is wanted, or `many` trees can be drawn.
    """
    unwrapped = unwrap(model)
    estimator, name = unwrapped.estimator, type(unwrapped.estimator).__name__
    if (method := method_of(estimator)) is None:
        check_tree(estimator)
        if member is not None:
            raise InputError(f"member picks a tree of an ensemble, but a {name} is one tree. Leave it out.")
    elif member is None and not many:
        whole = "boosting" if method == "boosting" else "forest-vote"
        raise InputError(
            f"A {name} is many trees, not a single decision tree. Pick one with member=1, or show them all "
            f"with {whole} or scorecard."
        )
    train = _read_part(unwrapped, rows, features, layout, drop_blanks, None)
    frame, y, weights = train.frame, train.y, train.weights
    if test is not None:
        held = _read_part(
            unwrapped,
            test._replace(weight=train.weighted_by),
            features or frame.names,
            layout,
            drop_blanks,
            train,
        )
        frame, y = frame.followed_by(held.frame), np.concatenate([y, held.y])
        weights = joined_weights(weights, held.weights, len(held.y))
    if unwrapped.steps and unwrapped.names:
        frame = replace(frame, names=unwrapped.names)
    inputs = join_dummies(undo(unwrapped.steps, frame))
    if inputs.seen.shape[1] != unwrapped.estimator.n_features_in_:
        raise _other_columns(train.reader.table, unwrapped.estimator.n_features_in_, inputs.seen.shape[1])
    inputs = _in_order(inputs, declared_orders(rows.source), order, train.reader.table.names)
    columns = tuple(replace(feature.column, name=tidy(feature.column.name)) for feature in inputs.features)
    return FittedDataset(
        np.column_stack([feature.values for feature in inputs.features]),
        y,
        columns,
        train.target,
        notices=(*train.reader.notices, *inputs.notices),
        unused=unused_names(train.reader.table.names, [column.name for column in (*columns, train.target)]),
        weights=weights,
        weighted_by=train.weighted_by,
        n_test=len(y) - len(train.y),
        fitted=read_ensemble(estimator, method, inputs, member)
        if method
        else FittedTree.read(estimator, inputs),
    )


def _read_part(
    model: Unwrapped,
    rows: GivenRows,
    features: Sequence[str],
    layout: Layout,
    drop_blanks: bool,
    trained_on: _Part | None,
) -> _Part:
    table, name = read_table(rows.source, rows.target, layout, model.names)
    if trained_on:
        table = following(trained_on.reader.table, table, [*features, trained_on.target.name])
    weight = rows.weight if trained_on is None or rows.weight in table.names else None
    target_at, reader = table.choose(name, ())[0], ColumnReader(table, layout.decimal)
    if (classes := getattr(model.estimator, "classes_", None)) is not None:
        labels = (
            list(trained_on.target.categories or ())
            if trained_on
            else class_labels(classes, reader.cells(target_at))
        )
        task, y = "classification", read_classes(reader, target_at, labels)
        target = Column(table.names[target_at], tuple(labels))
    else:
        task, (target, y) = "regression", reader.read_target(target_at, labels=False)
    try:
        target, y = as_target(target, y, task)
    except InputError as error:
        raise table.error(str(error)) from None
    weight_at = weight_column(table, weight)
    others, weighted_by = (target_at, weight_at), None if weight_at is None else table.names[weight_at]
    wanted = features or model.names or [n for at, n in enumerate(table.names) if n and at not in others]
    if model.n_columns not in (None, len(wanted)):
        raise _other_columns(table, model.n_columns or 0, len(wanted))
    frame, weights = _frame(model, rows.source, reader, wanted), read_weights(reader, weight)
    if not drop_blanks:
        return _Part(frame, target, y, weights, weighted_by, reader)
    full = np.asarray(~np.isnan([frame.read(at)[1] for at in range(len(wanted))]).any(axis=0))
    if not full.any():
        raise table.error("Every row has a blank. Leave out --drop-blanks.")
    reader.notices += [] if full.all() else [f"Dropped {np.count_nonzero(~full):,} row(s) with blanks."]
    return _Part(
        frame.take(full), target, y[full], None if weights is None else weights[full], weighted_by, reader
    )


def _other_columns(table: Table, fitted: int, given: int) -> InputError:
    return table.error(
        f"The model was fitted to {fitted} features, but the data has {given}. "
        "Pass the very columns that were given to model.fit(), or name them in that order."
    )


def _frame(model: Unwrapped, source: Any, reader: ColumnReader, wanted: Sequence[str]) -> Frame:
    table = reader.table
    # A model may have been fitted to an index column too, under the name that pandas gave it.
    names = [name or f"Unnamed: {at}" for at, name in enumerate(table.names)]
    is_array = isinstance(source, np.ndarray) and source.ndim == 2
    whole = Frame.of(source, names[: source.shape[1]]) if is_array or hasattr(source, "columns") else None
    try:
        positions = [match_name(name, whole.names if whole else names, "column") for name in wanted]
    except InputError as error:
        raise table.error(str(error)) from None
    if whole:
        frame = whole.pick(positions).take(reader.kept)
    else:
        frame = Frame([names[at] for at in positions], [_as_pandas_reads(reader, at) for at in positions])
    if model.names:
        return replace(frame, library=frame.library or "pandas")
    return frame if model.n_columns is None else replace(frame, library=None)


def _as_pandas_reads(reader: ColumnReader, at: int) -> Values:
    column, values, _ = reader.read(at)
    if column.categories is None:
        return values
    cells = np.array([as_text(cell) for cell in reader.cells(at)], dtype=object)
    if all(fold(label) in TRUTH_VALUES for label in column.categories):
        cells = np.array([fold(cell) == "true" for cell in cells], dtype=object)
    cells[np.isnan(values)] = np.nan
    return cells


def _in_order(
    inputs: Inputs, declared: dict[str, list[str]], pairs: Sequence[str], names: list[str]
) -> Inputs:
    own = [tidy(feature.column.name) for feature in inputs.features]
    asked = read_orders(pairs, list(dict.fromkeys([*own, *names])))
    features = list(inputs.features)
    for at, (name, feature) in enumerate(zip(own, features, strict=True)):
        if name in asked or (name in declared and feature.column.categories):
            features[at] = Feature(*in_order(feature.column, feature.values, (declared | asked)[name]))
    return replace(inputs, features=features)
