"""Error against the number of trees, for three ways to combine them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from treereel.cart import Ensemble, Forest, score
from treereel.story import options as opt
from treereel.story.ensemble_verdict import why_no_win
from treereel.story.ensemble_visual import AUTO, EnsembleVisual, model_facts
from treereel.story.error_curve import error_format
from treereel.story.story import Story
from treereel.story.study import Study
from treereel.story.verdicts import Losses, Verdict, compare, row_losses
from treereel.story.visual import Figure
from treereel.visuals.ensemble_curve.content import OUT_OF_BAG, Race
from treereel.visuals.ensemble_curve.figure import draw


@dataclass(frozen=True, kw_only=True)
class EnsembleCurve(EnsembleVisual, Figure):
    name = "ensemble-curve"
    summary = "Error against the number of trees for bagging, a forest and boosting, beside one tree."
    example = "--dataset house-prices --trees 200 --max-features 2"
    default_dataset = "melons"
    without = ("method", "member", "ask", "scale")
    usual_method = "forest"
    most_draws = 1_000_000  # it grows two forests

    test_size: opt.TestSize = 0.3

    @classmethod
    def shown_defaults(cls) -> dict[str, str]:
        return super().shown_defaults() | {"max_depth": f"none, but {cls.boosted_depth} for boosting"}

    def story(self) -> Story[Race]:
        study = self.study(needs_test=True)
        main = self.ensemble_of(study)
        models = (
            [main]
            if study.ensemble
            else [self._rival(study, "bagging"), main, self._rival(study, "boosting")]
        )
        words, test = study.words, study.held_out
        curves: dict[str, list[float]] = {}
        losses: dict[str, Losses] = {}
        scores: dict[str, dict[str, float]] = {}
        for model in models:
            predicted = model.staged_predictions(test.x, range(1, model.size + 1))
            staged, scores[model.method] = row_losses(test, predicted), score(test, predicted[-1])
            curves[model.method], losses[model.method] = staged.mean(axis=1).tolist(), staged[-1]
            if model is main and isinstance(model, Forest) and not model.times.all():
                curves[OUT_OF_BAG] = _out_of_bag_errors(model)
        single = row_losses(test, study.tree.predict(test.x))
        alone = Verdict(single[None], [0])
        ends = [alone.errors[0], *(curve[-1] for curve in curves.values())]
        race = Race(curves, ends[0], alone.standard_errors[0], error_format(words, ends, ends))

        outcomes = {method: compare(own, single) for method, own in losses.items()}
        caption = _caption(study, main, race, losses, single)
        facts = {
            "single_tree": {"test": score(test, study.tree.predict(test.x)), "error": race.single},
            "ensembles": [
                model_facts(study, model)["ensemble"]
                | {"test": scores[model.method], "against_one_tree": outcomes[model.method]}
                for model in models
            ],
            "errors": {
                name: [None if math.isnan(one) else one for one in own] for name, own in curves.items()
            },
        }
        names = words.listing(words.say(name) for name in curves)
        alt = words.sentences(words.say("alt", target=words.target, n=main.size, names=names), caption)
        return self.tell(study, race, draw=draw, caption=caption, alt=alt, facts=facts)

    def _rival(self, study: Study, method: str) -> Ensemble:
        recipe = replace(self._recipe(), method=method)  # type: ignore[arg-type]
        if method == "boosting":
            rate = study.words.numbers.plain(recipe.learning_rate)
            depth = self.boosted_depth if self.max_depth == AUTO else self.max_depth
            study.model_note = study.words.say("settings", forest=study.model_note, rate=rate)
            study = replace(study, rules=replace(study.rules, max_depth=depth))
        return recipe.grow(study, self.most_draws)


def _out_of_bag_errors(forest: Forest) -> list[float]:
    """At each size, over the rows that some tree has left out by then."""
    errors = []
    for predicted in forest.out_of_bag(range(1, forest.size + 1)):
        judged = ~np.isnan(predicted) & (forest.samples.row_weights > 0)
        rows = forest.samples.take(judged)
        errors.append(float(row_losses(rows, predicted[judged]).mean()) if judged.any() else math.nan)
    return errors


def _caption(study: Study, main: Ensemble, race: Race, losses: dict[str, Losses], single: Losses) -> str:
    words, say = study.words, study.words.say
    names = {method: say(f"{method}_in_text") for method in losses}
    winners = [method for method, own in losses.items() if compare(own, single) == "better"]
    values = {"single": race.write(race.single), "error": race.write(race.curves[main.method][-1])}
    if main.method not in winners:
        outcome = compare(losses[main.method], single)
        verdict = say(outcome, name=names[main.method], **values)
        others = say("others_win", names=words.listing(map(names.__getitem__, winners))) if winners else ""
        return words.sentences(
            verdict, why_no_win(study, main, study.held_out, losses[main.method], single), others
        )
    if len(winners) < 3:
        return say("some_win", names=words.listing(map(names.__getitem__, winners)), **values)
    best, middle, worst = sorted(losses, key=lambda method: losses[method].mean())
    key = "all_alike"
    if compare(losses[best], losses[worst]) == "better":
        key = "one_leads" if compare(losses[best], losses[middle]) == "better" else "one_trails"
    elif (
        compare(losses[best], losses[middle]) == "better"
        or compare(losses[middle], losses[worst]) == "better"
    ):
        return say("all_win", **values)
    return words.sentences(say("all_win", **values), say(key, best=names[best], worst=names[worst]))
