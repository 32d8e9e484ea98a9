"""Training and test scores at each depth of one tree, beside those of the linear models."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np

from treereel.cart import DepthScore, depth_scores, fit_linear, fit_ridge, score
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.facts import depth_facts, tree_facts
from treereel.story.ratings import SAME, Ratings
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
from treereel.story.visual import Figure
from treereel.story.words import Words
from treereel.visuals.validation_curve.content import Baseline, Validation
from treereel.visuals.validation_curve.figure import draw

MOST_TABLE_ROWS = 8

Table = Annotated[
    str | None,
    opt.Option(
        opt.choice("depths", "models", "none"),
        "depths|models|none",
        "A table beside the curve: each depth's scores and gap, or the trees against linear models.",
    ),
]


@dataclass(frozen=True, kw_only=True)
class ValidationCurve(TreeVisual, Figure):
    name = "validation-curve"
    summary = "Training and test scores by depth: the best depth, the gap, and linear models to beat."
    example = "--data flats.csv --target price --depths 1,3,5,10,none --table models"
    default_dataset = "house-prices"
    without = (*NOT_WITH_DEPTHS, "model", "ask")

    test_size: opt.TestSize = 0.2
    depths: opt.Depths = tuple(range(1, 21))
    table: Table = None

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"table": f"depths, if {MOST_TABLE_ROWS} or fewer are named"}

    def story(self) -> Story[Validation]:
        study = self.study(needs_test=True)
        self._check(study)
        tree, words = study.tree_to(self.depths), study.words
        curve = self._curve(study, depth_scores(tree, self.depths, study.test))
        if tree.depth < (self.depths[-1] or 0):
            study.notices.append(f"The tree stops growing at depth {tree.depth}; deeper limits score alike.")
        caption = _caption(words, curve)
        gaps = (train - test for train, test in zip(curve.train, curve.test, strict=True))
        facts = {
            "tree": partial(tree_facts, study.dataset, tree),
            "metric": curve.metric,
            "depths": [one | {"gap": gap} for one, gap in zip(depth_facts(curve.scores), gaps, strict=True)],
            "best_depth": curve.scores[curve.best].depth,
            "baselines": [baseline._asdict() for baseline in curve.baselines],
        }
        alt = words.say("alt", metric=words.say(curve.metric), target=words.target, n=len(self.depths))
        alt = words.sentences(alt, words.say(f"alt_{curve.table}") if curve.tabled else "", caption)
        return self.tell(study, curve, draw=draw, caption=caption, alt=alt, facts=facts)

    def _check(self, study: Study) -> None:
        target, test = study.dataset.target.name, study.held_out
        if test.n_classes and self.table == "models":
            raise InputError(
                f"--table models is for numeric targets, but '{target}' holds classes. Use --table depths."
            )
        if not test.n_classes and not np.ptp(test.y):
            raise InputError(
                f"R² needs test rows that differ in '{target}', and the {len(test)} kept back do not. "
                "Raise --test-size, or choose another --target."
            )

    def _curve(self, study: Study, scores: list[DepthScore]) -> Validation:
        metric, baselines = ("accuracy", []) if study.train.n_classes else ("r2", _baselines(study))
        tests = [one.test[metric] for one in scores]
        best = int(np.argmax(np.round(tests, SAME)))
        table = self.table or ("depths" if len(scores) <= MOST_TABLE_ROWS else "none")
        tabled = _tabled(table, len(scores), best)
        if 0 < len(tabled) < len(scores):
            study.notices.append(f"The table has {len(tabled)} of the depths; name fewer with --depths.")
        compared = [tests[best], tests[-1], *(baseline.test[metric] for baseline in baselines)]
        write = Ratings.apart(study.words.numbers, compared, 4 if tabled else 3)
        return Validation(scores, metric, baselines, best, table, tabled, write)


def _baselines(study: Study) -> list[Baseline]:
    models = {"linear": fit_linear(study.train), "ridge": fit_ridge(study.train)}
    return [
        Baseline(name, *(score(rows, model.predict(rows.x)) for rows in (study.train, study.held_out)))
        for name, model in models.items()
    ]


def _tabled(table: str, count: int, best: int) -> list[int]:
    """Every depth if there is room, or else an even spread that takes in the best."""
    room = {"none": 0, "depths": MOST_TABLE_ROWS, "models": MOST_TABLE_ROWS - 2}[table]
    if count <= room or not room:
        return list(range(min(count, room)))
    spread = np.linspace(0, count - 1, room - 1 if table == "depths" else 2)
    return sorted({best, *spread.round().astype(int).tolist()})


def _caption(words: Words, curve: Validation) -> str:
    best, last, write = curve.scores[curve.best], curve.scores[-1], curve.write
    peak = curve.test[curve.best]
    rivals = [test for one, test in zip(curve.scores, curve.test, strict=True) if one.leaves != best.leaves]
    if not curve.learns:
        key = f"useless_{curve.metric}"
    elif not rivals:
        key = "only"
    elif round(max(rivals), SAME) == round(peak, SAME):
        key = "tie"
    else:
        key = "best_is_last" if best.leaves == last.leaves else "best"
    values = {"depth": words.depth(best.depth), "score": write(peak), "metric": words.say(curve.metric)}
    decline = words.say("overfit", train=write(curve.train[-1]), test=write(curve.test[-1]))
    return words.sentences(words.say(key, **values), decline * curve.overfits, _against_lines(words, curve))


def _against_lines(words: Words, curve: Validation) -> str:
    if not curve.baselines or not curve.learns:
        return ""
    rival = max(curve.baselines, key=lambda baseline: round(baseline.test["r2"], SAME))
    lead = round(curve.test[curve.best], SAME) - round(rival.test["r2"], SAME)
    key = "tree_wins" if lead > 0 else "tree_loses" if lead < 0 else "tree_draws"
    return words.say(key, model=words.say(rival.model), score=curve.write(rival.test["r2"]))
