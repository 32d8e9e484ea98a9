"""Each exercise is solved from the student's page alone, in exact fractions, and held against the key."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from ordinary import TABLES
from printed import lines, text_of
from shapes import shapes
from treereel.graphics.marks import labels, within
from treereel.worksheet.worksheet import Worksheet
from trees import read_tree

VARIANTS = 3
CASES = [(table, {}) for table in TABLES]
CASES += [("birds", {"criterion": "entropy"}), ("cars", {"ask": "more-than", "paper": "letter"})]
every_case = pytest.mark.parametrize(
    "case", range(len(CASES)), ids=["-".join([table, *options]) for table, options in CASES]
)


@cache
def printed(case, kind):
    """For each variant: the student's marks, the key's, and the facts."""
    table, options = CASES[case]
    options = options | {"data": TABLES[table], "target": list(TABLES[table])[-1]}
    if (table, kind) == ("meals", "choose-a-depth"):  # its trees hardly beat guessing; this one's overfit
        options = {"dataset": "noisy-flats"}
    asked = Worksheet(**options, exercise=kind, variants=VARIANTS).story()
    stories = [asked, replace(asked, content=replace(asked.content, answers=True))]
    both = []
    for story in stories:
        marks = defaultdict(list)
        for sheet in story.sheets():
            marks[int(re.match(r"Variant (\d+)", text_of(sheet.marks, "folio"))[1])] += sheet.marks
        both.append([marks[number] for number in range(1, VARIANTS + 1)])
    return list(zip(*both, stories[0].facts()["exercises"], strict=True))


def grid(marks, name):
    cells = defaultdict(list)
    for label in labels(within(marks, name)):
        cells[tuple(map(int, re.search(r"cell-(\d+)-(\d+)", label.group).groups()))] += lines([label])
    height, width = (max(place[axis] for place in cells) + 1 for axis in (0, 1))
    return [[" ".join(cells[line, at]) for at in range(width)] for line in range(height)]


def value(text):
    try:
        return Fraction(text.replace(",", "").replace("−", "-"))
    except ValueError:
        return text


def columns(marks, name="data"):
    strips = [
        grid(marks, strip) for strip in ("strip-0", "strip-1") if name == "data" and within(marks, strip)
    ]
    table = defaultdict(list)
    for heading, *cells in [line for strip in strips for line in strip] or zip(
        *grid(marks, name), strict=True
    ):
        table[heading] += map(value, cells)
    return dict(table)


def stated_places(marks):
    return int(re.search(r"Round to (\d+) decimal", text_of(marks, "text"))[1])


def rounded(number, places):
    return Fraction(math.floor(Fraction(number) * 10**places + Fraction(1, 2)), 10**places)


def impurity(targets, task):
    shares = [Fraction(count, len(targets)) for count in Counter(targets).values()]
    if "Gini" in task:
        return 1 - sum(share**2 for share in shares)
    if "entropy" in task:
        return Fraction(-sum(share * math.log2(share) for share in shares))
    mean = sum(targets) / len(targets)
    return sum((target - mean) ** 2 for target in targets) / len(targets)


def says_yes(question, row):
    name, sign, limit = re.fullmatch(r"(.+?) ([≤>=]) (.+)\?", question).groups()
    own, limit = row[name], value(limit)
    return own == limit if sign == "=" else (own <= limit) == (sign == "≤")


def walk(node, row):
    path = [node]
    while path[-1].children:
        answer = "Yes" if says_yes(path[-1].question, row) else "No"
        path += [child for child in path[-1].children if child.answer == answer]
    return path


def leaf_says(node):
    return text_of(node.marks, "prediction")


def rows_of(table):
    return [dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True)]


def check_rows_are_the_authors(case, table):
    own = TABLES[CASES[case][0]]
    cells = ([value(str(cell)) for cell in own[name]] for name in table)
    assert not Counter(zip(*table.values(), strict=True)) - Counter(zip(*cells, strict=True))


def last_number(text):
    return value(text.split()[-1])


@every_case
def test_impurity(case):
    for sheet, key, facts in printed(case, "impurity"):
        given = columns(sheet, "data" if within(sheet, "data") else "form")
        table = {name: cells for name, cells in given.items() if any(cell != "" for cell in cells)}
        check_rows_are_the_authors(case, table)
        found = impurity(table[facts["target"]], text_of(sheet, "text"))
        assert found > 0
        assert last_number(text_of(key, "answer")) == rounded(found, stated_places(sheet))
        assert facts["answer"]["impurity"] == pytest.approx(float(found))


@every_case
def test_best_split(case):
    for sheet, key, facts in printed(case, "best-split"):
        table, task, places = columns(sheet), text_of(sheet, "text"), stated_places(sheet)
        check_rows_are_the_authors(case, table)
        rows, target = rows_of(table), facts["target"]
        scale = len(rows) if "SSE" in task else 1

        def score(yes, rows=rows, task=task, target=target, scale=scale):
            sides = (
                [row[target] for row, own in zip(rows, yes, strict=True) if own == side] for side in (0, 1)
            )
            return sum(len(side) * impurity(side, task) for side in sides) * scale / len(rows)

        questions = [line[0] for line in grid(sheet, "form")[1:]]
        scores = [score([says_yes(question, row) for row in rows]) for question in questions]
        assert 6 <= len(rows) <= 12
        assert 3 <= len(questions) <= 7
        assert [value(line[-1]) for line in grid(key, "form")[1:]] == [rounded(one, places) for one in scores]

        best, second = sorted(scores)[:2]
        assert second - best >= Fraction(9, 10**places)
        assert best > 0, "a perfect split is seen at a glance"
        assert f"Best question: {questions[scores.index(best)]}" in lines(key, "answer")
        possible = [
            score([cell == cut if isinstance(cut, str) else cell <= cut for cell in cells])
            for name, cells in table.items()
            for cut in set(cells) - (set() if isinstance(cells[0], str) else {max(cells)})
            if name != target
        ]
        assert min(possible) == best, "a better question is not on the sheet"
        answer = facts["answer"]
        if answer["threshold"] is not None:
            assert score([cell <= answer["threshold"] for cell in facts["table"][answer["feature"]]]) == best


@every_case
@pytest.mark.parametrize("kind", ["impurity", "best-split"])
def test_every_line_of_the_key_adds_up(case, kind):
    signs = str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2", "₂": "2", ",": ""})
    for sheet, key, _ in printed(case, kind):
        text = "; ".join(
            [
                *(cell for line in grid(key, "form") for cell in line),
                text_of(key, "working"),
                text_of(key, "answer"),
            ]
        )
        sums = re.findall(r"(?:[:=;] )((?:log₂|[-\d−+×÷/²().,  ])+?) ([=≈]) (−?[\d,.]*\d)", text)
        assert len(sums) >= 3
        for written, sign, result in sums:
            worked = eval(written.translate(signs), {"log2": math.log2})
            slack = 1e-6 if sign == "=" else 0.5001 * 10 ** -stated_places(sheet)
            assert abs(worked - value(result)) <= slack, f"{written} {sign} {result}"


@every_case
def test_follow_a_row(case):
    for sheet, key, _ in printed(case, "follow-a-row"):
        tree, rows = read_tree(sheet), rows_of(columns(sheet, "form"))
        paths = [walk(tree, row) for row in rows]
        assert [row["Prediction"] for row in rows] == [""] * 3
        assert len({path[-1] for path in paths}) == 3
        keyed = [line[-1] for line in grid(key, "form")[1:]]
        assert keyed == [leaf_says(path[-1]).rpartition(": ")[2] for path in paths]

        answered = [walk(read_tree(key), row) for row in rows]
        lit = {
            shape.group.split("/answer")[0] for shape in shapes(within(key, "path")) if "node" in shape.group
        }
        assert lit == {node.marks[0].group for path in answered for node in path}
        for token, path in zip(labels(within(key, "token")), answered, strict=True):
            assert token.x == pytest.approx(path[-1].x)
            assert 0 < token.y - path[-1].box[3] < 30
        if CASES[case][0] == "fungi":
            continue
        asked = [
            (*re.fullmatch(r"(.+?) [≤>=] (.+)\?", node.question).groups(), row)
            for row, path in zip(rows, paths, strict=True)
            for node in path[:-1]
            if "=" not in node.question
        ]
        assert any(row[name] == value(limit) for name, limit, row in asked)
        own = TABLES[CASES[case][0]]
        assert any(row[name] > np.nanmax(np.array(own[name], dtype=float)) for name, _, row in asked)


def reader(marks, axis):
    """From a place on the grid to the value there, by the printed ticks."""
    ticks = {value(label.text): getattr(label, axis) for label in labels(within(marks, f"{axis}-ticks"))}
    if any(isinstance(tick, str) for tick in ticks):
        return lambda place: min(ticks, key=lambda name: abs(ticks[name] - place))
    inner = list(ticks.items())[1:-1] if len(ticks) > 3 else list(ticks.items())
    return np.poly1d(np.polyfit([place for _, place in inner], [float(tick) for tick, _ in inner], 1))


@every_case
def test_draw_the_regions(case):
    for sheet, key, _ in printed(case, "draw-the-regions"):
        tree, across, up = read_tree(sheet), reader(key, "x"), reader(key, "y")
        x_name, y_name = lines(sheet, "axis-titles")

        def leaf_at(x, y, tree=tree, across=across, up=up, names=(x_name, y_name)):
            return walk(tree, dict(zip(names, (across(x), up(y)), strict=True)))[-1]

        names = labels(within(key, "answer/pill"))
        assert all(leaf_says(leaf_at(name.x, name.y)).endswith(name.text) for name in names)
        assert len({leaf_at(name.x, name.y) for name in names}) == len(lines(sheet, "prediction")) >= 3
        for shape in shapes(key, "cuts"):
            for x, y in (shape.curves[:, 0] * 0.63 + shape.curves[:, 3] * 0.37).tolist():
                assert leaf_at(x - 2, y - 2) is not leaf_at(x + 2, y + 2), "a cut parts nothing"
        if stairs := shapes(key, "stairs"):
            for (left, y), _, _, (right, _) in stairs[-1].curves.tolist():
                assert leaf_at(left + 2, y) is leaf_at(right - 2, y)
                assert up(y) == pytest.approx(float(value(leaf_says(leaf_at(left + 2, y)))), rel=0.006)
        else:
            assert (
                sum(len(shape.curves) for shape in shapes(key, "cuts")) >= len(lines(sheet, "prediction")) - 1
            )


@every_case
def test_choose_a_depth(case):
    for sheet, key, facts in printed(case, "choose-a-depth"):
        table = columns(sheet)
        margin = value(re.search(r"within ([\d,.]+) of the lowest", text_of(sheet, "text"))[1])
        limit = min(table["Validation"]) + margin
        right = [
            int(depth)
            for depth, error in zip(table["Depth"], table["Validation"], strict=True)
            if error <= limit
        ]
        assert limit not in table["Validation"]
        assert all(later - earlier == 1 for earlier, later in pairwise(right))
        assert right == facts["answer"]["depths"] != table["Depth"]
        span = f"{right[0]}–{right[-1]}" if right[1:] else str(right[0])
        assert f"The right depth, or range of depths: {span}" in lines(key, "answer")
        reasons = text_of(key, "working")
        assert ("Too simple" in reasons, "Overfitting" in reasons) == (right[0] > 1, right[-1] < 10)

        curves = [shape for shape in shapes(sheet, "curves") if shape.stroke and len(shape.curves) == 9]
        for curve, name in zip(curves, ("Training", "Validation"), strict=True):
            heights = reader(sheet, "y")(np.append(curve.curves[:, 0, 1], curve.curves[-1, 3, 1]))
            assert heights == pytest.approx(list(map(float, table[name])), abs=float(max(table[name])) / 200)


@every_case
@pytest.mark.parametrize(
    "kind", ["impurity", "best-split", "follow-a-row", "draw-the-regions", "choose-a-depth"]
)
def test_students_get_different_sheets_with_no_answer_on_them(case, kind):
    variants = printed(case, kind)
    assert len({str(facts["table"]) for *_, facts in variants}) == VARIANTS
    for sheet, *_ in variants:
        extra = [mark.group for mark in within(sheet, "answer") if "prediction" not in mark.group]
        assert not extra + within(sheet, "working") + within(sheet, "token")
        if kind == "best-split":
            assert not any(cell for line in grid(sheet, "form")[1:] for cell in line[1:])
