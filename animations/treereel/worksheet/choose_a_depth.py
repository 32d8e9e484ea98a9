"""A validation curve to read: which depths are right, and what is wrong with the others."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

import numpy as np

from treereel.cart import depth_scores
from treereel.cart.arrays import Floats
from treereel.cart.growth import fit_together
from treereel.components.axis import Axis
from treereel.components.score_curves import ScoreCurves, train_and_test
from treereel.graphics import paths
from treereel.graphics.box import Box
from treereel.graphics.flow import Block
from treereel.graphics.marks import Marks, Shape, moved, named
from treereel.story.cross_validation import USUAL_FOLDS, Validator
from treereel.story.facts import Facts
from treereel.story.study import Study
from treereel.story.verdicts import Verdict, compare, error_of
from treereel.story.words import Words
from treereel.worksheet.arithmetic import Arithmetic
from treereel.worksheet.exercise import Exercise
from treereel.worksheet.pool import Pool, Random
from treereel.worksheet.small_tree import roundest
from treereel.worksheet.writer import GAP, Writer

DEPTHS = tuple(range(1, 11))
FEWEST_ROWS, MOST_ROWS, KEPT = 40, 600, 0.85  # each variant leaves other rows out
MOST_FEATURES = 8
MOST_TOGETHER = 6  # samples whose trees are grown at once
BEYOND_SEARCH = 3.0  # standard errors ahead of guessing: among many samples, noise alone would reach two
CLEAR_GAP = 0.25  # of the way from the lowest error to the nearest that is not right
TABLE_WIDTH, CHART_HEIGHT = 430, 620


@dataclass(frozen=True)
class ChooseADepth(Exercise):
    kind = "choose-a-depth"
    tries = (4, 30)

    rows: int
    train: list[float]  # errors as they are printed: in per cent, or mean squared
    unseen: list[float]
    right: range  # positions
    margin: float  # the right depths are those within this of the lowest error
    decimals: int
    in_percent: bool

    @classmethod
    def proposer(cls, pool: Pool, random: Random) -> Callable[[bool], Self | None]:
        if len(pool.all) < FEWEST_ROWS or not pool.features:
            return lambda strict: None
        trials = _trials(pool, random)
        return lambda strict: cls._if_fair(pool, *next(trials), strict)

    @classmethod
    def _if_fair(cls, pool: Pool, validator: Validator, verdict: Verdict, strict: bool) -> Self | None:
        if compare(verdict.losses[verdict.lowest], validator.guess_losses(), BEYOND_SEARCH) != "better":
            return None
        simple, overfit = verdict.too_simple, verdict.overfit
        right = range(simple.stop, overfit.start)
        if verdict.alike != list(right) or bool(simple) + bool(overfit) < 1 + strict:
            return None
        factor = 1 if pool.numeric_target else 100
        least = min(verdict.errors) or max(verdict.errors)
        sums = Arithmetic(
            pool.words.numbers, max(2 - int(np.floor(np.log10(least))), 0) if factor == 1 else 1
        )
        train, unseen = (
            [sums.printed(factor * e) for e in errors] for errors in (verdict.train, verdict.errors)
        )
        margin = _margin(np.subtract(unseen, min(unseen)), right, sums)
        if margin is None:
            return None
        return cls(len(validator.study.train), train, unseen, right, margin, sums.decimals, factor == 100)

    @classmethod
    def obstacle(cls, pool: Pool) -> str:
        if len(pool.all) < FEWEST_ROWS:
            return f"a validation curve needs at least {FEWEST_ROWS} rows"
        return "on its samples, no run of depths clearly beats both the other depths and guessing"

    @property
    def identity(self) -> bytes:
        return repr((self.train, self.unseen)).encode()

    def facts(self, words: Words) -> Facts:
        return {
            "table": {"depth": list(DEPTHS), "training": self.train, "validation": self.unseen},
            "error": "percent" if self.in_percent else "mse",
            "margin": self.margin,
            "answer": {
                "depths": [DEPTHS[at] for at in self.right],
                "underfit_depths": list(DEPTHS[: self.right.start]),
                "overfit_depths": list(DEPTHS[self.right.stop :]),
            },
        }

    def blocks(self, writer: Writer) -> list[Block]:
        words, write = writer.words, Arithmetic(writer.words.numbers, self.decimals).write
        task = words.say("depth_task", target=words.target, rows=words.rows(self.rows))
        margin = words.say(
            "depth_margin_percent" if self.in_percent else "depth_margin", margin=writer.number(self.margin)
        )
        header = [words.say(key) for key in ("depth", "training", "validation")]
        lines = [
            [str(depth), write(a), write(b)]
            for depth, a, b in zip(DEPTHS, self.train, self.unseen, strict=True)
        ]
        table = replace(writer, width=TABLE_WIDTH).upright([header, *lines])
        chart = self._chart(writer, Box(0, 0, writer.width - TABLE_WIDTH - 2 * GAP, CHART_HEIGHT))
        blocks = [
            writer.text(words.sentences(task, margin)),
            writer.picture(chart + moved(table.marks, writer.width - TABLE_WIDTH, 2 * GAP), CHART_HEIGHT),
            writer.answer(words.say("right_depths"), _span(words, self.right)),
        ]
        if writer.answers:
            return blocks + writer.working("", self._reasons(words))
        return [*blocks, writer.text(words.say("depth_why"), after=0), *writer.room(3)]

    def _chart(self, writer: Writer, box: Box) -> Marks:
        pen, words = writer.pen, writer.words
        series = train_and_test(pen, self.train, self.unseen)
        series[1] = series[1]._replace(name=words.say("validation"))
        heading = words.say("mistakes_percent" if self.in_percent else "mse_heading")
        curves = ScoreCurves(pen, box, heading, Axis.of_depths(words, DEPTHS), series)
        zones: Marks = []
        if writer.answers:
            zones = curves.zone(range(self.right.start), words.say("zone_simple"), "foot")
            zones += curves.zone(range(self.right.stop, len(DEPTHS)), words.say("zone_overfit"), "top")
            plot, y = curves.chart.plot, float(curves.chart.up(min(self.unseen) + self.margin))
            left = float(curves.chart.across(self.right.start - 0.5))
            zones.append(Shape(paths.dashes([(left, y), (plot.right, y)]), stroke=pen.theme.text, width=2))
        return named(zones, "answer") + curves.frame() + curves.key() + curves.lines()

    def _reasons(self, words: Words) -> list[str]:
        sums, lowest = Arithmetic(words.numbers, self.decimals), min(self.unseen)
        limit = f"{sums.added([lowest, self.margin])} {sums.result(lowest + self.margin)}"
        best, last = self.unseen.index(lowest), len(DEPTHS) - 1
        reasons = [words.say("depth_limit", depth=DEPTHS[best], limit=limit)]
        for key, span, at in (
            ("simple", range(self.right.start), 0),
            ("overfit", range(self.right.stop, last + 1), last),
        ):
            errors = {"train": sums.write(self.train[at]), "unseen": sums.write(self.unseen[at])}
            errors["best_train"] = sums.write(self.train[best])
            if span:
                reasons.append(
                    words.say(
                        f"depth_{key}",
                        depths=_span(words, span),
                        depth=DEPTHS[at],
                        best=DEPTHS[best],
                        **errors,
                    )
                )
        return [
            *reasons,
            *([words.say("depth_simplest", depth=DEPTHS[self.right.start])] if self.right[1:] else []),
        ]


def _trials(pool: Pool, random: Random) -> Iterator[tuple[Validator, Verdict]]:
    """Sample after sample. Small trees grow faster together, and batches start small for a single sheet."""
    done, rules = 0, replace(pool.rules, max_depth=DEPTHS[-1])
    while True:
        batch = [_validator(pool, random) for _ in range(min(1 + done // 2, MOST_TOGETHER))]
        tables = [rows for one in batch for rows in (one.study.train, *one.learning_rows())]
        trees = iter(fit_together(tables, rules))
        for validator in batch:
            whole, *by_fold = islice(trees, 1 + USUAL_FOLDS)
            train = [error_of(one.train) for one in depth_scores(whole, DEPTHS)]
            yield validator, validator.judge_grown(by_fold, DEPTHS, train)
        done += len(batch)


def _validator(pool: Pool, random: Random) -> Validator:
    count = min(int(KEPT * len(pool.all)), MOST_ROWS)
    rows = pool.any_rows(random, count).select(pool.features[:MOST_FEATURES])
    study = Study(pool.words.dataset, rows, None, pool.rules, pool.words, int(random.randint(2**31)))
    return Validator.of(study, USUAL_FOLDS).once()


def _margin(excess: Floats, right: range, sums: Arithmetic) -> float | None:
    """The verdict compares row by row, which a reader cannot do. This margin comes to the same.

    None if a depth that is right and one that is not are too close to be told apart at a look.
    """
    inside, outside, digit = (
        float(excess[right].max()),
        float(np.delete(excess, right).min()),
        10.0**-sums.decimals,
    )
    clearance = max((outside - inside) / 4, digit)
    if outside - inside < max(CLEAR_GAP * outside, 3 * digit):
        return None
    most = min(outside - clearance, max(2 * inside, inside + 10 * digit))
    least = min(inside + clearance, (inside + most) / 2)
    return roundest(sums.printed(least), sums.printed(most + digit))


def _span(words: Words, positions: range) -> str:
    first, last = DEPTHS[positions[0]], DEPTHS[positions[-1]]
    return str(first) if first == last else f"{first}–{last}"
