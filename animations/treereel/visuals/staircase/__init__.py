"""A regression tree as a staircase that gains steps with depth, until it chases noise."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from treereel.cart import DepthScore, Tree, depth_scores, limit_depth
from treereel.story import options as opt
from treereel.story.error_curve import CLEARLY_WORSE
from treereel.story.facts import depth_facts, prediction_facts, tree_facts
from treereel.story.story import Beat, Story
from treereel.story.study import Study
from treereel.story.tree_visual import NOT_WITH_DEPTHS, TreeVisual
from treereel.story.visual import Animation
from treereel.story.words import Words
from treereel.visuals.staircase.content import Climb
from treereel.visuals.staircase.screenplay import StaircaseScreenplay as Play

MOST_RINGED = 4


@dataclass(frozen=True, kw_only=True)
class Staircase(TreeVisual, Animation):
    name = "staircase"
    summary = "A regression tree's steps split and slide as it gets deeper."
    example = "--data sales.csv --target sales --feature temperature --depths 0-5"
    default_dataset = "wave"
    only_task = "regression"
    without = NOT_WITH_DEPTHS

    test_size: opt.TestSize = 0.2
    depths: opt.Depths = tuple(range(9))
    query: opt.Query = ()

    def story(self) -> Story[Climb]:
        study = self.study(axes=1, prefer=self.query)
        tree = study.tree_to(self.depths)
        every = depth_scores(tree, self.depths, study.test)
        climb = self._climb(study, tree, every)
        words = study.words
        beats = [Beat("rows", Play.lay_out_rows, _opening(words, climb), 2.2)]
        beats += [
            Beat(f"depth-{climb.trees[at].depth}", Play.deepen, _change(words, climb, at), 1.2, (at,))
            for at in range(1, len(climb.scores))
        ]
        verdict = _verdict(words, climb)
        poster = len(beats) + bool(verdict)
        if climb.query is not None:
            named = climb.trees[climb.best if len(verdict) == 1 and climb.best is not None else -1]
            outcome = words.outcome(named.predict(climb.query[None])[0])
            verdict.append(
                Beat(
                    "new-row", Play.read_off, words.say("query", row=words.row(climb.query), outcome=outcome)
                )
            )
        facts = {"tree": partial(tree_facts, study.dataset, tree), "depths": depth_facts(every)}
        facts |= {} if climb.best is None else {"best_depth": climb.scores[climb.best].depth}
        facts |= (
            {} if climb.query is None else {"prediction": prediction_facts(study.dataset, named, climb.query)}
        )
        alt = words.say("alt", target=words.target, feature=words.feature(0), n=tree.n_leaves)
        alt = words.sentences(alt, *(beat.caption for beat in verdict))
        return self.tell(
            study, climb, screenplay=Play, beats=beats + verdict, alt=alt, facts=facts, poster=poster
        )

    def _climb(self, study: Study, tree: Tree, every: list[DepthScore]) -> Climb:
        scores = study.while_growing(tree, every)
        trees, drawn = [limit_depth(tree, score.depth) for score in scores], study.drawn()
        errors = [score.test["mse"] for score in scores if score.test]
        best = int(np.argmin(errors)) if len(errors) > 1 else None
        x = study.train.x[drawn]
        alone = tree.structure.n[tree.apply(x)] == 1
        stray = np.abs(study.train.y[drawn] - trees[best or 0].predict(x)) * alone
        chased = np.argsort(-stray, kind="stable")[: min(MOST_RINGED, int(alone.sum()))]
        write = study.words.numbers.apart(
            [scores[0].train["mse"], *sorted(errors)[:2]], 3 if len(errors) else 4
        )
        return Climb(
            trees, scores, best, drawn, chased, study.query(self.query) if self.query else None, write
        )


def _opening(words: Words, climb: Climb) -> str:
    first = climb.scores[0]
    if first.leaves == 1:
        return words.say("level", mean=words.outcome(climb.trees[0].root.value))
    return words.say("first_steps", depth=words.depth(first.depth), n=first.leaves)


def _change(words: Words, climb: Climb, at: int) -> str:
    before, now = climb.scores[at - 1], climb.scores[at]
    if now.leaves == 2:
        return words.say("first_split", question=words.question(climb.trees[at].root.question))
    rows = "test" if now.test else "train"
    old, new = (getattr(score, rows)["mse"] for score in (before, now))
    trend = "same" if climb.write(old) == climb.write(new) else "falls" if new < old else "rises"
    return words.say(f"{rows}_{trend}", depth=words.depth(now.depth), n=now.leaves)


def _verdict(words: Words, climb: Climb) -> list[Beat]:
    if climb.best is None:
        return []
    best, last = climb.scores[climb.best], climb.scores[-1]
    least, final = best.test["mse"], last.test["mse"]
    key = "best_is_last" if best is last else "best"
    beats = [
        Beat("best", Play.crown, words.say(key, depth=words.depth(best.depth), error=climb.write(least)), 1.8)
    ]
    if final > CLEARLY_WORSE * least and climb.write(final) != climb.write(least):
        key = "chasing" if len(climb.chased) else "overfit"
        beats.append(
            Beat(
                "overfit",
                Play.chase,
                words.say(key, depth=words.depth(last.depth), error=climb.write(final)),
                2.2,
            )
        )
    return beats
