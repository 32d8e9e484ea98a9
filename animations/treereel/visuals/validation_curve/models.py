"""Trees and linear models as scores on unseen rows."""

from typing import NamedTuple

import numpy as np

from treereel.cart import DepthScore, Samples, fit_linear, fit_ridge, score
from treereel.story.cross_validation import Validator
from treereel.story.verdicts import Losses
from treereel.visuals.validation_curve.content import Model


class Baseline(NamedTuple):
    model: Model
    test: dict[str, float]
    losses: Losses


def baselines_of(validator: Validator) -> list[Baseline]:
    study, found = validator.study, []
    for name, fit in {"linear": fit_linear, "ridge": fit_ridge}.items():
        whole = fit(study.train)
        train, test = (score(rows, whole.predict(rows.x)) for rows in (study.train, study.held_out))
        models = map(fit, validator.learning_rows()) if validator.folds else [whole]
        losses = validator.losses(
            one.predict(rows.x) for one, rows in zip(models, validator.unseen_rows(), strict=True)
        )
        unseen = _scores_of(study.train, losses) if validator.folds else test
        found.append(Baseline(Model(name, train, unseen), test, losses))
    return found


def tree_model(validator: Validator, scores: DepthScore, losses: Losses) -> Model:
    unseen = _scores_of(validator.study.train, losses) if validator.folds else scores.test
    return Model("tree", scores.train, unseen)


def error_at_zero(rows: Samples) -> float:
    """The error at which a score is 0: every class wrong, or the variance."""
    centred = rows.y - rows.y[0]
    return 1.0 if rows.n_classes else float(rows.average((centred - rows.average(centred)) ** 2)) or 1.0


def _scores_of(rows: Samples, losses: Losses) -> dict[str, float]:
    error = float(losses.mean())
    if rows.n_classes:
        return {"accuracy": 1 - error}
    weights = rows.row_weights / rows.row_weights.mean()  # a loss is the weight times the squared miss
    mae = float(np.sqrt(losses * weights).mean())
    return {"r2": 1 - error / error_at_zero(rows), "mae": mae, "rmse": error**0.5}
