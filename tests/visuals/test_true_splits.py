"""A printed question parts the rows as its picture says, and the arithmetic beside it is theirs."""

import re

import numpy as np
import pytest

from chart_checks import check_dots, check_titles
from charts import charts
from keys import ClassKey, sample_size, table
from ordinary import TABLES
from printed import answer_yes, answering, lines, mentions, numbers, shows, text_of
from reference import gains, impurity, splits
from shapes import bounds, colours_at, dots, holds, level_lines, middle, outside, shapes, width
from shown import Shown, cases
from treereel.graphics.marks import labels, within
from trees import check_tree

sweep = cases(
    "threshold-sweep",
    TABLES,
    ("passengers", {"feature": "Age", "ask": "more-than", "criterion": "gini"}),
    ("passengers", {"feature": "Fare"}),
    ("gems", {"feature": "cut"}),
)
comparison = cases(
    "split-comparison", TABLES, ("passengers", {"split": ["Age=30", "Embarked=C"], "ask": "more-than"})
)


def _score(rows, unit, gain):
    """Classes are scored by the gain, and numbers by the squared errors that remain."""
    return gain if rows.classes else (rows.y.var() - gain) * len(rows) / unit


def _unit(shown):
    """Huge squared errors are written as shares of those before any cut."""
    rows = shown.train
    return rows.y.var() * len(rows) if "100%" in text_of(shown.marks("rows")) else 1


def _names(marks):
    """Over a narrow group, its size stands below its answer."""
    return re.sub(r"\n(?=\d)", " · ", "\n".join(lines(marks, "sides"))).split("\n")


def _sides(shown, marks):
    """The rows of each answer, by the question and the names over the plot."""
    question, names = text_of(marks, "asked"), _names(marks)
    assert len(names) == 2
    sides = {name.split()[0]: answering(question, name.split(" · ")[0], shown.train) for name in names}
    unclaimed = sides["Yes"] == sides["No"]
    assert np.isnan(shown.train[shown.features[0]][unclaimed]).all()
    # Where 'or blank' has no room, blanks go where they gain more.
    ways = np.array([way for way in (sides["Yes"], sides["Yes"] | unclaimed) if 0 < way.mean() < 1])
    yes = ways[gains(shown.train, ways, shown.criterion).argmax()]
    return {"Yes": yes, "No": ~yes}


def test_the_swept_rows_lie_at_their_values(sweep):
    marks, rows = sweep.marks("rows"), sweep.train
    columns = sweep.features + ([] if rows.classes else [rows.target])
    check_titles(charts(marks)[0], *columns)
    check_dots(marks, charts(marks)[0], rows, rows, columns)


def test_wherever_the_knife_rests_the_groups_and_sums_are_its_own(sweep):
    rows, criterion = sweep.train, sweep.criterion
    steps = list(sweep.captions)
    for step in steps[1 : steps.index("root")]:
        marks = sweep.marks(step)
        sides, chart = _sides(sweep, marks), charts(marks)[0]
        groups = {answer: rows.take(side) for answer, side in sides.items()}
        for name in _names(marks):
            own = groups[name.split()[0]]
            assert numbers(name), "a group lacks its size"
            assert shows(name, *[len(own), own.y.mean()][: len(numbers(name))])
        _check_knife(sweep, marks, chart, sides["Yes"])
        _check_grounds(sweep, marks, chart, sides)
        score = _score(rows, _unit(sweep), gains(rows, sides["Yes"], criterion)[0])
        assert charts(marks)[1].y.puts([score], middle(shapes(marks, "cursor")[1].curves)[1])
        if ledger := table(outside(within(marks, "ledger"), "mix-bar")):
            _check_ledger(ledger[1:], {"All": rows} | groups, criterion, score, _unit(sweep))
        if rows.classes:
            _check_ledger_bars(marks, {"All": rows} | groups)
        else:
            heights = level_lines(shapes(marks, "means")[1:])[:, 2]
            assert all(any(chart.y.puts([own.y.mean()], y) for y in heights) for own in groups.values())


def _check_knife(shown, marks, chart, yes):
    (feature,), knife = shown.features, shapes(marks, "knife")[0]
    values, (left, _, right, _) = shown.train[feature], bounds(knife.curves)
    low, high = chart.x.cells(shown.table, feature, values)
    if left < right:  # a frame around the rows that say yes, or no
        places = (low + high) / 2
        assert len(set((((left < places) & (places < right)) == yes)[np.isfinite(places)])) == 1
    else:
        smaller = (yes == yes[np.nanargmin(values)])[~np.isnan(values)]
        low, high = low[~np.isnan(values)], high[~np.isnan(values)]
        assert low[smaller].max() <= left <= high[~smaller].min()


def _check_grounds(shown, marks, chart, sides):
    """The larger group's name stands over its own rows, and they stand on their commonest class's tint."""
    answer = max(sides, key=lambda answer: sides[answer].sum())
    rows, (feature,) = shown.train, shown.features
    places = chart.x.places(shown.table, feature, rows[feature])
    known, own = np.isfinite(places), rows.take(sides[answer])
    (name,) = [label for label in labels(within(marks, "sides")) if label.text.startswith(answer)]
    if np.ptp(places[known & sides[answer]]) > 2 * name.length:
        assert sides[answer][known][np.abs(places[known] - name.x).argmin()]
    if rows.classes and (own.counts == own.counts.max()).sum() == 1:
        x = np.quantile(places[known & sides[answer]], 0.5, method="lower")
        ground = colours_at(outside(marks, "dots"), np.array([(x, chart.bottom - 3)]))
        assert ClassKey(marks, rows).means(ground, own.counts.argmax()).all()


