"""The options that describe an ensemble, and the way from them to a fitted one."""

import math
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from treereel.cart import Ensemble, fit_boosted, fit_forest
from treereel.cart.ensemble import Method
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story import parsers
from treereel.story.methods import USED_BY, idle_options
from treereel.story.study import Study

USUAL_TREES, USUAL_RATE, BOOSTED_DEPTH = 100, 0.1, 3
MOST_DRAWS = 2_000_000  # for all a forest's trees together; past this each draws fewer rows than there are
DRAWS_TO_ILLUSTRATE = 300_000  # the same, where the picture is about the idea and not about the score

FeatureCount = int | float | str


def _feature_count(value: object) -> FeatureCount:
    """As in scikit-learn, 1 is one feature and 1.0 is all of them."""
    for parse in (parsers.choice("sqrt", "log2", "all"), parsers.whole(1, 10**6), parsers.number(1e-6, 1)):
        with suppress(ValueError):
            count: FeatureCount = parse(value)
            return count
    raise ValueError("give a whole number from 1, a share up to 1.0, sqrt, log2 or all")


Methods = Annotated[
    str | None,
    opt.one_of("tree", "bagging", "forest", "boosting", help="One tree, or many that work together."),
]
Trees = Annotated[int | None, opt.Option(parsers.whole(2, opt.MOST_TREES), "N", "How many trees to grow.")]
MaxFeatures = Annotated[
    FeatureCount | None,
    opt.Option(_feature_count, "N|SHARE|sqrt|log2|all", "How many features a forest offers at each split."),
]
LearningRate = Annotated[
    float | None, opt.Option(parsers.number(0.0001, 1), "SHARE", "How much of each boosted tree is added.")
]


def round_counts(trees: int) -> list[int]:
    """The sizes at which a growing ensemble is shown."""
    return [count for count in (1, 2, 5, 10, 20, 50, 100, 200, 500) if count < trees] + [trees]


def refuse_idle(method: str, given: Collection[str]) -> None:
    if idle := [name for name in idle_options(method) if name in given]:
        raise InputError(f"{opt.flag(idle[0])} needs --method {' or '.join(USED_BY[idle[0]])}.")


@dataclass(frozen=True)
class Recipe:
    method: Method
    trees: int = USUAL_TREES
    max_features: FeatureCount | None = None
    learning_rate: float = USUAL_RATE

    def grow(self, study: Study, most_draws: int = MOST_DRAWS) -> Ensemble:
        """By the study's rules, on its training rows."""
        train = study.train
        if self.method == "boosting":
            return fit_boosted(train, study.rules, self.trees, self.learning_rate)
        offered = self.offered(study) if self.method == "forest" else None
        return fit_forest(train, study.rules, self.trees, study.seed, offered, self.draws(study, most_draws))

    def draws(self, study: Study, most: int) -> int:
        """How many rows each of a forest's trees draws. All draw from the whole, as under max_samples."""
        rows = len(study.train)
        draws = min(rows, most // max(self.trees, USUAL_TREES))
        notice = f"To stay quick, each tree draws {draws:,} of the {rows:,} training rows."
        if draws < rows and notice not in study.notices:
            study.notices.append(notice)
        return draws

    def offered(self, study: Study) -> int:
        features = len(study.dataset.features)
        asked = self.max_features or ("sqrt" if study.train.n_classes else "third")
        if isinstance(asked, str):
            counts = {"sqrt": features**0.5, "log2": math.log2(features), "third": features / 3}
            return max(int(counts.get(asked, features)), 1)
        if isinstance(asked, float):
            return max(int(asked * features), 1)
        if asked > features:
            raise InputError(f"--max-features {asked} is more than the {features} feature(s) in use here.")
        return asked
