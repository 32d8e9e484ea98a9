"""A difference is named only beyond noise, folds are real refits, and the test rows choose nothing."""

import itertools
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import treereel
from pictures import faults, story_of, texts
from treereel.cart import train_test_rows
from treereel.graphics.marks import within
from treereel.story.cross_validation import Validator
from treereel.story.depth_trial import DepthTrial
from treereel.story.verdicts import Verdict, compare, compare_groups
from treereel.visuals import visual_named

RATES = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "verdict_rates.py"))
RANDOM = np.random.RandomState(3)
X = RANDOM.rand(300, 4).astype(np.float32).astype(float)
NUMBERS = np.sin(6 * X[:, 0]) + 0.6 * RANDOM.randn(300)
WAVE = {"data": X[:, :1], "target": NUMBERS}
WIDE = {"data": dict(zip("abcd", X.T, strict=True)) | {"y": X.sum(axis=1) + 0.2 * NUMBERS}, "target": "y"}
TOSSES = {"data": X[:, :2], "target": RANDOM.choice(["p", "q"], 300)}
DEPTH_VISUALS = ["overfitting", "validation-curve", "staircase"]


def facts(name, **options):
    return treereel.render(name, **options).facts


def everything_said(name, **options):
    story = story_of(name, **options)
    drawn = [text for sheet in story.sheets() for text in texts(sheet)]
    return " ".join([story.alt, *drawn]).lower()


def mistakes(*runs, rows=100):
    """Losses of 1 on these ranges of rows."""
    return np.isin(np.arange(rows), [row for run in runs for row in run]).astype(float)


def test_a_few_rows_decide_nothing():
    assert compare(mistakes(range(20)), mistakes(range(24))) == "alike"
    assert compare(mistakes(range(20)), mistakes(range(25))) == "better"
    assert compare(mistakes(range(25)), mistakes(range(20))) == "worse"
    assert compare(mistakes(range(20)), mistakes(range(50, 75))) == "alike", "the same totals, on other rows"


def test_repeats_do_not_count_as_more_rows():
    assert compare(np.tile(mistakes(range(20)), (9, 1)), np.tile(mistakes(range(23)), (9, 1))) == "alike"


def test_a_certain_but_tiny_difference_is_not_named():
    assert compare(np.full(10_000, 1.01), np.ones(10_000)) == "alike"


def test_two_groups_differ_only_with_enough_rows():
    assert compare_groups(mistakes(range(2), rows=10), mistakes(range(10))) == "alike"
    assert compare_groups(mistakes(range(40), rows=200), mistakes(range(200), rows=2000)) == "worse"


def test_simplicity_is_not_bought_with_half_as_many_mistakes_again():
    rows = np.arange(100)
    losses = np.array([rows < 40, rows < 6, (rows >= 4) & (rows < 8)], dtype=float)
    verdict = Verdict(losses, [0.4, 0.05, 0.0])
    assert verdict.alike == [1, 2] and verdict.best == 2


def test_overfitting_needs_a_training_gain():
    losses = np.array([mistakes(range(n)) for n in (40, 20, 20, 40)])
    verdict = Verdict(losses, [0.4, 0.2, 0.1, 0.0])
    assert (list(verdict.too_simple), verdict.best, list(verdict.overfit)) == ([0], 1, [3])
    flat = Verdict(losses, [0.2] * 4)
    assert not flat.overfit and not flat.too_simple


@pytest.mark.parametrize("name", DEPTH_VISUALS)
def test_folds_score_as_scikit_learns_refits_do(name):
    study = visual_named(name)(**WAVE).study()
    held, x, y = Validator.of(study, 4).held, study.train.x, study.train.y
    assert sorted(np.concatenate(held[:4])) == list(range(len(y)))
    for one in facts(name, **WAVE, folds=4, depths="1-3")["depths"]:
        losses = []
        for rows in held:
            model = DecisionTreeRegressor(max_depth=one["depth"]).fit(
                np.delete(x, rows, 0), np.delete(y, rows)
            )
            losses += list((model.predict(x[rows]) - y[rows]) ** 2)
        assert one["cv"] == pytest.approx(
            {"error": np.mean(losses), "se": np.std(losses) / (len(y) - 1) ** 0.5}
        )


