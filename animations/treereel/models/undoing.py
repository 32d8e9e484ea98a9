"""Tracing each column that an estimator sees back through a pipeline, to the author's own.

No step is known by its type. The steps are run on shuffled rows to see which column moves each output, and
all rows must then agree that the output follows from that column alone. An output that does not, such as a
principal component, is traced only as far back as the step that made it, and keeps that step's name for it.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from treereel.cart.arrays import Bools, Floats, Ints
from treereel.data import Column
from treereel.data.cells import as_text
from treereel.data.limits import MAX_CATEGORIES, MAX_COLUMNS
from treereel.data.names import listed, quoted
from treereel.data.ordering import in_order
from treereel.errors import InputError
from treereel.models.features import Feature, Inputs
from treereel.models.frames import Frame

_PROBE_ROWS = 200
_NOISE = 1e-9  # of an output's range: what a step's arithmetic may change from row to row


def undo(steps: Sequence[Any], table: Frame) -> Inputs:
    stages = _run(steps, table)
    seen = np.column_stack([stages[-1].numbers(at) for at in range(len(stages[-1].names))])
    features: list[Feature] = []
    sources, notices = np.full(seen.shape[1], -1), []
    for first, stage in enumerate(stages):
        made: list[str] = []
        for feature, outputs in _trace(steps[first:], stage, seen, sources < 0):
            if first:
                feature = _renamed(feature, steps[first - 1], table, features)
                made.append(quoted(feature.column.name))
            if feature.is_imputed:
                notices.append(
                    f"Blanks in {quoted(feature.column.name)} show the values that the imputer gave them."
                )
            sources[outputs] = len(features)
            features.append(feature)
        if made:
            maker = type(steps[first - 1]).__name__
            notices.append(
                f"Questions name {listed(made, 5)}, from {maker}, which no column of yours stands for."
            )
    if len(features) > MAX_COLUMNS:
        raise InputError(f"The pipeline makes {len(features):,} features, and the limit is {MAX_COLUMNS:,}.")
    return Inputs(features, seen, sources.tolist(), notices)


def _run(steps: Sequence[Any], table: Frame) -> list[Frame]:
    """The table before each step, and after the last."""
    stages, data = [table], table.native() if steps else None
    for step in steps:
        try:
            data = step.transform(data)
        except Exception as error:  # the author's own code may raise anything
            if type(error).__name__ == "NotFittedError":
                raise InputError(f"The step {type(step).__name__} has not been fitted.") from error
            raise InputError(
                f"The step {type(step).__name__} refuses the data: {error} "
                "Pass the very frame that was given to model.fit()."
            ) from error
        stages.append(Frame.of(data.copy(), _names_out(step, stages[-1].names)))
    return stages


def _names_out(step: Any, names: Sequence[str]) -> Sequence[str]:
    try:
        return [str(name) for name in step.get_feature_names_out(np.array(names, dtype=object))]
    except (AttributeError, ValueError):  # it offers none
        return names


def _try(steps: Sequence[Any], frame: Frame) -> Floats | None:
    """What the steps make of rows that we made up, which they are free to refuse."""
    data = frame.native()
    try:
        with warnings.catch_warnings(action="ignore"):
            for step in steps:
                data = step.transform(data)
        return np.column_stack(Frame.of(data).columns).astype(np.float64)
    except Exception:
        return None


def _probe(steps: Sequence[Any], frame: Frame, at: int, values: Floats) -> Floats | None:
    return _try(steps, frame.varying(at, values))


def _trace(
    steps: Sequence[Any], stage: Frame, seen: Floats, wanted: Bools
) -> list[tuple[Feature, list[int]]]:
    """The stage's columns that alone settle some of the wanted outputs, each with those outputs."""
    if not wanted.any():
        return []
    if not steps:
        return [(_as_seen(stage, at, seen), [at]) for at in np.flatnonzero(wanted).tolist()]
    columns = [stage.read(at) for at in range(len(stage.names))]
    movers = _movers(steps, stage, seen, [values for _, values in columns])
    found = []
    for at in np.unique(movers[wanted & (movers >= 0)]).tolist():
        feature = Feature(columns[at][0], columns[at][1], partial(_probe, steps, stage, at))
        feature, outputs = _settle(feature, seen, np.flatnonzero(wanted & (movers == at)).tolist())
        if outputs:
            found.append((feature, outputs))
    if found:  # no question is ever about an output that never changes
        constant = wanted & (movers < 0) & _alike(seen, seen[:1], np.zeros(seen.shape[1])).all(axis=0)
        found[0][1].extend(np.flatnonzero(constant).tolist())
    return found


def _as_seen(stage: Frame, at: int, seen: Floats) -> Feature:
    column, codes = stage.read(at)
    is_flag = column.categories is not None and set(column.categories) <= {"False", "True"}
    return Feature(column, codes) if is_flag else Feature(Column(column.name), seen[:, at])


def _movers(steps: Sequence[Any], stage: Frame, seen: Floats, values: list[Floats]) -> Ints:
    """For each output, the one column that moves it, or -1."""
    random = np.random.RandomState(0)
    known = np.nan_to_num(seen)
    rows = np.concatenate(
        [random.randint(len(stage), size=_PROBE_ROWS), known.argmax(axis=0), known.argmin(axis=0)]
    )
    rows = np.unique(rows)
    sample = stage.take(rows)
    movers = _moved_by(steps, sample, _slack(seen))
    if (movers < 0).any() and any(np.isnan(column).any() for column in values):
        # An imputer may fill blanks from other columns, and yet pass every other value through.
        present = (np.flatnonzero(~np.isnan(column)) for column in values)
        filled = [
            column[random.choice(have, len(rows)) if len(have) else rows]
            for column, have in zip(stage.columns, present, strict=True)
        ]
        movers = np.where(movers < 0, _moved_by(steps, replace(sample, columns=filled), _slack(seen)), movers)
    return movers


