"""Whether a visual draws a few features on axes, or draws the trees themselves and so can use them all."""

from typing import Annotated

import numpy as np

from treereel.data import Dataset
from treereel.story import options as opt
from treereel.story.study import Study
from treereel.story.tree_visual import TreeVisual

MANY_VALUES = 8  # along an axis
VIEW_DEFAULT = "tree if over two --feature are named or too few columns are numeric, or else plane"

View = Annotated[
    str | None,
    opt.one_of(
        "plane", "tree", help="Fit one or two features and draw the rows, or fit all and draw the tree."
    ),
]


def study_in_view(visual: TreeVisual, view: str | None, dataset: Dataset, axes: int) -> tuple[Study, bool]:
    """The study, with at most `axes` features if they are to be drawn; and whether they are."""
    count = len(dataset.features)
    on_axes = view == "plane" if view else count <= axes or _suits_axes(visual, dataset, axes)
    study = visual.study(axes=axes if on_axes else None, needs_test=True, dataset=dataset)
    if view is None and len(study.dataset.features) < count:
        study.notices.append(
            f"--view tree uses all {count} features, and draws the tree in place of the rows."
        )
    return study, on_axes


def _suits_axes(visual: TreeVisual, dataset: Dataset, axes: int) -> bool:
    if visual.feature or visual.model is not None:
        return False
    numbers = (index for index, column in enumerate(dataset.features) if column.categories is None)
    stride = max(len(dataset.y) // 2000, 1)
    return sum(len(np.unique(dataset.x[::stride, index])) >= MANY_VALUES for index in numbers) >= axes
