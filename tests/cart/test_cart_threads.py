"""Work that is done side by side."""

import threading

import numpy as np
import pytest

from treereel.cart import Rules, Samples, fit_forest, threads


@pytest.mark.parametrize("rows", [10, threads.FEWEST_ROWS])
def test_results_come_in_order_and_no_thread_outlives_them(rows):
    before = threading.active_count()
    results = threads.side_by_side(lambda n: n * n, iter(range(20)), rows)
    assert [(square, threading.active_count()) for square in results] == [(n * n, before) for n in range(20)]


def test_a_forest_is_the_same_on_threads(monkeypatch):
    x = np.random.RandomState(0).rand(5000, 3)
    samples, answers = Samples(x, x.sum(axis=1)), []
    for fewest in (0, 10**9):
        monkeypatch.setattr(threads, "FEWEST_ROWS", fewest)
        forest = fit_forest(samples, Rules("squared_error", 3), 20, 0, 1)
        answers.append(np.concatenate([forest.answers(x), forest.out_of_bag([5, 20])]))
    np.testing.assert_array_equal(*answers)
