"""threshold-sweep and split-comparison on tables with huge errors, categories and strong yes/no features."""

import re

import numpy as np
import pytest

from pictures import story_of, texts
from treereel.graphics.marks import labels, within

RANDOM = np.random.RandomState(3)
GRADE = RANDOM.choice(list("ABCDE"), 300)
PRICE = RANDOM.rand(300) + 2 * (GRADE == "C")


@pytest.mark.parametrize("factor", [1e6, 1e-6])
def test_errors_too_large_or_small_to_read_become_true_percentages(factor):
    story = story_of("threshold-sweep", data={"grade": GRADE, "price": PRICE * factor}, target="price")
    (poster,) = story.sheets([story.poster])
    left = sum(PRICE[rows].var() * rows.sum() for rows in (GRADE == "C", GRADE != "C")) / (PRICE.var() * 300)
    assert f"leaves {left:.2%}" in story.steps[story.poster - 1].caption
    cells = [label.text for label in labels(within(poster.marks, "table"))]
    assert f"{left:.2%}" in cells and not any("×10" in cell for cell in cells)


@pytest.mark.parametrize("best", list("ABCE"))
def test_yes_stands_over_the_rows_that_answer_yes(best):
    table = {"grade": GRADE, "price": np.arange(300) % 7 / 7 + 2 * (best == GRADE)}
    story = story_of("threshold-sweep", data=table, target="price")
    marks = story.sheets([story.poster])[0].marks
    (frame,) = within(marks, "knife")
    left, right = frame.curves[..., 0].min(), frame.curves[..., 0].max()
    yes, no, size = sorted(labels(within(marks, "sides")), key=lambda label: label.text, reverse=True)
    assert size.x == yes.x and size.text.split()[0] == str(np.count_nonzero(best == GRADE))
    assert yes.text.startswith("Yes") and left <= yes.box.left and yes.box.right <= right
    assert no.box.right <= left or right <= no.box.left


def passengers():
    random = np.random.RandomState(0)
    table = {name: random.rand(400).round(2) for name in ("age", "fare", "height")}
    woman = random.rand(400) < 0.4
    chance = 0.05 + 0.6 * woman + 0.35 * (table["age"] < 0.3)
    return table | {"sex": np.where(woman, "f", "m"), "lived": (random.rand(400) < chance).astype(int)}


def test_the_ending_never_crowns_a_question_that_is_not_the_tables_root():
    story = story_of("threshold-sweep", data=passengers(), target="lived")
    root = story_of("tree-diagram", data=passengers(), target="lived", criterion="entropy").facts()["tree"]
    assert root["feature"] == "sex"
    assert (story.facts().get("rival") or story.facts()["tree"])["feature"] == "sex"
    assert "sex = f?" in [text.replace("\u00a0", " ") for text in texts(story.sheets()[-1])]
    chosen = story_of("threshold-sweep", data=passengers(), target="lived", feature="age")
    assert "only about “age”" in chosen.steps[-1].caption and "first" not in chosen.title


@pytest.mark.parametrize("size", ["1920x1080", "1080x1080", "1080x1920"])
def test_four_questions_fill_their_grid_and_print_their_class_counts(size):
    story = story_of("split-comparison", data=passengers(), target="lived", size=size)
    marks = within(story.sheets()[0].marks, "trial")
    counts = [int(label.text) for label in labels(within(marks, "counts"))]
    sides = [candidate[side] for candidate in story.facts()["candidates"] for side in ("left", "right")]
    assert counts == [count for side in sides for count in side["counts"]]
    gains = [label for label in labels(marks) if "Gain" in label.text]
    assert len(gains) == 4 == len({round(g.x) for g in gains}) * len({round(g.y) for g in gains})
    assert not any("…" in label.text for label in labels(marks))


def test_a_perfect_split_prints_no_rounding_noise():
    table = {"a": np.arange(100) % 50 * 2.5, "b": np.arange(100) % 7}
    table["y"] = np.where(table["a"] < 62, 0.1, 0.7)
    shown = texts(story_of("split-comparison", data=table, target="y").sheets()[0])
    assert "MSE 0.09" in shown and not re.search(r"\d{8}", " ".join(shown))
