"""The visuals that need no table: the urn, the curves of impurity, and the guessing game."""

import math
import re

import numpy as np
import pytest

from charts import charts
from keys import entry, table, tiles
from pictures import story_of
from printed import COMPARISONS, lines, numbers, shows, text_of
from reference import impurity_of_counts
from shapes import bounds, corners, dots, holds, middle, outside, shapes
from treereel.graphics.marks import labels, within


def _check_arch(chart, points, criterion, rest=(1,)):
    """Against the first class's share, with the others in the proportions of `rest`."""
    ends = chart.x.at([0, 1])
    shares = np.clip((points[:, 0] - ends[0]) / np.ptp(ends), 0, 1)
    mixes = np.column_stack([shares, np.outer(1 - shares, rest) / sum(rest)])
    assert (shares.min(), shares.max()) == pytest.approx((0, 1), abs=0.02)
    assert chart.y.puts(impurity_of_counts(mixes, criterion), points[:, 1])


@pytest.mark.parametrize(("counts", "criterion"), [("6,2", "entropy"), ("3,9", "gini"), ("5,2,4", "entropy")])
def test_the_urns_arithmetic_is_that_of_the_balls_in_it(counts, criterion):
    story = story_of("entropy-urn", counts=counts, criterion=criterion)
    for step, sheet in list(zip(story.steps, story.sheets(), strict=True))[4:]:
        marks, colours = sheet.marks, story.look.theme.classes[: counts.count(",") + 1]
        mix, lined_up = (
            np.array([sum(dot.colour == colour for dot in dots(within(marks, name))) for colour in colours])
            for name in ("urn", "lined-up")
        )
        assert mix.tolist() == lined_up.tolist()
        assert step.id != "curve" or ",".join(map(str, mix)) == counts
        shares, value = mix / mix.sum(), impurity_of_counts(mix, criterion)
        terms = [p * (1 - p) if criterion == "gini" else -p * math.log2(p or 1) for p in shares]
        for text, count in zip(lines(marks, "shares"), mix, strict=True):
            assert shows(text, count, mix.sum(), count / mix.sum())
        for text, share, term in zip(lines(marks, "terms"), shares, terms, strict=True):
            factors = [share, 1, share] if criterion == "gini" else [-share, share]
            assert shows(text, *factors * bool(share), term)
        assert shows(text_of(marks, "total"), *terms, value)
        (chart,), (x, y) = charts(marks), middle(shapes(marks, "marker")[0].curves)
        assert chart.x.puts([shares[0]], x)
        assert chart.y.puts([value], y)
        assert shows(text_of(marks, "marker"), value)
        tops = [bounds(bar.curves)[1] for bar in shapes(marks, "stack")]
        assert chart.y.puts(np.cumsum(terms)[np.array(terms) > 0], tops)
        rest = mix[1:] if mix[1:].any() else mix[1:] + 1
        _check_arch(chart, corners(shapes(marks, "curve")[0].curves), criterion, rest)


def test_each_arch_is_the_measure_that_its_key_names():
    marks = story_of("impurity-curves", counts="9,3").sheets()[0].marks
    (chart,) = charts(marks)
    for criterion in ("entropy", "gini"):
        colour = entry(marks, criterion.title())[1]
        (arch,) = [shape for shape in shapes(outside(marks, "legend")) if shape.stroke == colour]
        _check_arch(chart, arch.curves[:, 0], criterion)
    marked = dots(within(marks, "marked"))
    assert chart.x.puts([0.75], np.array([dot.x for dot in marked]))
    assert chart.y.puts([0.8113, 0.375], np.sort([dot.y for dot in marked]))
    assert lines(marks, "landmarks") == ["Entropy 1", "Gini 0.5"]
    trays = [bounds(tray.curves) for tray in shapes(outside(within(marks, "examples"), "dots"))]
    assert len(trays) == 5
    for tray in trays:
        held = [dot.colour for dot in dots(within(marks, "examples")) if holds(tray, dot.x, dot.y)]
        assert chart.x.puts([held.count(entry(marks, "Class A")[1]) / len(held)], (tray[0] + tray[2]) / 2)


@pytest.mark.parametrize("items", [64, 37])
def test_the_candidates_left_are_those_that_fit_the_printed_answers(items):
    story = story_of("twenty-questions", items=items)
    staging, secret = story.staging(), story.facts()["secret"]
    left = [set(range(1, items + 1)), set(range(1, items + 1))]
    for step in ("guess", "question-1", "question-2", "question-3"):
        marks = staging.sheet(step).marks
        for text in lines(outside(marks, "tree"), "pill"):
            sign, number, answer = re.search(r"(it|[≤>≥]) ([\d.]+)\? (Yes|No)", text).groups()
            compare, player = COMPARISONS.get(sign, np.equal), int(sign != "it")
            left[player] = {n for n in left[player] if compare(n, float(number)) == (answer == "Yes")}
        counters = tiles(marks)
        between = (counters[0][2][0] + counters[1][2][0]) / 2
        for player, (_, count, _) in enumerate(counters):
            shown = [label for label in labels(within(marks, "candidates")) if (label.x > between) == player]
            assert {int(label.text) for label in shown} == left[player]
            assert shows(count, len(left[player]))
            assert secret in left[player]
    assert len(left[1]) <= math.ceil(items / 8)
    sizes = [numbers(" ".join(line)) for line in table(within(staging.sheet("rule").marks, "table"))[1:]]
    assert [items, math.ceil(math.log2(items))] in sizes
    assert all(questions == math.ceil(math.log2(size)) for size, questions in sizes)
    for size in (2, 8, 32):
        (squares,) = within(staging.sheet("rule").marks, f"squares-{size}")
        assert len(squares.curves) == 4 * size
    assert [count for _, count, _ in tiles(staging.sheet("million").marks)] == ["999,980", "1"]
