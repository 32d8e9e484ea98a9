"""The page works with the rows that it plots, and holds nothing of any other."""

from dataclasses import replace

import numpy as np

from treereel.cart import Samples
from treereel.story.dot_sample import dot_sample
from treereel.story.study import Study

MOST_PLOTTED = 800  # training rows, and as many test rows; more would hide each other on a phone


def with_plotted_rows(study: Study) -> Study:
    """As if the table had no other rows, so that not even an axis or a threshold tells of them."""
    train, test = (_sampled(rows, study.seed) for rows in (study.train, study.held_out))
    shown, total = Samples.join([train, test]), len(study.train) + len(study.held_out)
    x, columns = shown.x.copy(), list(study.dataset.features)
    for at, column in enumerate(columns):
        if column.categories is not None and (known := ~np.isnan(x[:, at])).any():
            codes, x[known, at] = np.unique(x[known, at], return_inverse=True)
            columns[at] = replace(column, categories=tuple(column.categories[int(code)] for code in codes))
        elif column.categories is not None:
            columns[at] = replace(column, categories=None, ordered=False)
    dataset = replace(study.dataset, x=x, y=shown.y, features=tuple(columns), truth=None)
    train, test = replace(train, x=x[: len(train)]), replace(test, x=x[len(train) :])
    plotted = replace(
        study, dataset=dataset, train=train, test=test, words=replace(study.words, table=dataset)
    )
    if len(shown) < total:
        plotted.sample_note = study.words.say("page_sample", shown=len(shown), total=total)
        plotted.notices.append(
            f"Using a sample of {len(shown):,} of {total:,} rows; every number is about those alone."
        )
    if not dataset.builtin:
        plotted.notices.append(
            f"The page contains the {len(shown):,} rows that it plots, for anyone to read."
        )
    return plotted


def _sampled(rows: Samples, seed: int) -> Samples:
    return rows if len(rows) <= MOST_PLOTTED else rows.take(dot_sample(rows, MOST_PLOTTED, seed))