def test_folds_are_pruned_and_limited_as_scikit_learns_are():
    study = visual_named("pruning")(**WAVE).study()
    held, x, y = Validator.of(study).held, study.train.x, study.train.y

    def error(**rules):
        fits = (
            DecisionTreeRegressor(**rules).fit(np.delete(x, rows, 0), np.delete(y, rows)) for rows in held
        )
        return np.mean([(one.predict(x[rows]) - y[rows]) ** 2 for one, rows in zip(fits, held, strict=True)])

    found = facts("pruning", **WAVE)
    leaves, alphas = ([step[key] for step in found["path"]] for key in ("leaves", "alpha"))
    for stage in found["stages"][3:-1]:
        at = leaves.index(stage["leaves"])
        assert stage["cv"]["error"] == pytest.approx(error(ccp_alpha=(alphas[at] * alphas[at + 1]) ** 0.5))
    for one in facts("stopping-rules", **WAVE, ccp_alpha=0.02)["fits"][1:]:
        assert one["cv"]["error"] == pytest.approx(error(**{one["rule"]: one["limit"]}))


@pytest.mark.parametrize("name", [*DEPTH_VISUALS, "pruning"])
def test_the_test_rows_choose_nothing(name):
    spoilt = NUMBERS.copy()
    test = train_test_rows(len(X), 0.2, 42)[1]
    spoilt[test] = RANDOM.permutation(spoilt[test])
    keys = ["best_alpha"] if name == "pruning" else ["best_depth", "underfit_depths", "overfit_depths"]
    first, second = (facts(name, data=X[:, :1], target=y) for y in (NUMBERS, spoilt))
    assert [first[key] for key in keys] == [second[key] for key in keys]
    assert first["folds"] == 5


def test_who_gets_folds():
    many = np.random.RandomState(0).rand(10_000, 2)
    sources = {"dataset": "wave"}, WAVE | {"folds": None}, {"data": many[:, :1], "target": many[:, 1]}
    for source in sources:
        found = facts("validation-curve", depths="1-3", **source)
        assert found["folds"] is None and "cv" not in found["depths"][0]
    assert facts("validation-curve", dataset="wave", folds=3)["folds"] == 3
    assert (
        facts("staircase-grid", **WAVE, folds=5)["best_depth"]
        == facts("staircase", **WAVE, test_size=0, folds=5)["best_depth"]
    )


def test_one_split_takes_the_lowest_test_error():
    found = facts("validation-curve", **WAVE, folds="none")
    assert found["best_depth"] == min(found["depths"], key=lambda one: one["test"]["mse"])["depth"]


def test_the_chosen_depth_is_the_pictures():
    study = visual_named("validation-curve")(**WAVE).study()
    assert DepthTrial.of(study, "auto").best_depth == facts("validation-curve", **WAVE)["best_depth"]


@pytest.mark.parametrize("folds", [1, "many", 90])
def test_impossible_folds_are_refused(folds):
    with pytest.raises(treereel.InputError, match="--folds"):
        facts("overfitting", data=X[:50], target=NUMBERS[:50], folds=folds)


@pytest.mark.parametrize("name", ["overfitting", "validation-curve"])
def test_coin_tosses_have_no_right_depth(name):
    said = everything_said(name, **TOSSES, depths="1-30")
    assert not re.search("overfit|too simple|learns the noise|sweet spot", said)
    assert "depth makes no clear difference" in said
    assert "perfect on its training rows, yet shows no clear gain" in said


@pytest.mark.parametrize("folds", ["auto", "none"])
@pytest.mark.parametrize("name", ["overfitting", "validation-curve"])
def test_a_tree_that_fits_no_closer_does_not_overfit(name, folds):
    """Every cell of the grid has the same majority as its half of the plane."""
    cells = [(a, b) for a in range(4) for b in range(4) for _ in range(5)]
    labels = ["pq"[(a > 1) ^ (row % 5 < 1 + (a + b) % 2)] for row, (a, b) in enumerate(cells)]
    options = {"data": np.array(cells), "target": labels, "folds": folds, "test_size": 0.02}
    assert len({one["train"]["accuracy"] for one in facts(name, **options)["depths"]}) == 1
    assert not re.search("overfit|learns the noise", everything_said(name, **options))


@pytest.mark.parametrize(
    ("name", "best"), [("overfitting", 3), ("validation-curve", 5), ("staircase", 3)], ids=DEPTH_VISUALS
)
def test_the_built_in_sets_show_their_overfitting(name, best):
    found = facts(name)
    assert (found["best_depth"], found["overfit_depths"][-1]) == (best, found["depths"][-1]["depth"])
    assert found["underfit_depths"]