def _moved_by(steps: Sequence[Any], sample: Frame, slack: Floats) -> Ints:
    """Half the columns are shuffled at a time, by a bit of their position, which spells the mover's."""
    random = np.random.RandomState(0)
    rows = np.tile(np.arange(len(sample)), 3)
    others = random.permutation(rows)
    before = _try(steps, sample.take(rows))
    movers, alone = np.zeros(len(slack), dtype=np.int64), np.ones(len(slack), dtype=bool)
    for bit in range(max(len(sample.columns) - 1, 1).bit_length()):
        moved = []
        for side in (0, 1):
            columns = [c[others if at >> bit & 1 == side else rows] for at, c in enumerate(sample.columns)]
            after = _try(steps, replace(sample, columns=columns))
            if before is None or after is None or after.shape[1] != len(slack):
                return np.full(len(slack), -1)
            moved.append(~_alike(before, after, slack).all(axis=0))
        alone &= moved[0] != moved[1]
        movers |= moved[1].astype(np.int64) << bit
    return np.where(alone & (movers < len(sample.columns)), movers, -1)


def _slack(outputs: Floats) -> Floats:
    return np.asarray(_NOISE * np.ptp(np.nan_to_num(outputs), axis=0))


def _alike(a: Floats, b: Floats, slack: Floats) -> Bools:
    return np.asarray((np.abs(a - b) <= slack) | (np.isnan(a) & np.isnan(b)))


def _settle(feature: Feature, seen: Floats, outputs: list[int]) -> tuple[Feature, list[int]]:
    """The feature in the form that its outputs call for, and those that a question about it can stand for."""
    feature = _with_imputed_values(feature, seen, outputs)
    values, rows = feature.distinct
    codes = values.searchsorted(feature.values)  # a blank comes last
    twin = np.append(rows, feature.blank_rows[:1])[codes]
    outputs = [at for at in outputs if _alike(seen[:, at], seen[twin, at], _slack(seen[:, at])).all()]
    tables = {at: seen[rows, at] for at in outputs}
    few = len(values) <= MAX_CATEGORIES
    if feature.column.categories is not None:
        outputs = [at for at in outputs if few or _marks_one(tables[at])]  # no list of 400 names
        return _in_coded_order(feature, tables[outputs[0]]) if len(outputs) == 1 else feature, outputs
    monotone = [at for at in outputs if _is_monotone(tables[at])]
    if few and len(monotone) < len(outputs):  # numbers that the model takes for labels
        column = Column(feature.column.name, tuple(map(as_text, values.tolist())))
        return Feature(column, np.where(codes < len(values), codes, np.nan)), outputs
    return feature, monotone


def _with_imputed_values(feature: Feature, seen: Floats, outputs: list[int]) -> Feature:
    """Blanks that were filled each in its own way are given those values, in the column's own units."""
    blanks, (values, rows) = feature.blank_rows, feature.distinct
    for at in outputs if feature.column.categories is None and len(values) > 1 else ():
        table, filled = seen[rows, at], seen[blanks, at]
        if len(blanks) and np.ptp(filled) > _slack(table) and table[0] != table[-1]:
            slope = (values[-1] - values[0]) / (table[-1] - table[0])
            if np.allclose(values[0] + (table - table[0]) * slope, values, rtol=0, atol=_slack(values)):
                guessed = feature.values.copy()
                guessed[blanks] = [float(f"{v:.12g}") for v in values[0] + (filled - table[0]) * slope]
                return replace(feature, values=guessed, is_imputed=True)
    return feature


def _in_coded_order(feature: Feature, codes: Floats) -> Feature:
    """An encoder that numbers the values in other than alphabetical order was told their ranks."""
    names, rises = np.array(feature.column.categories), np.diff(np.sort(codes))
    if len(codes) < 3 or not rises[0] or not np.allclose(rises, rises[0]):
        return feature
    ranked = names[codes.argsort()].tolist()
    if ranked in (sorted(ranked), names.tolist()):
        return feature
    return Feature(*in_order(feature.column, feature.values, ranked))


def _marks_one(table: Floats) -> bool:
    _, counts = np.unique(table, return_counts=True)
    return len(counts) == 1 or (len(counts) == 2 and counts.min() == 1)


def _is_monotone(table: Floats) -> bool:
    rises, slack = np.diff(table), _slack(table)
    return bool((rises >= -slack).all() or (rises <= slack).all())


def _renamed(feature: Feature, step: Any, table: Frame, others: list[Feature]) -> Feature:
    """Without a ColumnTransformer's prefix, and never under the name of a column that holds other values."""
    branch, _, short = feature.column.name.rpartition("__")
    taken = {*table.names, *(other.column.name for other in others)}
    offers = short, f"{short} ({branch or type(step).__name__})"
    name = next((offer for offer in offers if offer not in taken), f"{short} ({len(others) + 1})")
    return replace(feature, column=replace(feature.column, name=name))
