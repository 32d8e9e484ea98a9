"""Small trees are fitted, one after another, to what the prediction still misses."""

from dataclasses import dataclass

import numpy as np

from treereel.cart import Boosted, Samples, impurity_importance, score
from treereel.cart.boosting import log_losses
from treereel.errors import InputError
from treereel.story import options as opt
from treereel.story.ensemble_visual import EnsembleVisual, model_facts
from treereel.story.facts import Facts
from treereel.story.members import residual_study
from treereel.story.messages import with_variants
from treereel.story.recipe import round_counts
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.verdicts import Losses, Verdict, row_losses, weighed
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.boosting.content import SLOW_TREES, Correction
from treereel.visuals.boosting.screenplay import BoostingScreenplay as Play

MOST_DOTS = 250  # each has a residual to follow
FIRST_RUSH = 10  # trees


@dataclass(frozen=True, kw_only=True)
class Boosting(EnsembleVisual, Animation):
    name = "boosting"
    summary = "Small trees are fitted to the residuals and added, one after another."
    example = "--dataset noisy-flats --learning-rate 0.5 --trees 50"
    default_dataset = "wave"
    without = ("method", "max_features", "member", "criterion")
    usual_method = "boosting"
    usual_rate = 0.3  # large enough for one tree's effect to be seen
    boosted_depth = 2

    test_size: opt.TestSize = 0.2

    def story(self) -> Story[Correction]:
        dataset = self.load()
        room = 2 if dataset.classes else 1
        has_more = self.model is not None and len(dataset.features) > room
        study = self.study(axes=None if has_more else room, dataset=dataset)
        model = self._boosted(study)
        cases = ["_if_classes"] * bool(dataset.classes) + ["_if_many"] * (len(model.start) > 1)
        study.words = words = with_variants(study.words, cases)
        axes = list(range(len(study.dataset.features)))
        if has_more:
            axes = np.argsort(-impurity_importance(model), kind="stable")[:room].tolist()

        counts = sorted({*range(min(SLOW_TREES, model.size) + 1), *round_counts(model.size)})
        train_scores, train_losses = _staged(model, study.train, counts)
        test_scores, test_losses = _staged(model, study.test, counts) if study.test else ([], None)
        train = train_losses.mean(axis=1).tolist()
        verdict = None if test_losses is None else Verdict(test_losses, train)
        test = verdict.errors if verdict else []
        compared = [test[at] for at in (verdict.best, -1)] if verdict and verdict.overfit else []
        write = words.numbers.apart([max(train + test), *compared])
        best = verdict.best if verdict and verdict.best else None
        drawn, residual_words = study.drawn(most=MOST_DOTS), residual_study(study, model, 0).words
        content = Correction(model, counts, train, test, write, best, axes, drawn, residual_words)

        ending = _ending(words, content, verdict)
        stages = [
            {"trees": count, "train": train_scores[at], "test": test_scores[at] if test else {}}
            for at, count in enumerate(counts)
        ]
        facts: Facts = model_facts(study, model) | {"start": stages[0], "stages": stages[1:]}
        facts["best_trees"] = counts[verdict.best] if verdict else None
        features = words.listing(map(words.feature, axes))
        alt = words.sentences(words.say("alt", target=words.target, features=features, n=model.size), ending)
        beats = [*_beats(words, content), Beat("verdict", Play.judge, ending, 1.0)]
        poster = _poster(beats, verdict)
        return self.tell(study, content, screenplay=Play, beats=beats, alt=alt, facts=facts, poster=poster)

    def _boosted(self, study: Study) -> Boosted:
        model = self.ensemble_of(study)
        if not isinstance(model, Boosted):
            raise InputError("boosting draws a GradientBoosting model. For a forest, use forest-vote.")
        if model.oddity:
            raise InputError(
                f"With {model.oddity}, boosting does not start from the mean and fit plain residuals, which "
                "is what this visual shows. Fit the model without it, or use scorecard or ensemble-curve."
            )
        if all(tree.root.is_leaf for tree, _ in model.stage(0)):
            raise InputError(
                "No tree makes a split here, so there is nothing to add. "
                "Loosen --max-depth and the other limits, or choose another --feature or --target."
            )
        return model


def _staged(model: Boosted, rows: Samples, counts: list[int]) -> tuple[list[dict[str, float]], Losses]:
    """Each count's scores, and its loss on each row: the squared error, or the log loss."""
    scores, losses = [], []
    for opinion in model.opinions(rows.x, counts):
        predicted = model.decide(opinion)
        losses.append(
            weighed(rows, log_losses(rows, opinion)) if rows.n_classes else row_losses(rows, predicted)
        )
        scores.append(
            score(rows, predicted) | ({"log_loss": float(losses[-1].mean())} if rows.n_classes else {})
        )
    return scores, np.array(losses)


def _beats(words: Words, content: Correction) -> list[Beat]:
    model, counts, say = content.model, content.counts, words.say
    mean = "" if model.samples.n_classes else words.outcome(float(model.start[0]))
    rate = model.learning_rate
    beats = [
        Beat("guess", Play.guess, say("guess", mean=mean), 2.0),
        Beat("residuals", Play.measure, say("residuals"), 1.6),
        Beat("drop", Play.drop, say("drop"), 1.8),
        Beat("fit", Play.fit, say("fit"), 1.5),
        Beat(
            "shrink", Play.shrink, say("shrink" if rate < 1 else "keep", rate=words.numbers.plain(rate)), 1.3
        ),
        Beat("add", Play.add, say("add"), 2.4),
        *(Beat(f"tree-{at + 1}", Play.repeat, say(f"again_{at}"), 3.4, (at,)) for at in content.slow[1:]),
    ]
    for slot, count in enumerate(counts):
        if count > SLOW_TREES and count in (FIRST_RUSH, model.size):
            motion = 1.8 if count <= FIRST_RUSH else 2.6
            beats.append(Beat(f"trees-{count}", Play.rush, content.reading(words, slot), motion, (slot,)))
    return beats


def _poster(beats: list[Beat], verdict: Verdict | None) -> int:
    """The finished model, unless that has gone on to chase the noise."""
    ids, early = [beat.id for beat in beats], f"trees-{FIRST_RUSH}"
    return ids.index(early) + 1 if verdict and verdict.overfit and early in ids else len(ids)


def _ending(words: Words, content: Correction, verdict: Verdict | None) -> str:
    write, counts = content.write, content.counts
    if verdict is None:
        return words.say("untested")
    errors, best = verdict.errors, verdict.best
    if verdict.overfit:
        rival = best if verdict.compare(-1, best) == "worse" else verdict.lowest
        key = "too_many" if rival else "harmful"
        return words.say(key, n=counts[rival], least=write(errors[rival]), error=write(errors[-1]))
    if verdict.compare(verdict.lowest, 0) != "better":
        return words.say("no_gain")
    key = "levels_off" if best < len(counts) - 1 else "still_falling"
    return words.say(key, n=counts[best], first=write(errors[0]), error=write(errors[best]))
