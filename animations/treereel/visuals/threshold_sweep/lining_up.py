"""Breiman's shortcut, made visible: in the right order, a subset of categories is just a cut."""

from dataclasses import replace

import numpy as np

from treereel.cart import Samples
from treereel.cart.arrays import share
from treereel.cart.tally import tally
from treereel.data.ordering import recoded
from treereel.story.study import Study


def lined_up(study: Study) -> Study:
    """The study of one category feature, with its values in order of their mean or their share of a class.

    The best subset's values come first, since with three classes or more that order need not part them.
    """
    root, column = study.tree.root, study.dataset.features[0]
    if root.is_leaf or column.categories is None:
        return study
    rows, codes = study.rules.weigh(study.train), np.arange(len(column.categories))
    known = np.flatnonzero(~np.isnan(rows.x[:, 0]))
    groups = tally(rows, rows.x[known, 0].astype(np.int64), len(codes), known)
    if rows.n_classes:
        telling = (root.left.weighted_counts / root.left.weight - root.weighted_counts / root.weight).argmax()
        key = -share(groups.weighted_counts[:, telling], groups.weight)
    else:
        key = groups.mean if root.left.value <= root.right.value else -groups.mean
    order = np.lexsort((key, groups.n == 0, ~root.question.goes_left(codes)))
    places = order.argsort().tolist()

    def cut_in_order(samples: Samples) -> Samples:
        return replace(samples, x=recoded(samples.x, places), categorical=(False,))

    column = replace(column, categories=tuple(column.categories[code] for code in order))
    dataset = replace(study.dataset, x=recoded(study.dataset.x, places), features=(column,))
    return replace(
        study,
        dataset=dataset,
        train=cut_in_order(study.train),
        test=study.test and cut_in_order(study.test),
        words=replace(study.words, table=dataset),
    )
