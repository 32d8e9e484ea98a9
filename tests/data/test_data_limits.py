"""Size: what is refused, what a large table costs, and what an import costs."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from data_helpers import names, refusal, saved
from treereel.data import load_table
from treereel.data.limits import MAX_FILE_BYTES


def test_too_many_rows_columns_or_cells():
    for shape, said in (
        ((1_000_001, 1), "1,000,000 rows"),
        ((2, 1_000), "1,000 columns"),
        ((100_000, 300), "25,000,000 cells"),
    ):
        assert said in refusal(np.broadcast_to(0.0, shape), target=np.zeros(shape[0]))


def test_a_long_file_is_refused_without_reading_to_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr("treereel.data.table.MAX_ROWS", 1_000)
    path = saved(tmp_path, b"x,y\n" + b"1,2\n" * 50_000 + b"\xff")
    assert "more than 1,000 rows" in refusal(path, target="y")


@pytest.mark.parametrize("row", ["1,a\n", "1,a\r\n\r\n", '1,"a\nb"\n', "# seen\n1,a\n,\n"])
def test_rows_are_counted_exactly_before_they_are_read(tmp_path, monkeypatch, row):
    for module in ("table", "delimited"):
        monkeypatch.setattr(f"treereel.data.{module}.MAX_ROWS", 1_000)
    top, notes = "Flats, 2024\n\nx,y\n", "Source: us\n"
    assert len(load_table(saved(tmp_path, top + row * 1_000 + notes), target="y").y) == 1_000
    # Reading would stop at the row with three cells. Cells of several lines make the count err low.
    too_long = saved(tmp_path, top + row * 500 + "1,2,3\n" + row * (700 if '"' in row else 500) + notes)
    assert "more than 1,000 rows" in refusal(too_long, target="y")


def test_a_wide_or_huge_file(tmp_path):
    path = saved(tmp_path, ",".join(f"c{at}" for at in range(1_001)) + "\n" + "1," * 1_000 + "1\n")
    assert "1,000 columns" in refusal(path, target="c0")
    with path.open("ab") as file:
        file.truncate(MAX_FILE_BYTES + 1)  # sparse, so nothing is written
    assert "500 MB" in refusal(path, target="c0")
    path.unlink()


def test_twenty_classes_and_fifty_categories():
    def labels(count):
        return [f"k{at % count}" for at in range(300)]

    table = {"x": range(0, 600, 2), "fifty": labels(50), "more": labels(51)}
    dataset = load_table(table, target=labels(20))
    assert (names(dataset), dataset.classes[-2:]) == (["x", "fifty"], ("k18", "k19"))
    assert "21 classes, and the limit is 20" in refusal(table, target=labels(21))
    assert "51 categories, and the limit is 50" in refusal(table, target="x", features=["more"])
    assert "--task regression" in refusal(table, target="x", task="classification")


def test_a_long_file_is_read_exactly_and_compactly(tmp_path):
    values = np.random.RandomState(0).normal(500, 200, (20_000, 10)).round(2)
    values[::7, 3] = np.nan
    rows = [",".join(map(repr, row)).replace("nan", "") for row in values.tolist()]
    rows.insert(12_345, "")
    path = saved(tmp_path, "a,b,c,d,e,f,g,h,i,y\n" + "\n".join(rows))
    tracemalloc.start()
    try:
        dataset = load_table(path, target="y")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert np.array_equal(np.column_stack([dataset.x, dataset.y]), values, equal_nan=True)
    assert peak < 5 * values.nbytes  # a string for each cell would take eight times


def test_a_slip_far_down_is_placed_exactly(tmp_path):
    path = saved(tmp_path, "x,y\n\n" + "1.5,a\n2,\n" * 6_000 + "1.5x,b\n" + "2,b\n" * 100)
    assert "row 12003, column 'x'" in refusal(path, target="y")


def test_the_import_is_light():
    code = "import sys, treereel.data; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    heavy = {"pandas", "polars", "sklearn", "scipy", "python_calamine", "matplotlib", "manim"}
    assert heavy.isdisjoint(loaded.split())