@pytest.mark.parametrize("name", ["overfitting", "validation-curve"])
def test_bands_cover_exactly_the_depths_that_are_named(name):
    story = story_of(name, **WAVE, depths="0-9")
    found, marks = story.facts(), story.sheets()[-1].marks
    zones = [
        np.reshape(mark.curves, (-1, 2))[:, 0] for mark in within(marks, "zone") if hasattr(mark, "fill")
    ]
    slot = np.ptp(np.concatenate(zones)) / 10
    counts = [len(found[key]) for key in ("underfit_depths", "overfit_depths")]
    assert [np.ptp(zone) / slot for zone in zones] == pytest.approx(counts)
    assert within(marks, "uncertainty")


@pytest.mark.parametrize("source", [{}, WAVE])
def test_the_staircase_shows_its_test_rows_and_never_repeats_itself(source):
    story = story_of("staircase", **source)
    patterns = [re.sub(r"[\d.]+", "", step.caption) for step in story.steps if step.id != "depth-8"]
    assert len(set(patterns)) == len(patterns)
    assert not within(story.sheets([1])[0].marks, "test-rows")
    assert within(story.staging().sheet("test-rows").marks, "test-rows")


@pytest.mark.parametrize("lang", ["en", "ja", "uk"])
@pytest.mark.parametrize("name", ["staircase", "overfitting", "pruning"])
def test_folds_do_not_take_a_video_past_45_seconds(name, lang):
    story = story_of(name, data=X[:, :2], target=NUMBERS, lang=lang)
    assert "folds" in [step.id for step in story.steps]
    assert story.steps[-1].end <= 45 * story.fps


@pytest.mark.parametrize("lang", ["en", "ja", "uk"])
@pytest.mark.parametrize("name", ["pruning", "stopping-rules"])
def test_all_features_are_used_without_the_plane(name, lang):
    story = story_of(name, **WIDE, view="tree", lang=lang)
    assert story.facts()["data"]["features"] == list("abcd")
    assert not faults(story.sheets()[-1], story.look.theme.background)


@pytest.mark.parametrize("name", ["pruning", "stopping-rules"])
def test_the_view_suits_the_features(name):
    assert len(facts(name, **WIDE)["data"]["features"]) <= 2
    assert facts(name, **WIDE, feature=list("abc"))["data"]["features"] == list("abc")
    words = {key: np.where(column > 0.5, "high", "low") for key, column in zip("abcd", X.T, strict=True)}
    assert len(facts(name, data=words | {"y": NUMBERS}, target="y")["data"]["features"]) == 4
    with pytest.raises(treereel.InputError, match="--feature"):
        facts(name, **WIDE, feature=list("abc"), view="plane")


def test_limits_that_all_hurt_are_not_miscounted():
    limits = {"max_depth": 1, "min_samples_split": 200, "min_samples_leaf": 80, "ccp_alpha": 50}
    found = facts("stopping-rules", data=X[:, :1], target=X[:, 0] ** 2, **limits)
    assert len(found["fits"]) == 5 and "every limit does worse" in found["caption"]


def test_both_halves_of_an_exclusive_or_matter():
    a, b = np.array(list(itertools.product([0, 1], repeat=2)) * 50).T
    caption = facts(
        "feature-importance", data={"a": a, "b": b, "y": np.where(a ^ b, "yes", "no")}, target="y"
    )["caption"]
    assert "too close to rank" in caption and "hurts most" not in caption and "only about" not in caption


def test_luck_is_not_skill():
    assert "does not clearly beat" in facts("scorecard", **TOSSES)["caption"]
    assert "could be chance" in facts("feature-importance", **TOSSES)["caption"]
    assert "too small to rely on" in facts("sample-flow")["steps"][-1]["caption"]
    assert "memorise" in facts("sample-flow", **TOSSES, max_depth=None)["steps"][-1]["caption"]


def test_the_best_depth_is_seldom_condemned_and_clear_overfitting_is_named():
    tables = dict(RATES["made_up"](300))
    found = [RATES["rates"](one, RATES["true_errors"](one, 2), seeds=5) for one in tables.values()]
    assert np.mean([one.condemned for one in found]) < 0.1
    clear = [one.named for one in found if one.deepest >= RATES["CLEAR"]]
    assert clear and np.mean(clear) >= 0.8
    assert RATES["false_alarms"](100, seeds=20) <= 0.1