def _check_ledger_bars(marks, groups):
    bars = shapes(marks, "ledger/mix-bar")
    unit = sum(map(width, bars)) / (2 * len(groups["All"]))
    for name in (label for label in labels(within(marks, "ledger")) if label.text in groups):
        widths = [width(bar) for bar in bars if abs(middle(bar.curves)[1] - name.y) < 2]
        assert np.divide(widths, unit) == pytest.approx(
            [count for count in groups[name.text].counts if count]
        )


def _check_ledger(ledger, groups, criterion, score, unit):
    *sums, result = ledger
    assert sorted(name for name, _ in sums) == sorted(groups)
    for name, text in sums:
        rows, total = groups[name], len(groups["All"])
        spread = impurity(rows, criterion) * (1 if rows.classes else len(rows) / unit)
        assert shows(text, *([len(rows), total] if rows.classes and name != "All" else []), spread)
    assert shows(result[-1], score)


def test_the_curve_has_every_cuts_score_and_the_best_becomes_the_root(sweep):
    rows, (feature,), marks = sweep.train, sweep.features, sweep.marks("best")
    chart, found = charts(marks)[1], splits(rows, feature, sweep.criterion)
    best, unit = {}, _unit(sweep)
    for split in found:
        best[split.at] = max(split.gain, best.get(split.at, 0))
    at = np.array(list(best))
    with np.errstate(invalid="ignore"):
        places = chart.x.places(rows, feature, np.where(np.isinf(at), np.nan, at))
    low, high = chart.y.span([_score(rows, unit, gain) for gain in best.values()])
    treads = level_lines([shape for shape in chart.marks("gain-curve") if shape.stroke])
    start, end, height = treads[treads[:, 1] > treads[:, 0]].T[..., None]
    near = (start - 3 <= places) & (places <= end + 3)
    assert near.any(axis=0)[np.isfinite(places)].all() or len(best) == 2  # two categories make one cut
    assert ((near | ~np.isfinite(places)) & (low <= height) & (height <= high)).any(axis=1).all()
    top = _score(rows, unit, max(best.values()))
    assert _score(
        rows, _unit(sweep), gains(rows, _sides(sweep, marks)["Yes"], sweep.criterion)[0]
    ) == pytest.approx(top)
    assert chart.y.puts([top], chart.marks("star")[1].curves[:, 0, 1].mean())
    assert mentions(sweep.captions["best"], top)
    check_tree(sweep.marks("root"), sweep.tree, shaded=False)


def test_a_table_of_few_cuts_has_each_ones_squared_errors():
    shown = Shown("threshold-sweep", "cars", feature="cylinders")
    rows, (_, *cuts) = shown.train, table(within(shown.marks("best"), "table"))
    assert len(cuts) == 4
    for test, *rest in cuts:
        yes = answer_yes("cylinders" + test, rows)[1]
        errors = [rows.y[side].var() * side.sum() for side in (yes, ~yes)]
        assert shows(" ".join(rest), *errors, sum(errors), sum(errors) / len(rows))


def _panels(marks):
    """Each question's card, with all that lies on it."""
    trials = within(marks, "trial")
    cards = [shape for shape in shapes(trials) if shape.fill == shapes(trials)[0].fill]
    starts = [at for at, mark in enumerate(trials) if any(mark is card for card in cards)]
    return [trials[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def test_each_compared_question_has_its_groups_and_its_gain(comparison):
    marks, rows, criterion = comparison.marks(), comparison.train, comparison.criterion
    before, found = impurity(rows, criterion), {}
    assert mentions(text_of(marks, "before"), len(rows), before)
    for panel in _panels(marks):
        trays = [bounds(s.curves) for s in shapes(outside(panel, "dots", "star")) if s.fill == "#FFFFFF"]
        question = text_of([label for label in labels(panel) if label.y < trays[0][1]])
        groups = [_group(marks, panel, tray, question, comparison) for tray in trays]
        assert sum(map(len, groups)) == len(rows)
        after = sum(len(own) * impurity(own, criterion) for own in groups) / len(rows)
        terms = [number for own in groups for number in (len(own), len(rows), impurity(own, criterion))]
        sums = text_of([label for label in labels(panel) if label.y > trays[0][3]])
        assert any(shows(sums, *terms, after, *rest, before - after) for rest in ([], [before, after]))
        track, filled = shapes(panel)[-2:]
        assert width(filled) / width(track) == pytest.approx(1 - after / before)
        found[before - after] = bool(within(panel, "star"))
    assert len(found) > 1
    assert [gain for gain, starred in found.items() if starred] == [max(found)]
    assert mentions(comparison.story.caption, max(found))


def _group(marks, panel, tray, question, shown):
    name, *notes = lines([label for label in labels(panel) if holds(tray, label.x, label.y)])
    rows = shown.train.take(answering(question, name.split(" · ")[0], shown.train))
    assert mentions(" ".join([name, *notes]), len(rows), impurity(rows, shown.criterion))
    held = [dot for dot in dots(panel) if holds(tray, dot.x, dot.y)]
    drawn, total = sample_size(marks) or (1, 1)
    assert len(held) == pytest.approx(len(rows) * drawn / total, abs=15)
    if rows.classes:
        key = ClassKey(marks, rows)
        kinds = np.bincount([key.read(dot.colour) for dot in held], minlength=len(rows.classes))
        assert (kinds <= rows.counts).all()
    return rows
