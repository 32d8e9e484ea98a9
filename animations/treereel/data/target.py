"""Whether a target is classes or a quantity."""

import numpy as np

from treereel.data.cells import Numbers, as_text
from treereel.data.dataset import Column
from treereel.data.limits import MAX_CLASSES
from treereel.data.names import quoted
from treereel.errors import InputError, suggest

TASKS = ("classification", "regression")


def check_task(task: str | None) -> None:
    if task is not None and task not in TASKS:
        raise InputError(f"There is no --task {quoted(task)}. {suggest(str(task), TASKS)}")


def guess_task(column: Column, values: Numbers) -> str:
    """Numbers are classes only where they look like codes: few, small, whole, close together and repeated."""
    if column.categories is not None:
        return "classification"
    codes = np.unique(values)
    if len(codes) > 10 or (codes % 1).any() or not -1 <= codes[0] <= 3:
        return "regression"
    from_zero = codes[0] <= 0 and codes[-1] <= 2
    close_together = codes[-1] - codes[0] <= len(codes)
    repeated = len(values) >= 2 * len(codes)
    return "classification" if from_zero or (close_together and repeated) else "regression"


def as_target(column: Column, values: Numbers, task: str) -> tuple[Column, Numbers]:
    """The column, which has no blanks, as the target of this task."""
    name = quoted(column.name)
    if task == "regression":
        if column.categories is not None:
            raise InputError(
                f"The target {name} holds text such as {quoted(column.categories[0])}, "
                "and regression needs numbers. Choose another --target."
            )
        return column, values
    if column.categories is not None:
        _check_class_count(name, len(column.categories), "Merge some, or choose another --target.")
        return column, values
    labels, codes = np.unique(values, return_inverse=True)
    _check_class_count(name, len(labels), "Use --task regression, or choose another --target.")
    return Column(column.name, tuple(map(as_text, labels.tolist()))), codes.astype(np.float64)


def _check_class_count(name: str, count: int, fix: str) -> None:
    if count > MAX_CLASSES:
        raise InputError(f"The target {name} has {count:,} classes, and the limit is {MAX_CLASSES}. {fix}")
